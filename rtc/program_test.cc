// The conformance tests cover the vendors' answers; these cover the rest.
#include "rtc/program.h"

#include <algorithm>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/image.h"
#include "ir/module_tools.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "mappings/profiles.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr char kEmptyKernel[] = "__global__ void k() {}";

struct Request {
  std::string source = kEmptyKernel;
  std::vector<std::string> options = {};
  std::string api = "cuda";
  std::string profile = "cuda";
};

struct Answer {
  ErrorKind error = ErrorKind::kSuccess;
  std::string log;
  std::string ptx;
  Image image;
};

void ExpectPortable(const Image& image) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module =
      *ReadBitcode(image.bitcode, context);
  EXPECT_FALSE(llvm::verifyModule(*module, &llvm::errs()));
  for (const llvm::Function& function : *module)
    EXPECT_FALSE(function.isTargetIntrinsic()) << function.getName().str();
}

Answer Compile(Request request) {
  if (request.api == "cuda" &&
      std::ranges::none_of(request.options, [](const std::string& option) {
        return option.starts_with("-arch");
      }))
    request.options.insert(request.options.begin(), "-arch=sm_90");
  const std::unique_ptr<Program> program = *Program::Create(
      **LoadDialect(request.api), {"k.cu", request.source, {}});
  Answer answer;
  answer.error = KindOf(
      program->Compile(request.options, **FindProfile(request.profile), true));
  answer.log = program->log();
  answer.ptx = *program->Output(OutputKind::kPtx);
  if (const absl::StatusOr<Image> image = ReadImage(answer.ptx.c_str());
      image.ok()) {
    answer.image = *image;
    ExpectPortable(answer.image);
  }
  return answer;
}

std::string Kernel(const std::string& body) {
  return "__global__ void k(float* p) {" + body + "}\n";
}

// The log of a compilation that must fail.
std::string Refusal(const Request& request,
                    ErrorKind kind = ErrorKind::kCompilation) {
  const Answer answer = Compile(request);
  EXPECT_EQ(answer.error, kind) << request.source.substr(0, 200);
  return answer.log;
}

void ExpectClean(const Request& request) {
  const Answer answer = Compile(request);
  EXPECT_EQ(answer.error, ErrorKind::kSuccess) << request.source;
  EXPECT_THAT(answer.log, IsEmpty());
}

TEST(ProgramTest, DescribesKernelsAndVariables) {
  const Image image = Compile({R"(
    __constant__ int table[4];
    static __device__ double total;
    const int squares[] = {0, 1, 4};
    __device__ int helper(int i) { __shared__ double s[8]; return s[i]++; }
    extern "C" __global__ __launch_bounds__(96) void k(char c, float4 v, short s) {
      __shared__ char bytes[8];
      int local[500];
      total = bytes[c] + helper(s) + local[c] + squares[c];
    })"})
                          .image;
  ASSERT_EQ(image.kernels.size(), 1);
  const KernelInfo& kernel = image.kernels[0];
  ASSERT_EQ(kernel.parameters.size(), 3);
  EXPECT_EQ(kernel.parameters[1].offset, 16);
  EXPECT_EQ(kernel.ParameterSize(), 34);
  EXPECT_EQ(kernel.static_shared_size, 72);
  EXPECT_EQ(kernel.local_size, 2000);
  EXPECT_EQ(kernel.launch_bound, 96);
  EXPECT_THAT(image.variables, testing::UnorderedElementsAre(
                                   testing::FieldsAre("table", 16, true),
                                   testing::FieldsAre("total", 8, false)));
}

TEST(ProgramTest, FloatOptionsChangeThePtx) {
  const std::string source =
      Kernel("p[0] = p[1] * p[2] + p[3]; p[4] /= p[5]; p[6] = sqrtf(p[7]);");
  EXPECT_THAT(Compile({source}).ptx,
              AllOf(HasSubstr("fma.rn.f32"), HasSubstr("div.rn.f32"),
                    HasSubstr("sqrt.rn.f32")));
  EXPECT_THAT(Compile({source, {"--fmad=false"}}).ptx, HasSubstr("mul.rn.f32"));
  EXPECT_THAT(Compile({source, {"--ftz=true"}}).ptx,
              HasSubstr("fma.rn.ftz.f32"));
  EXPECT_THAT(Compile({source, {"--prec-div=false"}}).ptx,
              HasSubstr("div.full.f32"));
  EXPECT_THAT(Compile({source, {"--prec-sqrt=false"}}).ptx,
              HasSubstr("sqrt.approx.f32"));
  EXPECT_THAT(Compile({source, {"--use_fast_math"}}).ptx,
              HasSubstr("div.approx.ftz.f32"));
  EXPECT_THAT(Compile({source, {"--ftz=false", "--use_fast_math"}}).ptx,
              HasSubstr("div.approx.f32"));
  EXPECT_THAT(Compile({source, {"-lineinfo"}}).ptx, HasSubstr(".loc"));
}

TEST(ProgramTest, TheProfileSetsTheLimits) {
  const std::string shared =
      Kernel("__shared__ char s[40000]; s[(int)*p] = 1; *p = s[0];");
  ExpectClean({shared});
  EXPECT_THAT(
      Refusal({shared, {}, "cuda", "musa:mp_21"}),
      AllOf(HasSubstr("uses too much shared data"), HasSubstr("musa:mp_21")));
  EXPECT_THAT(Refusal({"__constant__ char c[70000];"}),
              HasSubstr("constant data"));
  EXPECT_THAT(Refusal({"struct S { char c[40000]; }; __global__ void k(S) {}"}),
              HasSubstr("parameter space"));
  EXPECT_THAT(Refusal({kEmptyKernel, {"-rdc=true"}, "cuda", "musa"},
                      ErrorKind::kInvalidOption),
              HasSubstr("profile musa"));
  ExpectClean({kEmptyKernel, {"--fmad=false"}, "hggc", "musa"});
}

TEST(ProgramTest, EachHipVendorRefusesTheOthersArchitectures) {
  EXPECT_THAT(Refusal({kEmptyKernel, {"--offload-arch=gfx90a"}, "hip", "dcu"}),
              HasSubstr("rocm"));
  EXPECT_THAT(Refusal({kEmptyKernel, {"--offload-arch=gfx928"}, "hip", "rocm"}),
              HasSubstr("dcu"));
  ExpectClean(
      {kEmptyKernel, {"--offload-arch=gfx928:sramecc+:xnack-"}, "hip", "ppu"});
}

TEST(ProgramTest, HipRecordsOnlyAConstantWarpSize) {
  const auto assumed = [](const std::string& body, const std::string& profile) {
    return Compile({Kernel(body), {}, "hip", profile}).image.assumed_warp_size;
  };
  EXPECT_EQ(assumed("*p = warpSize;", "dcu"), 0);
  EXPECT_EQ(assumed("__shared__ float s[warpSize]; *p = *s;", "dcu"), 64);
  EXPECT_EQ(assumed("*p = __AMDGCN_WAVEFRONT_SIZE;", "ppu"), 32);
  Refusal({Kernel("__shared__ float s[warpSize]; *p = *s;")});
}

TEST(ProgramTest, DialectsKeepTheirOwnNames) {
  const std::string hip = Kernel(
      "float2 v = make_float2(1, 2) * 2.0f + float2(1.0f); v += v; *p = "
      "__shfl(v.x, 0) + sqrt(2) + __half2float(__half(1));");
  ExpectClean({hip, {}, "hip", "dcu"});
  Refusal({hip});
  const std::string masked = Kernel("*p = __shfl_sync(~0ull, *p, 0);");
  Refusal({masked, {}, "hip", "dcu"});
  ExpectClean({masked, {"-DHIP_ENABLE_WARP_SYNC_BUILTINS"}, "hip", "dcu"});
  EXPECT_THAT(Refusal({Kernel("__any_sync(~0u, 1);"),
                       {"-DHIP_ENABLE_WARP_SYNC_BUILTINS"},
                       "hip",
                       "dcu"}),
              HasSubstr("64-bit"));
  Refusal({Kernel("__reduce_add_sync(~0u, 1);"), {"-arch=sm_75"}});
  ExpectClean({"#include <musa_bf16.h>\n__device__ __mt_bfloat16 b;",
               {},
               "musa",
               "musa"});
  Refusal({"#include <cuda_bf16.h>", {}, "musa", "musa"});
}

TEST(ProgramTest, EveryBuiltinHeaderCompilesInEveryDialect) {
  for (const char* api : {"cuda", "hip", "musa", "hggc"}) {
    std::string source;
    for (const auto& [name, ours] : (*LoadDialect(api))->headers)
      source += "#include <" + name + ">\n";
    std::vector<std::string> options = {"--std=c++11"};
    // du_mma.h refuses an architecture with no matrix unit.
    if (std::string_view(api) == "hip")
      options.emplace_back("--offload-arch=gfx928");
    ExpectClean({source + kEmptyKernel, options, api});
  }
}

TEST(ProgramTest, AcceptsWhatNvrtcAccepts) {
  for (const char* source : {
           "__device__ int f(); int f() { return 1; } __global__ void k(int* "
           "p) { *p = f(); }",
           "extern __shared__ int one, some[4]; __global__ void k(int* p) { *p "
           "= one + some[1]; }",
           "struct S { __device__ int S::f() { return 1; } };",
           "__global__ void k(); __global__ void k() {}",
           "template <class T> __global__ void k(T) {} template __global__ "
           "void k(int); template <> __global__ void k(char) {}",
           "__global__ void k(int* p, float f) { int a[] = {f}; *p = *a; }",
           "template <class T> __device__ int x(const T& v) { return v.x; } "
           "__global__ void k(int* p) { auto t = threadIdx; *p = x(t) + "
           "x(gridDim); }",
           "struct A { __device__ virtual ~A() {} __device__ virtual int f() = "
           "0; }; struct B : A { __device__ int f() { return 1; } };"
           "__global__ void k(int* p) { A* a = new B; *p = a->f(); delete a; }",
           "extern \"C\" __device__ int printf(const char*, ...); typedef long "
           "long int64_t; __global__ void k() { printf(\"%d\", 1); }",
       }) {
    ExpectClean({source});
  }
  ExpectClean(
      {"struct S { static int n; int f() { return n; } }; int S::n; namespace "
       "a { int v; } __global__ void k() { a::v = S().f(); }",
       {"-default-device"}});
}

TEST(ProgramTest, OnlyReachableCodeCanFail) {
  const std::string functions =
      "__device__ void absent(); __device__ void odd() { asm "
      "volatile(\"tcgen05.fence;\"); }"
      "__device__ void maybe(bool really) { if (really) { absent(); odd(); } }";
  ExpectClean({functions + Kernel("maybe(false);")});
  EXPECT_THAT(Refusal({functions + Kernel("absent();")}),
              HasSubstr("undefined symbol 'absent()'"));
  EXPECT_THAT(
      Refusal({functions + Kernel("odd();")}),
      HasSubstr(
          "line 1: gpurtc does not support the instruction 'tcgen05.fence'"));
  EXPECT_THAT(Refusal({Kernel("*p = __nvvm_read_ptx_sreg_warpid();")}),
              HasSubstr("llvm.nvvm"));
}

TEST(ProgramTest, BadAssemblyIsExplained) {
  const auto refusal = [](const std::string& text) {
    return Refusal({Kernel("asm volatile(\"" + text + "\" : \"+f\"(*p));")});
  };
  EXPECT_THAT(refusal("add.f32 %0, %0;"), HasSubstr("too few operands"));
  EXPECT_THAT(refusal("\\nadd.f32 %0, %0, absent;"),
              HasSubstr("line 2: add.f32: 'absent' is not declared"));
  EXPECT_THAT(refusal("add.f64 %0, %0, %0;"), HasSubstr("too narrow"));
  EXPECT_THAT(refusal("add.cc.f32 %0, %0, %0;"), HasSubstr("'add.cc.f32'"));
  EXPECT_THAT(refusal("addc.u32 %0, 0, 0;"), HasSubstr("carry"));
  EXPECT_THAT(refusal("bra away;"), HasSubstr("label"));
  EXPECT_THAT(refusal("neg.f32 %0, %0"), HasSubstr("expected ';'"));
}

TEST(ProgramTest, AssemblyIsSpelledByTheDialect) {
  const std::string tix =
      Kernel("asm(\"ppu.fma.rtte.f32 %0, %0, %0, %0;\" : \"+f\"(*p));");
  const std::string ptx =
      Kernel("asm(\"fma.rn.f32 %0, %0, %0, %0;\" : \"+f\"(*p));");
  ExpectClean({tix, {}, "hggc", "ppu"});
  Refusal({tix});
  Refusal({ptx, {}, "hggc", "ppu"});
  Refusal({ptx, {}, "hip", "dcu"});
  ExpectClean({Kernel("asm volatile(\"\" ::: \"memory\");"), {}, "hip", "dcu"});
}

TEST(ProgramTest, LogsFollowTheVendor) {
  const std::string source = "\n#include \"absent.h\"";
  EXPECT_THAT(
      Refusal({source}),
      HasSubstr(
          "k.cu(2): catastrophic error: cannot open source file \"absent.h\""));
  EXPECT_THAT(Refusal({source, {}, "hip", "dcu"}),
              HasSubstr("k.cu:2:10: fatal error: 'absent.h' file not found"));
  EXPECT_THAT(Compile({Kernel("int unused;")}).log,
              HasSubstr("k.cu(1): warning #177-D: "));
  EXPECT_THAT(
      Compile({Kernel("int unused;"), {"-no-err-no", "-brief-diag=true"}}).log,
      AllOf(HasSubstr("warning: "), Not(HasSubstr("^"))));
  EXPECT_THAT(
      Refusal({kEmptyKernel, {"-optix-ir"}, "cuda"}, ErrorKind::kInvalidOption),
      HasSubstr("does not support the option -optix-ir"));
}

TEST(ProgramTest, HipLogsTheOptionsThatItLeavesUnused) {
  const auto compile = [](std::vector<std::string> options) {
    return Compile({kEmptyKernel, std::move(options), "hip", "rocm"});
  };
  EXPECT_EQ(compile({"-dc", "-lineinfo", "-O3"}).log,
            "warning: -lineinfo: 'linker' input unused "
            "[-Wunused-command-line-argument]\n"
            "warning: argument unused during compilation: '-dc' "
            "[-Wunused-command-line-argument]\n");
  EXPECT_THAT(compile({"-dc", "-Qunused-arguments"}).log, IsEmpty());
  EXPECT_EQ(compile({"-dc", "-Werror"}).error, ErrorKind::kCompilation);
}

TEST(ProgramTest, HipStopsAtTheErrorLimit) {
  const std::string log =
      Compile({"int a = b, c = d;", {"-ferror-limit=1"}, "hip", "rocm"}).log;
  EXPECT_THAT(log, AllOf(HasSubstr("'b'"), Not(HasSubstr("'d'"))));
}

TEST(ProgramTest, SurvivesHostileSource) {
  Refusal({Kernel("*p = " + std::string(100000, '(') + "1;")});
  Refusal({"template <int N> struct S : S<N + 1> {}; __device__ S<0> s;"});
  Refusal({"#include __FILE__"});
  ExpectClean({"#pragma clang __debug crash\n" + Kernel("")});
}

TEST(ProgramTest, ThreadsGetTheSameOutput) {
  const Request request = {Kernel("*p = sinf(*p);")};
  std::vector<std::string> outputs(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(outputs.size());
    for (std::string& output : outputs)
      threads.emplace_back([&] { output = Compile(request).ptx; });
  }
  EXPECT_THAT(outputs,
              testing::Each(AllOf(HasSubstr(".entry"), Compile(request).ptx)));
}

}  // namespace
}  // namespace gpurtc
