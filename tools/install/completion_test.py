"""Bash completion, against the commands' real help."""
import os
import re
import subprocess
import unittest
from pathlib import Path

PREFIX = Path("prefix").absolute()
GPURTC = PREFIX / "bin/gpurtc"


def complete(line):
    script = 'source "$0"; COMP_LINE=$1 COMP_POINT=${#1} COMP_WORDBREAKS=" :="; _gpurtc; echo "${COMPREPLY[@]}"'
    done = subprocess.run(["bash", "-c", script, PREFIX / "share/bash-completion/completions/gpurtc",
                           f"{GPURTC} {line}"], env={"PATH": os.environ["PATH"]}, capture_output=True, text=True,
                          check=True)
    assert done.stderr == "", done.stderr
    return done.stdout.split()


class CompletionTest(unittest.TestCase):
    def test_every_command_offers_the_options_that_its_help_shows(self):
        pending = complete("")
        self.assertLessEqual({"run", "env", "profiles", "compile", "cache", "pto"}, set(pending))
        for command in pending:
            pending += [f"{command} {word}" for word in complete(f"{command} ") if command != "profiles"]
            text = subprocess.check_output([GPURTC, *command.split(), "--help"], text=True)
            shown = re.findall(r"(?m)^  (?:-\w,)?(--[\w-]+)", text)
            self.assertEqual(set(complete(f"{command} --")), {"--help", *shown}, command)
        self.assertIn("pto lint", pending)

    def test_words_and_values(self):
        for line, expected in [
            ("pro", ["profiles"]),
            ("--v", ["--version"]),
            ("pto lint a.hpp --err", ["--errors-only"]),
            ("pto lint --errors-only --pt", ["--pto-root"]),
            ("pto lint --format j", ["json", "junit"]),
            ("pto lint --format=h", ["html"]),
            ("pto run --mode ", ["auto", "manual"]),
            ("run -p pp", ["ppu", "ppu:ppu001", "ppu:ppu0015"]),
            ("run --profile musa:mp_2", ["mp_21", "mp_22"]),
            ("profiles rocm:gfx1", ["gfx1100", "gfx1201"]),
            ("pto lint --output ", []),
            ("run -- ./program --", []),
        ]:
            self.assertEqual(complete(line), expected, line)
