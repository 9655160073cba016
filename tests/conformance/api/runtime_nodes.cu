// Nodes, ranges and interprocess handles through a runtime API. runtime_test.py
// renames it for each vendor, whose structs are laid out differently.
#define HIP_ENABLE_WARP_SYNC_BUILTINS
#include <cuda_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define EXPECT(condition)                               \
  if (!(condition)) {                                   \
    std::printf("line %d: %s\n", __LINE__, #condition); \
    std::exit(1);                                       \
  }
#define OK(call) EXPECT((call) == cudaSuccess)

// Only HIP takes a variable's address instead of the variable.
#ifdef __HIP__
#define SYMBOL(variable) &variable
#else
#define SYMBOL(variable) variable
#endif

__device__ int total;
__global__ void add(int* to, int amount) {
  to[threadIdx.x] += __shfl_sync(__activemask(), amount, 0);
}

int Fetch(const int* address) {
  int value = -1;
  OK(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

void Run(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, 0));
  OK(cudaDeviceSynchronize());
  OK(cudaGraphExecDestroy(executable));
}

void CapturedParameters(int* cell) {
  cudaStream_t stream;
  cudaGraph_t graph;
  int result = 0;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaMemsetAsync(cell, 1, 8, stream));
  add<<<3, 2, 16, stream>>>(cell, 5);
  OK(cudaMemcpyAsync(&result, cell, 4, cudaMemcpyDeviceToHost, stream));
  OK(cudaStreamEndCapture(stream, &graph));
  cudaGraphNode_t nodes[3];
  size_t count = 3;
  OK(cudaGraphGetNodes(graph, nodes, &count));

  cudaMemsetParams fill;
  OK(cudaGraphMemsetNodeGetParams(nodes[0], &fill));
  EXPECT(fill.dst == cell && fill.value == 1 && fill.elementSize == 1);
  EXPECT(fill.width == 8 && fill.height == 1);
  cudaKernelNodeParams kernel;
  OK(cudaGraphKernelNodeGetParams(nodes[1], &kernel));
  EXPECT(kernel.func == (void*)add && kernel.sharedMemBytes == 16);
  EXPECT(kernel.gridDim.x == 3 && kernel.blockDim.x == 2);
  EXPECT(*static_cast<int*>(kernel.kernelParams[1]) == 5);
  cudaMemcpy3DParms copy;
  OK(cudaGraphMemcpyNodeGetParams(nodes[2], &copy));
  EXPECT(copy.srcPtr.ptr == cell && copy.dstPtr.ptr == &result);
  EXPECT(copy.extent.width == 4 && copy.kind == cudaMemcpyDeviceToHost);

  fill.value = 0;
  kernel.gridDim.x = 1;
  OK(cudaGraphMemsetNodeSetParams(nodes[0], &fill));
  OK(cudaGraphKernelNodeSetParams(nodes[1], &kernel));
  OK(cudaGraphMemcpyNodeSetParams(nodes[2], &copy));
  Run(graph);
  EXPECT(result == 5);
}

void AddAfter(cudaGraphNode_t& last, cudaGraph_t graph,
              cudaGraphNodeParams& parameters) {
  const cudaGraphNode_t before = last;
#if CUDART_VERSION >= 13000
  OK(cudaGraphAddNode(&last, graph, &before, nullptr, !!before, &parameters));
#else
  OK(cudaGraphAddNode(&last, graph, &before, !!before, &parameters));
#endif
}

void NodesOfAnyType() {
  cudaGraph_t graph;
  cudaGraphNode_t last = nullptr;
  OK(cudaGraphCreate(&graph, 0));
  cudaGraphNodeParams memory = {cudaGraphNodeTypeMemAlloc};
  memory.alloc.poolProps.allocType = cudaMemAllocationTypePinned;
  memory.alloc.poolProps.location.type = cudaMemLocationTypeDevice;
  memory.alloc.bytesize = 4;
  AddAfter(last, graph, memory);
  cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset};
  fill.memset.dst = memory.alloc.dptr;
  fill.memset.value = 30;
  fill.memset.elementSize = 4;
  fill.memset.width = fill.memset.height = 1;
  AddAfter(last, graph, fill);
  int amount = 12;
  void* arguments[] = {&memory.alloc.dptr, &amount};
  cudaGraphNodeParams kernel = {cudaGraphNodeTypeKernel};
  kernel.kernel.func = (void*)add;
  kernel.kernel.gridDim = kernel.kernel.blockDim = dim3(1);
  kernel.kernel.kernelParams = arguments;
  AddAfter(last, graph, kernel);
  cudaGraphNode_t in, out, freeing;
  int result = 0;
  OK(cudaGraphAddMemcpyNodeToSymbol(&in, graph, &last, 1, SYMBOL(total),
                                    memory.alloc.dptr, 4, 0,
                                    cudaMemcpyDeviceToDevice));
  OK(cudaGraphAddMemcpyNodeFromSymbol(&out, graph, &in, 1, &result,
                                      SYMBOL(total), 4, 0,
                                      cudaMemcpyDeviceToHost));
  OK(cudaGraphAddMemFreeNode(&freeing, graph, &in, 1, memory.alloc.dptr));
  Run(graph);
  EXPECT(result == 42);
  EXPECT(cudaFree(memory.alloc.dptr) == cudaErrorInvalidValue);
}

#ifdef __HIP__
void VirtualMemory() {
  hipMemAllocationProp properties = {};
  properties.type = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  const hipMemAccessDesc access = {properties.location,
                                   hipMemAccessFlagsProtReadWrite};
  size_t size = 0;
  void* address = nullptr;
  hipMemGenericAllocationHandle_t memory;
  OK(hipMemGetAllocationGranularity(&size, &properties,
                                    hipMemAllocationGranularityMinimum));
  OK(hipMemAddressReserve(&address, size, 0, nullptr, 0));
  OK(hipMemCreate(&memory, size, &properties, 0));
  OK(hipMemMap(address, size, 0, memory, 0));
  OK(hipMemSetAccess(address, size, &access, 1));
  OK(hipMemset(address, 0, size));
  add<<<1, 1>>>(static_cast<int*>(address), 7);
  EXPECT(Fetch(static_cast<int*>(address)) == 7);
}
#else
void VirtualMemory() {}
#endif

void Ranges() {
  void* managed = nullptr;
  int where = 0;
  OK(cudaMallocManaged(&managed, 64));
  OK(cudaMemRangeGetAttribute(&where, 4, cudaMemRangeAttributePreferredLocation,
                              managed, 64));
  EXPECT(where == cudaInvalidDeviceId);
}

#ifdef __HIP__
void Loop(int*) {}
void OwnOverloads() {}
#else
__global__ void count_down(cudaGraphConditionalHandle again, int* cell) {
  cell[1] += cell[0];
  cudaGraphSetConditional(again, --cell[0] > 0);
}

void Loop(int* cell) {
  const int start[2] = {4, 0};
  cudaGraph_t graph;
  cudaGraphNode_t last = nullptr;
  cudaStream_t stream;
  OK(cudaMemcpy(cell, start, sizeof start, cudaMemcpyHostToDevice));
  OK(cudaGraphCreate(&graph, 0));
  cudaGraphNodeParams loop = {cudaGraphNodeTypeConditional};
  OK(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1,
                                      cudaGraphCondAssignDefault));
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  AddAfter(last, graph, loop);
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCaptureToGraph(stream, loop.conditional.phGraph_out[0],
                                   nullptr, nullptr, 0,
                                   cudaStreamCaptureModeGlobal));
  count_down<<<1, 1, 0, stream>>>(loop.conditional.handle, cell);
  OK(cudaStreamEndCapture(stream, nullptr));
  Run(graph);
  EXPECT(Fetch(cell + 1) == 4 + 3 + 2 + 1);
}

void OwnOverloads() {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphNode_t node;
  cudaGraphExecUpdateResult result;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  OK(cudaGraphAddEmptyNode(&node, graph, nullptr, 0));
  EXPECT(cudaGraphExecUpdate(executable, graph, &node, &result) != cudaSuccess);
  EXPECT(result == cudaGraphExecUpdateErrorTopologyChanged);
  const char* name = nullptr;
  OK(cudaFuncGetName(&name, add));
  EXPECT(std::strcmp(name, "_Z3addPii") == 0);
  static volatile bool ended = false;
  struct Owned {
    ~Owned() { ended = true; }
  };
  cudaUserObject_t object;
  OK(cudaUserObjectCreate(&object, new Owned, 1,
                          cudaUserObjectNoDestructorSync));
  OK(cudaUserObjectRelease(object));
  for (int i = 0; i < 5000 && !ended; ++i) usleep(1000);
  EXPECT(ended);
}
#endif

void BlockSizeWithFlags() {
  int blocks = 0;
  int threads = 0;
  OK(cudaOccupancyMaxPotentialBlockSizeWithFlags(&blocks, &threads, add, 0, 128,
                                                 cudaOccupancyDefault));
  EXPECT(blocks > 0 && threads > 0 && threads <= 128);
  EXPECT(cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
             &blocks, &threads, add, [](int) { return 0; }, 0, 2) ==
         cudaErrorInvalidValue);
}

int main() {
  int channel[2];
  cudaIpcMemHandle_t handle;
  int* cell = nullptr;
  EXPECT(pipe(channel) == 0);
  if (fork() == 0) {
    close(channel[1]);
    EXPECT(read(channel[0], &handle, sizeof handle) == sizeof handle);
    OK(cudaIpcOpenMemHandle((void**)&cell, handle,
                            cudaIpcMemLazyEnablePeerAccess));
    add<<<1, 1>>>(cell, 100);
    OK(cudaIpcCloseMemHandle(cell));
    return 0;
  }
  OK(cudaMalloc(&cell, 8));
  Loop(cell);
  OwnOverloads();
  BlockSizeWithFlags();
  CapturedParameters(cell);
  NodesOfAnyType();
  VirtualMemory();
  Ranges();
  OK(cudaIpcGetMemHandle(&handle, cell));
  EXPECT(write(channel[1], &handle, sizeof handle) == sizeof handle);
  wait(nullptr);
  std::printf("%d\n", Fetch(cell));
}
