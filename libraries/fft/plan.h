// What an FFT library's handle stands for.
#ifndef GPURTC_LIBRARIES_FFT_PLAN_H_
#define GPURTC_LIBRARIES_FFT_PLAN_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "driver/driver.h"
#include "libraries/fft/callback.h"
#include "libraries/fft/request.h"
#include "libraries/fft/transform.h"

namespace gpurtc::fft {

// A plan starts empty, and is then made. A call that comes too early or too
// late for that fails with kIllegalState. Not thread-safe.
class Plan {
 public:
  struct Settings {
    driver::Handle stream = 0;
    bool allocates_work_area = true;
    bool has_work_area = false;
    bool compiles_patiently = false;  // It has no effect.
    double scale = 1;
  };

  Plan(driver::Driver& driver, const driver::CallingLibrary& library,
       const Rules& rules)
      : driver_(driver), library_(library), rules_(rules) {}

  const Rules& rules() const { return rules_; }
  Settings& settings() { return settings_; }
  bool is_made() const { return transform_ != nullptr; }
  absl::Status CheckMade() const;
  absl::Status CheckEmpty() const;

  absl::Status Make(const std::shared_ptr<driver::Context>& context,
                    const Request& request);
  absl::StatusOr<uint64_t> work_size() const;

  // A callback that is given as code waits for Make. One that is given by its
  // address comes after that, and a null address removes it.
  absl::Status AddLinkedCallback(CallbackSource source);
  absl::Status SetCallback(const std::shared_ptr<driver::Context>& context,
                           const CallbackSource& source);
  absl::Status SetCallbackSharedSize(Side side, size_t bytes);

  // `name` is the function that the program called, and is never freed.
  // `direction` is null if the program's is invalid.
  absl::Status Execute(const char* name, const driver::Stream& stream,
                       void* input, void* output,
                       std::optional<Direction> direction) const;

 private:
  absl::StatusOr<Direction> CheckDirection(
      std::optional<Direction> direction) const;
  absl::StatusOr<DeviceArray> CheckArray(Side side, void* address,
                                         bool in_place) const;
  absl::Status Submit(const char* name, const driver::Stream& stream,
                      const std::array<DeviceArray, 2>& arrays,
                      Direction direction) const;

  driver::Driver& driver_;
  const driver::CallingLibrary library_;
  const Rules rules_;
  Settings settings_;
  std::shared_ptr<const Transform> transform_;
  bool lacks_own_work_area_ = false;
  // Each has the input's and the output's.
  std::array<std::optional<CallbackSource>, 2> waiting_callbacks_;
  std::array<std::unique_ptr<Callback>, 2> callbacks_;
};

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_PLAN_H_
