"""A test case that runs the installed compilers in a folder of its own."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

for variable in [name for name in os.environ if name.startswith("GPURTC_")]:
    del os.environ[variable]

SDK = Path("prefix/sdk").absolute()


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))

    def write(self, **files):
        for name, text in files.items():
            (self.folder / ".".join(name.rsplit("_", 1))).write_text(text)

    def run_program(self, *command, fails=False, text="", **variables):
        done = subprocess.run(command, cwd=self.folder, env=os.environ | variables, input=text, capture_output=True,
                              text=True)
        self.assertEqual(done.returncode != 0, fails, done.stdout + done.stderr)
        return done

    def compile(self, command, *more, **options):
        name, *arguments = command.split()
        done = self.run_program(SDK / "bin" / name, *arguments, *more, **options)
        if not options.get("fails"):
            # The linker warns of a sanitizer's own runtime, in such a build.
            self.assertEqual([line for line in done.stderr.splitlines() if "libclang_rt." not in line], [])
        return done
