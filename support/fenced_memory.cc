#include "support/fenced_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include "support/error.h"
#include "support/reachable_memory.h"

namespace gpurtc {
namespace {

// Kernels keep their stacks and variables in such memory. Fences this wide give
// it whole zones (see reachable_memory.h), which generated code can test
// inline.
constexpr size_t kFenceSize = size_t{1} << kZoneBits;

}  // namespace

absl::Status FencedMemory::Grow(size_t size) {
  Release();
  const size_t page = getpagesize();
  const size_t rounded = (size + page - 1) / page * page;
  void* mapping = mmap(nullptr, rounded + 2 * kFenceSize, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping != MAP_FAILED) {
    begin_ = static_cast<std::byte*>(mapping) + kFenceSize;
    size_ = rounded;
    AddReachable(mapping, size_ + 2 * kFenceSize);
    if (size_ >= size && mprotect(begin_, size_, PROT_READ | PROT_WRITE) == 0) {
      return absl::OkStatus();
    }
    Release();
  }
  return MakeError(ErrorKind::kOutOfMemory,
                   "Cannot map %d bytes of host memory.", size);
}

void FencedMemory::Release() {
  if (begin_ != nullptr) {
    RemoveReachable(begin_ - kFenceSize, size_ + 2 * kFenceSize);
    munmap(begin_ - kFenceSize, size_ + 2 * kFenceSize);
  }
  begin_ = nullptr;
  size_ = 0;
}

}  // namespace gpurtc
