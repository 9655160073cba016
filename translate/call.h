// One call through a C API: who made it, and how it is answered.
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

  // Runs the behaviour and returns the calling library's code for its status.
  // A failure is logged and becomes the thread's last error.
  int Run(absl::FunctionRef<absl::Status()> behaviour);
  // The same for a call about errors, which must leave the last one as it is.
  int RunQuietly(absl::FunctionRef<absl::Status()> behaviour);
  // Makes a quiet behaviour that succeeds return `code` instead.
  void Return(int code) { code_on_success_ = code; }

  const char* function() const { return site_.function; }
  const Library& library() const { return library_; }
  const Quirks& quirks() const { return library_.quirks; }
  driver::Driver& driver() const;

  // GPURTC_PROFILE's, else the library's own. A bad one is told to the user.
  absl::StatusOr<const DeviceProfile*> DefaultProfile() const;
  // Returns the device's ordinal.
  absl::StatusOr<int> OpenDefaultDevice() const;
  absl::Status CheckDevice(gpurtcDevice device) const {
    return driver().Primary(device).status();
  }

  // Fail unless the driver is initialised, and unless context() is current and
  // usable too. Each makes it so if the library's contexts are implicit.
  absl::Status RequireDriver() const;
  absl::Status RequireContext();
  // Like RequireContext, but the context may be destroyed or have a fault.
  absl::Status RequireAnyContext();
  const std::shared_ptr<driver::Context>& context() const { return *context_; }

  // The stream behind a handle, or a default one, in a usable context.
  absl::StatusOr<driver::Stream> FindStream(gpurtcStream stream);
  // A library's kernel, or a single-source program's, stands for its function
  // in `context`.
  absl::StatusOr<std::shared_ptr<driver::Function>> FindFunction(
      gpurtcFunction function,
      const std::shared_ptr<driver::Context>& context) const;
  // From now on, FindStream answers with a stream that only records.
  absl::Status RecordInto(std::shared_ptr<driver::Recording> recording);

 private:
  int CodeFor(const absl::Status& status) const;

  const gpurtcCallSite& site_;
  const Library& library_;
  const bool traced_;
  int code_on_success_ = 0;
  const std::shared_ptr<driver::Context>* context_ = nullptr;
  std::shared_ptr<driver::Recording> recording_;
};

absl::Status NullArgument(const char* name);
absl::Status CheckFlags(uint64_t flags, uint64_t known);

// Logs a warning the first time that it is given.
void WarnOnce(const std::string& message);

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
