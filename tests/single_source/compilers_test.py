"""nvcc, hipcc, mcc and hgcc, as a user runs them. Each file costs two runs of Clang, so the cases share files."""
import ctypes
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

for variable in [name for name in os.environ if name.startswith("GPURTC_")]:
    del os.environ[variable]

SDK = Path("prefix/sdk").absolute()
HERE = Path("tests/single_source").absolute()
NUMBER = re.compile(r"-?\d+\.\d")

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


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))

    def write(self, **files):
        for name, text in files.items():
            (self.folder / ".".join(name.rsplit("_", 1))).write_text(text)

    def run_program(self, *command, fails=False, **variables):
        done = subprocess.run(command, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True)
        self.assertEqual(done.returncode != 0, fails, done.stdout + done.stderr)
        return done

    def compile(self, command, *more, **options):
        name, *arguments = command.split()
        done = self.run_program(SDK / "bin" / name, *arguments, *more, **options)
        if not options.get("fails"):
            self.assertEqual(done.stderr, "")
        return done


class RecordedTest(Case):
    def output_of(self, name):
        self.compile("nvcc -arch=sm_90", HERE / f"{name}.cu")
        return self.run_program("./a.out").stdout, (HERE / f"{name}.txt").read_text()

    def test_the_runtime_answers_as_nvidias_does(self):
        self.assertMultiLineEqual(*self.output_of("runtime"))

    def test_textures_read_what_a_card_reads(self):
        got, recorded = self.output_of("textures")
        self.assertMultiLineEqual(NUMBER.sub("N", got), NUMBER.sub("N", recorded))
        # A card filters in fixed point, which can change the last digit that is printed.
        pairs = zip(NUMBER.findall(got), NUMBER.findall(recorded))
        self.assertEqual([pair for pair in pairs if abs(float(pair[0]) - float(pair[1])) > 0.15], [])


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
        self.assertRegex((self.folder / "caller.d").read_text(), r"\Acaller.o: caller.cu")

        log = self.compile("nvcc caller.o callee.o -L. -lother", fails=True).stderr
        self.assertIn("undefined symbol 'twice(int)'", log)
        self.assertFalse((self.folder / "a.out").exists())

    def test_the_device_takes_the_nearest_architecture_that_it_runs(self):
        self.write(k_cu=ARCHITECTURE,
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

    def test_mistakes_are_named(self):
        self.write(k_cu="ANSWER", loop_txt="@loop.txt")
        for command, named in [("nvcc --frobnicate k.cu", "--frobnicate"), ("hipcc --frobnicate k.cu", "--frobnicate"),
                               ("nvcc -arch=sm_35 k.cu", "sm_35"), ("nvcc k.cu -o", "-o"), ("nvcc", "no input"),
                               ("nvcc -std=c++5 k.cu", "c++5"), ("hgcc --bc k.hg", "--bc"),
                               ("nvcc @loop.txt", "loop.txt"), ("nvcc absent.cu", "absent.cu"),
                               ("nvcc k.cu -o k.cu", "overwrite"), ("nvcc -gencode sm_80 k.cu", "sm_80")]:
            self.assertIn(named, self.compile(command, fails=True).stderr)
        self.assertIn("absent-clang", self.compile("nvcc k.cu", fails=True, GPURTC_CLANG="absent-clang").stderr)
        self.assertTrue(self.compile("nvcc -E -Xcompiler -P -DANSWER=42 k.cu").stdout.endswith("42\n"))


@unittest.skipUnless(shutil.which("cmake") and shutil.which("make"), "CMake or make is not installed.")
class CMakeTest(Case):
    def check(self, language, suffix, compiler, package, library, warp):
        shutil.copy(HERE / "language.cu", self.folder / f"main.{suffix}")
        self.write(prefix_h=f"#define API(name) {language.lower()}##name", CMakeLists_txt=f"""
            cmake_minimum_required(VERSION 3.21)
            project(demo LANGUAGES {language})
            find_package({package} REQUIRED)
            add_executable(demo main.{suffix})
            target_compile_options(demo PRIVATE "SHELL:-include {self.folder}/prefix.h")
            target_link_libraries(demo {library})""")
        self.run_program("cmake", "-S", ".", "-B", "build", f"-DCMAKE_{language}_COMPILER={SDK / compiler}",
                         f"-DCMAKE_PREFIX_PATH={SDK}")
        self.run_program("cmake", "--build", "build")
        self.assertEqual(self.run_program("build/demo").stdout, f"42 24 6 {warp} 10\n")

    def test_cuda_language(self):
        self.check("CUDA", "cu", "bin/nvcc", "CUDAToolkit", "", 32)

    def test_hip_language(self):
        self.check("HIP", "hip", "llvm/bin/clang++", "hip", "hip::host", 64)
