// The text of a header whose name several vendors share. In the folder that has
// every vendor's headers, it must give the runtime of the compiler in use.

#ifdef __GPURTC_RUNTIME
#include __GPURTC_RUNTIME
#else
#include <cuda_runtime_api.h>
#endif
