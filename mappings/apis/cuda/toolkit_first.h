// Starts each of the runtime's headers. A toolkit's header that we lack, such
// as cusolverDn.h, includes its own neighbours, whose types ours would define
// again. If that has happened, the rest of the runtime's header is the
// toolkit's too. The two have one ABI. Only the toolkit defines __location__.

#if defined(__location__) && !defined(__CUDA_RUNTIME_H__)
#pragma GCC system_header
#if __has_include_next(<cuda_runtime.h>)
#include_next <cuda_runtime.h>
#endif
#endif
