"""The installed headers and libraries, as compilers and linkers see them."""
import re
import unittest
from pathlib import Path

from tests.api.sdk import INCLUDE, LIBRARIES, PREFIX, SCRATCH, VENDORS, build, library_path, run

TOOLKIT = Path("/usr/local/cuda")
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
LANGUAGES = [("gcc", "c", "c99"), ("g++", "c++", "c++11"), ("clang-22", "c", "c17"), ("clang-22", "c++", "c++20")]


def headers():
    folders = (PREFIX / "include", PREFIX / "sdk/include")
    return [str(path.relative_to(folder)) for folder in folders for path in sorted(folder.rglob("*.h"))]


def exports(path):
    """Each symbol that a library defines, and its version."""
    rows = (line.split() for line in run("nm", "-D", "--defined-only", path).stdout.splitlines())
    return dict(name.partition("@@")[::2] for _, kind, name in rows if kind != "A")


class HeaderTest(unittest.TestCase):
    def test_each_compiles_alone_and_all_compile_together(self):
        self.assertGreater(len(headers()), len(LIBRARIES))
        sources = []
        for index, names in enumerate([[name] * 2 for name in headers()] + [headers()]):
            sources.append(SCRATCH / f"includes{index}")
            sources[-1].write_text("".join(f"#include <{name}>\n" for name in names))
        for compiler, language, standard in LANGUAGES:
            run(compiler, "-x", language, f"-std={standard}", *STRICT, *INCLUDE, *sources)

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
        for library in VENDORS:
            if library.api != "cuda":
                text = (PREFIX / "sdk/include" / library.header.name).read_text().partition("\n")[2]
                self.assertEqual(re.findall(r"(?i:\w*(?:cuda|nvrtc|nvjit)\w*)|\bCU\w+|\bcu[A-Z]\w+", text), [],
                                 library.name)


class LibraryTest(unittest.TestCase):
    def test_every_described_library_is_listed(self):
        described = {str(path) for path in Path("mappings/apis").glob("*/*.yaml") if "\nfiles:" in path.read_text()}
        self.assertEqual(described, {library.source for library in LIBRARIES})

    def test_files_and_sonames_are_as_described(self):
        installed = sorted(path.name for path in (PREFIX / "sdk/lib").glob("*.so*"))
        self.assertEqual(installed, sorted(name for library in VENDORS for name in library.files))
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
                                      ("libamdhip64.so.6", "hipGetDevicePropertiesR0600", "hip_6.0")]:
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


@unittest.skipUnless((TOOLKIT / "include/nvrtc.h").exists(), f"There is no CUDA toolkit in {TOOLKIT}.")
class ToolkitTest(unittest.TestCase):
    """NVIDIA's own files, where they are installed, are the oracle for the ABI."""

    def setUp(self):
        if not re.search(r"define CUDA_VERSION 13\d\d\d", (TOOLKIT / "include/cuda.h").read_text()):
            self.skipTest("The toolkit is not CUDA 13.")

    def test_constants_and_layouts_match(self):
        for library in (library for library in VENDORS if library.api == "cuda"):
            facts = [code.name for code in library.result.codes]
            facts += [value.name for enum in library.enums for value in enum.values]
            facts += [name for name, value in library.macros.items()
                      if value and "VERSION" not in name and value not in library.symbols]
            facts += [f"sizeof({struct.name})" for struct in library.structs]
            facts += [f"offsetof({struct.name}, {field.name})" for struct in library.structs
                      for field in struct.fields if field.name != "alignment"]
            prints = "".join(f'  printf("{fact} %lld\\n", (long long)({fact}));\n' for fact in facts)
            includes = f"#include <{library.header.name}>\n#include <cstddef>\n#include <cstdio>\n"
            source = f"{includes}int main() {{\n{prints}}}"
            answers = []
            for include in (INCLUDE, [f"-I{TOOLKIT}/include"]):
                run("g++", "-xc++", "-", *include, "-o", SCRATCH / "facts", stdin=source)
                answers.append(run(SCRATCH / "facts").stdout.splitlines())
            self.assertEqual(*answers)

    def test_every_public_name_is_exported(self):
        for name, prefix in (("stubs/libcuda.so", "cu"), ("libnvrtc.so", "nvrtc"), ("libcudart.so", ("cuda", "__cuda")),
                             ("libnvJitLink.so", ("nvJit", "__nvJit"))):
            real = {symbol for symbol in exports(TOOLKIT / "lib64" / name) if symbol.startswith(prefix)}
            self.assertGreater(len(real), 20)
            self.assertEqual(real - set(exports(PREFIX / "sdk/lib" / Path(name).name)), set())
