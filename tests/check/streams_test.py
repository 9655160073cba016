"""Commands in different streams race unless something orders them, however they happened to be timed."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PREFIX = Path("prefix").absolute()
os.environ.pop("GPURTC_DATA_DIR", None)

STORE = "data[threadIdx.x * stride] = threadIdx.x;"
LOAD = "out[threadIdx.x] = data[threadIdx.x] + 1;"
READS_TOO_EARLY = ("The kernel consume reads offset 0 of", "which the kernel produce writes", [LOAD, STORE])
RACES = {
    "event": READS_TOO_EARLY,
    "early_event": READS_TOO_EARLY,
    "query": READS_TOO_EARLY,
    "callback": READS_TOO_EARLY,
    "default_stream": READS_TOO_EARLY,
    "graph": READS_TOO_EARLY,
    "long_finished": READS_TOO_EARLY,
    "pageable": ("The kernel consume reads offset 0 of", "which a copy writes", [LOAD]),
    "rows": ("The kernel consume reads offset 0 of", "which a fill writes", [LOAD]),
    "download": ("The kernel produce writes offset 0 of", "which a copy reads", [STORE]),
    "upload": ("The kernel consume reads offset 1020 of", "which a copy writes", [LOAD]),
    "interleaved": ("The kernel produce writes offset 8 of", "which the kernel produce writes", [STORE, STORE]),
    "fill": ("A copy reads offset 1024 of", "which a fill writes", []),
    "atomics": ("The kernel consume reads offset 0 of", "which the kernel count atomically updates",
                [LOAD, "__global__ void count(int* total) { atomicAdd(total, 1); }"]),
}


class StreamsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.program = cls.folder / "streams"
        subprocess.run([PREFIX / "sdk/bin/nvcc", "tests/check/streams.cu", "-o", cls.program], check=True)

    def findings(self, *arguments, options=()):
        report = self.folder / "report.json"
        run = subprocess.run([PREFIX / "bin/gpurtc", "check", "--format", "json", "--output", report, *options, "--",
                              self.program, *arguments], capture_output=True, text=True, timeout=240)
        found = json.loads(report.read_text())["findings"]
        self.assertEqual(run.returncode, 1 if found else 0, run.stderr)
        return found

    def test_each_race_is_found_with_its_lines(self):
        for case, (first, second, lines) in RACES.items():
            with self.subTest(case=case):
                [finding] = self.findings(case)
                self.assertEqual(finding["kind"], "stream-race")
                self.assertRegex(finding["message"], f"^{first} the .* device allocation at .*, {second}\\.")
                self.assertEqual([place["source"].strip() for place in [finding] + finding["related"] if place["line"]],
                                 lines)

    def test_ordered_or_disjoint_commands_are_clean(self):
        for case in RACES:
            with self.subTest(case=case):
                self.assertEqual(self.findings(case, "fixed"), [])

    def test_kernels_may_order_themselves(self):
        self.assertEqual(self.findings("flag"), [])

    def test_the_kind_can_be_left_out(self):
        self.assertEqual(self.findings("event", options=["--kinds", "global-race"]), [])
