"""The installed headers and libraries, as compilers and linkers see them."""
import re
import unittest
from pathlib import Path

from tests.api.sdk import (CORE, HIP_PLATFORM, INCLUDE, LIBRARIES, PREFIX, SCRATCH, SDKS, VENDORS, build, exports,
                           library_path, run, sdk_folder)

STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
LANGUAGES = [("gcc", "c", "c99"), ("g++", "c++", "c++11"), ("clang-22", "c", "c17"), ("clang-22", "c++", "c++20")]
MATHS = ("blas", "lt", "fft")
REFUSED_HEADER = "cublas.h"


def headers(*folders):
    return [str(path.relative_to(folder)) for folder in folders or (PREFIX / "include", PREFIX / "sdk/include")
            for path in sorted(folder.rglob("*.h")) if path.name != REFUSED_HEADER]


class HeaderTest(unittest.TestCase):
    def test_each_compiles_alone_and_all_compile_together(self):
        self.assertGreater(len(headers()), len(LIBRARIES))
        # HIP's small floats and CUDA's define the same names, as the real ones do.
        together = [name for name in headers() if not re.match(r"hip/(amd_detail/amd_)?hip_(fp|bf16)", name)]
        # So do the element types of two vendors' maths libraries. The next test has those.
        apart = {name for library in VENDORS if library.group in MATHS for name in library.header.names}
        together = [name for name in together if name not in apart]
        sources = []
        for index, names in enumerate([[name] * 2 for name in headers()] + [together]):
            sources.append(SCRATCH / f"includes{index}")
            sources[-1].write_text("".join(f"#include <{name}>\n" for name in names) + "int not_empty;\n")
        for compiler, language, standard in LANGUAGES:
            run(compiler, "-x", language, f"-std={standard}", *STRICT, *INCLUDE, *sources)

    def test_those_of_each_sdk_compile_together(self):
        for sdk in SDKS:
            folder = sdk_folder(sdk) / "include"
            source = "".join(f"#include <{name}>\n" for name in headers(folder))
            for compiler, language, standard in LANGUAGES[:2]:
                run(compiler, "-x", language, f"-std={standard}", *STRICT, f"-I{folder}", HIP_PLATFORM, "-",
                    stdin=source)

    def test_the_legacy_blas_header_names_the_way_out(self):
        done = run("gcc", "-xc", "-fsyntax-only", *INCLUDE, "-", stdin=f"#include <{REFUSED_HEADER}>", check=False)
        self.assertRegex(done.stderr, "error.*legacy API. Include cublas_v2.h")

    def test_hip_needs_its_platform_named_but_its_version_does_not(self):
        for header, compiles in [("hip_runtime.h", False), ("hiprtc.h", False), ("hip_version.h", True)]:
            done = run("gcc", "-xc", "-fsyntax-only", f"-I{PREFIX}/sdk/include", "-", check=False,
                       stdin=f"#include <hip/{header}>\nint version = HIP_VERSION;")
            self.assertEqual(done.returncode == 0, compiles, header)
            self.assertEqual("__HIP_PLATFORM_AMD__" in done.stderr, not compiles)

    def test_guards_are_the_ones_that_the_vendors_samples_test(self):
        for header, guard in [("cuda.h", "__cuda_cuda_h__"), ("cuda_runtime.h", "__DRIVER_TYPES_H__"),
                              ("musa.h", "__musa_musa_h__"), ("musa_runtime.h", "__MUSA_RUNTIME_API_H__"),
                              ("hggc.h", "__hggc_hggc_h__"), ("hggc_runtime.h", "___HGGC_RUNTIME_H___"),
                              ("hggc_runtime.h", "__HGGCRT_DRIVER_TYPES_H__")]:
            macros = run("gcc", "-E", "-dM", *INCLUDE, "-", stdin=f"#include <{header}>").stdout
            self.assertIn(f"#define {guard} ", macros)

    def test_names_bind_to_the_vendors_symbols(self):
        source = "#include <cuda.h>\nvoid* uses[] = {cuMemAlloc, cuMemcpyHtoD, cuStreamQuery, cuCtxCreate};"
        for flag, expected in [
            ("-DUNRELATED", ["cuMemAlloc_v2", "cuMemcpyHtoD_v2", "cuStreamQuery", "cuCtxCreate_v4"]),
            ("-DCUDA_API_PER_THREAD_DEFAULT_STREAM",
             ["cuMemAlloc_v2", "cuMemcpyHtoD_v2_ptds", "cuStreamQuery_ptsz", "cuCtxCreate_v4"]),
        ]:
            assembly = run("gcc", "-S", "-o-", "-xc", flag, *INCLUDE, "-", stdin=source).stdout
            self.assertEqual(re.findall(r"\bcu[A-Z]\w+", assembly), expected)

    def test_no_cuda_name_survives_a_renaming(self):
        for sdk in (sdk for sdk in SDKS if sdk.api != "cuda"):
            for name in (name for library in sdk.libraries for name in library.header.names):
                text = (sdk_folder(sdk) / "include" / name).read_text().partition("\n")[2]
                text = text.replace("hipDeviceAttributeCudaCompatible", "")  # AMD's own name.
                self.assertEqual(re.findall(r"(?i:\w*(?:cuda|nvrtc|nvjit)\w*)|\bCU\w+|\bcu[A-Z]\w+", name + text), [],
                                 f"{sdk.name}: {name}")


class LibraryTest(unittest.TestCase):
    def test_every_description_is_used(self):
        files = set(Path("mappings/apis").glob("*/*.yaml"))
        named = "".join(path.read_text() for path in [*files, Path("mappings/apis/sdks.yaml")])
        named += "".join(f"unified/{group}.yaml" for group in CORE.groups)
        unused = {path for path in files if f"{path.parent.name}/{path.name}" not in named}
        self.assertEqual({path.name for path in unused} - {"command.yaml", "features.yaml", "management.yaml"}, set())

    def test_files_and_sonames_are_as_described(self):
        installed = sorted(path.name for path in (PREFIX / "sdk/lib").glob("*.so*"))
        defaults = {name for sdk in SDKS if sdk.is_default for library in sdk.libraries for name in library.files}
        self.assertEqual(installed, sorted(defaults | {library.soname for library in VENDORS}))
        for sdk in SDKS:
            for library in sdk.libraries:
                for name in library.files + library.ambiguous_files:
                    self.assertTrue((sdk_folder(sdk) / "lib" / name).samefile(library_path(library)), name)
        for library in LIBRARIES:
            self.assertIn(f"soname: [{library.files[0]}]", run("readelf", "-d", library_path(library)).stdout)

    def test_each_exports_its_api_and_nothing_else(self):
        for library in LIBRARIES:
            public = {name for name, version in exports(library_path(library)).items() if version != "GPURTC_PRIVATE"}
            self.assertEqual(public, set(library.symbols))

    def test_symbols_have_the_vendors_versions(self):
        for file, symbol, version in [("libnvrtc.so.13", "nvrtcVersion", "libnvrtc.so.13"),
                                      ("libcuda.so.1", "cuInit", ""),
                                      ("libamdhip64.so.6", "hipGetDeviceProperties", "hip_4.2"),
                                      ("libamdhip64.so.6", "hipGetDevicePropertiesR0600", "hip_6.0"),
                                      ("libamdhip64.so.6", "hiprtcGetBitcode", "hip_5.3"),
                                      ("libamdhip64.so.7", "hipLaunchKernelExC", "hip_6.5"),
                                      ("libcudart.so.12", "cudaGetDeviceProperties_v2", "libcudart.so.12")]:
            self.assertEqual(exports(PREFIX / "sdk/lib" / file)[symbol], version)

    def test_examples_build_with_plain_compilers_and_run_on_every_profile(self):
        devices = {"cuda": "H100", "ppu": "PPU-", "musa": "MTT", "dcu": "Z100", "rocm": "AMD"}
        for source, default, *libraries in [("unified.c", "cuda", "gpurtc"),
                                            ("nvrtc_transpose.cc", "cuda", "nvrtc", "cuda"),
                                            ("hiprtc_ballot.cc", "dcu", "hiprtc", "amdhip64"),
                                            ("mtrtc_histogram.cc", "musa", "mtrtc", "musa"),
                                            ("hgrtc_polynomial.cc", "ppu", "hgrtc", "hggc")]:
            example = build(f"examples/{source}", *libraries)
            for profile in ["", *devices]:
                with self.subTest(source=source, profile=profile):
                    done = example(GPURTC_PROFILE=profile)
                    self.assertRegex(done.stdout, rf"(?s){devices[profile or default]}.*: correct\n")
                    self.assertEqual(done.stderr, "")
