"""Whether the dialect cuda-12 takes a piece of source exactly when NVRTC 12.9 does."""
import ctypes
import os
import subprocess
import unittest
from pathlib import Path
from types import SimpleNamespace

from tests.language.probe_files import read_probes, surprise

# Names a folder with NVRTC 12.9 in lib/ and its toolkit's headers in include/, to check the recorded verdicts.
VENDORS = os.environ.get("VENDOR_CUDA_12", "")


def compile_source(source: str, *options: str) -> subprocess.CompletedProcess[str]:
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
    return subprocess.run(["prefix/bin/gpurtc", "compile", "--dialect", "cuda-12", "-", "--", *options], input=source,
                          env=variables | {"CUDA_CACHE_DISABLE": "1"}, capture_output=True, text=True)


def vendor_accepts(nvrtc: ctypes.CDLL, probe: SimpleNamespace) -> bool:
    program, options = ctypes.c_void_p(), [each.encode() for each in (*probe.options, f"-I{VENDORS}/include")]
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), probe.source.encode(), None, 0, None, None)
    status = nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*options))
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    return not status


class Cuda12ProbesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.probes = list(read_probes("nvrtc12"))
        self.assertTrue(self.probes)

    def test_the_dialect(self) -> None:
        for probe in self.probes:
            with self.subTest(probe.name):
                done = compile_source(probe.source, *probe.options)
                self.assertIsNone(surprise(probe, done.returncode == 0, done.stderr, is_vendors=False))

    def test_an_old_architecture_is_deprecated(self) -> None:
        self.assertIn("sm_72 is deprecated", compile_source("", "-arch=sm_72", "-w").stderr)
        self.assertEqual(compile_source("", "-arch=sm_75").stderr, "")

    @unittest.skipUnless(VENDORS, "VENDOR_CUDA_12 names no folder")
    def test_the_verdicts_are_nvidias(self) -> None:
        ctypes.CDLL(str(Path(VENDORS, "lib/libnvrtc-builtins.so.12.9")))
        nvrtc = ctypes.CDLL(str(Path(VENDORS, "lib/libnvrtc.so.12")))
        for probe in self.probes:
            with self.subTest(probe.name):
                self.assertIsNone(surprise(probe, vendor_accepts(nvrtc, probe), "", is_vendors=True))
