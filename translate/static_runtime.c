#include "translate/static_runtime.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

// Defined by every object that our nvcc compiles.
extern const char gpurtc_sdk_libraries[] __attribute__((weak));

// NVIDIA's library has the same name, and cannot run our code.
static void* OpenOurs(const char* path) {
  void* library = dlopen(path, RTLD_LAZY);
  return library && dlsym(library, "gpurtcVersion") ? library : NULL;
}

void* gpurtcFindSharedIn(const char* soname, const char* name, void** cache) {
  void* function = __atomic_load_n(cache, __ATOMIC_ACQUIRE);
  if (function) return function;

  void* library = NULL;
  if (gpurtc_sdk_libraries) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", gpurtc_sdk_libraries, soname);
    library = OpenOurs(path);
  }
  if (!library) library = OpenOurs(soname);
  function = library ? dlsym(library, name) : NULL;
  if (!function) {
    fprintf(
        stderr,
        "gpurtc: %s needs gpurtc's %s. Start the program with `gpurtc run`.\n",
        name, soname);
    _exit(127);
  }
  __atomic_store_n(cache, function, __ATOMIC_RELEASE);
  return function;
}
