"""Whether each run-time compiler takes a piece of source exactly when its vendor's does."""
import multiprocessing
import os
import unittest
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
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


def answer(api: str, libraries: str, probe: SimpleNamespace, is_vendors: bool) -> tuple[bool, str]:
    """Whether the probe compiles, and the log if not."""
    try:
        kernels.compile_case(api, libraries, probe, vendor_options(api, probe) if is_vendors else [])
        return True, ""
    except kernels.Failure as failure:
        return False, str(failure)


def surprises(api: str, libraries: str, probes: list[SimpleNamespace], is_vendors: bool) -> list[str]:
    # Our libraries have the same names as the vendor's, so each is loaded in a process of its own.
    fork, found = multiprocessing.get_context("fork"), []
    child = ProcessPoolExecutor(1, fork)
    for probe in probes:
        try:
            accepted, log = child.submit(answer, api, libraries, probe, is_vendors).result()
        except BrokenProcessPool:
            # AMD's library refuses some programs by ending the process.
            if not is_vendors:
                raise
            accepted, log, child = False, "The process ended.", ProcessPoolExecutor(1, fork)
        found.append(surprise(probe, accepted, log, is_vendors))
    child.shutdown()
    return list(filter(None, found))


class ProbesTest(unittest.TestCase):
    def check(self, api, libraries="prefix/sdk/lib", is_vendors=False, sdk=None):
        probes = list(read_probes(api, sdk))
        self.assertTrue(probes)
        os.environ.pop("GPURTC_DATA_DIR", None)
        os.environ.update(CUDA_CACHE_DISABLE="1", HGRTC_CACHE_DISABLE="1")
        found = surprises(api, libraries, probes, is_vendors)
        self.assertFalse(found, "\n".join(found))

    def test_every_dialect(self):
        for api in kernels.APIS:
            with self.subTest(api):
                self.check(api)

    def test_hip_7(self) -> None:
        for sdk in ("rocm-7", "dtk-26.10"):
            with self.subTest(sdk):
                self.check("hiprtc", f"prefix/sdk-{sdk}/lib", sdk="rocm-7")

    @unittest.skipUnless((TOOLKIT / "lib64/libnvrtc-builtins.so.13.0").exists(), f"{TOOLKIT} has no NVRTC 13.0")
    def test_the_verdicts_are_nvidias(self):
        self.check("nvrtc", str(TOOLKIT / "lib64"), is_vendors=True)

    @unittest.skipUnless(AMD_LIBRARIES, "VENDOR_HIPRTC names no folder")
    def test_the_verdicts_are_amds(self) -> None:
        self.check("hiprtc", AMD_LIBRARIES, is_vendors=True)
