"""The random-number libraries and their device headers. recorded/README.md says where the expected numbers are from."""
import bisect
import ctypes
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_double, c_size_t, c_uint, c_ulonglong, c_void_p
from pathlib import Path
from statistics import NormalDist
from typing import Any

from tests.libraries.installed import PREFIX
from tests.libraries.random.scripts import OUTPUTS, TYPES, Library

SDK = PREFIX / "sdk"
HERE = Path("tests/libraries/random")
SCRATCH = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
RUNTIMES = {"curand": "cudart", "hiprand": "amdhip64", "rocrand": "amdhip64", "murand": "musart", "acrand": "hggcrt1"}
NOT_INITIALIZED, TYPE_ERROR, OUT_OF_RANGE, LAUNCH_FAILURE = 101, 103, 104, 201


def library(prefix: str, on_host: bool = False) -> Library:
    return Library(f"{SDK}/lib/lib{prefix}.so", None if on_host else f"{SDK}/lib/lib{RUNTIMES[prefix]}.so")


def numbers(source: Library, generator: c_void_p, name: str, count: int, *parameters: str) -> Sequence[Any]:
    status, data = source.generate(generator, name, count, *parameters)
    assert status == 0, status
    return struct.unpack(f"{count}{OUTPUTS[name][1]}", data)


def built_and_run(compiler: str, source: str, *options: str) -> list[list[str]]:
    program = SCRATCH / compiler
    subprocess.run([SDK / "bin" / compiler, HERE / source, "-o", program, *options], check=True)
    output = subprocess.check_output([program], env=os.environ | {"LD_LIBRARY_PATH": f"{SDK}/lib"}, text=True)
    return [line.split() for line in output.splitlines()]


class Checks(unittest.TestCase):
    def assert_near(self, ours: float, theirs: float, name: str, prefix: str) -> None:
        """A card's sine is good to about 2^-21. AMD's code has floats within its doubles, and loses digits near 0."""
        if "poisson" in name:
            self.assertLessEqual(abs(ours - theirs), theirs >= 1000, name)
        elif "normal" in name:
            errors = (2e-5, 1e-12) if prefix == "curand" else (2e-4, 1e-6)
            error = errors["64" in name or "double" in name]
            self.assertAlmostEqual(ours, theirs, delta=error * (1 + abs(theirs)), msg=name)
        else:
            self.assertEqual(ours, theirs, name)

    def assert_fits(self, seen: Sequence[int], expected: Sequence[float]) -> None:
        """Pearson's test, to five standard deviations. Rare classes are pooled."""
        classes = [[0.0, 0.0]]
        for pair in zip(seen, expected, strict=True):
            if classes[-1][1] >= 100:
                classes.append([0, 0])
            classes[-1] = [a + b for a, b in zip(classes[-1], pair)]
        tail = classes.pop()
        classes[-1] = [a + b for a, b in zip(classes[-1], tail)]
        self.assertGreater(len(classes), 2)
        self.assertLess(sum((a - b) ** 2 / b for a, b in classes), len(classes) + 5 * math.sqrt(2 * len(classes)))

    def assert_poisson(self, times: Sequence[int], mean: float) -> None:
        total = sum(times)
        self.assert_fits(times, [total * math.exp(k * math.log(mean) - math.lgamma(k + 1) - mean)
                                 for k in range(len(times))])


class RecordedHostApiTest(Checks):
    def compare(self, source: Library, recording: str, wanted: str = "") -> None:
        scripts = json.loads((HERE / f"recorded/{recording}.json").read_text())
        chosen = [script for script in scripts if wanted in script]
        self.assertGreaterEqual(len(chosen), 3)
        for script in chosen:
            with self.subTest(library=source.prefix, script=script):
                for step, ours, theirs in zip(script.split()[1:], source.run(script), scripts[script], strict=True):
                    if isinstance(ours, list) and isinstance(theirs, list):
                        for pair in zip(ours, theirs, strict=True):
                            self.assert_near(pair[0], pair[1], step.partition(":")[0], recording)
                    else:
                        self.assertEqual(ours, theirs, step)

    def test_curand(self) -> None:
        self.compare(library("curand"), "curand")
        self.compare(library("curand", on_host=True), "curand", "seed:1234 float")

    def test_amd_family(self) -> None:
        self.compare(library("rocrand"), "rocrand")
        self.compare(library("hiprand"), "rocrand", "seed:1234 float")
        self.compare(library("murand", on_host=True), "rocrand", "seed:1234 float")

    def test_acrand_has_the_legacy_ordering_and_three_generators(self) -> None:
        acrand, curand = library("acrand", on_host=True), library("curand", on_host=True)
        self.assertEqual(acrand.run("mrg int:5000"), curand.run("mrg order:103 int:5000")[1:])
        self.assertEqual(acrand.run("mrg order:100"), [OUT_OF_RANGE])
        self.assertEqual(acrand.call("CreateGeneratorHost", byref(c_void_p()), TYPES["curand"]["sobol"]), TYPE_ERROR)
        self.assertFalse(hasattr(acrand.library, "acrandGeneratePoisson"))


class DistributionTest(Checks):
    def test_each_generator_has_each_distribution(self) -> None:
        count, classes = 8000, 40
        uniform = [i / classes for i in range(1, classes)]
        normal = [NormalDist(0.5, 2).inv_cdf(p) for p in uniform]
        bounds = {"float": uniform, "double": uniform, "normal": normal, "normal64": normal,
                  "lognormal": [math.exp(z) for z in normal], "lognormal64": [math.exp(z) for z in normal]}
        for source in (library("curand", on_host=True), library("rocrand", on_host=True)):
            for kind in TYPES[source.prefix]:
                # MT19937's numbers are compared with recorded ones, and it takes seconds to seed.
                if kind == "mt":
                    continue
                generator = source.create(kind)
                for name, edges in bounds.items():
                    with self.subTest(library=source.prefix, generator=kind, distribution=name):
                        seen = Counter(bisect.bisect(edges, x) for x in numbers(source, generator, name, count))
                        self.assert_fits([seen[i] for i in range(classes)], [count / classes] * classes)
                for mean in (3.5, 150, 4500):
                    with self.subTest(library=source.prefix, generator=kind, mean=mean):
                        seen = Counter(numbers(source, generator, "poisson", count, str(mean)))
                        self.assert_poisson([seen[k] for k in range(max(seen) + 1)], mean)

    def test_every_dimension_of_sobol_has_one_point_in_each_interval(self) -> None:
        source = library("curand", on_host=True)
        for kind, name, bits in [("sobol", "int", 32), ("scrambled64", "long", 64)]:
            generator = source.create(kind)
            self.assertEqual(source.call("SetQuasiRandomGeneratorDimensions", generator, 20000), 0)
            source.call("SetGeneratorOffset", generator, c_ulonglong(1 << 30))
            points = numbers(source, generator, name, 20000 * 16)
            dimensions = {tuple(points[i:i + 16]) for i in range(0, len(points), 16)}
            self.assertEqual(len(dimensions), 20000)
            self.assertEqual({len({x >> bits - 4 for x in each}) for each in dimensions}, {16})

    def test_the_tables_for_kernels_are_the_generators(self) -> None:
        source = library("curand", on_host=True)
        vectors, constants = ctypes.POINTER(c_uint)(), ctypes.POINTER(c_uint)()
        self.assertEqual(source.call("GetDirectionVectors32", byref(vectors), 103), OUT_OF_RANGE)
        self.assertEqual(source.call("GetDirectionVectors32", byref(vectors), 102), 0)
        self.assertEqual(source.call("GetScrambleConstants32", byref(constants)), 0)
        generator = source.create("scrambled")
        source.call("SetQuasiRandomGeneratorDimensions", generator, 5)
        self.assertEqual(numbers(source, generator, "int", 10)[8:], (constants[4], constants[4] ^ vectors[4 * 32]))

    def test_poisson_in_kernels(self) -> None:
        rows = built_and_run("nvcc", "poisson.cu")
        self.assertEqual(len(rows), 6)
        for mean, *times in rows:
            with self.subTest(mean=mean):
                self.assert_poisson(list(map(int, times)), float(mean))


class DeviceApiTest(Checks):
    def test_kernels_draw_the_recorded_numbers(self) -> None:
        for compiler, prefix in [("nvcc", "curand"), ("hipcc", "hiprand")]:
            recorded = [line.split() for line in (HERE / f"recorded/{prefix}_kernels.txt").read_text().splitlines()]
            for ours, theirs in zip(built_and_run(compiler, "kernels.cu", f"-l{prefix}"), recorded, strict=True):
                with self.subTest(compiler=compiler, line=theirs):
                    self.assertEqual(ours[:2], theirs[:2])
                    self.assert_near(float(ours[2]), float(theirs[2]), theirs[1], prefix)

    def test_hiprands_own_folder_may_be_on_the_path(self) -> None:
        """Its CMake package puts it there."""
        subprocess.run([SDK / "bin/hipcc", f"-I{SDK}/include/hiprand", "-c", "-xhip", "-", "-o", os.devnull], text=True,
                       input="#include <hiprand_kernel.h>\n__global__ void k(hiprandState* s) { hiprand(s); }",
                       check=True)

    def compile(self, rtc: str, source: str, *options: str) -> str:
        """The log of a failure, or nothing."""
        compiler, program, log = ctypes.CDLL(f"{SDK}/lib/lib{rtc}.so"), c_void_p(), ctypes.create_string_buffer(1 << 16)
        getattr(compiler, f"{rtc}CreateProgram")(byref(program), source.encode(), b"k.cu", 0, None, None)
        words = (c_char_p * len(options))(*(option.encode() for option in options))
        if getattr(compiler, f"{rtc}CompileProgram")(program, len(options), words) == 0:
            return ""
        getattr(compiler, f"{rtc}GetProgramLog")(program, log)
        return log.value.decode() or "no log"

    def test_each_run_time_compiler_has_its_header(self) -> None:
        for rtc, header, name, state, *options in [
            ("nvrtc", "curand_kernel.h", "curand", "curandState", "--std=c++03"),
            ("hiprtc", "hiprand/hiprand_kernel.h", "hiprand", "hiprandStateMRG32k3a_t"),
            ("hiprtc", "rocrand/rocrand_kernel.h", "rocrand", "rocrand_state_xorwow"),
            ("mtrtc", "murand_kernel.h", "murand", "murand_state_philox4x32_10"),
            ("hgrtc", "acrand_kernel.h", "acrand", "acrandStatePhilox4_32_10_t"),
        ]:
            self.assertEqual(self.compile(rtc, f"""#include <{header}>
                extern "C" __global__ void k(float* out) {{
                  {state} state;
                  {name}_init(1, threadIdx.x, 0, &state);
                  *out = {name}_normal(&state) + {name}_uniform_double(&state);
                }}""", *options), "")

    def test_what_is_missing_is_refused(self) -> None:
        for use, word in [("curandStateMtgp32_t* s;", "curandStateMtgp32_t"), ("curand4(x);", "next4"),
                          ("skipahead_subsequence(1, x);", "skipahead_subsequence")]:
            source = f"#include <curand_kernel.h>\n__global__ void k(curandState* x) {{ {use} }}"
            self.assertIn(word, self.compile("nvrtc", source))


class ClassesTest(unittest.TestCase):
    def test_they_give_what_the_calls_give(self) -> None:
        source = library("rocrand", on_host=True)
        xorwow, sobol = source.create("xorwow"), source.create("sobol")
        source.call("_set_seed", xorwow, c_ulonglong(7))
        source.call("_set_quasi_random_generator_dimensions", sobol, 2)
        expected = [numbers(source, xorwow, *step)[1] for step in [
            ("int", 2), ("double", 2), ("normal", 2, "1", "3"), ("lognormal64", 2, "1", "3"), ("poisson", 2, "50")]]
        expected += [numbers(source, sobol, "int", 6)[5], 105]
        program = SCRATCH / "classes"
        subprocess.run(["g++", "-std=c++11", "-D__HIP_PLATFORM_AMD__", f"-I{SDK}/include", "-xc++", HERE / "classes.cu",
                        "-o", program, f"-L{SDK}/lib", f"-Wl,-rpath,{SDK}/lib", "-lhiprand", "-lrocrand",
                        "-lamdhip64"], check=True)
        self.assertEqual(list(map(float, subprocess.check_output([program]).split())), expected)


class CallsTest(unittest.TestCase):
    def test_a_graph_gives_new_numbers_each_time(self) -> None:
        """As an H100 does."""
        source = library("curand")
        generator, stream, graph, ready, memory = source.create("xorwow"), *(c_void_p() for _ in range(4))
        source.check("StreamCreate", byref(stream))
        source.check("Malloc", byref(memory), c_size_t(16))
        source.call("SetStream", generator, stream)
        source.call("Generate", generator, memory, c_size_t(4))
        source.check("StreamBeginCapture", stream, 0)
        self.assertEqual(source.call("Generate", generator, memory, c_size_t(4)), 0)
        source.check("StreamEndCapture", stream, byref(graph))
        source.check("GraphInstantiate", byref(ready), graph, c_ulonglong(0))
        source.call("DestroyGenerator", generator)
        for expected in ([3973448494, 1917059131, 2866113984, 472148682],
                         [227681396, 1450407671, 1704083244, 3755599455]):
            source.check("GraphLaunch", ready, stream)
            source.check("Memcpy", result := (c_uint * 4)(), memory, c_size_t(16), 2)
            self.assertEqual(list(result), expected)

    def test_the_dynamic_ordering_is_refused(self) -> None:
        for prefix in ("curand", "hiprand"):
            self.assertEqual(library(prefix).run("xorwow order:104 order:103"), [OUT_OF_RANGE, 0])

    def test_curand_faults_at_a_pair_of_normal_numbers_that_is_not_aligned(self) -> None:
        """As an H100 does. A fault is sticky, so it gets a process of its own."""
        steps = "philox normal:2+1", "xorwow normal:2+2 float:2+1", "xorwow normal:2+1"
        code = f"from {__name__} import library\nfor each in {steps}: print(library('curand').run(each))"
        done = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True)
        self.assertEqual(len(done.stdout.splitlines()), 2, done.stderr)
        self.assertIn("Memcpy gave 716", done.stderr)

    def test_bad_arguments(self) -> None:
        source, output = library("curand", on_host=True), (c_uint * 4)()
        generator = source.create("philox")
        self.assertEqual(source.call("CreateGeneratorHost", byref(c_void_p()), 999), TYPE_ERROR)
        self.assertEqual(source.call("CreateGeneratorHost", None, 101), OUT_OF_RANGE)
        self.assertEqual(source.call("Generate", generator, None, c_size_t(4)), LAUNCH_FAILURE)
        self.assertEqual(source.call("Generate", generator, output, c_size_t(-1)), LAUNCH_FAILURE)
        self.assertEqual(source.call("GeneratePoisson", generator, output, c_size_t(4), c_double(math.nan)),
                         OUT_OF_RANGE)
        self.assertEqual(source.call("DestroyGenerator", generator), 0)
        for handle in (generator, None):
            self.assertEqual(source.call("Generate", handle, output, c_size_t(4)), NOT_INITIALIZED)
            self.assertEqual(source.call("DestroyGenerator", handle), NOT_INITIALIZED)
        self.assertEqual(library("hiprand").call("GenerateUniformHalf"), 1000)
        self.assertEqual(library("rocrand").call("CreateDiscreteDistribution", (c_double * 2)(1, -2), 2, 0,
                                                 byref(c_void_p())), OUT_OF_RANGE)
