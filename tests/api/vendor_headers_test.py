"""The vendors' own headers and libraries, where they are installed, are the oracle for the ABI.

VENDOR_SDKS names their folders, as in "cuda-12=/opt/cuda-12.9,rocm-7=/opt/rocm".
"""
import os
import re
import unittest
from pathlib import Path

from tests.api.header_facts import differences, member_offsets, public_names
from tests.api.sdk import INCLUDE, SDKS, exports, library_path, run, sdk_folder

TOOLKIT = Path("/usr/local/cuda")
# What programs may import from each library.
PUBLIC = re.compile(r"_*(cu|nvrtc|nvJit|nvml|hip|rsmi)|_Z\d+hip")
# AMD's runtime exports these for its own tools.
INTERNAL = {"__hipGetPCH", "hipGetCmdName"}
# The headers of each API whose every public name and member we must have.
COMPLETE = {"cuda": [["cuda.h", "cudaTypedefs.h"], ["cuda_runtime.h"]], "hip": [["hip/hip_runtime_api.h"]]}
LACKED = re.compile("|".join([
    r"\w+_H_*",  # Include guards.
    r"CUDA_name|cuMask(Size)?|(cuda|hip)Version|hipBinOut|hipError|hipTexRef",  # Names of parameters.
    r"CUDART_DEVICE|HIP_DEPRECATED_MSG|HIP_INTERNAL_EXPORTED_API|hip_(error|impl|init)",  # For the vendors' own use.
    r"HIP_vector_(base|type)",  # Only hipcc has these templates. A host compiler gets plain structs.
    r"PFN_cu(Stream(BatchMemOp|(Wait|Write)Value..)_v.000|Memcpy3DBatchAsync_v12080)(_ptsz)?",  # Old and unsupported.
    r"CUuuid",  # In the runtime's header. C99 would not let cuda.h define it again.
]))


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
        for headers in COMPLETE[sdk.api]:
            with self.subTest(names_in=headers[0]):
                self.compare_names(headers, [f"-I{sdk_folder(sdk)}/include"], [f"-I{real}/include"])
        for library in sdk.libraries:
            for path in [*real.glob(f"lib*/{library.soname}"), *real.glob(f"lib*/stubs/{library.files[-1]}")][:1]:
                with self.subTest(library=library.soname):
                    self.compare_exports(exports(library_path(library)), exports(path))

    def compare_names(self, headers: list[str], our_flags: list[str], their_flags: list[str]) -> None:
        theirs = public_names(headers, their_flags)
        self.assertGreater(len(theirs), 1000)
        missing = theirs - public_names(headers, our_flags)
        self.assertEqual(sorted(name for name in missing if not LACKED.fullmatch(name)), [])
        ours, theirs = (member_offsets(headers, flags) for flags in (our_flags, their_flags))
        self.assertGreater(len(theirs), 500)
        self.assertEqual({member: (ours.get(member), offset) for member, offset in theirs.items()
                          if ours.get(member) != offset}, {})

    def compare_exports(self, ours, theirs):
        public = {name: version for name, version in theirs.items() if PUBLIC.match(name) and name not in INTERNAL}
        self.assertGreater(len(public), 10)
        self.assertEqual({name: (ours.get(name), version) for name, version in public.items()
                          if ours.get(name) != version}, {})

    def test_the_toolkits_other_headers_mix_with_ours_in_either_order(self) -> None:
        if not (TOOLKIT / "include/cusolverDn.h").exists():
            self.skipTest(f"There is no cuSOLVER in {TOOLKIT}.")
        ours = "#include <cuda_fp16.h>\n#include <cuda_runtime.h>\n"
        theirs = "#include <cusolverDn.h>\n"
        for includes in (ours + theirs, theirs + ours):
            run("g++", "-fsyntax-only", "-xc++", *INCLUDE, f"-I{TOOLKIT}/include", "-",
                stdin=includes + "int f(float** p) { return cudaMalloc(p, make_float2(1, 2).x); }")

    def test_cuda_13(self):
        self.compare("cuda-13")

    def test_cuda_12(self):
        self.compare("cuda-12")

    def test_rocm_6(self):
        self.compare("rocm-6")

    def test_rocm_7(self):
        self.compare("rocm-7")
