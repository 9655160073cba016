"""CMake finds each vendor's libraries in the SDK, and never in a real toolkit beside it."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PREFIX = Path("prefix/bin/gpurtc").resolve().parents[1]
SDK = PREFIX / "sdk"


@unittest.skipUnless(shutil.which("cmake") and shutil.which("make"), "CMake or make is not installed.")
class LibrariesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
        self.real = self.folder / "real"

    def write(self, name, text=""):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def run_program(self, *command):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
        environment |= {"CUDA_PATH": str(self.real), "PATH": f"{self.real}/bin:{os.environ['PATH']}"}
        done = subprocess.run(command, cwd=self.folder, env=environment, text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done

    def build(self, body, source, *options, launcher=()):
        """Returns what CMake printed, and what the program did."""
        self.write("main.c", "#include <stdio.h>\n" + source)
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(demo C)\n"
                                     "add_executable(demo main.c)\n" + body)
        log = self.run_program(*launcher, "cmake", "-S.", "-Bbuild", *options).stderr
        self.run_program("cmake", "--build", "build")
        return log, self.run_program(PREFIX / "bin/gpurtc", "run", "--", "build/demo")

    def test_cuda_has_every_target_from_our_folder(self):
        names = "cublas cublasLt cufft curand cusparse cusolver nppc nvjpeg".split()
        names += [name + "_static" for name in names] + ["culibos"]
        for name in [*names, "nvidia-ml", "nccl"]:
            self.write(f"real/lib/lib{name}.{'a' if name.endswith('static') else 'so'}")
        log, done = self.build(f"""
            find_package(CUDAToolkit REQUIRED)
            foreach(name {" ".join(names)} nvml)
              get_target_property(file CUDA::${{name}} IMPORTED_LOCATION)
              message("found ${{file}}")
            endforeach()
            find_library(NCCL nccl HINTS ${{CUDAToolkit_LIBRARY_DIR}} {self.real}/lib)
            target_link_libraries(demo CUDA::cudart_static ${{CUDAToolkit_LIBRARY_DIR}}/libnvidia-ml.a CUDA::cusparse
                                  ${{NCCL}})""", """
            #include <cuda_runtime.h>
            #include <nvml.h>
            int ncclGroupStart(void);
            int main() { printf("%d %d %d", cudaFree(0), nvmlInit(), ncclGroupStart()); }""",
                               f"-DCUDAToolkit_ROOT={SDK}")
        folders = [Path(file).parent.resolve() for file in re.findall(r"found (.*)", log)]
        self.assertEqual(folders, [SDK / "lib"] * (len(names) + 1), log)
        self.assertEqual((done.stdout, done.stderr), ("0 0 5", "gpurtc: ncclGroupStart is not supported.\n"))

    def test_under_gpurtc_run_a_projects_own_hints_come_second(self):
        self.write("real/lib/libnvidia-ml.so")
        self.write("real/include/nvml.h", "#error")
        _, done = self.build(f"""
            find_library(NVML nvidia-ml HINTS {self.real}/lib)
            find_path(HEADERS nvml.h HINTS {self.real}/include)
            target_include_directories(demo PRIVATE ${{HEADERS}})
            target_link_libraries(demo ${{NVML}})""", 'int nvmlInit(void); int main() { printf("%d", nvmlInit()); }',
                             launcher=[PREFIX / "bin/gpurtc", "run", "--"])
        self.assertEqual(done.stdout, "0")
        self.assertIn(f"HEADERS:PATH={SDK}/include", (self.folder / "build/CMakeCache.txt").read_text())

    def test_rocm_packages_have_their_targets_and_versions(self):
        self.write("real/lib/cmake/rccl/rccl-config.cmake")
        packages = {"hipblas": "roc::hipblas", "hipblas-common": "roc::hipblas-common", "rocblas": "roc::rocblas",
                    "hipfft": "hip::hipfft", "hiprand": "hip::hiprand", "rocrand": "roc::rocrand",
                    "rocm_smi": "rocm_smi64"}
        log, done = self.build("".join(f"find_package({name} REQUIRED)\n" for name in packages) + f"""
            message("versions ${{hipblas_VERSION}} ${{hipfft_VERSION}} ${{hiprand_VERSION}} ${{rocm_smi_VERSION}}")
            target_link_libraries(demo {" ".join(packages.values())})
            find_package(rccl 2.20 QUIET)
            find_package(rocm_smi 7.4 REQUIRED)
            find_package(rocm_smi 7.5 QUIET)
            message("absent ${{rccl_FOUND}} ${{rocm_smi_FOUND}}")""", """
            #include <hipblas/hipblas.h>
            #include <rocm_smi/rocm_smi.h>
            int main() { printf("%d %d", hipFree(0), rsmi_init(0)); }""",
                               f"-DCMAKE_PREFIX_PATH={PREFIX}/sdk-rocm-6;{self.real}")
        self.assertRegex(log, r"versions 2\.\d+\.\d+ 1\.0\.\d+ 2\.11\.0 7\.4\.0\nabsent 0 0\n")
        self.assertEqual(done.stdout, "0 0")

    def test_musa_toolkit(self):
        names = "musart musa_driver mublas mublas_static mufft murand mtml".split()
        log, done = self.build(f"""
            find_package(MUSAToolkit 5 REQUIRED MODULE)
            find_package(MUSAToolkit REQUIRED CONFIG)
            message("version ${{MUSAToolkit_VERSION_MAJOR}}")
            target_link_libraries(demo {" ".join("MUSA::" + name for name in names)})""", """
            #include <musa.h>
            #include <musa_runtime.h>
            int main() { printf("%d %d", musaFree(0), muInit(0)); }""",
                               f"-DCMAKE_MODULE_PATH={SDK}/cmake", f"-DCMAKE_PREFIX_PATH={SDK}")
        self.assertEqual((log, done.stdout), ("version 5\n", "0 0"))
