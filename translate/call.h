// One call through a C API: the library that made it, and its result code.
#ifndef GPURTC_TRANSLATE_CALL_H_
#define GPURTC_TRANSLATE_CALL_H_

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "driver/code/images.h"
#include "driver/code/launch.h"
#include "driver/driver.h"
#include "mappings/device_profile.h"
#include "support/error.h"
#include "translate/library.h"

namespace gpurtc {

// An argument as GPURTC_LOG=trace shows it.
struct TracedArgument {
  template <typename T>
  TracedArgument(const char* name, T argument) : name(name) {
    if constexpr (std::is_same_v<T, const char*>) {
      value = argument;
    } else if constexpr (std::is_pointer_v<T>) {
      value = reinterpret_cast<const void*>(argument);
    } else {
      value = static_cast<int64_t>(argument);
    }
  }

  const char* name;
  std::variant<int64_t, const void*, const char*> value;
};

class Call {
 public:
  explicit Call(const gpurtcCallSite& site);

  bool traced() const { return traced_; }
  void Trace(std::initializer_list<TracedArgument> arguments) const;

  // Runs the call's body and returns the calling library's code for its status.
  // A failure is logged and becomes the thread's last error.
  int Run(absl::FunctionRef<absl::Status()> body);
  // The same for a call about errors, which must leave the last one as it is.
  int RunQuietly(absl::FunctionRef<absl::Status()> body);
  // Makes RunQuietly return `code` on success.
  void Return(int code) { code_on_success_ = code; }

  const char* function() const { return site_.function; }
  const Library& library() const { return library_; }
  const gpurtcQuirks& quirks() const { return library_.quirks; }
  driver::CallingLibrary calling_library() const {
    return {library_.name, library_.api, quirks().speaks_every_dialect,
            library_.dialect};
  }
  driver::Driver& driver() const;

  // GPURTC_PROFILE's, else the library's own. A bad one is logged as a warning.
  absl::StatusOr<const DeviceProfile*> DefaultProfile() const;
  // Returns the device's ordinal.
  absl::StatusOr<int> OpenDefaultDevice() const;
  absl::Status CheckDevice(gpurtcDevice device) const {
    return driver().Primary(device).status();
  }

  // RequireDriver fails unless the driver is initialised, and RequireContext
  // unless a usable context is current too. For a library whose contexts are
  // implicit, they first initialise the driver and activate a context.
  absl::Status RequireDriver() const;
  absl::Status RequireContext();
  // Like RequireContext, but the context may be destroyed or have a fault.
  absl::Status RequireAnyContext();
  const std::shared_ptr<driver::Context>& context() const { return *context_; }

  // The stream behind a handle, or a default one, in a usable context.
  absl::StatusOr<driver::Stream> FindStream(gpurtcStream stream);
  driver::KernelName KernelName(gpurtcFunction function) const;

 private:
  int ResultCode(const absl::Status& status) const;

  const gpurtcCallSite& site_;
  const Library& library_;
  const bool traced_;
  int code_on_success_ = 0;
  const std::shared_ptr<driver::Context>* context_ = nullptr;
};

absl::Status NullArgument(const char* name);
absl::Status CheckFlags(uint64_t flags, uint64_t known);

// Why this thread's last failed call failed.
const char* LastErrorDetail();

// The C APIs' handles are pointers to types that are never defined.
inline driver::Handle FromC(const void* handle) {
  return reinterpret_cast<driver::Handle>(handle);
}

template <typename Opaque>
void ToC(driver::Handle handle, Opaque** output) {
  *output = reinterpret_cast<Opaque*>(handle);
}

template <typename Opaque>
absl::Status ToC(absl::StatusOr<driver::Handle> handle, Opaque** output) {
  if (handle.ok()) ToC(*handle, output);
  return std::move(handle).status();
}

// Stores an output that the caller need not ask for.
template <typename T>
void StoreIfWanted(T* output, std::type_identity_t<T> value) {
  if (output != nullptr) *output = value;
}

}  // namespace gpurtc

#endif  // GPURTC_TRANSLATE_CALL_H_
