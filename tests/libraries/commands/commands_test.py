"""A library's call faults, is captured, and is seen by check and diff, as a launch is."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from tests.libraries.installed import PREFIX

HERE = Path("tests/libraries/commands").absolute()


class CommandsTest(unittest.TestCase):
    folder: Path
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.program = cls.folder / "calls"
        subprocess.run([PREFIX / "sdk/bin/nvcc", HERE / "calls.cu", "-lcublas", "-o", cls.program], check=True)

    def run_case(self, case: str, **variables: str) -> None:
        run = subprocess.run([self.program, case], cwd=self.folder, env=os.environ | variables, capture_output=True,
                             text=True)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertNotIn("fake: refused", run.stderr)

    def findings(self, command: str, *arguments: str | Path) -> Any:
        report = self.folder / "report.json"
        run = subprocess.run([PREFIX / "bin/gpurtc", command, "--format", "json", "--output", report, *arguments],
                             cwd=self.folder, capture_output=True, text=True)
        found = json.loads(report.read_text())["findings"]
        self.assertEqual(run.returncode, 1 if found else 0, run.stderr)
        return found

    def check(self, case: str, *options: str) -> Any:
        return self.findings("check", *options, "--", self.program, case)

    def diff(self, case: str) -> Any:
        return self.findings("diff", "--profiles", "cuda,dcu", "--", self.program, case)

    def test_faults_and_graphs_on_both_kinds_of_device(self) -> None:
        card = {"GPURTC_PROFILE": "gpu"}
        if "REAL_GPU" not in os.environ:
            card["GPURTC_NVIDIA_DRIVER"] = os.path.abspath("tests/gpu/libcuda.so.1")
        for variables in ({}, card):
            for case in ("fault", "capture", "implied"):
                with self.subTest(case=case, variables=variables):
                    self.run_case(case, **variables)

    def test_a_blocking_call_returns_its_fault(self) -> None:
        self.run_case("fault", CUDA_LAUNCH_BLOCKING="1")

    def test_check_passes_correct_programs(self) -> None:
        for case in ("correct", "capture", "implied", "interleaved"):
            self.assertEqual(self.check(case), [])

    def test_check_names_the_function_and_the_operand(self) -> None:
        overlaps = [("global-race", "cublasSgemmBatched", "C"), ("global-race", "cublasSgemmStridedBatched", "C")]
        for case, expected in {
            "not_implied": [("uninitialized", "cublasSrotm_v2", "param"), ("uninitialized", "cublasStpmv_v2", "AP")],
            "overlapping": overlaps,
            "same_output": overlaps,
            "freed_for_host": [("use-after-free", "cublasXtSgemm", "A")],
            "overrun": [("out-of-bounds", "cublasSaxpy_v2", "y")],
            "unwritten": [("uninitialized", "cublasSgemm_v2", "A"), ("uninitialized", "cublasSgemm_v2", "B")],
            "race": [("stream-race", "cublasSscal_v2", "x")],
        }.items():
            with self.subTest(case=case):
                self.assertEqual(sorted((each["kind"], each["kernel"], each["operand"]) for each in self.check(case)),
                                 expected)

    def test_check_says_what_it_cannot_see_of_host_memory(self) -> None:
        self.assertEqual(self.check("on_host"), [])
        self.assertIn("C of cublasXtSgemm is in ordinary host memory", (self.folder / "report.json").read_text())

    def test_a_finding_can_be_suppressed(self) -> None:
        (self.folder / "known.yaml").write_text("{format: 1, suppressions: [{kernel: cublasSaxpy_v2}]}")
        self.assertEqual(self.check("overrun", "--suppress", "known.yaml"), [])

    def test_diff_passes_portable_programs(self) -> None:
        for case in ("portable", "capture", "on_host"):
            self.assertEqual(self.diff(case), [])

    def test_diff_names_the_first_cause(self) -> None:
        for case, (kernel, message) in {
            "wrong_kernel": ("lane", "(?s)64 lanes.*3 later differences follow"),
            "wrong_argument": ("count_from", "is 32 on cuda and 64 on dcu"),
            "wrong_on_host": ("cublasXtSgemm", "operand C, index 0, is 32 on cuda and 64 on dcu"),
            "wrong_scalar": ("cublasSscal_v2", "(?s)operand x, index 2, is 16 on cuda and 32 on dcu.*other scalars"),
        }.items():
            with self.subTest(case=case):
                [finding] = self.diff(case)
                self.assertEqual((finding["kind"], finding["kernel"]), ("result", kernel))
                self.assertRegex(finding["message"], message)

    def test_diff_pairs_the_vendors_names(self) -> None:
        command: list[str | Path] = ["--profiles", "cuda,dcu", "--", sys.executable, "-B", "-S", HERE / "any_vendor.py",
                                     PREFIX / "sdk/lib"]
        self.assertEqual(self.findings("diff", *command, "3"), [])
        [finding] = self.findings("diff", *command, "4")
        self.assertRegex(finding["message"], "operand x, index 0, is 3 on cuda and 4 on dcu")
