// Streams and events.
#include <cstring>
#include <span>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::Stream;
using EventPointer = std::shared_ptr<driver::Event>;

absl::StatusOr<EventPointer> FindEvent(Call& call, gpurtcEvent event) {
  ASSIGN_OR_RETURN(EventPointer found,
                   call.driver().events().Find(FromC(event)));
  RETURN_IF_ERROR(found->context()->Check());
  return found;
}

absl::StatusOr<std::span<std::byte>> AttributeIn(
    driver::StreamSettings& settings, int attribute) {
  const auto bytes = [](auto& field) -> std::span<std::byte> {
    return std::as_writable_bytes(std::span(&field, 1));
  };
  switch (attribute) {
    case GPURTC_LAUNCH_ACCESS_POLICY_WINDOW:
      return bytes(settings.cache_window);
    case GPURTC_LAUNCH_SYNCHRONIZATION_POLICY:
      return bytes(settings.synchronization_policy);
    case GPURTC_LAUNCH_PRIORITY:
      return bytes(settings.priority);
    case GPURTC_LAUNCH_MEM_SYNC_DOMAIN:
      return bytes(settings.memory_domain);
    default:
      return MakeError(ErrorKind::kInvalidValue,
                       "%d is not an attribute of streams.", attribute);
  }
}

}  // namespace

absl::Status StreamCreateWithPriority(Call& call, gpurtcStream* stream,
                                      unsigned flags, int priority) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_STREAM_NON_BLOCKING));
  const Stream::Kind kind = flags == GPURTC_STREAM_NON_BLOCKING
                                ? Stream::kNonBlocking
                                : Stream::kBlocking;
  ASSIGN_OR_RETURN(Stream created,
                   Stream::Create(call.context(), kind, priority));
  ToC(call.driver().streams().Add(std::make_shared<Stream>(std::move(created))),
      stream);
  return absl::OkStatus();
}

absl::Status StreamDestroy(Call& call, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const auto removed,
                   call.driver().streams().Remove(FromC(stream)));
  return removed->context()->Check();
}

absl::Status StreamSynchronize(Call& call, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  return call.driver().Synchronize(found);
}

absl::Status StreamQuery(Call& call, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  return call.driver().Query(found);
}

absl::Status StreamWaitEventWithFlags(Call& call, gpurtcStream stream,
                                      gpurtcEvent event, unsigned flags) {
  ASSIGN_OR_RETURN(const Stream waiting, call.FindStream(stream));
  ASSIGN_OR_RETURN(const EventPointer found, FindEvent(call, event));
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_EVENT_USE_EXTERNAL));
  if (flags == GPURTC_EVENT_USE_EXTERNAL) return found->AddWaitNode(waiting);
  return found->MakeStreamWait(waiting);
}

absl::Status LaunchHostFunc(Call& call, gpurtcStream stream,
                            gpurtcHostFunction function, void* data) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  return found.CallHost(driver::HostNode{function, data});
}

absl::Status StreamAddCallback(Call& call, gpurtcStream stream,
                               gpurtcStreamCallback callback, void* data,
                               unsigned flags) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  return found.AddCallback([callback, stream, data, &library = call.library()](
                               const absl::Status& status) {
    const int code =
        status.ok() ? 0 : CodeFor(library, UnifiedError(KindOf(status)));
    callback(stream, code, data);
  });
}

absl::Status StreamGetFlags(Call& call, gpurtcStream stream, unsigned* flags) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  *flags = found.kind() == Stream::kNonBlocking ? GPURTC_STREAM_NON_BLOCKING
                                                : GPURTC_STREAM_DEFAULT;
  return absl::OkStatus();
}

absl::Status StreamGetPriority(Call& call, gpurtcStream stream, int* priority) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  *priority = found.settings().priority;
  return absl::OkStatus();
}

absl::Status StreamGetId(Call& call, gpurtcStream stream, uint64_t* id) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  *id = found.settings().id;
  return absl::OkStatus();
}

absl::Status StreamGetAttribute(Call& call, gpurtcStream stream, int attribute,
                                void* value) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  driver::StreamSettings settings = found.settings();
  ASSIGN_OR_RETURN(const auto bytes, AttributeIn(settings, attribute));
  std::memcpy(value, bytes.data(), bytes.size());
  return absl::OkStatus();
}

absl::Status StreamSetAttribute(Call& call, gpurtcStream stream, int attribute,
                                const void* value) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  driver::StreamSettings settings = found.settings();
  ASSIGN_OR_RETURN(const auto bytes, AttributeIn(settings, attribute));
  std::memcpy(bytes.data(), value, bytes.size());
  if (settings.synchronization_policy > GPURTC_SYNC_BLOCKING_SYNC) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Synchronisation policy %d is unknown.",
                     settings.synchronization_policy);
  }
  found.Configure(settings);
  return absl::OkStatus();
}

absl::Status StreamCopyAttributes(Call& call, gpurtcStream to,
                                  gpurtcStream from) {
  ASSIGN_OR_RETURN(const Stream target, call.FindStream(to));
  ASSIGN_OR_RETURN(const Stream source, call.FindStream(from));
  driver::StreamSettings settings = source.settings();
  settings.id = target.settings().id;
  target.Configure(settings);
  return absl::OkStatus();
}

absl::Status StreamGetContext(Call& call, gpurtcStream stream,
                              gpurtcContext* context, void** green_context) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  ToC(found.context()->handle(), context);
  StoreIfWanted(green_context, nullptr);
  return absl::OkStatus();
}

absl::Status StreamGetDevice(Call& call, gpurtcStream stream,
                             gpurtcDevice* device) {
  ASSIGN_OR_RETURN(const Stream found, call.FindStream(stream));
  *device = found.context()->ordinal();
  return absl::OkStatus();
}

absl::Status EventCreateWithFlags(Call& call, gpurtcEvent* event,
                                  unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_EVENT_BLOCKING_SYNC |
                                        GPURTC_EVENT_DISABLE_TIMING |
                                        GPURTC_EVENT_INTERPROCESS));
  const driver::Event::Options options = {
      .timed = (flags & GPURTC_EVENT_DISABLE_TIMING) == 0,
      .interprocess = (flags & GPURTC_EVENT_INTERPROCESS) != 0};
  ASSIGN_OR_RETURN(const EventPointer created,
                   driver::Event::Create(call.context(), options));
  ToC(call.driver().events().Add(created, created->handle()), event);
  return absl::OkStatus();
}

absl::Status EventDestroy(Call& call, gpurtcEvent event) {
  ASSIGN_OR_RETURN(const EventPointer removed,
                   call.driver().events().Remove(FromC(event)));
  return removed->context()->Check();
}

absl::Status EventRecordWithFlags(Call& call, gpurtcEvent event,
                                  gpurtcStream stream, unsigned flags) {
  ASSIGN_OR_RETURN(const Stream recording, call.FindStream(stream));
  ASSIGN_OR_RETURN(const EventPointer found, FindEvent(call, event));
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_EVENT_USE_EXTERNAL));
  if (flags == GPURTC_EVENT_USE_EXTERNAL)
    return found->AddRecordNode(recording);
  return found->Record(recording);
}

absl::Status EventSynchronize(Call& call, gpurtcEvent event) {
  ASSIGN_OR_RETURN(const EventPointer found, FindEvent(call, event));
  return call.driver().Synchronize(*found);
}

absl::Status EventQuery(Call& call, gpurtcEvent event) {
  ASSIGN_OR_RETURN(const EventPointer found, FindEvent(call, event));
  return call.driver().Query(*found);
}

absl::Status EventElapsedTime(Call& call, float* milliseconds,
                              gpurtcEvent start, gpurtcEvent end) {
  ASSIGN_OR_RETURN(const EventPointer first, FindEvent(call, start));
  ASSIGN_OR_RETURN(const EventPointer last, FindEvent(call, end));
  ASSIGN_OR_RETURN(*milliseconds, last->MillisecondsSince(*first));
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
