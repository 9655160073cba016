"""Each buggy kernel gets exactly the findings that its comments name, and its twin gets none."""
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path("tests/check")
PREFIX = Path("prefix").absolute()
os.environ.pop("GPURTC_DATA_DIR", None)
LANES = {"nvrtc": 32, "hiprtc": 64, "mtrtc": 32, "hgrtc": 32}


def check(*command, options=(), engine="auto"):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        run = subprocess.run([PREFIX / "bin/gpurtc", "check", "--format", "json", "--output", report, *options, "--",
                              *command], capture_output=True, text=True, timeout=240,
                             env=os.environ | {"GPURTC_ENGINE": engine})
        return run, json.loads(report.read_text())


def marked(path, lanes):
    marks = set()
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if (mark := re.search(r"// finds(\d*) (.*)", line)) and mark[1] in ("", str(lanes)):
            marks |= {(number, kind) for kind in mark[2].split()}
    return marks


def blamed(findings):
    return {(place["line"], finding["kind"]) for finding in findings
            for place in [finding] + finding["related"][:finding["kind"].endswith("-race")]}


class KernelsTest(unittest.TestCase):
    maxDiff = None

    def expect(self, api, name, lanes=None, options=(), flags=(), engine="auto"):
        path = HERE / "kernels" / name
        for bug, expected in ((1, marked(path, lanes or LANES[api])), (0, set())):
            with self.subTest(api=api, file=name, bug=bug, engine=engine):
                run, report = check(sys.executable, HERE / "run_kernels.py", api, PREFIX / "sdk/lib", path,
                                    f"-DBUG={bug}", *flags, options=options, engine=engine)
                # Some kernels return before a barrier on purpose, which AMD's stack is known to mishandle.
                self.assertEqual([note for note in report["notes"]
                                  if not re.match("On dcu, .* never reach the barrier", note)], [], run.stderr)
                self.assertEqual(blamed(report["findings"]), expected)
                self.assertEqual(run.returncode, 1 if expected else 0)
                self.assertEqual(set(re.findall(r"^stopped (\w+)", run.stdout, re.M)),
                                 {finding["kernel"] for finding in report["findings"] if finding["kind"] == "deadlock"})
                lines = path.read_text().splitlines()
                for finding in report["findings"]:
                    self.assertEqual(finding["source"], lines[finding["line"] - 1])

    def test_memory(self):
        for api in ("nvrtc", "hiprtc"):
            self.expect(api, "memory.cu")

    def test_races(self):
        for api in ("nvrtc", "hiprtc"):
            self.expect(api, "races.cu")

    def test_whole_warps(self):
        for api in ("nvrtc", "hiprtc"):
            self.expect(api, "packets.cu", engine="vector")

    def test_reference_engine_finds_the_same(self):
        for name in ("memory.cu", "races.cu", "meetings.cu", "packets.cu", "unwritten.cu"):
            self.expect("nvrtc", name, engine="reference")
        self.expect("hiprtc", "meetings.cu", engine="reference")

    def test_unwritten_values(self):
        for api in ("nvrtc", "hiprtc"):
            self.expect(api, "unwritten.cu")

    def test_padding_beside_inline_assembly(self):
        for engine in ("vector", "reference"):
            self.expect("nvrtc", "assembly.cu", engine=engine)

    def test_scopes(self):
        self.expect("nvrtc", "scopes.cu", flags=["-arch=sm_90"])
        self.expect("hiprtc", "scopes.cu")

    def test_strict_mode_reports_what_is_otherwise_excused(self):
        self.expect("nvrtc", "strict.cu", options=["--kinds", "all,strict"])
        run, report = check(sys.executable, HERE / "run_kernels.py", "nvrtc", PREFIX / "sdk/lib",
                            HERE / "kernels/strict.cu", "-DBUG=1")
        self.assertEqual((run.returncode, report["findings"]), (0, []))

    def test_copies_and_matrices(self):
        self.expect("nvrtc", "asynchronous.cu", flags=["-arch=sm_90"])

    def test_leaks(self):
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "leaks")
            subprocess.run([PREFIX / "sdk/bin/nvcc", HERE / "leaks.cu", "-o", program], check=True)
            self.assertEqual(check(program)[1]["findings"], [])
            self.assertEqual(check(program, "free", options=["--kinds", "all,leak"])[1]["findings"], [])
            findings = check(program, options=["--kinds", "all,leak"])[1]["findings"]
        self.assertEqual({(finding["kind"], finding["kernel"], re.sub(" at 0x.*", "", finding["message"]))
                          for finding in findings},
                         {("leak", "host code", "Nothing frees 2 allocations, of 300 bytes in all. "
                                                "The largest is the 200-byte managed allocation"),
                          ("leak", "scratch", "Nothing frees the 24-byte device heap allocation")})

    def test_meetings(self):
        for api in LANES:
            self.expect(api, "meetings.cu")
        self.expect("nvrtc", "meetings.cu", 64, ["--profile", "dcu"])

    def test_cuda_only(self):
        self.expect("nvrtc", "cuda.cu")

    def test_ptx_of_another_compiler(self):
        path = HERE / "kernels/foreign.ptx"
        findings = check(sys.executable, HERE / "run_kernels.py", "nvrtc", PREFIX / "sdk/lib", path)[1]["findings"]
        in_text = [finding for finding in findings if finding["file"] == "<ptx>"]
        self.assertEqual(blamed(in_text), marked(path, 32))
        self.assertTrue(all("// finds" in finding["source"] for finding in in_text))
        self.assertEqual([(f["kernel"], f["file"], f["line"]) for f in findings if f not in in_text],
                         [("with_lines", "original.cu", 12)])

    def test_oracle_kernels_are_clean(self):
        run, report = check(sys.executable, "tests/conformance/kernels/check_kernels.py", "--api", "nvrtc", "--lib-dir",
                            PREFIX / "sdk/lib")
        self.assertRegex(run.stdout, r"\b1\d\d passed, 0 failed")
        self.assertEqual(report["findings"], [], run.stdout)
