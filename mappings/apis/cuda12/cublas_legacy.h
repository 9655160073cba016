// The header of cuBLAS's first API, which had no handles.

#error "gpurtc does not have cuBLAS's legacy API. Include cublas_v2.h instead."
