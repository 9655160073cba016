// What only the host's pass needs. It is Clang's HIP mode for every dialect,
// since only that mode lets host code reach a __managed__ variable.
#ifndef GPURTC_DEVICE_SINGLE_SOURCE_HOST_PASS_H_
#define GPURTC_DEVICE_SINGLE_SOURCE_HOST_PASS_H_

#undef __managed__
#define __managed__ __attribute__((managed))

// Device functions are parsed here too, with no architecture to rule any out.
#ifndef __HIP__
using namespace __gpurtc_reductions;
using namespace __gpurtc_wide_atomics;
#undef __grid_constant__
#define __grid_constant__
#endif

#define __GPURTC_QUOTE_EXPANDED(text) #text
#define __GPURTC_QUOTE(text) __GPURTC_QUOTE_EXPANDED(text)

// Clang calls HIP's names, which the assembler turns into this vendor's.
#ifndef __HIP__
extern "C" {
int __hipPushCallConfiguration(dim3, dim3, size_t = 0, void* = 0);
int hipLaunchKernel(const void*, dim3, dim3, void**, size_t, void*);
}
#define __GPURTC_RENAME(name) \
  __asm__(".set __hip" #name ", __" __GPURTC_QUOTE(__GPURTC_PREFIX) #name);
__GPURTC_RENAME(PushCallConfiguration)
__GPURTC_RENAME(PopCallConfiguration)
__GPURTC_RENAME(RegisterFatBinary)
__GPURTC_RENAME(UnregisterFatBinary)
__GPURTC_RENAME(RegisterFunction)
__GPURTC_RENAME(RegisterVar)
__GPURTC_RENAME(RegisterManagedVar)
#endif
#ifdef __GPURTC_LAUNCH
__asm__(".set hipLaunchKernel, " __GPURTC_QUOTE(__GPURTC_LAUNCH));
#endif

// With relocatable code, Clang leaves this variable to a device link. See
// rtc/commands/link.cc for that, and for the unit's own symbol.
#ifdef __GPURTC_UNIT
__asm__(".comm " __GPURTC_QUOTE(__GPURTC_UNIT_HANDLE) ", 8, 8");
__asm__(".hidden " __GPURTC_QUOTE(__GPURTC_UNIT_HANDLE));
extern "C" __attribute__((weak, used)) const char __GPURTC_UNIT = 0;
#endif

// Clang registers a file's kernels after its static initialisers, and nvcc
// before them. To register them twice does no harm.
#ifdef __GPURTC_REGISTERS_FIRST
__asm__(
    ".pushsection .init_array, \"aw\"\n.balign 8\n"
    ".quad __hip_module_ctor\n.popsection");
#endif

// Clang embeds and registers a unit only if it has a kernel or a variable.
#if defined(__GPURTC_UNIT) || defined(__GPURTC_REGISTERS_FIRST)
static __device__ __attribute__((used)) char __gpurtc_anchor;
#endif

// Tells the static runtime where the shared one is.
extern "C" __attribute__((weak, used, visibility("hidden")))
const char gpurtc_sdk_libraries[] = __GPURTC_LIBRARIES;

#endif  // GPURTC_DEVICE_SINGLE_SOURCE_HOST_PASS_H_
