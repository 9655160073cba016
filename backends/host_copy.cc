#include "backends/host_copy.h"

#include <sys/mman.h>
#include <unistd.h>

#include "support/error.h"

namespace gpurtc {

absl::StatusOr<HostCopy> HostCopy::Of(AddressRange range) {
  const uintptr_t first_page = range.begin - range.begin % getpagesize();
  const size_t size = range.end - first_page;
  void* const pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "The host has no room for a copy of %d bytes.", size);
  }
  HostCopy copy;
  copy.range_ = range;
  copy.shift_ = reinterpret_cast<uintptr_t>(pages) - first_page;
  copy.pages_ = {pages, [size](void* start) { munmap(start, size); }};
  return copy;
}

}  // namespace gpurtc
