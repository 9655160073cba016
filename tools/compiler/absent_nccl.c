// Takes the place of NCCL, which gpurtc lacks, and refuses each call.
//
// Projects use NCCL if CMake finds its header anywhere, and then call it only
// with several devices. NVIDIA's library cannot run on our driver, and an empty
// one would fail their link.
#include <stdio.h>

enum { kInvalidUsage = 5 };

#define REFUSE(name)                                          \
  int name(void) {                                            \
    static char named;                                        \
    if (!__atomic_test_and_set(&named, __ATOMIC_RELAXED))     \
      fputs("gpurtc: " #name " is not supported.\n", stderr); \
    return kInvalidUsage;                                     \
  }

REFUSE(ncclAllGather)
REFUSE(ncclAllReduce)
REFUSE(ncclAlltoAll)
REFUSE(ncclBcast)
REFUSE(ncclBroadcast)
REFUSE(ncclCommAbort)
REFUSE(ncclCommCount)
REFUSE(ncclCommCuDevice)
REFUSE(ncclCommDeregister)
REFUSE(ncclCommDestroy)
REFUSE(ncclCommFinalize)
REFUSE(ncclCommGetAsyncError)
REFUSE(ncclCommInitAll)
REFUSE(ncclCommInitRank)
REFUSE(ncclCommInitRankConfig)
REFUSE(ncclCommInitRankScalable)
REFUSE(ncclCommRegister)
REFUSE(ncclCommRevoke)
REFUSE(ncclCommShrink)
REFUSE(ncclCommSplit)
REFUSE(ncclCommUserRank)
REFUSE(ncclCommWindowDeregister)
REFUSE(ncclCommWindowRegister)
REFUSE(ncclGather)
REFUSE(ncclGetUniqueId)
REFUSE(ncclGetVersion)
REFUSE(ncclGroupEnd)
REFUSE(ncclGroupSimulateEnd)
REFUSE(ncclGroupStart)
REFUSE(ncclMemAlloc)
REFUSE(ncclMemFree)
REFUSE(ncclRecv)
REFUSE(ncclRedOpCreatePreMulSum)
REFUSE(ncclRedOpDestroy)
REFUSE(ncclReduce)
REFUSE(ncclReduceScatter)
REFUSE(ncclScatter)
REFUSE(ncclSend)

const char* ncclGetErrorString(void) { return "gpurtc has no NCCL"; }
const char* ncclGetLastError(void) { return ncclGetErrorString(); }
