#!/usr/bin/env python3
"""NVIDIA's assembler takes the PTX that we write for the oracle kernels."""
import os
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, "tests/conformance/kernels")
from check_kernels import Case, compile_case  # noqa: E402

PTXAS = Path(os.environ.get("NVIDIA_TOOLKIT", "/usr/local/cuda"), "bin/ptxas")


@unittest.skipUnless(PTXAS.exists(), f"there is no {PTXAS}")
class PtxasTest(unittest.TestCase):
    def test_every_oracle_kernel_assembles(self):
        os.environ.pop("GPURTC_DATA_DIR", None)
        paths = sorted(Path("tests/conformance/kernels/cases").glob("*.cu"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.stem):
                ptx = compile_case("nvrtc", "prefix/sdk/lib", Case(path), ["-arch=compute_90"]).value
                result = subprocess.run([PTXAS, "-O0", "-arch=sm_90", "-o", os.devnull, "-"], input=ptx,
                                        capture_output=True)
                self.assertEqual(result.returncode, 0, result.stderr)


if __name__ == "__main__":
    unittest.main(verbosity=2)
