// HIP's descriptors, extensions and look-ups, and what HIP 7 added. It prints
// each condition that fails.
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>
#include <roctracer/roctx.h>

#include <cstdio>
#include <cstring>

#define EXPECT(condition) \
  if (!(condition)) std::printf("line %d: %s\n", __LINE__, #condition)
#define OK(call) EXPECT((call) == hipSuccess)

extern "C" __global__ void number(int* out, long first) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = first + index;
}

__global__ void sample(int* out, hipTextureObject_t texture) {
  *out = tex2D<int>(texture, 3.0f, 1.0f);
}

static int* memory;

static void LaunchesBetweenEvents() {
  hipEvent_t start, stop;
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&stop));
  hipExtLaunchKernelGGL(number, dim3(2), dim3(4), 0, nullptr, start, stop, 0,
                        memory, 10);
  OK(hipEventSynchronize(stop));
  float time = -1;
  OK(hipEventElapsedTime(&time, start, stop));
  EXPECT(time >= 0 && memory[7] == 17);

  hipFunction_t function;
  OK(hipGetFuncBySymbol(&function, (const void*)number));
  EXPECT(std::strcmp(hipKernelNameRef(function), "number") == 0);
  long first = 100;
  void* arguments[] = {&memory, &first};
  OK(hipLaunchCooperativeKernel(number, dim3(1), dim3(1), arguments, 0, 0));
  OK(hipDeviceSynchronize());
  EXPECT(memory[0] == 100);
  memory[12] = 0;
  OK(hipExtModuleLaunchKernel(function, 12, 1, 1, 4, 1, 1, 0, nullptr,
                              arguments, nullptr));
  OK(hipDeviceSynchronize());
  EXPECT(memory[11] == 111 && memory[12] == 0);
  EXPECT(hipExtModuleLaunchKernel(function, 13, 1, 1, 4, 1, 1, 0, nullptr,
                                  arguments, nullptr) == hipErrorInvalidValue);
}

static void Descriptors() {
  const HIP_ARRAY_DESCRIPTOR shape = {4, 2, HIP_AD_FORMAT_SIGNED_INT32, 1};
  hipArray_t array;
  OK(hipArrayCreate(&array, &shape));
  const int rows[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  hip_Memcpy2D in = {};
  in.srcMemoryType = hipMemoryTypeHost;
  in.srcHost = rows;
  in.srcPitch = in.WidthInBytes = 16;
  in.dstMemoryType = hipMemoryTypeArray;
  in.dstArray = array;
  in.Height = 2;
  OK(hipMemcpyParam2D(&in));

  HIP_RESOURCE_DESC resource = {};
  resource.resType = HIP_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  HIP_TEXTURE_DESC how = {};
  how.flags = HIP_TRSF_READ_AS_INTEGER;
  hipTextureObject_t texture;
  OK(hipTexObjectCreate(&texture, &resource, &how, nullptr));
  sample<<<1, 1>>>(memory, texture);
  OK(hipDeviceSynchronize());
  EXPECT(memory[0] == 7);

  HIP_MEMCPY3D out = {};
  out.srcMemoryType = hipMemoryTypeArray;
  out.srcArray = array;
  out.srcY = 1;
  out.dstMemoryType = hipMemoryTypeUnified;
  out.dstDevice = memory;
  out.dstPitch = out.WidthInBytes = 16;
  out.dstHeight = out.Height = out.Depth = 1;
  hipGraph_t graph;
  hipGraphNode_t node;
  OK(hipGraphCreate(&graph, 0));
  OK(hipDrvGraphAddMemcpyNode(&node, graph, nullptr, 0, &out, nullptr));
  HIP_MEMCPY3D back = {};
  OK(hipDrvGraphMemcpyNodeGetParams(node, &back));
  EXPECT(back.srcMemoryType == hipMemoryTypeArray && back.srcY == 1 &&
         back.dstMemoryType == hipMemoryTypeUnified &&
         back.dstDevice == memory);
  hipGraphExec_t executable;
  hipGraphInstantiateParams request = {};
  request.result_out = hipGraphInstantiateError;
  OK(hipGraphInstantiateWithParams(&executable, graph, &request));
  EXPECT(request.result_out == hipGraphInstantiateSuccess);
  OK(hipGraphLaunch(executable, nullptr));
  OK(hipDeviceSynchronize());
  EXPECT(memory[0] == 4 && memory[3] == 7);
}

static void LookUps() {
  void* address = nullptr;
  hipDriverProcAddressQueryResult found;
  OK(hipGetProcAddress("hipGetDeviceProperties", &address, 600, 0, &found));
  hipDeviceProp_t properties;
  OK(((hipError_t (*)(hipDeviceProp_t*, int))address)(&properties, 0));
  EXPECT(std::strcmp(properties.gcnArchName, "gfx") > 0 &&
         properties.warpSize == 64);
  EXPECT(hipGetProcAddress("hipNothing", &address, 600, 0, &found) ==
         hipErrorInvalidValue);
  EXPECT(found == HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);

  size_t size = 0;
  OK(hipExtMallocWithFlags(&address, 24, hipDeviceMallocFinegrained));
  OK(hipMemPtrGetInfo(address, &size));
  EXPECT(size == 24);
  EXPECT(hipExtMallocWithFlags(&address, 24, hipMallocSignalMemory) ==
         hipErrorInvalidValue);
  EXPECT(hipGetStreamDeviceId(nullptr) == 0);
  EXPECT(hipStreamWaitValue32(nullptr, memory, 0, hipStreamWaitValueEq, ~0u) ==
         hipErrorNotSupported);
}

static void GrainAndCopies() {
  char* pages;
  OK(hipMallocManaged(&pages, 8192));
  const auto grain = [&](size_t offset, size_t size) {
    int mode = -1;
    OK(hipMemRangeGetAttribute(&mode, sizeof mode,
                               hipMemRangeAttributeCoherencyMode,
                               pages + offset, size));
    return mode;
  };
  OK(hipMemAdvise(pages, 4096, hipMemAdviseSetCoarseGrain, 0));
  EXPECT(grain(0, 4096) == hipMemRangeCoherencyModeCoarseGrain);
  EXPECT(grain(0, 8192) == hipMemRangeCoherencyModeIndeterminate);
  OK(hipMemAdvise(pages, 4096, hipMemAdviseUnsetCoarseGrain, 0));
  EXPECT(grain(0, 8192) == hipMemRangeCoherencyModeFineGrain);

  pages[0] = 7;
  EXPECT(roctxRangePush("copy") == 0);
  OK(hipMemcpy(pages + 1, pages, 1, hipMemcpyDeviceToDeviceNoCU));
  EXPECT(roctxRangePop() == 0 && roctxRangePop() == -1);
  OK(hipDeviceSynchronize());
  EXPECT(pages[1] == 7);
}

#if HIP_VERSION_MAJOR >= 7
__global__ void shift(double* out) {
  const float narrow = __builtin_amdgcn_update_dpp(0.f, threadIdx.x + 0.5f, 0x111, 15, 15, false);
  out[threadIdx.x] = narrow + __builtin_amdgcn_mov_dpp(threadIdx.x + 0.25, 0x111, 15, 15, true);
}

static void NewCalls(const char* image) {
  shift<<<1, 16>>>((double*)memory);
  OK(hipDeviceSynchronize());
  EXPECT(((double*)memory)[2] == 2.75);

  hipLaunchAttribute cooperative = {};
  cooperative.id = hipLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  const hipLaunchConfig_t config = {dim3(2), dim3(8),      0,
                                    nullptr, &cooperative, 1};
  OK(hipLaunchKernelEx(&config, number, memory, 20));
  OK(hipMemsetD2D32(memory, 16, 9, 2, 2));
  OK(hipDeviceSynchronize());
  EXPECT(memory[1] == 9 && memory[2] == 22 && memory[5] == 9 &&
         memory[15] == 35);

  void* to[] = {memory, memory + 1};
  void* from[] = {memory + 14, memory + 15};
  size_t sizes[] = {4, 4}, failed = 0;
  OK(hipMemcpyBatchAsync(to, from, sizes, 2, nullptr, nullptr, 0, &failed));
  OK(hipDeviceSynchronize());
  EXPECT(memory[0] == 34 && memory[1] == 35);

  hipLibrary_t library;
  hipKernel_t kernel;
  OK(hipLibraryLoadFromFile(&library, image, 0, 0, 0, 0, 0, 0));
  OK(hipLibraryGetKernel(&kernel, library, "number"));
  struct {
    int* out;
    long first;
  } packed = {memory, 50};
  size_t size = sizeof packed;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed,
                   HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
  const HIP_LAUNCH_CONFIG shape = {1, 1, 1, 4, 1, 1, 0, nullptr, nullptr, 0};
  OK(hipDrvLaunchKernelEx(&shape, (hipFunction_t)kernel, nullptr, extra));
  OK(hipDeviceSynchronize());
  EXPECT(memory[3] == 53);
  OK(hipLibraryUnload(library));

  hipLinkState_t link;
  void* linked = nullptr;
  hipModule_t module;
  unsigned count = 0;
  OK(hipLinkCreate(0, nullptr, nullptr, &link));
  OK(hipLinkAddFile(link, hipJitInputLLVMBitcode, image, 0, nullptr, nullptr));
  OK(hipLinkComplete(link, &linked, &size));
  OK(hipModuleLoadFatBinary(&module, linked));
  OK(hipModuleGetFunctionCount(&count, module));
  EXPECT(count == 3);
  OK(hipLinkDestroy(link));
}
#endif

int main(int, char** arguments) {
  OK(hipMallocManaged(&memory, 64 * sizeof(int)));
  LaunchesBetweenEvents();
  GrainAndCopies();
  Descriptors();
  LookUps();
#if HIP_VERSION_MAJOR >= 7
  NewCalls(arguments[1]);
#endif
  std::puts("done");
}
