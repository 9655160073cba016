// The linker sends OpenBLAS's calls of getenv and mmap here.
#include <sys/mman.h>

#include <new>
#include <string_view>

namespace {

// OpenBLAS knows processors by their model numbers, and would give one that is
// newer than itself its slowest code.
const char* CoreType() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4")) return "SkylakeX";
  if (!__builtin_cpu_supports("x86-64-v3")) return nullptr;
  return __builtin_cpu_is("amd") ? "Zen" : "Haswell";
}

}  // namespace

// NOLINTBEGIN: the linker chooses these names.
extern "C" {

// The environment's variables are meant for the program's own copy.
const char* __wrap_getenv(const char* variable) {
  const std::string_view name = variable;
  // The work is shared among the device's threads instead.
  if (name == "OPENBLAS_NUM_THREADS") return "1";
  return name == "OPENBLAS_CORETYPE" ? CoreType() : nullptr;
}

decltype(mmap) __real_mmap;

// OpenBLAS would try for ever to map a buffer. It holds no lock meanwhile.
void* __wrap_mmap(void* address, size_t size, int protection, int flags,
                  int file, off_t offset) {
  void* const mapped =
      __real_mmap(address, size, protection, flags, file, offset);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  return mapped;
}
}
// NOLINTEND
