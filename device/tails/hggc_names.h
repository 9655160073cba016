// HGGC's names in the built-in headers.
#define __GPURTC_BFLOAT16(prefix, suffix) prefix##ppu_bfloat16##suffix
#define __GPURTC_FP8_NAME(name) __hg_##name
#define __GPURTC_FP8_CONSTANT(name) __HG_##name
#define __GPURTC_COMPLEX_NAME(prefix, name) prefix##ac##name
#define __GPURTC_MATRIX_NAMESPACE awmma
