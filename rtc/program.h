// One source text and what compiling it produced.
#ifndef GPURTC_RTC_PROGRAM_H_
#define GPURTC_RTC_PROGRAM_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mappings/device_profile.h"
#include "mappings/dialect.h"
#include "rtc/pch_report.h"
#include "rtc/source.h"

namespace gpurtc {

enum class OutputKind : uint8_t {
  kBinary,      // The image: CUBIN, HGBIN, FatBin or code object.
  kPtx,         // Text, without a final NUL.
  kLinkTimeIr,  // LTOIR, or hipRTC's bitcode.
};

// Not thread-safe, but different programs may compile at the same time.
class Program {
 public:
  // An empty `source.name` becomes the dialect's default. Fails with
  // kInvalidValue for duplicate header names and empty texts, where the vendor
  // does. `dialect` must outlive the program.
  static absl::StatusOr<std::unique_ptr<Program>> Create(const Dialect& dialect,
                                                         Source source);
  ~Program();

  const Dialect& dialect() const { return dialect_; }
  const Source& source() const;

  absl::Status AddNameExpression(std::string expression);

  // Compile() asks between its stages, on the calling thread, and fails with
  // kCancelled if the answer is true.
  void SetCancelCallback(std::function<bool()> cancelled);

  // `device_was_chosen` says that the user named the profile, so that it is not
  // just the API's default. Every failure is explained in the log.
  absl::Status Compile(std::span<const std::string> options,
                       const DeviceProfile& device, bool device_was_chosen);

  // The last compilation's messages; empty if it was clean.
  const std::string& log() const { return log_; }

  const PchReport& pch_report() const;

  // The front end's work in the last compilation. The cache and precompiled
  // headers lessen it.
  uint64_t tokens_read() const;

  // Empty if no compilation produced this output. PTX is made on first request.
  // The view lasts until the next Compile().
  absl::StatusOr<std::string_view> Output(OutputKind kind);

  // Returns the mangled name of an expression registered before Compile().
  // The string lives as long as this program.
  absl::StatusOr<const char*> LoweredName(std::string_view expression) const;

 private:
  struct State;

  Program(const Dialect& dialect, Source source);

  const Dialect& dialect_;
  std::string log_;
  std::unique_ptr<State> state_;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_PROGRAM_H_
