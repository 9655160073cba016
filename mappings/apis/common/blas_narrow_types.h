// C has no types for 16-bit numbers, but may pass pointers to them.

#if !defined(__cplusplus) && !defined(GPURTC_BUILDING_LIBRARY)
typedef struct __half __half;
typedef struct __nv_bfloat16 __nv_bfloat16;
#endif
