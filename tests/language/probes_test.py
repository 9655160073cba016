"""Whether each dialect takes a piece of source exactly when its vendor's compiler does.

A probe in probes/*.txt is a heading and then source, in which K(...) is a kernel with the parameter `int* p`:

    == NAME API=accepts|refuses... OPTION...

The verdicts of nvrtc and hiprtc were recorded from NVRTC 13.0 and hipRTC 6.3.3; those of mtrtc and hgrtc follow their
manuals and public code. A verdict that ends in "!" is one that gpurtc does not share. A probe whose options mention
$TOOLKIT is left out where NVIDIA's is not installed.
"""
import multiprocessing
import os
import re
import unittest
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from types import SimpleNamespace

from tests.conformance.kernels import check_kernels as kernels

TOOLKIT = Path("/usr/local/cuda")
KERNEL = "#define K(...) __global__ void k(int* p) { __VA_ARGS__ }\n"


def read_probes(api):
    for path in sorted(Path(__file__).parent.glob("probes/*.txt")):
        for name, heading, source in re.findall(r"^== (\w+)(.*)\n((?:(?!== ).*\n)*)", path.read_text(), re.MULTILINE):
            verdict = re.search(rf" {api}=(accepts|refuses)(!?)", heading)
            if verdict and (TOOLKIT.exists() or "$TOOLKIT" not in heading):
                options = re.findall(r" (-\S+)", heading.replace("$TOOLKIT", str(TOOLKIT)))
                if api == "hiprtc":
                    options = [option for option in options if option.startswith(("-std", "--offload", "-D"))]
                if api == "nvrtc" and "-arch" not in heading:
                    options.append("-arch=compute_90")
                yield SimpleNamespace(name=name, source=KERNEL + source, options=options,
                                      accepted=verdict[1] == "accepts", differs=bool(verdict[2]))


def surprises(api, libraries, is_vendors):
    """Runs in a process of its own, since our libraries have the same names as the vendor's."""
    options = [f"-I{TOOLKIT}/include", f"-I{TOOLKIT}/include/cccl"] if is_vendors else []
    found = []
    for probe in read_probes(api):
        try:
            kernels.compile_case(api, libraries, probe, options)
            accepted, log = True, ""
        except kernels.Failure as failure:
            accepted, log = False, str(failure)
        if accepted != (probe.accepted != (probe.differs and not is_vendors)):
            found.append(f"{probe.name} is {'accepted' if accepted else 'refused'}. {log}")
        elif not accepted and not is_vendors and not re.search(r"\berror\b", log):
            found.append(f"{probe.name} is refused with no error in the log. {log}")
    return found


class ProbesTest(unittest.TestCase):
    def check(self, api, libraries="prefix/sdk/lib", is_vendors=False):
        self.assertTrue(list(read_probes(api)))
        os.environ.pop("GPURTC_DATA_DIR", None)
        os.environ.update(CUDA_CACHE_DISABLE="1", HGRTC_CACHE_DISABLE="1")
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
            found = child.submit(surprises, api, libraries, is_vendors).result()
        self.assertFalse(found, "\n".join(found))

    def test_every_dialect(self):
        for api in kernels.APIS:
            with self.subTest(api):
                self.check(api)

    @unittest.skipUnless((TOOLKIT / "lib64/libnvrtc-builtins.so.13.0").exists(), f"{TOOLKIT} has no NVRTC 13.0")
    def test_the_verdicts_are_nvidias(self):
        self.check("nvrtc", str(TOOLKIT / "lib64"), is_vendors=True)
