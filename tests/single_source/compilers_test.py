"""nvcc, hipcc, mcc and hgcc, as a user runs them. Each file costs two runs of Clang, so the cases share files."""
import ctypes
import os
import re
import shutil
import unittest
from pathlib import Path

from tests.single_source.command_case import SDK, Case

CCCL = Path("/usr/local/cuda/include/cccl")
HERE = Path("tests/single_source").absolute()

CALLER = """
extern __device__ int base;
__device__ int twice(int);
static __device__ int own = 100;
static __global__ void k(int* out) { *out = own + base + twice(4); }
extern "C" int other(void);
int main() {
  int *out, ten = 10;
  cudaMallocManaged(&out, 4);
  cudaMemcpyToSymbol(base, &ten, 4);
  cudaMemcpyToSymbol(own, &ten, 4);
  k<<<1, 1>>>(out);
  printf("%d ", cudaDeviceSynchronize());
  printf("%d %d\\n", *out, other());
}"""
CALLEE = "__device__ int base; static __device__ int own = 2; __device__ int two() { return own; }"
FUNCTIONS = "__device__ int two(); __device__ int twice(int x) { return x * two(); }"
ARCHITECTURE = """
extern "C" __global__ void k(int* out) {
#ifdef __CUDA_ARCH__
  *out = __CUDA_ARCH__;
#endif
}
extern "C" int architecture() {
  int* out;
  cudaMallocManaged(&out, 4);
  k<<<1, 1>>>(out);
  const int error = cudaGetLastError();
  cudaDeviceSynchronize();
  return error ? -error : *out;
}"""
WIDE = """
#include <hip/hip_runtime.h>
template <int N> __global__ void k(int* out) { __shared__ int lanes[warpSize]; *out = N + sizeof lanes; }
int main() {
  int* out;
  hipHostMalloc(&out, 4);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(k<1>), dim3(1), dim3(512), 0, 0, out);
  hipDeviceSynchronize();
  printf("%d\\n", *out);
}"""


class RecordedTest(Case):
    def output_of(self, name):
        self.compile("nvcc -arch=sm_90", HERE / f"{name}.cu")
        return self.run_program("./a.out").stdout, (HERE / f"{name}.txt").read_text()

    def test_the_runtime_answers_as_nvidias_does(self):
        self.assertMultiLineEqual(*self.output_of("runtime"))

    def test_textures_read_what_a_card_reads(self):
        self.assertMultiLineEqual(*self.output_of("textures"))

    def test_hip_reads_the_same_though_it_numbers_its_boundary_modes_differently(self):
        source = (HERE / "textures.cu").read_text().replace("cuda", "hip")
        source = "#include <hip/hip_runtime.h>\n" + source
        source = source.replace("SurfaceObject(&texture", "SurfaceObject((hipSurfaceObject_t*)&texture")
        self.write(a_hip=source + "static_assert(hipBoundaryModeTrap == 1 && hipBoundaryModeClamp == 2);")
        self.compile("hipcc a.hip")

        def values(text):
            return [line for line in text.splitlines() if not line.startswith(("cuda", "hip"))]
        self.assertEqual(values(self.run_program("./a.out").stdout), values((HERE / "textures.txt").read_text()))


class DialectTest(Case):
    def test_each_compilers_program_runs_on_every_profile(self):
        for command, prefix, own_warp in [("nvcc -x cu --extended-lambda -cudart shared", "cuda", 32),
                                          ("hipcc -x hip -O2", "hip", 64),
                                          ("mcc -x musa -mtgpu --offload-arch=mp_22", "musa", 32),
                                          ("hgcc -x hg -arch ppu_15", "hggc", 32)]:
            with self.subTest(command=command):
                self.compile(command, f"-DAPI(name)={prefix}##name", HERE / "language.cu")
                for profile, warp in [("", own_warp), ("cuda", 32), ("dcu", 64), ("ppu", 32), ("musa", 32)]:
                    done = self.run_program("./a.out", GPURTC_PROFILE=profile)
                    self.assertEqual((done.stdout, done.stderr), (f"42 24 6 {warp} 10\n", ""), profile)

    def test_a_program_that_reads_the_wavefront_macro_runs_only_at_that_width(self):
        self.write(lanes_cpp="""#include <hip/hip_runtime.h>
            __global__ void k(int* out) { *out = __AMDGCN_WAVEFRONT_SIZE; }
            int main() {
              int* out;
              hipHostMalloc(&out, 4);
              k<<<1, 1>>>(out);
              printf("%d\\n", hipGetLastError() || hipDeviceSynchronize() ? -1 : *out);
            }""")
        self.compile("hipcc lanes.cpp -o lanes -w")
        self.assertEqual(self.run_program("./lanes").stdout, "64\n")
        narrow = self.run_program("./lanes", GPURTC_PROFILE="cuda")
        self.assertEqual(narrow.stdout, "-1\n")
        self.assertIn("the constant 64", narrow.stderr)

    def test_dcu_warns_of_a_wide_block_unless_its_bound_is_lifted(self):
        self.write(wide_cpp=WIDE)
        self.compile("hipcc wide.cpp -o bounded")
        self.compile("hipcc wide.cpp -o lifted --gpu-max-threads-per-block=1024")
        bounded, lifted = self.run_program("./bounded"), self.run_program("./lifted")
        self.assertEqual([bounded.stdout, lifted.stdout, lifted.stderr], ["257\n", "257\n", ""])
        self.assertRegex(bounded.stderr, "512.*256")


class BuildTest(Case):
    def test_relocatable_units_link_and_missing_symbols_are_named(self):
        self.write(caller_cu=CALLER, callee_cu=CALLEE, functions_cu=FUNCTIONS,
                   other_c="int other(void) { return sizeof 'c' + BONUS; }",
                   flags_txt="-std=c++17 '-DBONUS=1 + 2' -Xcompiler -Wall,-fPIC")
        self.compile("nvcc -dc caller.cu callee.cu functions.cu -MD")
        self.compile("nvcc -lib -o libother.a other.c @flags.txt")
        self.compile("nvcc caller.o callee.o functions.o -L. -lother")
        self.assertEqual(self.run_program("./a.out").stdout, "0 28 7\n")
        self.compile("nvcc -lib -o libdevice.a functions.o")
        self.compile("nvcc libdevice.a caller.o callee.o -L. -lother")
        self.assertEqual(self.run_program("./a.out").stdout, "0 28 7\n")
        self.assertRegex((self.folder / "caller.d").read_text(), r"\Acaller.o: caller.cu")

        log = self.compile("nvcc caller.o callee.o -L. -lother", fails=True).stderr
        self.assertIn("undefined symbol 'twice(int)'", log)
        self.assertFalse((self.folder / "a.out").exists())
        self.assertIn("undefined symbol 'twice(int)'", self.compile("nvcc -dlink caller.o callee.o", fails=True).stderr)

        # Only device code needs functions.o, so the device link must bring it out of its archive.
        for device_link, archived, loose in [("caller.o callee.o -L. -ldevice", "functions.o", "ties.o caller.o"),
                                             ("caller.o callee.o functions.o", "ties.o functions.o caller.o", "")]:
            self.compile(f"nvcc -dlink {device_link} -o ties.o")
            self.compile(f"nvcc -lib callee.o {archived} -o libgpu.a")
            self.run_program("g++", *loose.split(), "-L.", "-lgpu", "-lother", f"-L{SDK}/lib", "-lcudart_static")
            self.assertEqual(self.run_program("./a.out").stdout, "0 28 7\n")

    def test_a_static_initialiser_launches_and_host_options_leave_device_code_alone(self):
        self.write(k_cu="""__managed__ int nans = 1;
            __global__ void k(float x) { nans += x != x; }
            int early = (k<<<1, 1>>>(nanf("")), cudaDeviceSynchronize(), nans += 10);
            int main(int, char** words) { printf("%d %d %s", early, nans, words[2]); }""")
        done = self.compile("nvcc k.cu -run -run-args a,b -Xcompiler -ffast-math,-fcf-protection,-fno-gnu-unique",
                            "-forward-unknown-to-host-compiler", "-march=x86-64", "-Xlinker", "-z now")
        self.assertEqual(done.stdout, "12 12 b")

    def test_rules_for_make_hold_both_sides_headers(self):
        (self.folder / "out").mkdir()
        (self.folder / "device side.h").write_text("")
        self.write(host_h="", k_cu="""#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
            #include "device side.h"
            #else
            #include "host.h"
            #endif""")
        device = ": k.cu \\\n  device\\ side.h"
        both = device + " \\\n  host.h\n"
        self.assertEqual(self.compile("hipcc -MM -MP -MQ$ k.cu").stdout, "$$" + both + "device\\ side.h:\nhost.h:\n")
        for command, file, rule in [("nvcc -MMD -c k.cu -odir out", "out/k.d", "out/k.o" + both),
                                    ("nvcc -MMD -ptx k.cu -MT a -MF b", "b", "a" + device + "\n"),
                                    ("nvcc -MMD -lib k.cu -o c.a", "c.d", "c.a" + both)]:
            self.compile(command)
            self.assertEqual((self.folder / file).read_text(), rule)
        self.assertTrue((self.folder / "out/k.o").exists())

    def test_preprocessing_shows_the_sides_that_the_vendors_does(self):
        self.write(k_cu="side __CUDA_ARCH__ __HIP_DEVICE_COMPILE__")
        for command, sides in [("nvcc -arch=sm_90 -arch=sm_86", ["860 __HIP_DEVICE_COMPILE__"]),
                               ("hipcc", ["__CUDA_ARCH__ 1", "__CUDA_ARCH__ __HIP_DEVICE_COMPILE__"])]:
            self.compile(command + " -E k.cu -o k.ii")
            self.assertEqual(re.findall("(?m)^side (.*)", (self.folder / "k.ii").read_text()), sides)

    def test_errors_name_the_users_source_and_architecture(self):
        self.write(near_h="int near;")
        log = self.compile("hipcc -fsyntax-only --offload-arch=gfx926 -target x86_64-linux-gnu -x hip -", fails=True,
                           text='#include "near.h"\nint x = far;').stderr
        self.assertRegex(log, r"(?s)\A<stdin>:2:9: error.*1 error generated when compiling for gfx926.\n\Z")

    def test_architectures_are_listed_and_paired_as_nvidias_are(self):
        self.assertRegex(self.compile("nvcc --list-gpu-arch").stdout, r"\Acompute_75\ncompute_80\n")
        self.assertIn("\nsm_90\n", self.compile("nvcc -code-ls").stdout)
        for options, refused in [("-gencode code=sm_86,arch=compute_80", False), ("-arch=lto_80", False),
                                 ("-gencode arch=compute_90,code=sm_90a", False), ("-arch=sm_80 -code=sm_80", True),
                                 ("-arch=compute_86 -code=sm_80", True), ("-code=sm_80", True),
                                 ("-gencode arch=compute_80,code=compute_90", True),
                                 ("-gencode arch=compute_90a,code=sm_100", True)]:
            self.run_program(SDK / "bin/nvcc", "-dryrun", "-dc", "k.cu", *options.split(), fails=refused)

    def test_the_device_takes_the_nearest_architecture_that_it_runs(self):
        listed = "constexpr int all[] = {__CUDA_ARCH_LIST__}; static_assert(sizeof all == 8 && all[1] == 900);"
        self.write(k_cu=listed + ARCHITECTURE,
                   main_c='#include <stdio.h>\nint architecture(void);\nint main() { printf("%d", architecture()); }')
        self.compile("nvcc -shared -Xcompiler=-fPIC k.cu -o libk.so -gencode arch=compute_80,code=sm_80",
                     "-gencode=arch=compute_90,code=[sm_90,compute_90]")
        self.run_program("gcc", "main.c", "./libk.so")
        for profile, expected in [("cuda:sm_75", "-209"), ("cuda:sm_86", "800"),
                                  ("cuda:sm_120", "900"), ("dcu", "800")]:
            self.assertEqual(self.run_program("./a.out", GPURTC_PROFILE=profile).stdout, expected, profile)

    def test_device_only_outputs_load_in_the_driver(self):
        self.write(k_cu=ARCHITECTURE)
        cuda, handle = ctypes.CDLL(SDK / "lib/libcuda.so.1"), ctypes.c_void_p()
        self.assertEqual(cuda.cuInit(0) or cuda.cuCtxCreate_v2(ctypes.byref(handle), 0, 0), 0)
        for kind in ("ptx", "cubin", "fatbin"):
            self.compile(f"nvcc --{kind} -arch sm_90 k.cu")
            image = (self.folder / f"k.{kind}").read_bytes()
            self.assertEqual(cuda.cuModuleLoadData(ctypes.byref(handle), image), 0)
            self.assertEqual(cuda.cuModuleGetFunction(ctypes.byref(ctypes.c_void_p()), handle, b"k"), 0)
            self.assertNotEqual(cuda.cuModuleLoadData(ctypes.byref(handle), image[:24] + b"\xff" * 64 + image[88:]), 0)

    def test_host_code_uses_the_built_in_headers(self):
        self.write(half_cu='#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n'
                           'int main() { printf("%g", __half2float(__float2half(0.1f)) + (float)__nv_bfloat16(257)); }')
        self.compile("nvcc half.cu")
        self.assertEqual(self.run_program("./a.out").stdout, "256.1")

    def test_hipcc_makes_wide_wavefronts(self):
        self.write(wide_hip="""#include <hip/hip_runtime.h>
            __global__ void k(int* out) { atomicMax(out, __popcll(__ballot(1))); }
            int main() {
              int* out;
              hipHostMalloc(&out, 4);
              *out = 0;
              k<<<1, 128>>>(out);
              hipDeviceSynchronize();
              printf("%d", *out);
            }""")
        for option, lanes in [("-mwavefrontsize64", "64"), ("-mno-wavefrontsize64", "32")]:
            self.compile("hipcc wide.hip --offload-arch=gfx1100", option)
            self.assertEqual(self.run_program("./a.out", GPURTC_PROFILE="rocm:gfx1100").stdout, lanes)

    def test_hipccs_preprocessor_knows_the_builtins(self):
        self.write(ask_hip="answers __has_builtin(__builtin_amdgcn_perm) __has_builtin(__builtin_amdgcn_sudot4)")
        self.assertIn("answers 1 0", self.compile("hipcc -E ask.hip --offload-arch=gfx906").stdout)

    def test_hips_host_code_converts_halves(self):
        self.write(half_hip='#include <hip/hip_fp16.h>\n#include <hip/hip_bf16.h>\n#include <hip/hip_bfloat16.h>\n'
                            '__global__ void k(unsigned* p) { *p = __bitextract_u32(*p, 8, 4); }\n'
                            'int main() { printf("%g", __half2float(__float2half(0.1f) * __half(2)) +'
                            '__bfloat162float(__float2bfloat16(257)) + hip_bfloat16(1.0f)); }')
        self.compile("hipcc half.hip")
        self.assertEqual(self.run_program("./a.out").stdout, "257.2")

    def test_a_host_compiler_uses_the_number_formats(self):
        for headers, complex_prefix, bfloat16, fp8 in [
                ("cuda_fp4.h cuda_fp8.h cuComplex.h mma.h", "cu", "__nv_bfloat16", "__nv_fp8_e4m3"),
                ("hip/hip_fp8.h hip/hip_complex.h", "hip", "__hip_bfloat16", "__hip_fp8_e4m3_fnuz")]:
            self.write(host_cpp="".join(f"#include <{name}>\n" for name in headers.split() + ["cstdio"]) + f"""
                int main() {{
                  printf("%g %g %g %g", __half2float(__float2half(0.1f) * __half(2)), (float){bfloat16}(257),
                         (float){fp8}(19.0f), {complex_prefix}Cabs(make_double2(3, 4)));
                }}""")
            self.run_program("g++", "-std=c++11", "-Wall", "-Werror", f"-I{SDK}/include", "host.cpp")
            self.assertEqual(self.run_program("./a.out").stdout, "0.199951 256 20 5")

    def test_the_older_runtimes_still_report_a_clock_rate(self):
        for command, api in (("mcc", "musa"), ("../../sdk-hggc-v2/bin/hgcc", "hggc")):
            self.write(rate_c=f"""#include <{api}_runtime.h>
                _Static_assert(sizeof({api}DeviceProp) == 1032, "");
                int main() {{ {api}DeviceProp p; return {api}GetDeviceProperties(&p, 0) || !p.clockRate; }}""")
            self.compile(f"{command} rate.c")
            self.run_program("./a.out")

    def test_a_copy_of_a_header_from_the_sdk_works(self):
        shutil.copy(SDK / "include/cooperative_groups.h", self.folder)
        self.write(k_cu='#include "cooperative_groups.h"\n'
                        '__global__ void k() { cooperative_groups::this_thread_block().sync(); }')
        self.run_program(SDK / "../bin/gpurtc", "compile", "k.cu", "-o", "k.cubin")

    def test_what_the_samples_count_on(self):
        self.write(k_cu="""#include <omp.h>
            __global__ void __maxnreg__(32) k(const __grid_constant__ int n, int* out) { *out = n + __clusterIdx().x; }
            int main() {
              int* out;
              cudaMallocManaged(&out, 4);
              k<<<1, 1>>>(omp_get_num_threads(), out);
              cudaDeviceSynchronize();
              printf("%d", *out);
            }""")
        self.compile("nvcc -arch=sm_90 k.cu -lgomp")
        self.assertEqual(self.run_program("./a.out").stdout, "1")
        self.compile("nvcc -arch=sm_90 --ptx k.cu")
        self.assertIn(".maxnreg 32", (self.folder / "k.ptx").read_text())

    def test_a_kernel_recognises_its_grid_constants(self) -> None:
        self.compile("nvcc", HERE / "grid_constants.cu")
        self.assertEqual(self.run_program("./a.out").stdout, "111000")

    def test_a_program_supplies_what_its_architecture_lacks(self) -> None:
        self.write(k_cu="""#include <cuda_bf16.h>
            #if defined(OWN) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
            OWN __device__ float __hfma(nv_bfloat16, nv_bfloat16, nv_bfloat16) { return 5; }
            #endif
            __managed__ int result;
            __global__ void k(nv_bfloat16 x) { result = (float)__hfma(x, x, x); }
            int main() { k<<<1, 1>>>(3); cudaDeviceSynchronize(); printf("%d", result); }""")
        self.assertIn("sm_75", self.compile("nvcc -arch=sm_75 -c k.cu", fails=True).stderr)
        for linkage in ("extern", "static"):
            self.compile(f"nvcc -arch=sm_75 -DOWN={linkage} k.cu")
            self.assertEqual(self.run_program("./a.out").stdout, "5")

    def test_nvcc_has_the_extensions_that_nvidias_has(self):
        self.compile("nvcc", HERE / "nvcc_extensions.cu")
        self.assertEqual(self.run_program("./a.out").stdout, "7 31 42 5\n")
        self.write(k_cu="struct S { int n; __device__ S() : n(clock()) {} }; __device__ S s;\n"
                        "__global__ void k(int* p) { if (*p) goto end; dim3 d; end:; }")
        log = self.compile("nvcc -c k.cu", fails=True).stderr
        self.assertRegex(log, "(?s)dynamic initialization.*bypasses initialization of 'd'")

    @unittest.skipUnless(CCCL.exists(), f"there is no {CCCL}")
    def test_the_users_cccl_compiles(self):
        self.write(k_cu="""#include <cuda/barrier>
            __managed__ int total;
            __global__ void k() {
              __shared__ cuda::barrier<cuda::thread_scope_block> gate;
              __shared__ int slots[64];
              if (threadIdx.x == 0) init(&gate, 64);
              __syncthreads();
              slots[threadIdx.x] = threadIdx.x;
              gate.arrive_and_wait();
              atomicAdd(&total, slots[63 - threadIdx.x]);
              cudaGridDependencySynchronize();
            }
            int main() { k<<<1, 64>>>(); cudaDeviceSynchronize(); printf("%d", total); }""")
        self.compile(f"nvcc -arch=sm_90 -DNDEBUG -I{CCCL} k.cu")
        self.assertEqual(self.run_program("./a.out").stdout, "2016")

    def test_the_host_compilers_warnings_skip_device_functions(self):
        self.write(k_cu="""#pragma nv_diag_suppress 177
            [[noreturn]] __device__ inline void stop() { __trap(); }
            template <class T> __device__ T twice(T x, int unused) {
            #ifdef __CUDA_ARCH__
              return 2 * x;
            #endif
            }
            static __global__ void k(int* p) { int idle; if (*p < 0) stop(); *p = twice(*p, 0); }
            #ifdef BOTH
            __host__ __device__ int both(int ignored) { return 0; }
            #endif""")
        command = "nvcc -Xcompiler -Wall,-Wextra,-Werror -c k.cu"
        self.compile(command)
        self.assertRegex(self.compile(command, "-DBOTH", fails=True).stderr, r"(?s)\Ak.cu:10:.*'ignored'.*\n1 error")

    def test_nvcc_needs_the_options_that_nvidias_needs(self):
        self.write(k_cu="""#include <algorithm>
            #include <cmath>
            #include <utility>
            __global__ void lambda(int* p) { *p = [] __device__() { return 1; }(); }
            __global__ void relaxed(int* p) { *p = std::min(p[1], p[2]); }
            __global__ void always(float* p) { *p = std::abs(std::move(p[1])) + std::sqrt(p[2]); }""")
        for option, missing in [("--extended-lambda", "5.*'min'.*--expt-relaxed-constexpr"),
                                ("--expt-relaxed-constexpr", "4.*--extended-lambda")]:
            self.assertRegex(self.compile("nvcc -c k.cu", option, fails=True).stderr,
                             rf"(?s)\Ak.cu:{missing}.*\n1 error")
        self.compile("nvcc -c k.cu --extended-lambda --expt-relaxed-constexpr")

    def test_host_code_keeps_gccs_pragmas_and_atomics(self):
        self.write(k_cu="""#pragma GCC visibility push(default)
            extern "C" int api(int x) { return x; }
            #pragma GCC visibility pop
            #pragma weak hook
            extern "C" void hook();
            inline __host__ __device__ int add(int* p) { return __sync_fetch_and_add(p, 1); }
            struct S { __device__ void wait(); };
            void S::wait() { __syncthreads(); }""")
        self.compile("nvcc -c k.cu")

    def test_a_command_has_none_of_the_run_time_compilers_limits(self):
        self.write(k_cu="#include <regex>\nbool f(const char* s) { return std::regex_match(s, std::regex(s)); }")
        self.compile("nvcc -c k.cu", GPURTC_LIMIT_SCALE="0.001")

    def test_options_for_the_host_compilers_own_steps(self):
        self.write(k_cu="static_assert(ANSWER == 42);", flags_txt="-DANSWER=42 -save-temps -fno-integrated-as")
        self.compile("nvcc -c k.cu -Xcompiler @flags.txt")
        self.compile("hipcc -c k.cu -DANSWER=42 -save-temps=obj")

    def test_the_profile_of_a_build_does_not_change_its_warp_size(self):
        self.write(k_hip="static_assert(__AMDGCN_WAVEFRONT_SIZE == 64);")
        self.compile("hipcc -c k.hip --offload-arch=gfx906", GPURTC_PROFILE="cuda")

    def test_declarations_share_their_execution_spaces(self):
        self.write(k_cu="""extern "C" __host__ __device__ void __assert_fail(const char*, const char*, unsigned,
                                                                        const char*) noexcept;
            __device__ int one();
            int one() { return 1; }
            class Two { int n = 2; friend int peek(Two); };
            __device__ int peek(Two two) { return two.n + threadIdx.x; }
            #define UNROLLED #pragma unroll 2
            __managed__ int total;
            __global__ void k() {
              UNROLLED
              for (int i = 0; i < 4; ++i) total += one() + peek(Two());
              assert(total);
            }
            int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); printf("%d", total); }""",
                   host_cu="__device__ int one();\nint one() { return 1; }\nint main() { return one(); }")
        self.assertEqual(self.compile("nvcc k.cu -run").stdout, "12")
        self.assertRegex(self.compile("nvcc -c host.cu", fails=True).stderr, "host.cu:3.*'one'")

    def test_mcc_has_the_headers_and_macros_of_moore_threads_libraries(self) -> None:
        self.write(a_mu="""
            #include <driver_types.h>
            #include <musa_occupancy.h>
            #if __MUSA_ARCH_LIST__ != 220 || !defined(__HOST_DEFINES_H__)
            #error
            #endif
            template <class T> void old_style(T t) { t.template member(); }
            int main() {
              void* address = nullptr;
              musaGetDriverEntryPoint("muInit", &address, musaEnableDefault);
              return address == nullptr;
            }""")
        self.compile("mcc --offload-arch=mp_22 a.mu")
        self.run_program("./a.out", GPURTC_PROFILE="musa:mp_22")

    def test_hgcc_takes_the_command_line_of_t_heads_jit(self) -> None:
        self.write(a_cu="""
            #include <hggc/std/cstdint>
            #include <hgtx3/hgToolsExt.h>
            void mark() { hgtxDomainRangePop(hgtxDomainCreateA("gemm")); }
            __global__ void k(hggc::std::int16_t* out) { *out = 1; }""")
        self.compile("hgcc a.cu -o a.hgbin -arch=ppu_10 -hgbin -Xllvm -ppu-simt-branch=false -x hg")
        self.assertTrue((self.folder / "a.hgbin").exists())
        self.assertTrue((SDK / "targets/x86_64-linux/include/hggc/std").is_dir())

    def test_hipcc_includes_no_header_and_defines_no_macro_of_cudas(self):
        source = "#ifdef __CUDA_ARCH_LIST__\n#error\n#endif\nint main() { return hipDeviceSynchronize(); }"
        self.write(without_hip=source, with_hip="#include <hip/hip_runtime.h>\n" + source)
        self.compile("hipcc -c with.hip")
        self.assertIn("hipDeviceSynchronize", self.compile("hipcc -c without.hip", fails=True).stderr)

    def test_openmp_needs_only_gccs_programs(self):
        self.write(k_cu="""#ifdef _OPENMP
            #include <omp.h>
            #endif
            #include <cstdio>
            int main() {
              int sum = 0, threads = 0, handed = 0;
            #pragma omp parallel for schedule(dynamic) reduction(+ : sum) reduction(max : threads) num_threads(3)
              for (int i = 0; i < 100; ++i) sum += i, threads = omp_get_num_threads();
            #pragma omp task depend(out : handed) shared(handed)
              handed = 1;
            #pragma omp taskwait depend(in : handed)
              printf("%d %d %d", sum, threads, handed);
            }""")
        (self.folder / "bin").mkdir()
        for tool in ("as", "ld"):
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.compile("nvcc -c k.cu -Xcompiler -fopenmp", PATH=str(self.folder / "bin"))
        self.compile("nvcc k.o -lgomp", PATH=str(self.folder / "bin"))
        self.assertEqual(self.run_program("./a.out").stdout, "4950 3 1")

    @unittest.skipIf("ASAN_OPTIONS" in os.environ, "A process cannot have both GCC's sanitizer runtime and Clang's.")
    def test_host_code_can_be_instrumented(self):
        self.write(overflow_cu="int main(int count, char**) { return (2147483647 + count) * 0; }")
        self.compile("nvcc overflow.cu -Xcompiler -fsanitize=undefined,--coverage")
        self.assertIn("signed integer overflow", self.run_program("./a.out").stderr)

    def test_an_options_file_from_windows_reads_alike(self):
        (self.folder / "flags.txt").write_bytes(b'\xef\xbb\xbf-DA=1\r\n"-DB=2 3"\r\n')
        self.write(k_cu="A B")
        self.assertTrue(self.compile("nvcc -E -Xcompiler -P @flags.txt k.cu").stdout.endswith("1 2 3\n"))

    def test_mistakes_are_named(self):
        self.write(k_cu="ANSWER", loop_txt="@loop.txt")
        for command, named in [("nvcc --frobnicate k.cu", "--frobnicate"), ("hipcc --frobnicate k.cu", "--frobnicate"),
                               ("nvcc -arch=sm_35 k.cu", "sm_35"), ("nvcc k.cu -o", "-o"), ("nvcc", "no input"),
                               ("nvcc -std=c++5 k.cu", "c++5"), ("hgcc --bc k.hg", "--bc"),
                               ("nvcc @loop.txt", "loop.txt"), ("nvcc absent.cu", "absent.cu"),
                               ("nvcc k.cu -o k.cu", "overwrite"), ("nvcc -gencode sm_80 k.cu", "sm_80"),
                               ("nvcc -expt-typo k.cu", "-expt-typo"), ("nvcc -typo k.cu", "-typo"),
                               ("nvcc -optimise k.cu", "-optimise"), ("nvcc -dlink absent.o", "absent.o")]:
            self.assertIn(named, self.compile(command, fails=True).stderr)
        self.assertTrue(self.compile("nvcc -E -Xcompiler -P -DANSWER=42 k.cu").stdout.endswith("42\n"))


@unittest.skipUnless(shutil.which("cmake") and shutil.which("make"), "CMake or make is not installed.")
class CMakeTest(Case):
    def check(self, language, suffix, compiler, package, library, warp, more=""):
        shutil.copy(HERE / "language.cu", self.folder / f"main.{suffix}")
        self.write(prefix_h=f"#define API(name) {language.lower()}##name", CMakeLists_txt=f"""
            cmake_minimum_required(VERSION 3.21)
            project(demo LANGUAGES {language})
            find_package({package} REQUIRED)
            add_executable(demo main.{suffix})
            target_compile_options(demo PRIVATE "SHELL:-include {self.folder}/prefix.h")
            target_link_libraries(demo {library})
            {more}""")
        self.run_program("cmake", "-S", ".", "-B", "build", f"-DCMAKE_{language}_COMPILER={SDK / compiler}",
                         f"-DCMAKE_PREFIX_PATH={SDK}")
        self.run_program("cmake", "--build", "build")
        self.assertEqual(self.run_program("build/demo").stdout, f"42 24 6 {warp} 10\n")

    def test_cuda_language(self):
        self.check("CUDA", "cu", "bin/nvcc", "CUDAToolkit", "", 32,
                   "target_compile_options(demo PRIVATE --extended-lambda)")

    def test_hip_language(self):
        self.check("HIP", "hip", "llvm/bin/clang++", "hip", "hip::host", 64,
                   "find_package(hiprtc 6 REQUIRED)\nfind_package(hip-lang 6 REQUIRED)")

    def test_musa_module(self):
        shutil.copy(HERE / "language.cu", self.folder / "main.cpp")
        (self.folder / "own").mkdir()
        (self.folder / "own/prefix.h").write_text("#define API(name) JOIN(PREFIX, name)\n"
                                                  "#define JOIN(a, b) PASTE(a, b)\n#define PASTE(a, b) a##b")
        self.write(CMakeLists_txt="""
            cmake_minimum_required(VERSION 3.21)
            project(demo LANGUAGES CXX)
            find_package(MUSA REQUIRED)
            set(MUSA_MCC_FLAGS --offload-arch=mp_22 "-include prefix.h")
            musa_include_directories(own)
            set_source_files_properties(main.cpp PROPERTIES MUSA_SOURCE_PROPERTY_FORMAT OBJ)
            musa_add_executable(demo main.cpp)
            target_compile_definitions(demo PRIVATE PREFIX=musa)""")
        self.run_program("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={SDK}")
        self.run_program("cmake", "--build", "build")
        self.assertEqual(self.run_program("build/demo").stdout, "42 24 6 32 10\n")
