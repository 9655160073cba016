"""NVML, ROCm SMI, MTML and HGML. The runtime of the same SDK is the oracle."""
import ctypes as C
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.libraries.management.clients import FAKE_DRIVER, MIB, PREFIX, SDKS, in_process, management, runtime

UNINITIALIZED, INVALID, NOT_SUPPORTED, NOT_FOUND, TOO_SMALL, NO_DRIVER = 1, 2, 3, 6, 7, 9
OUT = C.create_string_buffer(256)


class AgreementTest(unittest.TestCase):
    def check(self, sdk, profile, cards=1, **variables):
        def work():
            library = management(sdk).start()
            before = library.count(), library.describe()
            runtime(sdk).allocate(4 * MIB)
            return before, [(library.describe(index), runtime(sdk).describe(index)) for index in range(cards)]

        result = in_process(profile, work, **variables)
        (count, idle), pairs = result.value
        self.assertEqual(count, cards)
        self.assertEqual(idle | {"used": 0}, pairs[0][0] | {"used": 0})
        for ours, runtimes in pairs:
            self.assertEqual(ours, {key: runtimes[key] for key in ours})
        self.assertNotIn("gpurtc:", result.log)
        return idle, [ours for ours, _ in pairs]

    def test_each_sdk_on_its_own_device_and_on_another_vendors(self):
        for sdk, profile in [*((sdk, None) for sdk in SDKS), ("cuda-13", "dcu"), ("rocm-7", "rocm:gfx90a")]:
            with self.subTest(sdk=sdk, profile=profile):
                idle, [busy] = self.check(sdk, profile)
                self.assertEqual((idle["used"], busy["used"]), (0, 4 * MIB))

    def test_real_cards_have_their_own_uuids_and_addresses(self):
        for sdk in ("cuda-13", "musa-5", "rocm-6"):
            with self.subTest(sdk=sdk):
                _, cards = self.check(sdk, "gpu", cards=2, GPURTC_NVIDIA_DRIVER=FAKE_DRIVER, FAKE_CARDS="2")
                self.assertEqual([card["address"] for card in cards], ["0002:3B:06.0", "0002:3B:07.0"])
                self.assertEqual(cards[1].get("uuid", "a1a1")[:4], "a1a1")

    def test_capability_and_versions(self):
        def work(sdk):
            nvml, cuda = management(sdk).start(), runtime(sdk)
            nvml.call("DeviceGetCudaComputeCapability", nvml.device(), C.byref(major := C.c_int()),
                      C.byref(minor := C.c_int()))
            self.assertEqual([major.value, minor.value, nvml.get(C.c_int, "SystemGetCudaDriverVersion").value],
                             [*(cuda.get(C.c_int, "DeviceGetAttribute", after=[key, 0]).value for key in (75, 76)),
                              cuda.get(C.c_int, "DriverGetVersion").value])
            return nvml.get(C.c_int, "DeviceGetArchitecture", nvml.device()).value, nvml.text("SystemGetDriverVersion")

        for sdk, profile, expected in [("cuda-13", "cuda:sm_90", (9, "580.65.06")),
                                       ("cuda-12", "dcu", (7, "575.57.08"))]:
            self.assertEqual(in_process(profile, lambda: work(sdk)).value, expected)

    def test_a_child_may_use_the_device_after_its_parent_described_it(self):
        def work():
            management("cuda-13").start().describe()
            if (child := os.fork()) == 0:
                os._exit(runtime("cuda-13").status("Malloc", OUT, C.c_size_t(16)))
            return os.waitpid(child, 0)[1]

        self.assertEqual(in_process(None, work).value, 0)

    def test_this_process_is_listed_once_it_uses_the_device(self):
        def work():
            nvml, count, process = management("cuda-13").start(), C.c_uint(0), (C.c_uint64 * 3)()

            def ask(name, output):
                return nvml.status("DeviceGetComputeRunningProcesses" + name, nvml.device(), C.byref(count), output)

            self.assertEqual((ask("_v3", None), count.value), (0, 0))
            runtime("cuda-13").allocate(2 * MIB)
            self.assertEqual((ask("_v3", None), count.value), (TOO_SMALL, 1))
            for name, last in [("", 0), ("_v3", 2**64 - 1)]:
                self.assertEqual(ask(name, process), 0)
                self.assertEqual([process[0] % 2**32, *process[1:]], [os.getpid(), 2 * MIB, last])

        in_process(None, work)


class RefusalTest(unittest.TestCase):
    def test_nvml_gives_the_statuses_that_a_real_one_gave(self):
        def work():
            nvml = management("cuda-13")
            self.assertEqual([nvml.status("Shutdown"), nvml.status("DeviceGetCount_v2", OUT),
                              nvml.status("SystemGetDriverVersion", OUT, 80),
                              nvml.status("SystemGetNVMLVersion", OUT, 80)], [UNINITIALIZED] * 3 + [0])
            device = nvml.start().start().device()
            for expected, *call in [
                (INVALID, "DeviceGetHandleByIndex_v2", 1, OUT), (NOT_FOUND, "DeviceGetHandleByUUID", b"x", OUT),
                (INVALID, "DeviceGetHandleByPciBusId_v2", b"x", OUT),
                (NOT_FOUND, "DeviceGetHandleByPciBusId_v2", b"0000:fe:00.0", OUT),
                (TOO_SMALL, "DeviceGetName", device, OUT, 3), (TOO_SMALL, "DeviceGetName", device, OUT, 0),
                (INVALID, "DeviceGetName", None, OUT, 80), (13, "DeviceGetMemoryInfo_v2", device, OUT),
                (0, "Shutdown"), (0, "DeviceGetIndex", device, OUT),
                (0, "Shutdown"), (UNINITIALIZED, "DeviceGetIndex", device, OUT),
            ]:
                self.assertEqual(nvml.status(*call), expected, call)

        in_process(None, work)

    def test_a_missing_reading_is_silent_and_a_missing_function_is_named_once(self):
        def work():
            nvml, smi = management("cuda-13").start(), management("dtk-26.04").start()
            return [[nvml.status("DeviceGetTemperature", nvml.device(), 0, OUT), nvml.status("UnitGetCount", OUT),
                     smi.status("dev_busy_percent_get", 0, OUT), smi.status("dev_busy_percent_get", 1, OUT),
                     smi.status("dev_memory_total_get", 0, 2, OUT)] for _ in range(2)]

        result = in_process(None, work)
        self.assertEqual(result.value, [[NOT_SUPPORTED, NOT_SUPPORTED, 2, 1, 2]] * 2)
        self.assertEqual(result.log, "gpurtc: nvmlUnitGetCount is not supported.\n")

    def test_it_does_not_start_with_no_device(self):
        for profile in ("absent", "gpu"):
            result = in_process(profile, lambda: management("cuda-13").status("Init_v2"),
                                GPURTC_NVIDIA_DRIVER="/absent/libcuda.so.1")
            self.assertEqual(result.value, NO_DRIVER)


class RealLibraryTest(unittest.TestCase):
    """A stand-in for NVIDIA's NVML lies where the loader would find it."""
    REAL = """int nvmlInit_v2(void) { return 77; }
              int nvmlUnitGetCount(long a, long b, long c, long d, long e, long f, long g) { return a + g; }"""
    CLIENT = """#include <dlfcn.h>
                #include <stdio.h>
                int main() {
                  for (int round = 0; round < 2; ++round) {
                    void* library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
                    int (*init)() = dlsym(library, "nvmlInit_v2"), (*other)() = dlsym(library, "nvmlUnitGetCount");
                    printf("%d %d ", init(), other(10L, 0L, 0L, 0L, 0L, 0L, 5L));
                  }
                }"""

    def test_it_answers_for_a_real_card_and_for_nvidias_tools(self):
        folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
        for source, output, *options in [(self.REAL, "libnvidia-ml.so.1", "-shared", "-Wl,-soname,libnvidia-ml.so.1"),
                                         (self.CLIENT, "client", "-std=c11")]:
            subprocess.run(["gcc", "-xc", "-", "-o", folder / output, *options], input=source, text=True, check=True)
        shutil.copy(folder / "client", folder / "nvidia-smi")
        for profile, program, expected in [("cuda", "client", "0 3 "), ("gpu", "client", "77 15 "),
                                           ("cuda", "nvidia-smi", "77 15 ")]:
            done = subprocess.run([PREFIX / "bin/gpurtc", "run", "--profile", profile, "--", folder / program],
                                  env=os.environ | {"LD_LIBRARY_PATH": str(folder)}, capture_output=True, text=True)
            self.assertEqual(done.stdout, expected * 2, done.stderr)
