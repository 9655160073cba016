// hipBLASLt's names for the elements of its matrices.

typedef float hipblasLtFloat;
typedef int8_t hipblasLtInt8;
typedef int32_t hipblasLtInt32;

#if defined(__cplusplus) && defined(__HIPCC__)
#include <hip/hip_bfloat16.h>
#include <hip/hip_runtime.h>
typedef _Float16 hipblasLtHalf;
typedef hip_bfloat16 hipblasLtBfloat16;
#else
typedef struct {
  uint16_t data;
} hipblasLtHalf;
typedef struct {
  uint16_t data;
} hipblasLtBfloat16;
#endif
