#!/usr/bin/env python3
"""PTX and fat binaries from NVIDIA's own compilers, run by our driver."""
import ctypes as C
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
from drive import LIBRARIES, Device, load, words_from  # noqa: E402

HERE = Path(__file__).parent
KERNELS = HERE.parent / "conformance/kernels"
TOOLKIT = Path(os.environ.get("NVIDIA_TOOLKIT", "/usr/local/cuda"))
NVRTC = TOOLKIT / "lib64/libnvrtc.so.13"


def nvcc(source, *options):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([TOOLKIT / "bin/nvcc", "-w", source, "-o", f"{folder}/out", *options], check=True,
                       env=os.environ | {"LD_PRELOAD": ""})  # It crashes under a sanitizer's runtime.
        return Path(folder, "out").read_bytes()


@unittest.skipUnless(NVRTC.exists() and (TOOLKIT / "bin/nvcc").exists(), f"no CUDA 13 toolkit in {TOOLKIT}")
class ToolkitTest(unittest.TestCase):
    def test_oracle_kernels_from_nvrtc(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, NVRTC.name).symlink_to(NVRTC)
            result = subprocess.run(
                [sys.executable, KERNELS / "check_kernels.py", "--api=nvrtc", "--jobs=2",
                 f"--lib-dir={folder}:{LIBRARIES}", f"--toolkit={TOOLKIT}", "--timeout=300"],
                env={**os.environ, "LD_LIBRARY_PATH": str(NVRTC.parent)}, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_features_from_a_fat_binary(self):
        code = nvcc(HERE / "features.cu", "-fatbin", "-arch=compute_80", "-lineinfo")
        device = Device("nvrtc", LIBRARIES)
        module = load(device, code)
        for name in re.findall(r"^MATRICES\((\w+)", (HERE / "features.cu").read_text(), re.M):
            self.assertEqual(words_from(device, module, 1, name=f"matrices_{name}", threads=32), [0], name)
        self.assertEqual(words_from(device, module, 1, (C.c_int * 5)(10, 20, 30, 40, 50), name="runtime"), [0])
        self.assertEqual(words_from(device, module, 1, name="grid", blocks=4, threads=40, cooperative=True), [0])

    def test_the_newest_ptx_that_the_device_runs_is_taken(self):
        device = Device("nvrtc", LIBRARIES)
        with tempfile.NamedTemporaryFile("w", suffix=".cu") as source:
            source.write('extern "C" __global__ void test(int* out) { *out = __CUDA_ARCH__; }')
            source.flush()
            code = nvcc(source.name, "-fatbin", *(f"-gencode=arch=compute_{name},code=compute_{name}"
                                                  for name in ("75", "90a", "100f")))
        self.assertEqual(words_from(device, load(device, code), 1), [900])


if __name__ == "__main__":
    unittest.main(verbosity=2)
