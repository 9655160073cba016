// The unified API, and what all five APIs share behind it.
#include <gmock/gmock.h>
#include <gpurtc.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <thread>
#include <vector>

namespace {

using ::testing::HasSubstr;

constexpr char kWarpSize[] =
    R"(extern "C" __global__ void k(int* out) { *out = warpSize; })";

#define ASSERT_OK(call) \
  ASSERT_EQ(call, GPURTC_SUCCESS) << gpurtcGetErrorDetail()

class UnifiedTest : public testing::Test {
 protected:
  void Use(const char* profile) {
    profile_ = profile;
    ASSERT_OK(gpurtcDeviceOpen(&device_, profile));
    ASSERT_OK(gpurtcSetDevice(device_));
  }

  void Load(const char* source, const char* dialect = nullptr,
            gpurtcOutput output = GPURTC_OUTPUT_IMAGE) {
    gpurtcProgram program;
    const void* image;
    size_t size;
    ASSERT_OK(gpurtcCreateProgram(&program, source, nullptr, 0, nullptr,
                                  nullptr, profile_, dialect));
    ASSERT_OK(gpurtcCompileProgram(program, 0, nullptr));
    ASSERT_OK(gpurtcGetProgramOutput(program, output, &image, &size));
    ASSERT_OK(gpurtcModuleLoadData(&module_, image));
    ASSERT_OK(gpurtcDestroyProgram(&program));
    ASSERT_OK(gpurtcModuleGetFunction(&kernel_, module_, "k"));
  }

  gpurtcError Launch(void* argument, unsigned threads = 1,
                     gpurtcStream stream = nullptr) {
    void* arguments[] = {&argument};
    return gpurtcLaunchKernel(kernel_, 1, 1, 1, threads, 1, 1, 0, stream,
                              arguments);
  }

  // What the kernel stores through its parameter.
  int Result() {
    void* out = nullptr;
    int result = -1;
    EXPECT_EQ(gpurtcMemAlloc(&out, sizeof result), GPURTC_SUCCESS);
    EXPECT_EQ(Launch(out), GPURTC_SUCCESS) << gpurtcGetErrorDetail();
    EXPECT_EQ(gpurtcMemcpy(&result, out, sizeof result), GPURTC_SUCCESS);
    EXPECT_EQ(gpurtcMemFree(out), GPURTC_SUCCESS);
    return result;
  }

  const char* profile_ = nullptr;
  gpurtcDevice device_ = -1;
  gpurtcModule module_ = nullptr;
  gpurtcFunction kernel_ = nullptr;
};

TEST_F(UnifiedTest, EveryDialectRunsOnEveryProfileInOneProcess) {
  for (const auto& [profile, lanes] : {std::pair{"cuda", 32},
                                       {"ppu", 32},
                                       {"musa:mp_22", 32},
                                       {"dcu", 64},
                                       {"rocm:gfx1100", 32}}) {
    for (const char* dialect : {"cuda", "hip", "musa", "hggc"}) {
      SCOPED_TRACE(std::string(profile) + " " + dialect);
      Use(profile);
      ASSERT_NO_FATAL_FAILURE(Load(kWarpSize, dialect));
      EXPECT_EQ(Result(), lanes);
    }
  }
}

TEST_F(UnifiedTest, CompilesForTheDeviceByDefault) {
  Use("cuda:sm_86");
  for (const gpurtcOutput output : {GPURTC_OUTPUT_IMAGE, GPURTC_OUTPUT_PTX}) {
    Load(R"(extern "C" __global__ void k(int* out) { *out = __CUDA_ARCH__; })",
         nullptr, output);
    EXPECT_EQ(Result(), 860);
  }
}

TEST_F(UnifiedTest, DescribesTheDevice) {
  Use("musa:mp_22");
  gpurtcDevice again;
  ASSERT_OK(gpurtcDeviceOpen(&again, "MUSA:mp_22"));
  EXPECT_EQ(again, device_);
  ASSERT_OK(gpurtcGetDevice(&again));
  EXPECT_EQ(again, device_);

  std::array<char, 4> architecture;
  int64_t value;
  ASSERT_OK(gpurtcDeviceGetArchitecture(architecture.data(),
                                        architecture.size(), device_));
  EXPECT_STREQ(architecture.data(), "mp_");
  ASSERT_OK(gpurtcDeviceGetAttribute(&value, GPURTC_DEVICE_WARP_SIZE, device_));
  EXPECT_EQ(value, 128);
  ASSERT_OK(
      gpurtcDeviceGetAttribute(&value, GPURTC_DEVICE_TOTAL_MEMORY, device_));
  EXPECT_EQ(value, int64_t{48} << 30);
}

TEST_F(UnifiedTest, NamesTheChoicesForAnUnknownProfileOrDialect) {
  gpurtcProgram program;
  EXPECT_EQ(gpurtcDeviceOpen(&device_, "voodoo"), GPURTC_ERROR_INVALID_PROFILE);
  EXPECT_THAT(gpurtcGetErrorDetail(), HasSubstr("dcu"));
  EXPECT_NE(gpurtcCreateProgram(&program, "", nullptr, 0, nullptr, nullptr,
                                nullptr, "fortran"),
            GPURTC_SUCCESS);
  EXPECT_THAT(gpurtcGetErrorDetail(), HasSubstr("fortran"));
}

TEST_F(UnifiedTest, AFailedCompilationHasALogAndNoImage) {
  gpurtcProgram program;
  const char* log;
  const void* image;
  size_t size;
  ASSERT_OK(gpurtcCreateProgram(&program, "__device__ int x = y;", "bad.cu", 0,
                                nullptr, nullptr, nullptr, nullptr));
  EXPECT_EQ(gpurtcCompileProgram(program, 0, nullptr),
            GPURTC_ERROR_COMPILATION);
  ASSERT_OK(gpurtcGetProgramLog(program, &log));
  EXPECT_THAT(log, HasSubstr("bad.cu(1)"));
  EXPECT_EQ(gpurtcGetProgramOutput(program, GPURTC_OUTPUT_IMAGE, &image, &size),
            GPURTC_ERROR_INVALID_PROGRAM);
  ASSERT_OK(gpurtcDestroyProgram(&program));
}

TEST_F(UnifiedTest, TheDetailGivesTheValueAndTheLimitToItsOwnThread) {
  Use("cuda");
  Load(kWarpSize);
  EXPECT_EQ(Launch(nullptr, 2000), GPURTC_ERROR_INVALID_LAUNCH);
  EXPECT_STREQ(gpurtcGetErrorName(GPURTC_ERROR_INVALID_LAUNCH),
               "GPURTC_ERROR_INVALID_LAUNCH");
  EXPECT_STREQ(gpurtcGetErrorDetail(),
               "The block's x size is 2000; cuda allows 1 to 1024.");
  std::thread([] { EXPECT_STREQ(gpurtcGetErrorDetail(), ""); }).join();
}

TEST_F(UnifiedTest, AFunctionRunsOnlyOnItsOwnDevice) {
  Use("cuda");
  Load(kWarpSize);
  Use("ppu");
  EXPECT_EQ(Launch(nullptr), GPURTC_ERROR_INVALID_HANDLE);
}

TEST_F(UnifiedTest, AFaultStaysWithItsDeviceUntilAReset) {
  Use("ppu:ppu0015");
  Load(kWarpSize);
  void* memory;
  ASSERT_OK(Launch(nullptr));
  EXPECT_EQ(gpurtcDeviceSynchronize(), GPURTC_ERROR_ILLEGAL_ADDRESS);
  EXPECT_EQ(gpurtcMemAlloc(&memory, 4), GPURTC_ERROR_ILLEGAL_ADDRESS);

  Use("cuda");
  ASSERT_OK(gpurtcDeviceSynchronize());

  Use("ppu:ppu0015");
  ASSERT_OK(gpurtcDeviceReset());
  EXPECT_EQ(Launch(nullptr), GPURTC_ERROR_INVALID_HANDLE);
  Load(kWarpSize);
  EXPECT_EQ(Result(), 32);
}

TEST_F(UnifiedTest, ThreadsShareAFunctionOnTheirOwnStreams) {
  constexpr int kThreads = 4;
  constexpr int kLaunches = 500;
  Use("cuda");
  Load(R"(extern "C" __global__ void k(int* out) { ++*out; })");
  void* memory;
  ASSERT_OK(gpurtcMemAllocHost(&memory, kThreads * sizeof(int)));
  ASSERT_OK(gpurtcMemset(memory, 0, kThreads * sizeof(int)));
  int* const counts = static_cast<int*>(memory);
  {
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (int t = 0; t < kThreads; ++t) {
      threads.emplace_back([&, t] {
        ASSERT_OK(gpurtcSetDevice(device_));
        // Each stream is gone before its work is, and the default one orders
        // them.
        for (int i = 0; i < kLaunches; ++i) {
          gpurtcStream stream;
          ASSERT_OK(gpurtcStreamCreate(&stream, GPURTC_STREAM_DEFAULT));
          ASSERT_OK(Launch(counts + t, 1, i % 2 == 0 ? stream : nullptr));
          ASSERT_OK(gpurtcStreamDestroy(stream));
        }
      });
    }
  }
  ASSERT_OK(gpurtcDeviceSynchronize());
  EXPECT_THAT(std::vector(counts, counts + kThreads), testing::Each(kLaunches));
}

TEST(ErrorTranslationTest, GoesToAndFromEveryKindOfLibrary) {
  struct Row {
    const char* library;
    gpurtcError error;
    int code;
  };
  for (const auto& [library, error, code] :
       std::vector<Row>{{"nvrtc", GPURTC_ERROR_COMPILATION, 6},
                        {"hgrtc", GPURTC_ERROR_INVALID_VALUE, 3},
                        {"cuda", GPURTC_ERROR_INVALID_VALUE, 1},
                        {"musart", GPURTC_ERROR_INVALID_LAUNCH, 9},
                        {"musa", GPURTC_ERROR_ASSERT, 710},
                        {"amdhip64", GPURTC_ERROR_NO_BINARY_FOR_DEVICE, 209},
                        {"hggc", GPURTC_SUCCESS, 0}}) {
    int to;
    gpurtcError from;
    ASSERT_OK(gpurtcErrorToVendor(library, error, &to));
    ASSERT_OK(gpurtcErrorFromVendor(library, code, &from));
    EXPECT_EQ(to, code) << library;
    EXPECT_EQ(from, error) << library;
  }
}

TEST(ErrorTranslationTest, HandlesWhatHasNoCounterpart) {
  int code;
  gpurtcError error;
  ASSERT_OK(gpurtcErrorToVendor("nvrtc", GPURTC_ERROR_ASSERT, &code));
  EXPECT_EQ(code, 11);
  ASSERT_OK(gpurtcErrorFromVendor("cuda", 214, &error));
  EXPECT_EQ(error, GPURTC_ERROR_UNKNOWN);
  EXPECT_EQ(gpurtcErrorFromVendor("cuda", 12345, &error),
            GPURTC_ERROR_INVALID_VALUE);
  EXPECT_EQ(gpurtcErrorFromVendor("opencl", 0, &error),
            GPURTC_ERROR_INVALID_VALUE);
  EXPECT_THAT(gpurtcGetErrorDetail(), HasSubstr("amdhip64"));
}

}  // namespace
