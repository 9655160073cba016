"""Programs that NVIDIA's toolkit built, under `gpurtc run`."""
import os
import re
import sys
import unittest
from pathlib import Path

from tests.clients.installed import GPURTC, PREFIX, run

TOOLKIT = Path(os.environ.get("NVIDIA_TOOLKIT", "/usr/local/cuda"))
NVCC = TOOLKIT / "bin/nvcc"
SOURCE = Path(__file__).with_name("prebuilt.cu").absolute()


def nvcc(*arguments):
    run(NVCC, *arguments, LD_PRELOAD="")  # It crashes under a sanitizer's runtime.


def exports(library):
    return set(re.findall(r" T (\S+)", run("nm", "-D", library).stdout))


@unittest.skipUnless(NVCC.exists() and (TOOLKIT / "lib64/libcudart.so.13").exists(), f"no CUDA 13 toolkit in {TOOLKIT}")
class PrebuiltTest(unittest.TestCase):
    def test_with_the_shared_runtime_its_ptx_runs(self):
        # The two modes compress with LZ4 and Zstandard.
        for options in (["--compress-mode=speed"], ["--compress-mode=size", "--default-stream=per-thread"]):
            nvcc(SOURCE, "-cudart=shared", "-Xfatbin=-compress-all", *options, "-o", "shared")
            done = run(GPURTC, "run", "--", "./shared")
            self.assertEqual((done.stdout, done.stderr), ("9.5 9 0\n", ""))

    def test_with_the_static_runtime_one_line_says_what_to_do(self):
        nvcc(SOURCE, "-o", "static")
        done = run(GPURTC, "run", "--", "./static", check=False)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"\Agpurtc: .* \./static holds NVIDIA's runtime.*-cudart shared.*\n\Z")

    def test_a_vendors_library_is_not_told_to_relink(self):
        nvcc(SOURCE, "-shared", "-Xcompiler=-fPIC", "-o", "libcusparse.so.12")
        run("cp", "libcusparse.so.12", "libcublas.so.11")
        for file, advice in [("libcusparse.so.12", "is one of NVIDIA's libraries.*cannot be relinked"),
                             ("libcublas.so.11", "is NVIDIA's copy.*CUDA 12 or 13.*gpurtc's copy")]:
            program = f"import ctypes; ctypes.CDLL('./{file}').main()"
            self.assertRegex(run(GPURTC, "run", "--", sys.executable, "-c", program).stderr,
                             rf"\Agpurtc: .*{file} {advice}.*\n\Z")

    def test_with_only_machine_code_one_line_names_an_option_that_works(self):
        nvcc(SOURCE, "-cudart=shared", "-gencode=arch=compute_90,code=sm_90", "-o", "machine")
        log = run(GPURTC, "run", "--", "./machine", check=False).stderr
        self.assertRegex(log, r"\Agpurtc: .*machine code.*\n\Z")
        nvcc(SOURCE, "-cudart=shared", *re.search("`(-gencode .*?)`", log)[1].split(), "-o", "portable")
        self.assertEqual(run(GPURTC, "run", "--", "./portable").stdout, "9.5 9 0\n")

    def test_the_linker_says_why_it_refuses_an_object(self):
        nvcc(SOURCE, "-dc", "-o", "unit.o")
        program = """import ctypes as C
cuda, handle, OBJECT = C.CDLL("libcuda.so.1"), C.c_void_p(), 3
cuda.cuInit(0), cuda.cuDevicePrimaryCtxRetain(C.byref(handle), 0), cuda.cuCtxSetCurrent(handle)
cuda.cuLinkCreate_v2(0, None, None, C.byref(handle))
assert cuda.cuLinkAddFile_v2(handle, OBJECT, b"unit.o", 0, None, None)"""
        self.assertRegex(run(GPURTC, "run", "--", sys.executable, "-c", program).stderr,
                         r"\Agpurtc: Objects .*gpurtc's nvcc.\n\Z")

    def test_every_name_that_it_could_bind_is_exported(self):
        for theirs, ours in [("stubs/libcuda.so", "libcuda.so"), *((f"lib{name}.so",) * 2 for name in
                                                                   ("cudart", "nvrtc", "nvJitLink"))]:
            wanted = exports(TOOLKIT / "lib64" / theirs)
            self.assertTrue(wanted)
            self.assertEqual(wanted - exports(PREFIX / "sdk/lib" / ours), set(), ours)

    def test_nvrtc_asks_for_a_table_that_it_can_do_without(self):
        program = f"""import ctypes
nvrtc, program = ctypes.CDLL("{TOOLKIT}/lib64/libnvrtc.so.13"), ctypes.c_void_p()
nvrtc.nvrtcCreateProgram(ctypes.byref(program), b"__global__ void k() {{}}", None, 0, None, None)
assert nvrtc.nvrtcCompileProgram(program, 0, None) == 0"""
        self.assertEqual(run(sys.executable, "-c", program, LD_LIBRARY_PATH=str(PREFIX / "sdk/lib")).stderr, "")
