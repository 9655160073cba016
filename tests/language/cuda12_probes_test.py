"""Whether CUDA 12's run-time compiler takes a piece of source exactly when NVRTC 12.9 does."""
import ctypes
import os
import unittest
from pathlib import Path

from tests.language.probe_files import read_probes, surprise

OURS = Path("prefix/sdk-cuda-12").absolute()
# Names a folder with NVRTC 12.9 in lib/ and its toolkit's headers in include/, to check the recorded verdicts.
VENDORS = os.environ.get("VENDOR_CUDA_12", "")

os.environ.pop("GPURTC_DATA_DIR", None)
os.environ["CUDA_CACHE_DISABLE"] = "1"


def compile_source(toolkit: Path, source: str, *options: str) -> tuple[bool, str]:
    """Whether it compiles, and the log."""
    nvrtc, program, size = ctypes.CDLL(str(toolkit / "lib/libnvrtc.so.12")), ctypes.c_void_p(), ctypes.c_size_t()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), None, 0, None, None)
    words = (ctypes.c_char_p * len(options))(*map(str.encode, options))
    status = nvrtc.nvrtcCompileProgram(program, len(options), words)
    nvrtc.nvrtcGetProgramLogSize(program, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    return status == 0, log.value.decode()


class Cuda12ProbesTest(unittest.TestCase):
    def check(self, toolkit: Path, *options: str) -> None:
        probes = list(read_probes("nvrtc12"))
        self.assertTrue(probes)
        for probe in probes:
            with self.subTest(probe.name):
                accepted, log = compile_source(toolkit, probe.source, *probe.options, *options)
                self.assertIsNone(surprise(probe, accepted, log, is_vendors=toolkit != OURS))
        self.assertIn("deprecated", compile_source(toolkit, "", "-arch=sm_72", "-w")[1])
        self.assertEqual(compile_source(toolkit, "", "-arch=sm_75"), (True, ""))
        self.assertEqual(compile_source(toolkit, ""), (True, ""))

    def test_the_dialect(self) -> None:
        self.check(OURS)

    @unittest.skipUnless(VENDORS, "VENDOR_CUDA_12 names no folder")
    def test_the_verdicts_are_nvidias(self) -> None:
        ctypes.CDLL(f"{VENDORS}/lib/libnvrtc-builtins.so.12.9")
        self.check(Path(VENDORS), f"-I{VENDORS}/include")
