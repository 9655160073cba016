"""gpurtc conform and gpurtc profiles --capture."""
import re
import subprocess
import unittest
from pathlib import Path

from tools.conform.command import PREFIX, WORK, gpurtc, report, write

SDK = PREFIX / "sdk"
TOOLKIT = Path("/usr/local/cuda")
# It is wrong about its version, crashes on a null program, and hangs on one code.
BAD_MTRTC = """
#include <unistd.h>
int mtrtcVersion(int* major, int* minor) { *major = 3; *minor = 1; return 0; }
int mtrtcDestroyProgram(volatile char** program) { return *program ? 0 : 4; }
int mtrtcCreateProgram(void) { __builtin_trap(); }
const char* mtrtcGetErrorString(int code) { while (code == 5) pause(); return "MTRTC_SUCCESS"; }
"""


def library(name, source):
    subprocess.run(["gcc", "-shared", "-fPIC", "-xc", write(name + ".c", source), "-o", name], cwd=WORK, check=True)
    return str(Path(name).parent)


def only(*texts):
    return [word for text in texts for word in ("--only", text)]


def fields(profile):
    rows = (re.split(r"  +", line) for line in gpurtc("profiles", profile).stdout.splitlines())
    return {row[0]: row[1] for row in rows if len(row) == 4}


class AcrossApisTest(unittest.TestCase):
    def test_every_scenario_runs_and_the_differences_are_findings(self):
        findings, rows = report("conform", "--all", status=1)
        self.assertEqual([name for name, row in rows.items() if re.search("killed|exited|no match", str(row))], [])
        self.assertEqual(rows["nvrtcGetPTX"], ["yes", "no", "no", "no"])
        self.assertEqual(rows["--fmad=false"], ["ok", "ok", "invalid option (5)", "compilation (6)"])
        self.assertEqual(rows["__MUSA_ARCH__"], ["undefined", "undefined", "310", "undefined"])
        self.assertEqual(rows["lanes"], ["32", "32", "32", "64"])
        self.assertEqual(rows["a store through a null pointer"], ["illegal address (700), illegal address (700)"] * 4)
        differing = {}
        for finding in findings:
            differing.setdefault(finding["scenario"], []).append(finding["api"])
        self.assertEqual(differing["--fmad=false"], ["musa", "hip"])
        self.assertNotIn("code 0", differing)

    def test_apis_and_profile_can_be_chosen(self):
        self.assertEqual(report("conform", "--apis", "mtrtc,ppu", *only("warp_size")), ([], {}))
        _, rows = report("conform", "--apis", "cuda", "--profile", "musa:mp_22", *only("warp_size", "lanes"))
        self.assertEqual(rows, {"warp_size": ["128"], "lanes": ["32"]})

    def test_usage_errors(self):
        for arguments, word in [(["--apis", "metal"], "metal"), (only("nothing such"), "nothing such"),
                                (["--against", "absent"], "absent"), (["--against", "."], "libnvrtc.so"),
                                (["--against", Path(write("junk/libhgrtc.so", "junk")).parent], "libhgrtc.so")]:
            self.assertIn(word, gpurtc("conform", *arguments, status=2).stderr)


class AgainstTest(unittest.TestCase):
    def test_gpurtc_agrees_with_itself_unless_the_profile_is_wrong(self):
        some = only("nvrtcVersion", "--fmad", "lanes", "constant_memory")
        self.assertEqual(report("conform", "--against", SDK, *some)[0], [])
        wrong = write("wrong.yaml", "extends: musa\ndevice: {constant_memory: 64 KiB}")
        findings, _ = report("conform", "--against", SDK, "--apis", "musa", "--profile", wrong, *some, status=1)
        self.assertEqual([(each["scenario"], each["expected"], each["answer"]) for each in findings],
                         [("constant_memory", "8192", "65536")])

    def test_a_crash_or_a_hang_costs_one_answer(self):
        folder = library("bad/libmtrtc.so.5", BAD_MTRTC)
        some = only("nvrtcVersion", "code 0", "code 5", "a null program to destroy", "a null name", "pointer to null",
                    "warp_size")
        findings, _ = report("conform", "--against", folder, "--timeout", "3", *some, status=1)
        # A crash on what gpurtc refuses is no finding.
        self.assertEqual({each["scenario"]: each["expected"] for each in findings},
                         {"nvrtcVersion": "3, 1", "code 5": "ran out of time", "a null name": "was killed by SIGILL"})

    def test_a_driver_with_no_device_is_left_out(self):
        folder = library("bare/libmusa.so", "int muInit(void) { return 100; }")
        self.assertIn("no device (100)", gpurtc("conform", "--against", folder, status=2).stderr)
        self.assertIn("no device (100)", gpurtc("profiles", "--capture", folder, status=2).stderr)

    @unittest.skipUnless((TOOLKIT / "lib64/libnvrtc.so.13").exists(), f"There is no NVRTC 13 in {TOOLKIT}.")
    def test_real_nvrtc(self):
        self.assertEqual(report("conform", "--against", TOOLKIT, *only("edge:", "__CUDA_ARCH__", "name: s"))[0], [])


class CaptureTest(unittest.TestCase):
    def test_each_drivers_profile_loads_with_the_same_values(self):
        for profile in ["cuda:sm_86", "ppu:ppu0015", "musa:mp_22", "dcu:gfx928", "rocm:gfx1100"]:
            with self.subTest(profile=profile):
                text = gpurtc("profiles", "--capture", SDK / "lib", GPURTC_PROFILE=profile).stdout
                self.assertIn("extends: {}\ndefault_architecture: {}\n".format(*profile.split(":")), text)
                self.assertLessEqual(fields(profile).items(), fields(write("captured.yaml", text)).items())

    def test_a_device_that_no_profile_has(self):
        device = write("new.yaml", """extends: musa
default_architecture: mp_31
device: {device_name: 'A "new": #1', compute_major: 4, compute_minor: 0, warp_size: 64, multiprocessors: 7}""")
        gpurtc("profiles", "--capture", SDK, "--api", "musa", "-o", "captured.yaml", GPURTC_PROFILE=str(WORK / device))
        self.assertIn("default_architecture: mp_40", (WORK / "captured.yaml").read_text())
        self.assertEqual(fields("captured.yaml"), fields(device))
