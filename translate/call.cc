#include "translate/call.h"

#include <array>
#include <atomic>
#include <exception>
#include <new>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "driver/record/journal.h"
#include "driver/warn_once.h"
#include "mappings/profiles.h"
#include "support/log.h"
#include "support/refusal.h"

namespace gpurtc {
namespace {

// Not a string, whose destructor would run before the program's static ones.
thread_local std::array<char, 2048> last_error_detail;

absl::Status WithoutExceptions(absl::FunctionRef<absl::Status()> body) {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    return MakeError(ErrorKind::kOutOfMemory, "The host is out of memory.");
  } catch (const std::exception& error) {
    return MakeError(ErrorKind::kInternal, error.what());
  }
}

std::string Show(int64_t number) { return std::to_string(number); }

std::string Show(const void* pointer) {
  return absl::StrFormat("%#x", FromC(pointer));
}

std::string Show(const char* text) {
  if (text == nullptr) return "0";
  return '"' + absl::Utf8SafeCEscape(absl::StrFormat("%.80s", text)) + '"';
}

}  // namespace

Call::Call(const gpurtcCallSite& site)
    : site_(site),
      library_(site.library != nullptr ? *site.library
                                       : *BuiltinLibraries().front()),
      traced_(LogEnabled(LogLevel::kTrace)) {}

void Call::Trace(std::initializer_list<TracedArgument> arguments) const {
  const auto append = [](std::string* line, const TracedArgument& argument) {
    absl::StrAppendFormat(
        line, "%s=%s", argument.name,
        std::visit([](auto value) { return Show(value); }, argument.value));
  };
  Log(LogLevel::kTrace, "%s(%s)", function(),
      absl::StrJoin(arguments, ", ", append));
}

int Call::Run(absl::FunctionRef<absl::Status()> body) {
  const absl::Status status = WithoutExceptions(body);
  const int code = status.ok() ? 0 : ResultCode(status);
  if (quirks().remembers_successes) driver().thread().latest_result = code;
  if (status.ok()) {
    journal::NoteSuccess();
    return 0;
  }

  // Programs poll for work, and that is no failure.
  const bool pending = KindOf(status) == ErrorKind::kNotReady;
  Log(pending ? LogLevel::kTrace : LogLevel::kInfo, "%s returns %s: %s",
      function(), FindCode(library_, code)->name, status.message());
  if (pending) return code;
  if (IsRefusal(status)) driver::WarnOnce(std::string(status.message()));

  journal::NoteFailure(function(), FindCode(library_, code)->name, status);
  absl::SNPrintF(last_error_detail.data(), last_error_detail.size(), "%s",
                 status.message());
  if (quirks().remembers_errors) driver().thread().last_error = code;
  return code;
}

int Call::RunQuietly(absl::FunctionRef<absl::Status()> body) {
  const absl::Status status = WithoutExceptions(body);
  return status.ok() ? code_on_success_ : ResultCode(status);
}

int Call::ResultCode(const absl::Status& status) const {
  const gpurtcError error = UnifiedError(KindOf(status));
  for (const gpurtcErrorCode* entry = site_.overrides;
       entry != nullptr && entry->error != GPURTC_SUCCESS; ++entry) {
    if (entry->error == error) return entry->code;
  }
  return CodeFor(library_, error);
}

driver::Driver& Call::driver() const {
  const std::atomic_ref<void*> cache(*library_.driver);
  void* found = cache.load(std::memory_order_acquire);
  if (found == nullptr) {
    found = &driver::Driver::ForApi(library_.api);
    cache.store(found, std::memory_order_release);
  }
  return *static_cast<driver::Driver*>(found);
}

absl::StatusOr<const DeviceProfile*> Call::DefaultProfile() const {
  absl::StatusOr<const DeviceProfile*> profile =
      CurrentProfile(library_.default_profile);
  if (!profile.ok()) driver::WarnOnce(std::string(profile.status().message()));
  return profile;
}

absl::StatusOr<int> Call::OpenDefaultDevice() const {
  ASSIGN_OR_RETURN(const DeviceProfile* const profile, DefaultProfile());
  absl::StatusOr<int> device = driver().Open(*profile);
  if (!device.ok()) driver::WarnOnce(std::string(device.status().message()));
  return device;
}

absl::Status Call::RequireDriver() const {
  if (driver::InHostFunction()) {
    return MakeError(ErrorKind::kNotPermitted,
                     "A stream's host function may not use a device.");
  }
  driver::Driver& own = driver();
  if (quirks().implicit_context && !own.initialized()) {
    RETURN_IF_ERROR(OpenDefaultDevice().status());
  }
  RETURN_IF_ERROR(own.CheckInitialized());
  own.host_symbols().UnloadClosed();
  return absl::OkStatus();
}

absl::Status Call::RequireAnyContext() {
  RETURN_IF_ERROR(RequireDriver());
  driver::CallingThread& thread = driver().thread();
  context_ = &thread.current();
  if (context() != nullptr) return absl::OkStatus();
  if (!quirks().implicit_context) {
    return MakeError(ErrorKind::kInvalidContext,
                     "No context is current in this thread.");
  }
  ASSIGN_OR_RETURN(const int device, OpenDefaultDevice());
  ASSIGN_OR_RETURN(auto primary, driver().ActivatePrimary(device));
  thread.Push(std::move(primary));
  return absl::OkStatus();
}

absl::Status Call::RequireContext() {
  RETURN_IF_ERROR(RequireAnyContext());
  if (!context()->active() && quirks().implicit_context &&
      driver().IsPrimary(*context())) {
    RETURN_IF_ERROR(driver().ActivatePrimary(context()->ordinal()).status());
  }
  return context()->Check();
}

absl::StatusOr<driver::Stream> Call::FindStream(gpurtcStream stream) {
  driver::Handle handle = FromC(stream);
  if (handle == 0) {
    handle = site_.per_thread_stream != 0 ? GPURTC_STREAM_PER_THREAD
                                          : GPURTC_STREAM_LEGACY;
  }
  if (handle == GPURTC_STREAM_LEGACY || handle == GPURTC_STREAM_PER_THREAD) {
    RETURN_IF_ERROR(RequireContext());
    if (handle == GPURTC_STREAM_LEGACY)
      return driver::Stream::Default(context());
    return driver().thread().PerThreadStream();
  }
  ASSIGN_OR_RETURN(const auto found, driver().streams().Find(handle));
  RETURN_IF_ERROR(found->context()->Check());
  return *found;
}

driver::KernelName Call::KernelName(gpurtcFunction function) const {
  return {FromC(function), quirks().takes_host_symbols};
}

absl::Status CheckFlags(uint64_t flags, uint64_t known) {
  if ((flags & ~known) == 0) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Flags %#x are unknown.", flags);
}

absl::Status NullArgument(const char* name) {
  return MakeError(ErrorKind::kInvalidValue, "The argument '%s' is null.",
                   name);
}

const char* LastErrorDetail() { return last_error_detail.data(); }

}  // namespace gpurtc
