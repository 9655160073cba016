// A program's device function that loads or stores each element of a transform.
#ifndef GPURTC_LIBRARIES_FFT_CALLBACK_H_
#define GPURTC_LIBRARIES_FFT_CALLBACK_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "driver/code/images.h"
#include "driver/driver.h"
#include "libraries/fft/transform.h"

namespace gpurtc::fft {

struct CallbackType {
  bool operator==(const CallbackType&) const = default;

  Side side = Side::kInput;
  Precision precision = Precision::kSingle;
  bool is_complex = false;
};

struct CallbackSource {
  CallbackType type;
  // Either the function's device address, or its name and relocatable code.
  void* address = nullptr;
  std::string name{};
  std::string code{};
  void* data = nullptr;  // The program's own argument.
};

// A kernel that calls the function for each element, and so fills or empties a
// dense array, on which the transform itself works. Not thread-safe.
class Callback {
 public:
  static absl::StatusOr<std::unique_ptr<Callback>> Load(
      driver::Driver& driver, const driver::CallingLibrary& library,
      const std::shared_ptr<driver::Context>& context,
      const CallbackSource& source);
  Callback(driver::Driver& driver, driver::Handle module,
           const CallbackSource& source);
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback();

  const CallbackType& type() const { return type_; }
  bool is_linked() const { return address_ == nullptr; }
  void SetSharedSize(uint32_t bytes) { shared_size_ = bytes; }

  absl::Status Launch(const driver::Stream& stream, DeviceArray array,
                      void* dense) const;

 private:
  driver::Driver& driver_;
  const driver::Handle module_;
  const CallbackType type_;
  void* const address_;
  void* const data_;
  uint32_t shared_size_ = 0;
};

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_CALLBACK_H_
