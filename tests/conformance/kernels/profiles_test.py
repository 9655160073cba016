"""The portable cases, through every API on every simulated device."""
import multiprocessing
import os
import tempfile
import unittest
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.conformance.kernels import check_kernels as kernels

LIBRARIES = "prefix/sdk/lib"
DEVICES = Path("prefix/share/gpurtc/mappings/devices")
PROFILES = sorted({path.stem for path in DEVICES.glob("*.yaml")} - {"gpu"})
FORK = multiprocessing.get_context("fork")
CASES = [case for case in map(kernels.Case, sorted(Path(__file__).parent.glob("cases/*.cu"))) if case.portable]


def run_cases(api, profile):
    """Runs in a process of its own, which reads the profile once. Returns the failures."""
    os.environ["GPURTC_PROFILE"] = profile
    device, failures = kernels.Device(api, LIBRARIES), []
    for case in CASES:
        try:
            image = kernels.compile_case(api, LIBRARIES, case, device.options)
            kernels.compare(case, device.run(case, image), case.golden.read_bytes())
        except kernels.Failure as failure:
            failures.append(f"{case.name}: {failure}")
    return failures


class ProfilesTest(unittest.TestCase):
    def test_portable_cases(self):
        self.assertGreaterEqual(len(PROFILES), 5)
        self.assertTrue(CASES)
        os.environ.pop("GPURTC_DATA_DIR", None)
        # Through one cache, the runs share the machine code of kernels that come out the same.
        with tempfile.TemporaryDirectory() as cache:
            os.environ.update(CUDA_CACHE_PATH=cache, HGRTC_CACHE_PATH=cache)
            for api in kernels.APIS:
                for profile in PROFILES:
                    with self.subTest(api=api, profile=profile), ProcessPoolExecutor(1, FORK) as child:
                        self.assertEqual(child.submit(run_cases, api, profile).result(), [])
