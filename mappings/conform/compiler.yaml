# Scenarios for the runtime compilers. docs/internals/schemas.md explains the keys.
format: 1

function:
  $it:
    for:
      [nvrtcGetPTX, nvrtcGetCUBIN, nvrtcGetLTOIR, nvrtcGetOptiXIR, nvrtcGetSupportedArchs, nvrtcGetLoweredName,
       nvrtcGetPCHCreateStatus, nvrtcSetPCHHeapSize, nvrtcSetFlowCallback, nvrtcLinkCreate]
    steps: [show exists $it]
  nvrtcVersion:
    steps: ["nvrtcVersion(&major, &minor)", show number major, show number minor]

error:
  code $it:
    for: [0, 5, 6, 11, 12, 13, 14, 100]
    steps: ["name = nvrtcGetErrorString($it)", show string name]
  a syntax error:
    source: not code
  a null program to $it:
    for:
      create: nvrtcCreateProgram(null, &source, "k.cu", 0, null, null)
      compile: nvrtcCompileProgram(null, 0, null)
      destroy: nvrtcDestroyProgram(null)
      ask for the log: nvrtcGetProgramLogSize(null, &size)
    steps: [try $it]
  $it:
    for:
      a null source: 'null, "k.cu", 0, null, null'
      an empty source: '"", "k.cu", 0, null, null'
      a null name: '&source, null, 0, null, null'
      a negative header count: '&source, "k.cu", -1, null, null'
      an empty header: '&source, "k.cu", 1, [""], ["a.h"]'
      two headers of one name: '&source, "k.cu", 2, ["int a;", "int b;"], ["a.h", "a.h"]'
    steps: ["try nvrtcCreateProgram(&program, $it)"]
  a null option:
    steps: [create, "try nvrtcCompileProgram(program, 1, [null])"]
  a name expression after compiling:
    steps: [build, 'try nvrtcAddNameExpression(program, "k")']
  a lowered name before compiling:
    steps: [create, 'nvrtcAddNameExpression(program, "k")', 'try nvrtcGetLoweredName(program, "k", &name)']
  a lowered name that was not asked for:
    steps: [build, 'try nvrtcGetLoweredName(program, "k", &name)']

option:
  $it:
    for:
      [--no-such-option, -DX=1, -D X=1, --define-macro=X=1, -UX, -I., --include-path=., --std=c++03, --std=c++11,
       --std=c++17, -std=c++20, --std=c++23, --std c++17, --use_fast_math, -ffast-math, --ftz=true, --fmad=false,
       -ffp-contract=off, --prec-div=false, --prec-sqrt=false, -O3, -G, -g, -lineinfo, -w, -Wall, -rdc=true, -dc, -fgpu-rdc,
       -dlto, -default-device, --device-int128, --restrict, --maxrregcount=32, --extra-device-vectorization,
       --ptxas-options=-v, --diag-suppress=177, -no-cache, -pch, --gpu-max-threads-per-block=1024]
    options: $target $it
  $it alone:
    for: [-arch=sm_80, -arch=compute_80, -arch=sm_70, -arch=mp_22, --ppu-arch=ppu0015, --offload-arch=gfx906]
    options: $it

macro:
  $it:
    for:
      [__cplusplus, __CUDACC__, __CUDACC_RTC__, __CUDA_ARCH__, __CUDACC_VER_MAJOR__, __NVCC__, __HGGCCC_RTC__,
       __HGGC_ARCH__, __MUSACC__, __MUSACC_RTC__, __MUSA_ARCH__, __HIPCC__, __HIPCC_RTC__, __HIP_DEVICE_COMPILE__,
       __HIP_PLATFORM_AMD__, HIP_VERSION_MAJOR, __AMDGCN_WAVEFRONT_SIZE, __clang__, __GNUC__, __linux__, __LP64__, INT_MAX]
    # The log quotes the assertion's message, and so the macro's value.
    source: |
      #define QUOTE(...) #__VA_ARGS__
      #define VALUE(...) QUOTE(__VA_ARGS__)
      #ifdef $it
      #define ANSWER VALUE($it)
      #else
      #define ANSWER "undefined"
      #endif
      static_assert(false, "<" "<" ANSWER ">" ">");
    steps: [compile for the log, "show match log <<([^>]*)>>"]

language:
  $it:
    for:
      an unannotated function, unused: int one() { return 1; }
      an unannotated function, called: int one() { return 1; } __global__ void k(int* p) { *p = one(); }
      a constexpr function: constexpr int one() { return 1; } __global__ void k(int* p) { *p = one(); }
      a host function: __host__ void h() {}
      an unannotated variable: int x; __global__ void k() { x = 1; }
      an undefined function: __device__ int f(); __global__ void k(int* p) { *p = f(); }
      __int128: __device__ __int128 x;
      uint32_t with no include: __device__ uint32_t x;
      __half with no include: __device__ __half x;
      warpSize as a constant: __device__ int x[warpSize];
      narrowing in braces: __global__ void k(int* p, double d) { int x[] = {d}; *p = x[0]; }
      if constexpr: "__global__ void k() { if constexpr (true) {} }"
      a byte order mark: "\uFEFF__global__ void k() {}"
      "#include <cuda_fp16.h>": "#include <cuda_fp16.h>"
      "#include <cstdint>": "#include <cstdint>"
    source: $it
  $it in a kernel:
    for:
      assert: assert(p)
      std::move: "*p = std::move(p[1])"
      __shfl: "*p = __shfl(*p, 0)"
      __shfl_sync: "*p = __shfl_sync(0xffffffffu, *p, 0)"
      __ballot: "*p = __ballot(*p)"
      __syncwarp: __syncwarp()
      hipThreadIdx_x: "*p = hipThreadIdx_x"
      float4 + float4: "*p = (make_float4(1, 2, 3, 4) + make_float4(1, 2, 3, 4)).x"
      inline PTX: 'asm("mov.u32 %0, %%laneid;" : "=r"(*p))'
    source: __global__ void k(int* p) { $it; }
  $it KiB of static shared memory:
    for: [48, 64, 128]
    source: __global__ void k(char* p) { __shared__ char s[$it << 10]; s[p[0]] = 1; __syncthreads(); *p = s[p[1]]; }
  $it KiB of constant memory:
    for: [16, 128]
    source: __constant__ char c[$it << 10]; __global__ void k(char* p) { *p = c[p[1]]; }
  8 KiB of parameters:
    source: struct Big { char c[8 << 10]; }; __global__ void k(char* p, Big b) { *p = b.c[p[1]]; }

name:
  $it:
    for: [f<int>, f<float4>, "&f<int>", s, "&v", v, absent]
    source: |
      template <class T> __global__ void f(T*) {}
      static __global__ void s(int*) {}
      __device__ int v;
    steps:
      - create
      - nvrtcAddNameExpression(program, "$it")
      - compile
      - nvrtcGetLoweredName(program, "$it", &name)
      - show string name

edge:
  the size of an empty log:
    steps: [build, "nvrtcGetProgramLogSize(program, &size)", show number size]
  the place of an error in the log:
    source: "\n\nnot code"
    steps: [compile for the log, "show match log (k\\.cu[(:]3[):])"]
  the handle after destroying:
    steps: [create, nvrtcDestroyProgram(&program), show zero program]
  destroying a pointer to null:
    steps: [try nvrtcDestroyProgram(&program)]
  the binary before compiling:
    steps: [create, "try nvrtcGetCUBINSize(program, &size)", show number size]
  link-time IR that was not asked for:
    steps: [build, "try nvrtcGetLTOIRSize(program, &size)", show number size]
  compiling again:
    steps: [build, "try nvrtcCompileProgram(program, option_count, &options)"]
  the binary after compiling again fails:
    steps:
      - build
      - ignore nvrtcCompileProgram(program, 1, ["--no-such-option"])
      - nvrtcGetCUBINSize(program, &size)
      - show zero size
  a header beside a header in memory:
    source: '#include "lib/a.h"'
    steps:
      - 'nvrtcCreateProgram(&program, &source, "k.cu", 2, ["#include \"b.h\"", "struct B;"], ["lib/a.h", "lib/b.h"])'
      - try nvrtcCompileProgram(program, option_count, &options)
