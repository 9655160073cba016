// Zeroed memory that costs nothing until touched, between inaccessible fences.
#ifndef GPURTC_SUPPORT_FENCED_MEMORY_H_
#define GPURTC_SUPPORT_FENCED_MEMORY_H_

#include <cstddef>

#include "absl/status/status.h"

namespace gpurtc {

class FencedMemory {
 public:
  FencedMemory() = default;
  FencedMemory(const FencedMemory&) = delete;
  FencedMemory& operator=(const FencedMemory&) = delete;
  ~FencedMemory() { Release(); }

  // Makes size() at least `size`. Growing loses the contents.
  absl::Status Reserve(size_t size) {
    return size <= size_ ? absl::OkStatus() : Grow(size);
  }
  void Release();

  // Both are aligned to a page.
  std::byte* begin() const { return begin_; }
  std::byte* end() const { return begin_ + size_; }
  size_t size() const { return size_; }

 private:
  absl::Status Grow(size_t size);

  std::byte* begin_ = nullptr;
  size_t size_ = 0;
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_FENCED_MEMORY_H_
