// The drivers' and hipRTC's calls that link relocatable code.
#include <string>

#include "driver/code/link.h"
#include "support/mutex.h"
#include "support/read_file.h"
#include "translate/calls/jit_options.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::Link;

struct OpenLink {
  OpenLink(const Call& call, Device* device, JitOptions options)
      : library(call.library()),
        options(options),
        link(call.calling_library(), device) {}

  const Library& library;
  const JitOptions options;
  Mutex mutex;
  Link link ABSL_GUARDED_BY(mutex);
};

driver::HandleTable<OpenLink>& Links() {
  static auto* const table = new driver::HandleTable<OpenLink>("link state");
  return *table;
}

absl::Status Create(Call& call, Device* device, unsigned option_count,
                    const int* options, void** values, gpurtcLink* link) {
  ASSIGN_OR_RETURN(const JitOptions parsed,
                   JitOptions::Parse(option_count, options, values));
  ToC(Links().Add(std::make_shared<OpenLink>(call, device, parsed)), link);
  return absl::OkStatus();
}

// Runs `use` under the link's lock, and writes its outcome to the link's log.
absl::Status WithLink(const Call& call, gpurtcLink link,
                      absl::FunctionRef<absl::Status(Link&)> use) {
  ASSIGN_OR_RETURN(const auto open, Links().Find(FromC(link)));
  if (&open->library != &call.library()) {
    return MakeError(ErrorKind::kInvalidHandle, "The link belongs to %s.",
                     open->library.name);
  }
  const MutexLock lock(open->mutex);
  return open->options.Report(use(open->link));
}

absl::StatusOr<Link::Input> DecodeInput(gpurtcLinkInput kind) {
  switch (kind) {
    case GPURTC_INPUT_ANY:
      return Link::Input::kAny;
    case GPURTC_INPUT_BINARY:
      return Link::Input::kBinary;
    case GPURTC_INPUT_HOST_FILE:
      return Link::Input::kHostFile;
    case GPURTC_INPUT_UNKNOWN:
      break;
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "The linker does not take this kind of input.");
}

}  // namespace

absl::Status LinkCreate(Call& call, unsigned option_count, const int* options,
                        void** values, gpurtcLink* link) {
  return Create(call, nullptr, option_count, options, values, link);
}

absl::Status LinkCreateForDevice(Call& call, unsigned option_count,
                                 const int* options, void** values,
                                 gpurtcLink* link) {
  return Create(call, &call.context()->device(), option_count, options, values,
                link);
}

absl::Status LinkAddData(Call& call, gpurtcLink link, gpurtcLinkInput kind,
                         const void* data, size_t size) {
  return WithLink(call, link, [&](Link& found) -> absl::Status {
    ASSIGN_OR_RETURN(const Link::Input input, DecodeInput(kind));
    return found.Add(input, {static_cast<const char*>(data), size});
  });
}

absl::Status LinkAddFile(Call& call, gpurtcLink link, gpurtcLinkInput kind,
                         const char* path) {
  return WithLink(call, link, [&](Link& found) -> absl::Status {
    ASSIGN_OR_RETURN(const Link::Input input, DecodeInput(kind));
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
    return found.Add(input, bytes);
  });
}

absl::Status LinkComplete(Call& call, gpurtcLink link, void** image,
                          size_t* size) {
  return WithLink(call, link, [&](Link& found) -> absl::Status {
    ASSIGN_OR_RETURN(const std::string_view linked, found.Complete());
    *image = const_cast<char*>(linked.data());
    StoreIfWanted(size, linked.size());
    return absl::OkStatus();
  });
}

absl::Status LinkDestroy(Call& /*call*/, gpurtcLink link) {
  return Links().Remove(FromC(link)).status();
}

}  // namespace gpurtc::calls
