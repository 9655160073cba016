// The vendors' runtimes and drivers, side by side in one process.
#include <cuda.h>
#include <cuda_runtime.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hgJitLink.h>
#include <hggc.h>
#include <hgrtc.h>
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>
#include <mtrtc.h>
#include <musa.h>
#include <nvrtc.h>

#include <array>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

namespace {

using ::testing::ElementsAre;

constexpr char kSource[] = R"(
extern "C" __global__ void __launch_bounds__(128) k(int* out, short add) {
  *out = warpSize + add;
})";

struct Arguments {
  void* out;
  short add;
};

// The four compilers' functions differ only in their names.
template <typename Program, typename Create, typename Compile, typename Size,
          typename Get>
std::string Build(Create create, Compile compile, Size size_of, Get get,
                  const char* source = kSource, const char* option = nullptr) {
  Program program;
  size_t size = 0;
  EXPECT_EQ(create(&program, source, "k.cu", 0, nullptr, nullptr), 0);
  EXPECT_EQ(compile(program, option != nullptr ? 1 : 0, &option), 0);
  EXPECT_EQ(size_of(program, &size), 0);
  std::string image(size, '\0');
  EXPECT_EQ(get(program, image.data()), 0);
  return image;
}

std::string CudaImage() {
  return Build<nvrtcProgram>(nvrtcCreateProgram, nvrtcCompileProgram,
                             nvrtcGetPTXSize, nvrtcGetPTX);
}

hipFunction_t HipKernel() {
  const std::string image =
      Build<hiprtcProgram>(hiprtcCreateProgram, hiprtcCompileProgram,
                           hiprtcGetCodeSize, hiprtcGetCode);
  hipModule_t module;
  hipFunction_t kernel = nullptr;
  EXPECT_EQ(hipModuleLoadData(&module, image.data()), hipSuccess);
  EXPECT_EQ(hipModuleGetFunction(&kernel, module, "k"), hipSuccess);
  return kernel;
}

TEST(VendorsTest, TwoVendorsRunOnTheirOwnDevices) {
  Arguments nvidia = {nullptr, 1};
  Arguments hygon = {nullptr, 2};
  ASSERT_EQ(cudaMalloc(&nvidia.out, sizeof(int)), cudaSuccess);
  ASSERT_EQ(hipMalloc(&hygon.out, sizeof(int)), hipSuccess);

  // The driver finds the context that the runtime made.
  CUmodule module;
  CUfunction kernel;
  void* pointers[] = {&nvidia.out, &nvidia.add};
  ASSERT_EQ(cuModuleLoadData(&module, CudaImage().data()), CUDA_SUCCESS);
  ASSERT_EQ(cuModuleGetFunction(&kernel, module, "k"), CUDA_SUCCESS);
  ASSERT_EQ(
      cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, pointers, nullptr),
      CUDA_SUCCESS);

  // HIP, unlike CUDA, takes a buffer with padding at its end.
  size_t size = sizeof hygon;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &hygon,
                   HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
  ASSERT_EQ(hipModuleLaunchKernel(HipKernel(), 1, 1, 1, 1, 1, 1, 0, nullptr,
                                  nullptr, extra),
            hipSuccess);

  int first = 0;
  int second = 0;
  ASSERT_EQ(cudaMemcpy(&first, nvidia.out, sizeof(int), cudaMemcpyDeviceToHost),
            cudaSuccess);
  ASSERT_EQ(hipMemcpyDtoH(&second, hygon.out, sizeof(int)), hipSuccess);
  EXPECT_EQ(first, 33);
  EXPECT_EQ(second, 66);

  EXPECT_EQ(hipFree(nvidia.out), hipErrorInvalidValue);
  EXPECT_EQ(hipModuleUnload(reinterpret_cast<hipModule_t>(module)),
            hipErrorInvalidHandle);
}

TEST(VendorsTest, EachDriverHasItsOwnStateAndImages) {
  MUcontext musa;
  HGcontext ppu;
  MUmodule module;
  ASSERT_EQ(muInit(0), MUSA_SUCCESS);
  EXPECT_EQ(hgCtxCreate(&ppu, 0, 0), HGGC_ERROR_NOT_INITIALIZED);
  ASSERT_EQ(muCtxCreate(&musa, 0, 0), MUSA_SUCCESS);
  ASSERT_EQ(hgInit(0), HGGC_SUCCESS);
  EXPECT_EQ(hgCtxSynchronize(), HGGC_ERROR_INVALID_CONTEXT);
  EXPECT_EQ(muModuleLoadData(&module, CudaImage().data()),
            MUSA_ERROR_INVALID_IMAGE);

  const std::string image =
      Build<mtrtcProgram>(mtrtcCreateProgram, mtrtcCompileProgram,
                          mtrtcGetFatBinSize, mtrtcGetFatBin);
  MUfunction kernel;
  Arguments arguments = {};
  void* pointers[] = {&arguments.out, &arguments.add};
  ASSERT_EQ(muModuleLoadData(&module, image.data()), MUSA_SUCCESS);
  ASSERT_EQ(muModuleGetFunction(&kernel, module, "k"), MUSA_SUCCESS);
  EXPECT_EQ(
      muLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, nullptr, pointers, nullptr),
      MUSA_ERROR_LAUNCH_OUT_OF_RESOURCES);
}

TEST(VendorsTest, ContextCreationTakesThreeOrFourArguments) {
  CUcontext older;
  CUcontext newer;
  CUctxCreateParams none = {};
  ASSERT_EQ(cuInit(0), CUDA_SUCCESS);
  ASSERT_EQ(cuCtxCreate(&older, 0, 0), CUDA_SUCCESS);
  ASSERT_EQ(cuCtxCreate(&newer, &none, 0, 0), CUDA_SUCCESS);
  EXPECT_EQ(cuCtxDestroy(newer), CUDA_SUCCESS);
  EXPECT_EQ(cuCtxDestroy(older), CUDA_SUCCESS);
}

TEST(VendorsTest, CopiesARectangleAtAnOffset) {
  ASSERT_EQ(cudaFree(nullptr), cudaSuccess);
  const std::array<char, 6> source = {1, 2, 3, 4, 5, 6};
  CUDA_MEMCPY2D copy;
  std::memset(&copy, 0, sizeof copy);
  ASSERT_EQ(cuMemAllocPitch(&copy.dstDevice, &copy.dstPitch, 2, 3, 4),
            CUDA_SUCCESS);
  ASSERT_EQ(cuMemsetD2D8(copy.dstDevice, copy.dstPitch, 0, 2, 3), CUDA_SUCCESS);
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = source.data();
  copy.srcPitch = 3;
  copy.srcXInBytes = 1;
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstY = 1;
  copy.WidthInBytes = 2;
  copy.Height = 2;
  ASSERT_EQ(cuMemcpy2D(&copy), CUDA_SUCCESS);

  std::array<char, 6> rows = {};
  const void* device = reinterpret_cast<void*>(copy.dstDevice);
  ASSERT_EQ(cudaMemcpy2D(rows.data(), 2, device, copy.dstPitch, 2, 3,
                         cudaMemcpyDefault),
            cudaSuccess);
  EXPECT_THAT(rows, ElementsAre(0, 0, 2, 3, 5, 6));
  EXPECT_EQ(cudaMemcpy2D(rows.data(), 1, device, copy.dstPitch, 2, 3,
                         cudaMemcpyDefault),
            cudaErrorInvalidPitchValue);
  copy.dstY = 2;
  EXPECT_EQ(cuMemcpy2D(&copy), CUDA_ERROR_INVALID_VALUE);
}

TEST(VendorsTest, ALaunchConfigurationIsRefusedOnlyForWhatItAsks) {
  Arguments arguments = {nullptr, 5};
  void* pointers[] = {&arguments.out, &arguments.add};
  CUlibrary library;
  CUkernel kernel;
  ASSERT_EQ(cudaMallocManaged(&arguments.out, sizeof(int)), cudaSuccess);
  ASSERT_EQ(cuLibraryLoadData(&library, CudaImage().data(), nullptr, nullptr, 0,
                              nullptr, nullptr, 0),
            CUDA_SUCCESS);
  ASSERT_EQ(cuLibraryGetKernel(&kernel, library, "k"), CUDA_SUCCESS);
  const auto function = reinterpret_cast<CUfunction>(kernel);

  CUlaunchAttribute attribute = {};
  attribute.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
  const CUlaunchConfig config = {
      1, 1, 1, 1, 1, 1, 0, CU_STREAM_PER_THREAD, &attribute, 1};
  ASSERT_EQ(cuLaunchKernelEx(&config, function, pointers, nullptr),
            CUDA_SUCCESS);
  ASSERT_EQ(cudaStreamSynchronize(cudaStreamPerThread), cudaSuccess);
  EXPECT_EQ(*static_cast<int*>(arguments.out), 37);
  attribute.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
  attribute.value.clusterDim = {2, 1, 1};
  EXPECT_EQ(cuLaunchKernelEx(&config, function, pointers, nullptr),
            CUDA_ERROR_NOT_SUPPORTED);
}

TEST(VendorsTest, TixIsTextThatLoads) {
  const std::string text = Build<hgrtcProgram>(
      hgrtcCreateProgram, hgrtcCompileProgram, hgrtcGetTIXSize, hgrtcGetTIX);
  EXPECT_EQ(text.find('\0'), text.size() - 1);
  HGcontext context;
  HGmodule module;
  HGfunction kernel;
  ASSERT_EQ(hgInit(0), HGGC_SUCCESS);
  ASSERT_EQ(hgDevicePrimaryCtxRetain(&context, 0), HGGC_SUCCESS);
  ASSERT_EQ(hgCtxSetCurrent(context), HGGC_SUCCESS);
  ASSERT_EQ(hgModuleLoadData(&module, text.data()), HGGC_SUCCESS);
  EXPECT_EQ(hgModuleGetFunction(&kernel, module, "k"), HGGC_SUCCESS);
}

TEST(VendorsTest, HgJitLinkJoinsLinkTimeIrAndABinary) {
  const std::string caller = Build<hgrtcProgram>(
      hgrtcCreateProgram, hgrtcCompileProgram, hgrtcGetLTOIRSize, hgrtcGetLTOIR,
      R"(__device__ int f(); extern "C" __global__ void k(int* p) { *p = f(); })",
      "-dlto");
  const std::string callee = Build<hgrtcProgram>(
      hgrtcCreateProgram, hgrtcCompileProgram, hgrtcGetHGBINSize, hgrtcGetHGBIN,
      "__device__ int f() { return 42; }", "-dc");
  hgJitLinkHandle link;
  const char* options[] = {"--link-time-opt", "--arch=ppu001", "-arch=ppu0015"};
  ASSERT_EQ(hgJitLinkCreate(&link, 3, options), HGJITLINK_SUCCESS);
  EXPECT_EQ(hgJitLinkAddData(link, HGJITLINK_INPUT_HGBIN, callee.data(),
                             callee.size(), ""),
            HGJITLINK_ERROR_ARCH_MISMATCH);
  ASSERT_EQ(hgJitLinkCreate(&link, 2, options), HGJITLINK_SUCCESS);
  ASSERT_EQ(hgJitLinkAddData(link, HGJITLINK_INPUT_LTOIR, caller.data(),
                             caller.size(), ""),
            HGJITLINK_SUCCESS);
  ASSERT_EQ(hgJitLinkAddData(link, HGJITLINK_INPUT_HGBIN, callee.data(),
                             callee.size(), ""),
            HGJITLINK_SUCCESS);
  ASSERT_EQ(hgJitLinkComplete(link), HGJITLINK_SUCCESS);
  size_t size = 0;
  ASSERT_EQ(hgJitLinkGetLinkedHgbinSize(link, &size), HGJITLINK_SUCCESS);
  std::string image(size, '\0');
  ASSERT_EQ(hgJitLinkGetLinkedHgbin(link, image.data()), HGJITLINK_SUCCESS);

  HGcontext context;
  HGmodule module;
  HGfunction kernel;
  void* out = nullptr;
  void* pointers[] = {&out};
  ASSERT_EQ(hgInit(0), HGGC_SUCCESS);
  ASSERT_EQ(hgCtxCreate(&context, 0, 0), HGGC_SUCCESS);
  ASSERT_EQ(hgMemAllocHost(&out, sizeof(int)), HGGC_SUCCESS);
  ASSERT_EQ(hgModuleLoadData(&module, image.data()), HGGC_SUCCESS);
  ASSERT_EQ(hgModuleGetFunction(&kernel, module, "k"), HGGC_SUCCESS);
  ASSERT_EQ(
      hgLaunchCooperativeKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, pointers),
      HGGC_SUCCESS);
  ASSERT_EQ(hgCtxSynchronize(), HGGC_SUCCESS);
  EXPECT_EQ(*static_cast<int*>(out), 42);
}

// Links hipRTC's relocatable units. Returns the image, or else the error log.
std::string HipLink(std::initializer_list<const char*> sources) {
  std::array<char, 256> log = {};
  hiprtcJIT_option options[] = {HIPRTC_JIT_ERROR_LOG_BUFFER,
                                HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void* values[] = {log.data(), reinterpret_cast<void*>(log.size())};
  hiprtcLinkState link;
  EXPECT_EQ(hiprtcLinkCreate(2, options, values, &link), HIPRTC_SUCCESS);
  for (const char* source : sources) {
    std::string unit = Build<hiprtcProgram>(
        hiprtcCreateProgram, hiprtcCompileProgram, hiprtcGetBitcodeSize,
        hiprtcGetBitcode, source, "-fgpu-rdc");
    hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, unit.data(),
                      unit.size(), nullptr, 0, nullptr, nullptr);
  }
  void* image = nullptr;
  size_t size = 0;
  const bool linked = hiprtcLinkComplete(link, &image, &size) == HIPRTC_SUCCESS;
  std::string result =
      linked ? std::string(static_cast<char*>(image), size) : log.data();
  EXPECT_EQ(hiprtcLinkDestroy(link), HIPRTC_SUCCESS);
  return result;
}

TEST(HipTest, LinkedUnitsShareVariablesAndCountEachOthersSharedMemory) {
  constexpr char kCaller[] = R"(
    extern __device__ int base;
    __device__ int mirror(int);
    static __device__ int own = 100;
    extern "C" __global__ void k(int* out) {
      out[threadIdx.x] = own + base + mirror(threadIdx.x);
    })";
  constexpr char kCallee[] = R"(
    __device__ int base = 10;
    static __device__ int own = 2;
    __device__ int mirror(int x) {
      __shared__ int values[4];
      values[x] = x * own;
      __syncthreads();
      return values[3 - x];
    })";
  EXPECT_THAT(HipLink({kCaller}),
              testing::HasSubstr("undefined symbol 'mirror(int)'"));
  EXPECT_THAT(HipLink({kCaller, kCallee, kCallee}),
              testing::HasSubstr("duplicate symbol 'base'"));

  hipModule_t module;
  hipFunction_t kernel;
  int shared = 0;
  int* out = nullptr;
  void* pointers[] = {&out};
  ASSERT_EQ(hipModuleLoadData(&module, HipLink({kCaller, kCallee}).data()),
            hipSuccess);
  ASSERT_EQ(hipModuleGetFunction(&kernel, module, "k"), hipSuccess);
  ASSERT_EQ(hipFuncGetAttribute(&shared, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                                kernel),
            hipSuccess);
  EXPECT_EQ(shared, 16);
  ASSERT_EQ(hipHostMalloc(&out, 4 * sizeof(int)), hipSuccess);
  ASSERT_EQ(hipModuleLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, nullptr,
                                  pointers, nullptr),
            hipSuccess);
  ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_THAT(std::vector(out, out + 4), ElementsAre(116, 114, 112, 110));
}

TEST(HipTest, ACapturedStreamRunsOnlyWhenItsGraphIsLaunched) {
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  int calls = 0;
  const hipHostFn_t count = [](void* data) { ++*static_cast<int*>(data); };
  ASSERT_EQ(hipStreamCreate(&stream), hipSuccess);
  ASSERT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal),
            hipSuccess);
  ASSERT_EQ(hipLaunchHostFunc(stream, count, &calls), hipSuccess);
  ASSERT_EQ(hipStreamEndCapture(stream, &graph), hipSuccess);
  ASSERT_EQ(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0),
            hipSuccess);
  ASSERT_EQ(hipGraphLaunch(executable, stream), hipSuccess);
  ASSERT_EQ(hipGraphLaunch(executable, nullptr), hipSuccess);
  ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(calls, 2);
}

TEST(HipTest, ALimitIsReadBack) {
  size_t size = 0;
  ASSERT_EQ(hipDeviceSetLimit(hipLimitMallocHeapSize, 16 << 20), hipSuccess);
  ASSERT_EQ(hipDeviceGetLimit(&size, hipLimitMallocHeapSize), hipSuccess);
  EXPECT_EQ(size, 16 << 20);
}

TEST(HipTest, TheLastErrorIsPerThreadAndReadOnce) {
  hipGetLastError();
  EXPECT_EQ(hipSetDevice(7), hipErrorInvalidDevice);
  EXPECT_STREQ(hipGetErrorName(hipPeekAtLastError()), "hipErrorInvalidDevice");
  std::thread([] { EXPECT_EQ(hipGetLastError(), hipSuccess); }).join();
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidDevice);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
}

TEST(HipTest, BothPropertyLayoutsAgreeWithTheAttributes) {
  static_assert(sizeof(hipDeviceProp_t) == 1472);
  static_assert(sizeof(hipDeviceProp_tR0000) == 792);
  static_assert(hipDeviceAttributeWarpSize == 87);
  hipDeviceProp_t current;
  hipDeviceProp_tR0000 old;
  int shared = 0;
  ASSERT_EQ(hipGetDeviceProperties(&current, 0), hipSuccess);
  ASSERT_EQ(hipGetDevicePropertiesR0000(&old, 0), hipSuccess);
  ASSERT_EQ(hipDeviceGetAttribute(&shared,
                                  hipDeviceAttributeMaxSharedMemoryPerBlock, 0),
            hipSuccess);
  EXPECT_THAT(current.gcnArchName, testing::StartsWith("gfx906:"));
  EXPECT_STREQ(old.gcnArchName, current.gcnArchName);
  EXPECT_EQ(old.warpSize, 64);
  EXPECT_EQ(old.totalGlobalMem, size_t{32} << 30);
  EXPECT_THAT(current.maxThreadsDim, ElementsAre(1024, 1024, 1024));
  EXPECT_EQ(current.sharedMemPerBlock, shared);
  EXPECT_EQ(shared, 65536);
  EXPECT_TRUE(current.arch.hasWarpShuffle);
  EXPECT_FALSE(current.arch.hasDynamicParallelism);
}

TEST(HipTest, AContextIsOnlyANameForTheDevice) {
  hipFunction_t kernel = HipKernel();
  Arguments arguments = {};
  void* pointers[] = {&arguments.out, &arguments.add};
  hipCtx_t context;
  ASSERT_EQ(hipCtxCreate(&context, 0, 0), hipSuccess);
  ASSERT_EQ(hipHostMalloc(&arguments.out, sizeof(int), hipHostMallocCoherent),
            hipSuccess);
  ASSERT_EQ(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr,
                                  pointers, nullptr),
            hipSuccess);
  ASSERT_EQ(hipCtxDestroy(context), hipSuccess);
  ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(*static_cast<int*>(arguments.out), 64);

  EXPECT_EQ(hipModuleLaunchKernel(kernel, 0, 1, 1, 1, 1, 1, 0, nullptr,
                                  pointers, nullptr),
            hipErrorInvalidValue);
  EXPECT_EQ(hipModuleLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, nullptr,
                                  pointers, nullptr),
            hipErrorLaunchFailure);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
}

TEST(HipTest, AResetFreesMemoryAndTheNextCallStartsAfresh) {
  int* memory = nullptr;
  hipPointerAttribute_t attributes;
  ASSERT_EQ(hipMallocManaged(&memory, 64), hipSuccess);
  ASSERT_EQ(hipPointerGetAttributes(&attributes, memory + 1), hipSuccess);
  EXPECT_EQ(attributes.type, hipMemoryTypeManaged);
  EXPECT_EQ(attributes.isManaged, 1);
  ASSERT_EQ(hipDeviceReset(), hipSuccess);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(hipFree(memory), hipErrorInvalidValue);
  EXPECT_EQ(hipMalloc(&memory, 0), hipSuccess);
  EXPECT_EQ(memory, nullptr);
}

}  // namespace
