// The text of cuda_occupancy.h. The vendor's needs no library, so a copy that
// is later on the search path is used.

#pragma GCC system_header
#include <cuda_runtime_api.h>
#if __has_include_next(<cuda_occupancy.h>)
#include_next <cuda_occupancy.h>
#endif
