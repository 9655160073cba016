"""Whether nvcc, hipcc, mcc and hgcc take a piece of source exactly when their vendors' commands do."""
import os
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.language.probe_files import RUN_TIME_COMPILER, read_probes, surprise

# Names a folder that has a vendor's own commands, to check the recorded verdicts against them.
VENDORS = os.environ.get("VENDOR_COMMANDS")
COMMANDS = Path(VENDORS or "prefix/sdk/bin").absolute()
LANGUAGE = {"nvcc": ["-x", "cu"], "hipcc": ["-x", "hip", "-include", "hip/hip_runtime.h"], "mcc": ["-x", "musa"],
            "hgcc": ["-x", "hg"]}
RUN_TIME_OPTIONS = ("-default-device", "--device-int128")


def answer(command, probe, commands=COMMANDS):
    options = [option.replace("--ppu-arch", "-arch") for option in probe.options if option not in RUN_TIME_OPTIONS]
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
    if "TEST_TMPDIR" in os.environ:
        # Most of a probe's time would go to parsing the preamble, which the cache saves.
        variables["CUDA_CACHE_PATH"] = os.environ["TEST_TMPDIR"]
    with tempfile.TemporaryDirectory(dir=os.environ.get("TEST_TMPDIR")) as folder:
        Path(folder, "probe.cu").write_text(probe.source)
        done = subprocess.run([commands / command, *LANGUAGE[command], *options, "-c", "probe.cu"], cwd=folder,
                              env=variables, capture_output=True, text=True, errors="replace")
    return surprise(probe, done.returncode == 0, done.stderr[:2000], is_vendors=bool(VENDORS))


class CommandProbesTest(unittest.TestCase):
    def test_every_command(self):
        commands = [each for each in RUN_TIME_COMPILER if not VENDORS or (COMMANDS / each).exists()]
        self.assertTrue(commands)
        for command in commands:
            with self.subTest(command), ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
                answers = list(pool.map(lambda probe: answer(command, probe), read_probes(command)))
                self.assertTrue(answers)
                self.assertFalse(any(answers), "\n".join(filter(None, answers)))

    @unittest.skipIf(VENDORS, "VENDOR_COMMANDS names one generation")
    def test_hip_7(self) -> None:
        commands = Path("prefix/sdk-rocm-7/bin").absolute()
        answers = [answer("hipcc", probe, commands) for probe in read_probes("hipcc", "rocm-7")]
        self.assertTrue(answers)
        self.assertFalse(any(answers), "\n".join(filter(None, answers)))
