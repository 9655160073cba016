"""What is a fault in a plain run, what is not, and what the limits and the profile change."""
import json
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

PREFIX = Path("prefix").absolute()
PROGRAM = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR"))) / "faults"
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
HAS_PROTECTION_KEYS = "ospke" in Path("/proc/cpuinfo").read_text().split()


def setUpModule():
    subprocess.run([PREFIX / "sdk/bin/nvcc", "tests/runtime/faults.cu", "-lcuda", "-o", PROGRAM],
                   env=ENVIRONMENT, check=True)


def run(*command, **variables):
    return subprocess.run(command, env=ENVIRONMENT | variables, capture_output=True, text=True, timeout=120)


class Case(unittest.TestCase):
    def expect(self, error, *names, **variables):
        for name in names:
            for engine in ("auto", "reference"):
                with self.subTest(name=name, engine=engine):
                    done = run(PROGRAM, name, GPURTC_ENGINE=engine, **variables)
                    self.assertEqual((done.returncode, done.stdout), (0, error + "\n"), done.stderr)


class KernelTest(Case):
    def test_ordinary_host_memory_is_out_of_reach(self):
        self.expect("cudaErrorIllegalAddress", "host", "held", "copied", "unregistered")

    def test_other_memory_is_reachable_and_an_unused_pointer_is_harmless(self):
        self.expect("cudaSuccess", "reachable", "unused")

    def test_a_constant_is_written_only_if_the_host_has_its_address(self):
        self.expect("cudaErrorIllegalAddress", "stored_constant")

    def test_only_device_functions_can_be_called(self):
        self.expect("cudaErrorIllegalAddress", "host_function")
        self.expect("cudaSuccess", "device_function")

    def test_the_profile_says_which_accesses_fault(self):
        self.expect("cudaErrorMisalignedAddress", "misaligned", "misaligned_copy", "misaligned_tile")
        self.expect("cudaSuccess", "aligned_tile")
        self.expect("cudaErrorInvalidAddressSpace", "local_atomic")
        self.expect("cudaSuccess", "misaligned", "misaligned_copy", "local_atomic", "host_reads", GPURTC_PROFILE="rocm")


class LimitTest(Case):
    def test_the_stack_limit_holds_until_a_reset(self):
        self.expect("cudaErrorIllegalAddress", "stack", "reset_stack")
        self.expect("cudaSuccess", "large_stack")

    def test_the_heap_has_the_size_that_is_set(self):
        self.expect("cudaSuccess", "heap", "large_heap")

    def test_each_context_has_its_own_limits_and_heap_which_a_reset_frees(self):
        self.expect("cudaSuccess", "contexts", "reset_heap")

    def test_a_heap_overrun_leaves_the_host_alone(self):
        self.expect("cudaSuccess", "overrun")


@unittest.skipUnless(HAS_PROTECTION_KEYS, "This system has no memory protection keys.")
class HostTest(Case):
    def test_host_code_cannot_touch_device_memory(self):
        done = run(PROGRAM, "host_reads")
        self.assertEqual(done.returncode, -signal.SIGSEGV)

    def test_the_checker_says_why(self):
        done = run(PREFIX / "bin/gpurtc", "check", "--format", "json", "--", PROGRAM, "host_reads")
        self.assertEqual(done.returncode, 1, done.stderr)
        [finding] = json.loads(done.stdout)["findings"]
        self.assertEqual(finding["kind"], "device-pointer")
        self.assertIn("offset 20 of the 4096-byte device allocation", finding["message"])
