// Appended to the header of CUDA 13's driver and of its mirror.

/* CUDA 13 gave cuCtxCreate a fourth argument. Calls written for 12 work too. */
#define GPURTC_FIFTH(a, b, c, d, e, ...) e
#define cuCtxCreate_v4(...) \
  GPURTC_FIFTH(__VA_ARGS__, (cuCtxCreate_v4), cuCtxCreate_v2, none)(__VA_ARGS__)
#undef cuCtxCreate
#define cuCtxCreate cuCtxCreate_v4
