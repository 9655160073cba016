"""Whether each run-time compiler takes a piece of source exactly when its vendor's does."""
import multiprocessing
import os
import unittest
from concurrent.futures import ProcessPoolExecutor

from tests.conformance.kernels import check_kernels as kernels
from tests.language.probe_files import TOOLKIT, read_probes, surprise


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
        found.append(surprise(probe, accepted, log, is_vendors))
    return list(filter(None, found))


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
