"""A skipped case reaches the JUnit report and the summary, from Python and from a shell test."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path("tools/testing").absolute()
CASES = """
import unittest
class Cases(unittest.TestCase):
    def test_runs(self):
        pass
    @unittest.skip("no card")
    def test_needs_a_card(self):
        pass
"""


class ListSkippedTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_test(self, *command):
        """Runs a test as Bazel does, and returns its exit status."""
        variables = {"XML_OUTPUT_FILE": str(self.folder / "test.xml"), "TEST_TARGET": "//a:b"}
        return subprocess.run(command, cwd=self.folder, env=os.environ | variables, capture_output=True).returncode

    def summary(self):
        outputs = [{"name": "test.xml", "uri": (self.folder / "test.xml").as_uri()}]
        events = self.folder / "events"
        events.write_text(json.dumps({"id": {"testResult": {"label": "//a:b"}},
                                      "testResult": {"status": "PASSED", "testActionOutput": outputs}}))
        return subprocess.check_output([sys.executable, TOOLS / "list_skipped.py", events], text=True).splitlines()

    def test_a_python_case(self):
        (self.folder / "cases.py").write_text(CASES)
        self.assertEqual(self.run_test(TOOLS / "run_unittest.sh", "cases.py"), 0)
        self.assertEqual(self.summary(), ["SKIPPED //a:b test_needs_a_card: no card",
                                          "Skipped cases, in targets that are shown as passed: 1."])

    def test_a_shell_test(self):
        self.assertEqual(self.run_test(TOOLS / "skip.sh", "no toolkit"), 0)
        self.assertEqual(self.summary()[0], "SKIPPED //a:b all cases: no toolkit")

    def test_a_failing_python_case_still_fails(self):
        (self.folder / "cases.py").write_text(CASES.replace("pass", "self.fail()"))
        self.assertEqual(self.run_test(TOOLS / "run_unittest.sh", "cases.py"), 1)
