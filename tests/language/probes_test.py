"""Whether each run-time compiler takes a piece of source exactly when its vendor's does."""
import multiprocessing
import os
import unittest
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

from tests.conformance.kernels import check_kernels as kernels
from tests.language.probe_files import TOOLKIT, read_probes, surprise

# Names the folder of ROCm 6.3.3's libhiprtc.so, to check the recorded verdicts against it.
AMD_LIBRARIES = os.environ.get("VENDOR_HIPRTC", "")


def vendor_options(api: str, probe: SimpleNamespace) -> list[str]:
    """What the vendor's library needs and ours does not: its headers, or an architecture where there is no card."""
    if api == "nvrtc":
        return [f"-I{TOOLKIT}/include", f"-I{TOOLKIT}/include/cccl"]
    return [] if any(option.startswith("--offload") for option in probe.options) else ["--offload-arch=gfx906"]


def surprises(api, libraries, is_vendors):
    """Runs in a process of its own, since our libraries have the same names as the vendor's."""
    found = []
    for probe in read_probes(api):
        try:
            kernels.compile_case(api, libraries, probe, vendor_options(api, probe) if is_vendors else [])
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

    @unittest.skipUnless(AMD_LIBRARIES, "VENDOR_HIPRTC names no folder")
    def test_the_verdicts_are_amds(self) -> None:
        self.check("hiprtc", AMD_LIBRARIES, is_vendors=True)
