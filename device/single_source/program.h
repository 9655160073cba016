// What nvcc and its kin put before a source file, in both passes. The compiler
// defines __GPURTC_PREFIX as the "cuda" of cudaMalloc.
#pragma clang system_header

#include "preamble.h"

#ifdef __GPURTC_HOST_PASS
#include "host_pass.h"
#endif

#ifdef __GPURTC_EDG
#pragma clang attribute gpurtc.push(__attribute__((gpurtc_merge_spaces)), \
                                    apply_to = function)
#endif
