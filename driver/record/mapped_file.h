// A whole file, mapped for reading.
#ifndef GPURTC_DRIVER_RECORD_MAPPED_FILE_H_
#define GPURTC_DRIVER_RECORD_MAPPED_FILE_H_

#include <string>
#include <string_view>
#include <utility>

namespace gpurtc::journal {

class MappedFile {
 public:
  // It has no bytes if the file cannot be read.
  explicit MappedFile(const std::string& path);
  MappedFile(MappedFile&& other) noexcept
      : bytes_(std::exchange(other.bytes_, {})) {}
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_MAPPED_FILE_H_
