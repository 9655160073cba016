"""Host code in a .cu file means to our nvcc what it means to NVIDIA's. host_constructs.txt has the cases."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

OURS = Path("prefix/sdk/bin/nvcc").absolute()
NVIDIAS = Path("/usr/local/cuda/bin/nvcc")
HEADERS = """algorithm any array atomic bitset cassert cfenv cfloat charconv chrono climits cmath complex
    condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar deque filesystem
    forward_list fstream functional future iomanip iostream limits list locale map memory memory_resource mutex numeric
    optional queue random ratio set shared_mutex sstream stack string string_view thread tuple typeindex unordered_map
    unordered_set valarray variant vector alloca.h fcntl.h nmmintrin.h pthread.h sys/time.h unistd.h cuda_fp16.h"""
# Whole libraries, which must only compile.
LIBRARIES = "bits/stdc++.h immintrin.h omp.h gtest/gtest.h gmock/gmock.h yaml-cpp/yaml.h absl/container/flat_hash_map.h"

CASES = [(number, *line.split(" ==> "))
         for number, line in enumerate(Path(__file__).with_name("host_constructs.txt").read_text().splitlines(), 1)
         if line and not line.startswith("#")]


def includes(names):
    return "".join(f"#include <{name}>\n" for name in names.split())


def program(cases):
    """Prints the line number of each case that is false, and then the number of cases."""
    text = includes(HEADERS)
    for number, declarations, claim in cases:
        outside, inside = (declarations[2:], "") if declarations.startswith("::") else ("", declarations)
        text += f'#line {number} "host_constructs.txt"\n'
        text += f"{outside} namespace case{number} {{ {inside} bool holds() {{ return {claim}; }} }}\n"
    checks = "".join(f'if (!case{number}::holds()) printf("false at {number}\\n");\n' for number, *_ in cases)
    return text + f'__global__ void kernel() {{}}\nint main() {{\n{checks}printf("{len(cases)}");\n}}\n'


class OursTest(unittest.TestCase):
    nvcc = OURS

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))

    def run_program(self, *command):
        variables = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
        if self.nvcc == NVIDIAS:
            variables.pop("LD_PRELOAD", None)
        return subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True)

    def compile(self, source, *options):
        (self.folder / "case.cu").write_text(source)
        return self.run_program(self.nvcc, "-w", "case.cu", *options)

    def test_what_is_valid_builds_and_holds(self):
        valid = [case for case in CASES if case[2] != "refused"]
        self.assertGreaterEqual(len(valid), 300)
        built = self.compile(program(valid), "-std=c++17", "-lpthread")
        self.assertEqual(built.returncode, 0, built.stderr)
        self.assertEqual(self.run_program("./a.out").stdout, str(len(valid)))

    def test_mistakes_are_refused(self):
        for _, declarations, claim in CASES:
            if claim == "refused":
                with self.subTest(declarations):
                    done = self.compile(includes("string") + declarations, "-c")
                    self.assertNotEqual(done.returncode, 0)
                    self.assertRegex(done.stderr, r"case\.cu[(:]2\b.*error")

    def test_libraries_compile(self):
        done = self.compile(includes(LIBRARIES) + "TEST(A, B) { EXPECT_EQ(1, 1); }", "-c", "-std=c++20")
        self.assertEqual(done.returncode, 0, done.stderr)


@unittest.skipUnless(NVIDIAS.exists(), f"there is no {NVIDIAS}")
class NvidiasTest(OursTest):
    nvcc = NVIDIAS
