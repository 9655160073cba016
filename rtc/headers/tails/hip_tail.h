// What HIP declares according to its options.

// The warp size binds at load, unless the source compiles only with a constant.
#ifdef __GPURTC_WARP_SIZE
static constexpr int warpSize = __GPURTC_WARP_SIZE;
#else
extern const __device__ int warpSize __asm__("gpurtc.warp_size.variable");
#endif

#ifdef HIP_ENABLE_WARP_SYNC_BUILTINS
using namespace __gpurtc_sync;
#endif
