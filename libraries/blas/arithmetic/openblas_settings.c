// Answers OpenBLAS's questions to the environment, whose variables are meant
// for the program's own copy. The linker sends its calls of getenv here.
#include <stddef.h>
#include <string.h>

// OpenBLAS knows processors by their model numbers, and would give one that is
// newer than itself its slowest code.
static const char* CoreType(void) {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4")) return "SkylakeX";
  if (!__builtin_cpu_supports("x86-64-v3")) return NULL;
  return __builtin_cpu_is("amd") ? "Zen" : "Haswell";
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses the name.
const char* __wrap_getenv(const char* name) {
  // The work is shared among the device's threads instead.
  if (strcmp(name, "OPENBLAS_NUM_THREADS") == 0) return "1";
  return strcmp(name, "OPENBLAS_CORETYPE") == 0 ? CoreType() : NULL;
}
