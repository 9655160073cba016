// Captures what a kernel prints, on any backend.
#ifndef GPURTC_DRIVER_RECORD_PRINT_CAPTURE_H_
#define GPURTC_DRIVER_RECORD_PRINT_CAPTURE_H_

#include <optional>
#include <string>

namespace gpurtc::journal {

// Standard output goes to a file until Finish(), and is then passed on. What
// the program's other threads print meanwhile is caught too. There may be only
// one at a time.
class PrintCapture {
 public:
  // The file is made in `folder`, and has no name there.
  explicit PrintCapture(const std::string& folder);
  PrintCapture(const PrintCapture&) = delete;
  PrintCapture& operator=(const PrintCapture&) = delete;
  ~PrintCapture() { Finish(); }

  // Empty if it was too long to keep, or could not be caught.
  std::optional<std::string> Finish();

 private:
  int output_ = -1;  // The real one.
  int file_ = -1;
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_PRINT_CAPTURE_H_
