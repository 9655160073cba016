// What only the host's pass needs. It is Clang's HIP mode for every dialect,
// since only that mode lets host code reach a __managed__ variable.
#ifndef GPURTC_RTC_HEADERS_SINGLE_SOURCE_HOST_PASS_H_
#define GPURTC_RTC_HEADERS_SINGLE_SOURCE_HOST_PASS_H_

#undef __managed__
#define __managed__ __attribute__((managed))

// Device functions are parsed here too, with no architecture to rule any out.
#ifdef __HIP__
using namespace __gpurtc_mfma;
using namespace __gpurtc_mfma_eight_bytes;
using namespace __gpurtc_mfma_four_bytes;
using namespace __gpurtc_mfma_gfx90a;
using namespace __gpurtc_mmac;
#else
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
__asm__(".set hipLaunchKernel, " __GPURTC_QUOTE(__GPURTC_LAUNCH));
#endif

// With relocatable code, Clang leaves this variable to a device link.
#ifdef __GPURTC_BINARY_HANDLE
__asm__(".lcomm " __GPURTC_QUOTE(__GPURTC_BINARY_HANDLE) ", 8");
// It embeds the unit only if there is something to register, and a unit of
// device functions has nothing.
static __device__ __attribute__((used)) char __gpurtc_anchor;
#endif

// Tells the static runtime where the shared one is.
extern "C" __attribute__((weak, used, visibility("hidden")))
const char gpurtc_sdk_libraries[] = __GPURTC_LIBRARIES;

#endif  // GPURTC_RTC_HEADERS_SINGLE_SOURCE_HOST_PASS_H_
