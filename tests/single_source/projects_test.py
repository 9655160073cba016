"""What the build files and sources of large projects count on."""
import unittest

from tests.single_source.command_case import SDK, Case

FILL = """
__global__ void fill(int* out) {
#if __CUDA_ARCH__ == 1000
  asm volatile("INSTRUCTION;");
#endif
  *out = 5;
}
int main() {
  int* out;
  cudaMallocManaged(&out, 4);
  fill<<<1, 1>>>(out);
  printf("%d", cudaGetLastError() || cudaDeviceSynchronize() ? -1 : *out);
}"""
TWO_ARCHITECTURES = "nvcc -gencode arch=compute_90,code=[sm_90,compute_90] -gencode arch=compute_100a,code=sm_100a"


class UnsupportedInstructionTest(Case):
    def test_only_a_run_on_its_architecture_fails(self):
        self.write(k_cu=FILL.replace("INSTRUCTION", "tcgen05.fence::before_thread_sync"))
        for options in ("", "-rdc=true"):
            name, *arguments = f"{TWO_ARCHITECTURES} {options} k.cu".split()
            log = self.run_program(SDK / "bin" / name, *arguments).stderr
            self.assertRegex(log, "warning: k.cu will not load as built for sm_100a: .*tcgen05")
            self.assertEqual(self.run_program("./a.out").stdout, "5")
            refused = self.run_program("./a.out", GPURTC_PROFILE="cuda:sm_100")
            self.assertEqual(refused.stdout, "-1")
            self.assertRegex(refused.stderr, "sm_100a cannot be loaded: .*tcgen05")

    def test_the_build_fails_if_no_architecture_is_left(self):
        self.write(k_cu=FILL.replace("INSTRUCTION", "tcgen05.fence::before_thread_sync"))
        self.assertIn("tcgen05", self.compile("nvcc -c -arch=sm_100a k.cu", fails=True).stderr)

    def test_a_name_that_is_no_instruction_stops_the_build(self):
        self.write(k_cu=FILL.replace("INSTRUCTION", "tcgen5.fence"))
        self.assertIn("tcgen5", self.compile(f"{TWO_ARCHITECTURES} -c k.cu", fails=True).stderr)


class HeaderLibraryTest(Case):
    def install(self, folder, version):
        headers = self.folder / folder / "thrust"
        headers.mkdir(parents=True)
        (headers / "version.h").touch()
        (headers / "sample.h").write_text(f"#define SAMPLE {version}\n")

    def check_finds(self, version, **variables):
        self.write(k_cu=f"#include <thrust/sample.h>\nstatic_assert(SAMPLE == {version});")
        self.compile("nvcc -c k.cu", **{name: str(self.folder / value) for name, value in variables.items()})

    def test_an_installed_cccl_needs_no_option(self):
        self.install("env [1]/lib/python3.12/site-packages/nvidia/cu13/include/cccl", 1)
        self.check_finds(1, VIRTUAL_ENV="env [1]")
        self.install("target/nvidia/cuda_cccl/include", 2)
        self.check_finds(2, PYTHONPATH="target")
        self.install("conda/targets/x86_64-linux/include/cccl", 3)
        (self.folder / "conda/conda-meta").mkdir()
        self.check_finds(3, CONDA_PREFIX="conda")

    def test_an_environments_other_headers_do_not_hide_the_systems(self):
        self.install("conda/include", 4)
        (self.folder / "conda/conda-meta").mkdir()
        (self.folder / "conda/include/stdio.h").write_text("#error")
        self.check_finds(4, CONDA_PREFIX="conda")

    def test_a_missing_one_gets_advice_and_a_vendors_toolkit_is_not_searched(self):
        self.install("toolkit/include/cccl", 1)
        self.write(k_cu="#include <thrust/sample.h>")
        nowhere = {name: str(self.folder) for name in ("HOME", "PYTHONPATH", "VIRTUAL_ENV", "CONDA_PREFIX")}
        log = self.compile("nvcc -c k.cu", fails=True, PATH=f"{self.folder}/toolkit/bin", **nowhere).stderr
        self.assertRegex(log, "CCCL .* does not come with gpurtc.*pip install nvidia-cuda-cccl")
        self.assertIn("rocThrust does not come", self.compile("hipcc -c k.cu", fails=True).stderr)


class CommandTest(Case):
    def test_musas_clang_builds_musa_and_plain_c(self):
        self.write(seven_c="int seven(void) { int class = 7; return class; }",
                   k_cu="""extern "C" int seven();
                        __global__ void put(int* p, int v) { *p = v; }
                        int main() {
                          int* p;
                          musaMallocManaged(&p, 4);
                          put<<<1, 1>>>(p, seven());
                          return musaDeviceSynchronize() || *p != 7;
                        }""")
        self.compile("clang -c seven.c")
        self.compile("clang++ -x c++ -x musa -mtgpu --cuda-gpu-arch=mp_31 -c k.cu")
        self.compile(f"clang++ k.o seven.o -L{SDK}/lib -Wl,-rpath,{SDK}/lib -lmusart")
        self.run_program("./a.out")

    def test_musas_clang_does_not_hide_the_users(self):
        own = self.folder / "clang"
        own.write_text('#!/bin/sh\necho "own $1 $PATH"')
        own.chmod(0o755)
        rest = f"{self.folder}:/usr/bin:/bin"
        self.assertEqual(self.compile("clang --version", PATH=f"{SDK}/bin:{rest}").stdout, f"own --version {rest}\n")

    def test_makefiles_learn_the_architecture(self):
        self.assertEqual(self.compile("__nvcc_device_query", GPURTC_PROFILE="cuda:sm_86").stdout, "86")

    def test_only_the_device_side_has_bitcode(self):
        self.write(f_hip="#include <hip/hip_runtime.h>\n__device__ int f() { return 1; }")
        self.compile("hipcc --offload-device-only --offload-arch=gfx906 -fgpu-rdc -emit-llvm -c f.hip -o f.bc")
        self.assertEqual((self.folder / "f.bc").read_bytes()[:4], b"\x7fELF")
        self.assertIn("--offload-device-only", self.compile("hipcc -emit-llvm -c f.hip", fails=True).stderr)

    def test_short_macros_leave_the_built_in_headers_alone(self):
        self.write(k_cu="__global__ void k(int* p) { static_assert(N + M + K + A + B + U == 21); *p = N; }",
                   k_hip='#include <hip/hip_runtime.h>\n#include "k.cu"')
        macros = "-DN=1 -DM=2 -DK=3 -DA=4 -DB=5 -DU=6"
        self.compile(f"hipcc --offload-arch=gfx906 {macros} -c k.hip")
        for _ in range(3):  # The later ones have the headers precompiled.
            self.compile(f"nvcc {macros} -c k.cu", CUDA_CACHE_PATH=str(self.folder / "cache"))

    def test_a_warning_that_gcc_lacks_is_no_error(self):
        self.write(k_cu="class A { int unused; }; int pairs[2][2] = {1, 2, 3, 4};", bad_cu="void f() { int unused; }")
        self.run_program(SDK / "bin/nvcc", "-Xcompiler", "-Wall,-Werror", "-c", "k.cu")
        self.compile("nvcc -Xcompiler -Wall,-Werror -c bad.cu", fails=True)

    def test_the_template_keyword_needs_no_arguments_before_clang_19(self):
        self.write(k_cu="""struct S { template <class T> static int f(T x) { return x; } };
            template <class W> int g() { return W::template f(1); }""")
        for command in ("nvcc", "hipcc --offload-arch=gfx906", "mcc --offload-arch=mp_31"):
            self.compile(f"{command} -c k.cu")
        self.assertIn("template keyword", self.compile("../../sdk-rocm-7/bin/hipcc -c k.cu", fails=True).stderr)

    def test_only_device_code_may_leave_the_template_keyword_out(self):
        source = """struct S { template <int N> static __host__ __device__ int f(int x) { return x + N; } };
            template <class W> SPACE int g() { return 2 * W::f<3>(4); }
            """
        self.write(k_cu=source + """__managed__ int out;
            __global__ void k() { out = g<S>(); }
            int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); printf("%d", out); }""",
                   host_cu=source + "int main() { return g<S>(); }")
        self.compile("nvcc -DSPACE=__device__ k.cu")
        self.assertEqual(self.run_program("./a.out").stdout, "14")
        self.compile("nvcc -DSPACE= -c host.cu", fails=True)

    def test_hipcc_has_what_rocprim_counts_on(self):
        self.write(k_hip="""#include <hip/hip_runtime.h>
            std::chrono::high_resolution_clock::time_point start;
            template <int Pattern> __device__ int swap(int x) { return __builtin_amdgcn_ds_swizzle(x, Pattern); }
            __global__ void k(int* p) { *p = std::max(swap<0x41f>(*p), 0); }""")
        self.compile("hipcc -c --offload-arch=gfx906 k.hip")


class NumberFormatTest(Case):
    def test_halves_are_made_from_classes_that_convert(self):
        self.write(k_cu="""#include <cuda_bf16.h>
            template <class T> struct Box { T value; __host__ __device__ operator T() const { return value; } };
            struct Both { operator float() const { return 1; } operator __half() const { return 2; } };
            __managed__ float out[3];
            __global__ void k() {
              out[0] = __half(Box<float>{1.5f});
              out[1] = __nv_bfloat16(Box<short>{-3});
              // Just above a tie, which rounding through float would lose.
              out[2] = __half(Box<double>{2049.00001});
            }
            int main() {
              k<<<1, 1>>>();
              cudaDeviceSynchronize();
              const __half own = Both();
              printf("%g %g %g %g", out[0], out[1], out[2], (float)own);
            }""")
        self.compile("nvcc k.cu")
        self.assertEqual(self.run_program("./a.out").stdout, "1.5 -3 2050 2")

    def test_hips_fp8_classes_describe_their_format(self):
        self.write(k_hip="""#include <hip/hip_fp8.h>
            static_assert(__hip_fp8x2_e5m2_fnuz::__default_interpret == __HIP_E5M2_FNUZ);
            static_assert(__hip_fp8_e4m3::__default_saturation == __HIP_SATFINITE && __hip_fp8x4_e4m3::__wm == 3);""")
        self.compile("hipcc -fsyntax-only --offload-arch=gfx906 k.hip")


if __name__ == "__main__":
    unittest.main()
