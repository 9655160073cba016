"""What clients rely on in the compilers and in `gpurtc run`."""
import re
import shutil
import unittest
from pathlib import Path

from tests.clients.installed import GPURTC, PREFIX, SCRATCH, run, write


class CondaTest(unittest.TestCase):
    def test_its_newer_libraries_are_the_ones_loaded(self):
        conda = SCRATCH / "conda"
        for folder in ("bin", "lib", "conda-meta"):
            (conda / folder).mkdir(parents=True)
        shutil.copy(shutil.which("cat"), conda / "bin/program")
        for name, version in [("libz.so.1", "99.0"), ("libzstd.so.1", "0.1")]:
            shutil.copy(Path("/usr/lib/x86_64-linux-gnu", name), conda / f"lib/{name}.{version}")
            (conda / "lib" / name).symlink_to(f"{name}.{version}")

        def loaded(program, **variables):
            maps = run(GPURTC, "run", "--", program, "/proc/self/maps", **variables).stdout
            return set(re.findall(f"{conda}/lib/(.*)", maps))

        self.assertEqual(loaded(conda / "bin/program"), {"libz.so.1.99.0"})
        self.assertEqual(loaded("cat", CONDA_PREFIX=str(conda)), {"libz.so.1.99.0"})
        self.assertEqual(loaded("cat"), set())


class CompilerTest(unittest.TestCase):
    def test_a_constexpr_function_may_call_the_maths_library(self):
        source = write("log.cu", """__device__ constexpr float scale() { return 1 / ::log(10.f); }
                                    __global__ void k(float* x) { *x *= scale(); }""")
        self.assertEqual(run(PREFIX / "sdk/bin/nvcc", "--cubin", source).stderr, "")

    def test_hip_names(self):
        source = write("names.cpp", """
            #include <hip/hip_fp16.h>
            #include <hip/hiprtc.h>
            #include <hip/math_functions.h>
            __global__ void add(__half2* pair, float* sum) { *sum = __low2float(*pair) + 10 * pair->data.y; }
            int main() {
              __half2* pair;
              float* sum;
              hipMallocManaged(&pair, sizeof *pair);
              hipMallocManaged(&sum, sizeof *sum);
              pair->data.x = 1.5;
              pair->data.y = 3;
              add<<<1, 1>>>(pair, sum);
              hipDeviceSynchronize();
              hiprtcJIT_option options[] = {HIPRTC_JIT_IR_TO_ISA_OPT_EXT, HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT};
              void* values[2] = {};
              hiprtcLinkState link;
              printf("%g %d", *sum, hiprtcLinkCreate(2, options, values, &link));
            }""")
        run(PREFIX / "sdk/bin/hipcc", source, "-lhiprtc", "-o", "names")
        self.assertEqual(run("./names").stdout, "31.5 0")
