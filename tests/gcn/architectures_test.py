"""Compares the table of which architectures have an instruction with LLVM's assembler for AMDGPU."""
import re
import shutil
import subprocess
import unittest
from fnmatch import fnmatch
from pathlib import Path

import yaml

ARCHITECTURES = ["gfx803", "gfx900", "gfx904", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010", "gfx1012",
                 "gfx1030", "gfx1100", "gfx1200"]


def tool(name, *arguments, text=None):
    return subprocess.run([name, *arguments], input=text, capture_output=True, text=True, check=False)


@unittest.skipUnless(shutil.which("llvm-mc-22"), "llvm-mc-22 is not installed")
class ArchitecturesTest(unittest.TestCase):
    def test_mnemonics(self):
        symbols = tool("llvm-nm-22", "device/gcn/instructions.bc").stdout
        names = sorted(set(re.findall(r"gcn\.(\w+)", symbols)))
        self.assertGreater(len(names), 500)
        table = Path("mappings/apis/hip/instruction_features.yaml").read_text()
        rows = yaml.load(table, yaml.BaseLoader)["features"].values()
        for architecture in ARCHITECTURES:
            log = tool("llvm-mc-22", "-triple=amdgcn", f"-mcpu={architecture}", text="\n".join(names) + "\n").stderr
            lines = re.findall(r":(\d+):\d+: error: (?:instruction not supported|invalid instruction)", log)
            patterns = [pattern for row in rows if not any(fnmatch(architecture, each) for each in row["architectures"])
                        for pattern in row["instructions"]]
            lacked = {name for name in names if any(fnmatch(name, each) for each in patterns)}
            with self.subTest(architecture):
                self.assertEqual(lacked, {names[int(line) - 1] for line in lines})
