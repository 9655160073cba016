// MUSA's names in the built-in headers.
#define __GPURTC_BFLOAT16(prefix, suffix) prefix##mt_bfloat16##suffix
#define __GPURTC_FP8_NAME(name) __mt_##name
#define __GPURTC_FP8_CONSTANT(name) __MT_##name
#define __GPURTC_COMPLEX_NAME(prefix, name) prefix##mu##name
#define __GPURTC_MATRIX_NAMESPACE mtmusa::wmma
#define __GPURTC_RAW_HAS_DATA
