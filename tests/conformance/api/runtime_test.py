"""Builds runtime_nodes.cu in each runtime's spelling, and runs it."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path("tests/conformance/api/runtime_nodes.cu").read_text()
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}


class RuntimeTest(unittest.TestCase):
    def test_nodes_ranges_and_handles(self):
        folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
        # HGGC's runtime is MUSA's under other names.
        for compiler, prefix, file in [("nvcc", "cuda", "a.cu"), ("hipcc", "hip", "a.hip"), ("mcc", "musa", "a.mu")]:
            with self.subTest(compiler=compiler):
                (folder / file).write_text(SOURCE.replace("cuda", prefix).replace("<hip_", "<hip/hip_"))
                build = [f"prefix/sdk/bin/{compiler}", folder / file, "-o", folder / prefix]
                subprocess.run(build, env=ENVIRONMENT, check=True)
                done = subprocess.run(folder / prefix, env=ENVIRONMENT, capture_output=True, text=True)
                self.assertEqual((done.stdout, done.stderr, done.returncode), ("105\n", "", 0))
