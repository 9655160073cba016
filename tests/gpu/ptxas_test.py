#!/usr/bin/env python3
"""NVIDIA's assembler takes the PTX that we write for the oracle kernels."""
import os
import subprocess
import sys
import unittest
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, "tests/conformance/kernels")
from check_kernels import Case, compile_case  # noqa: E402

PTXAS = Path(os.environ.get("NVIDIA_TOOLKIT", "/usr/local/cuda"), "bin/ptxas")


@unittest.skipUnless(PTXAS.exists(), f"there is no {PTXAS}")
class PtxasTest(unittest.TestCase):
    def assemble(self, case):
        os.environ.pop("GPURTC_DATA_DIR", None)
        ptx = compile_case("nvrtc", "prefix/sdk/lib", case, ["-arch=compute_90"]).value
        result = subprocess.run([PTXAS, "-O0", "-arch=sm_90", "-o", os.devnull, "-"], input=ptx, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_every_oracle_kernel_assembles(self):
        paths = sorted(Path("tests/conformance/kernels/cases").glob("*.cu"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.stem):
                self.assemble(Case(path))

    def test_no_table_holds_a_shared_address(self):
        self.assemble(SimpleNamespace(name="tables", options=[], source="""
            __global__ void k(int* out, int i) {
              __shared__ int a[4], b[4], c[4];
              int* from[] = {a, b, c};
              int* to = c;
              switch (i) {
                case 0: to = a; break; case 1: to = b; break; case 2: to = a + 1; break; case 3: to = b + 1;
              }
              to[threadIdx.x] = i;
              __syncthreads();
              *out = *from[*out];
            }"""))


if __name__ == "__main__":
    unittest.main(verbosity=2)
