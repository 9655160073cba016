# The core's calls for the BLAS libraries. Every routine is one call, BlasRun.
#
# The enums start at 1, since a vendor's unknown value is translated to 0.
--- !documented
format: 1
includes: [libraries/blas/handle.h, libraries/blas/problem.h]

private_enums:
  gpurtcBlasOperation:
    decodes_to: blas::Operation
    prefix: GPURTC_BLAS_
    values:
      {AMAX: 1, AMIN: 2, ASUM: 3, NRM2: 4, DOT: 5, AXPY: 6, COPY: 7, SCAL: 8, SWAP: 9, ROT: 10, ROTG: 11, ROTM: 12,
       ROTMG: 13, GEMV: 14, SYMV: 15, TRMV: 16, TRSV: 17, GER: 18, SYR: 19, SYR2: 20, GEMM: 21, GEMMT: 22, SYMM: 23,
       SYRK: 24, SYR2K: 25, SYRKX: 26, TRMM: 27, TRSM: 28, GEAM: 29, DGMM: 30, TPTTR: 31, TRTTP: 32, TRTRI: 33,
       GETRF: 34, GETRS: 35, GETRI: 36, MATINV: 37, TRANSFORM: 38}
  gpurtcBlasTranspose:
    decodes_to: blas::Transpose
    unknown_is: invalid_enum
    partial: true
    prefix: GPURTC_BLAS_
    values: {NONE: 1, TRANSPOSE: 2, CONJUGATE_TRANSPOSE: 3}
  gpurtcBlasTriangle:
    decodes_to: blas::Triangle
    unknown_is: invalid_enum
    partial: true
    prefix: GPURTC_BLAS_
    values: {UPPER: 1, LOWER: 2}
  gpurtcBlasDiagonal:
    decodes_to: blas::Diagonal
    unknown_is: invalid_enum
    prefix: GPURTC_BLAS_
    values: {NON_UNIT: 1, UNIT: 2}
  gpurtcBlasSide:
    decodes_to: blas::Side
    unknown_is: invalid_enum
    partial: true
    prefix: GPURTC_BLAS_
    values: {LEFT: 1, RIGHT: 2}
  # A fill mode or side that the vendors' enums have and their routines refuse.
  gpurtcBlasWhole:
    prefix: GPURTC_BLAS_
    values: {FULL: 3, BOTH: 3}
  gpurtcBlasSpacing:
    decodes_to: blas::Spacing
    prefix: GPURTC_BLAS_
    values: {STRIDED: 1, ADJACENT: 2, INDIRECT: 3}
  # One more than the number in libraries/blas/types.h. These are the ones that the files name.
  gpurtcBlasType:
    partial: true
    prefix: GPURTC_BLAS_
    values:
      {FLOAT: 1, DOUBLE: 2, HALF: 3, INT8: 4, COMPLEX_FLOAT: 5, COMPLEX_DOUBLE: 6, INT32: 11, BFLOAT16: 15, INT64: 25}
  # In place of an array's type, the call's compute type. In place of that, the type of x.
  gpurtcBlasImpliedType:
    prefix: GPURTC_BLAS_
    values: {IMPLIED: -2147483647}
  gpurtcBlasSetting:
    decodes_to: blas::Setting
    prefix: GPURTC_BLAS_
    values:
      {STREAM: 1, POINTER_MODE: 2, ATOMICS_MODE: 3, MATH_MODE: 4, PROCESSOR_TARGET: 5, PERFORMANCE_METRIC: 6,
       WORKSPACE_SIZE: 7, EMULATION_STRATEGY: 8, EMULATED_SPECIAL_VALUES: 9, MANTISSA_CONTROL: 10, MANTISSA_LIMIT: 11,
       MANTISSA_OFFSET: 12, TILE_SIZE: 13, PINNING_MODE: 14}

private_structs:
  # How a library's handles start, and where its checks differ from the others'.
  gpurtcBlasRules:
    fields:
      - bool allows_atomics
      - bool empty_matrix_needs_no_step  # Otherwise a leading dimension is at least 1.
      - bool exact_transposes  # Complex syrk refuses the conjugate transpose, and herk the plain one.
      - bool gemv_repeats_x  # Its increment may be 0.
      - bool gemv_takes_host_scalars  # And none in device memory.
      - bool int8_is_aligned  # For an int32 product, the factors' addresses and leading dimensions are multiples of 4.
      - bool takes_pageable_memory  # A matrix may be anywhere, and each call waits for its result.
  # All zero if the routine has no such array.
  gpurtcBlasArray:
    fields: [const void* address, int64_t step, int64_t stride, int type, int spacing]
  gpurtcBlasCall:
    fields:
      - int operation
      - bool band
      - bool packed
      - bool conjugate
      - int algorithm  # Any but 0, which is unknown.
      - int compute
      - const char* allowed  # The combinations of types, if the caller chooses them.
      - int transpose_a
      - int transpose_b
      - int triangle
      - int diagonal
      - int side
      - int64_t m
      - int64_t n
      - int64_t k
      - int64_t kl
      - int64_t ku
      - int64_t batch
      - int* verdict  # Where getrs says which argument is bad.
      - gpurtcBlasArray alpha
      - gpurtcBlasArray beta
      - gpurtcBlasArray a
      - gpurtcBlasArray b
      - gpurtcBlasArray c
      - gpurtcBlasArray d
      - gpurtcBlasArray x
      - gpurtcBlasArray y
      - gpurtcBlasArray result
  # Batches of products, as cuBLAS takes them: each array but the matrices' has an element for each group.
  gpurtcBlasGroups:
    fields:
      [int64_t count, size_t size_of_sizes, const void* sizes, const void* transpose_a, const void* transpose_b,
       const void* m, const void* n, const void* k, const void* alpha, const void* beta, const void* a, const void* lda,
       const void* b, const void* ldb, const void* c, const void* ldc, int a_type, int b_type, int c_type, int compute,
       const char* allowed]

functions:
  BlasCreate(void** handle, const gpurtcBlasRules* rules):
    {needs: context, not_null: [handle]}
  BlasDestroy(void* handle):
    {needs: nothing}
  BlasReportVersion(void* handle, int* output, int version):
    {needs: nothing, not_null: [output]}
  BlasSet(void* handle, int setting, int64_t value, bool is_valid):
    {needs: nothing}
  BlasGet(void* handle, int setting, void* value, size_t size):
    {needs: nothing}
  BlasRun(void* handle, const gpurtcBlasCall* arguments):
    {needs: nothing}
  BlasRunGroups(void* handle, const gpurtcBlasGroups* groups):
    {needs: nothing}
  BlasSelectDevices(void* handle, int count, const int* devices):
    {needs: driver}
  BlasCopy:
    takes: >
      int64_t rows, int64_t columns, int64_t element_size, const void* from, int64_t from_step, void* to,
      int64_t to_step, gpurtcStream stream, gpurtcCompletion completion
    needs: nothing
  BlasCopyText(char* to, size_t size, const char* text):
    {needs: nothing}
