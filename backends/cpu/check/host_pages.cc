#include "backends/cpu/check/host_pages.h"

#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>

namespace gpurtc::cpu::check {
namespace {

void* PageAt(uintptr_t address) { return Pointer(address & -HostPageSize()); }

}  // namespace

uintptr_t HostPageSize() {
  static const uintptr_t size = sysconf(_SC_PAGESIZE);
  return size;
}

bool IsReadable(uintptr_t address) {
  unsigned char byte = 0;
  const iovec to = {&byte, 1};
  const iovec from = {Pointer(address), 1};
  if (process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1) return true;
  // Where a sandbox forbids that call, being mapped has to do.
  return errno != EFAULT && mincore(PageAt(address), 1, &byte) == 0;
}

bool IsShareable(uintptr_t address) {
  // An old size of 0 asks for a second view, which private pages cannot have.
  void* const view = mremap(PageAt(address), 0, HostPageSize(), MREMAP_MAYMOVE);
  return view != MAP_FAILED && munmap(view, HostPageSize()) == 0;
}

void DropPages(std::span<std::byte> memory) {
  const uintptr_t page = HostPageSize();
  const uintptr_t first = (AddressOf(memory.data()) + page - 1) & -page;
  const uintptr_t end = (AddressOf(memory.data()) + memory.size()) & -page;
  if (first < end) madvise(Pointer(first), end - first, MADV_DONTNEED);
}

}  // namespace gpurtc::cpu::check
