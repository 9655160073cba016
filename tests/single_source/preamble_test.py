"""The commands' precompiled preamble changes nothing but the time that a build takes."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BIN = Path("prefix/sdk/bin").absolute()
HIT = "Using a precompiled preamble"
KERNEL = "__global__ void k(float* p) { *p = sqrtf(__shfl_xor_sync(~0u, *p, 1)); }\n"


class PreambleTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))

    def build(self, command: str, source: str, **variables: str) -> tuple[bool, str]:
        """The command's last word names the source. Returns whether it builds, and the log."""
        (self.folder / command.split()[-1]).write_text(source)
        environment = {"PATH": f"{BIN}:{os.environ['PATH']}", "CUDA_CACHE_PATH": str(self.folder), "GPURTC_LOG": "info"}
        done = subprocess.run(command.split(), cwd=self.folder, env=environment | variables, capture_output=True,
                              text=True)
        return done.returncode == 0, done.stderr

    def test_outputs_are_those_of_the_text(self) -> None:
        results = []
        for passes in (0, 2, 2):
            built, log = self.build("nvcc -MD -dc a.cu", KERNEL)
            self.assertEqual((built, log.count(HIT)), (True, passes), log)
            target, source, *headers = (self.folder / "a.d").read_text().split()
            results.append(((self.folder / "a.o").read_bytes(), target, source, sorted(headers)))
        self.assertEqual(results, [results[0]] * 3)
        self.assertEqual(self.build("nvcc -MD -dc other.cu", KERNEL)[1].count(HIT), 2)
        self.assertNotIn(HIT, self.build("nvcc -MD -dc a.cu", KERNEL, CUDA_CACHE_DISABLE="1")[1])

    def test_debug_information_and_rules_for_make_do_not_depend_on_the_cache(self) -> None:
        for command in ("nvcc -g -MMD -MP -c a.cu", "nvcc -MMD -MP -c ./a.cu"):
            results = set()
            for _ in range(3):
                self.assertTrue(self.build(command, KERNEL)[0])
                results.add(((self.folder / "a.o").read_bytes(), (self.folder / "a.d").read_text()))
            self.assertEqual(len(results), 1, command)

    def test_changed_options_and_headers_count(self) -> None:
        command = f"nvcc -cubin -I{self.folder} {{}} a.cu"
        source = "#if defined(SHADOWED) || defined(NDEBUG)\n#error seen\n#endif\n"
        for _ in range(2):
            built, log = self.build(command.format(""), source)
        self.assertTrue(built and HIT in log, log)
        self.assertIn("error: seen", self.build(command.format("-DNDEBUG"), source)[1])
        (self.folder / "time.h").write_text("#include_next <time.h>\n#define SHADOWED\n")
        self.assertIn("error: seen", self.build(command.format(""), source)[1])

    def test_an_error_in_the_preamble_is_always_reported(self) -> None:
        for _ in range(3):
            built, log = self.build("nvcc -cubin -DcudaMalloc=1 a.cu", KERNEL)
            self.assertTrue(not built and "error" in log and HIT not in log, log)
