"""The vendors' own headers and libraries, where they are installed, are the oracle for the ABI.

VENDOR_SDKS names their folders, as in "cuda-12=/opt/cuda-12.9,rocm-7=/opt/rocm".
"""
import os
import re
import unittest
from pathlib import Path

from tests.api.header_facts import differences
from tests.api.sdk import SDKS, exports, library_path, sdk_folder

TOOLKIT = Path("/usr/local/cuda")
# What programs may import from each library.
PUBLIC = re.compile(r"_*(cu|nvrtc|nvJit|nvml|hip|rsmi)|_Z\d+hip")
# AMD's runtime exports these for its own tools.
INTERNAL = {"__hipGetPCH", "hipGetCmdName"}


def real_folders():
    folders = dict(entry.split("=", 1) for entry in os.environ.get("VENDOR_SDKS", "").split(",") if entry)
    header = TOOLKIT / "include/cuda.h"
    if header.exists() and (version := re.search(r"define CUDA_VERSION (130|1209)\d+", header.read_text())):
        folders.setdefault(f"cuda-{version[1][:2]}", TOOLKIT)
    return {name: Path(folder) for name, folder in folders.items()}


class VendorHeadersTest(unittest.TestCase):
    maxDiff = None

    def compare(self, name):
        if name not in real_folders():
            self.skipTest(f"VENDOR_SDKS has no folder for {name}.")
        real, sdk = real_folders()[name], next(sdk for sdk in SDKS if sdk.name == name)
        with_header = [library for library in sdk.libraries if (real / "include" / library.header.name).exists()]
        self.assertTrue(with_header, f"{real} has none of the headers.")
        for library in with_header:
            with self.subTest(header=library.header.name):
                self.assertEqual(differences(library, [f"-I{sdk_folder(sdk)}/include"], [f"-I{real}/include"]), {})
        for library in sdk.libraries:
            for path in [*real.glob(f"lib*/{library.soname}"), *real.glob(f"lib*/stubs/{library.files[-1]}")][:1]:
                with self.subTest(library=library.soname):
                    self.compare_exports(exports(library_path(library)), exports(path))

    def compare_exports(self, ours, theirs):
        public = {name: version for name, version in theirs.items() if PUBLIC.match(name) and name not in INTERNAL}
        self.assertGreater(len(public), 10)
        self.assertEqual({name: (ours.get(name), version) for name, version in public.items()
                          if ours.get(name) != version}, {})

    def test_cuda_13(self):
        self.compare("cuda-13")

    def test_cuda_12(self):
        self.compare("cuda-12")

    def test_rocm_6(self):
        self.compare("rocm-6")

    def test_rocm_7(self):
        self.compare("rocm-7")
