"""gpurtc diff on programs with each known porting problem, and on their portable twins."""
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

for variable in [name for name in os.environ if name.startswith("GPURTC_")]:
    del os.environ[variable]

GPURTC = Path("prefix/bin/gpurtc").absolute()
SDK = Path("prefix/sdk").absolute()
WORK = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
os.environ |= {"HOME": str(WORK), "TMPDIR": str(WORK)}

# Program: the profile, and the one finding's kind, kernel and some of its message.
PROBLEMS = {
    "shuffle_steps": ("dcu", "result", "sum", r"(?s)argument 1 \(total\), index 0, is 4096 on cuda and 2048 on dcu\."
                      r".*1 of 1\..*64 lanes.*2 later differences follow"),
    "narrow_ballot": ("dcu", "result", "count", "128 on cuda and 64 on dcu"),
    "lane_arithmetic": ("dcu", "result", "spread", "(?s)index 32, is 1 on cuda and 0 on dcu.*64 of 128"),
    "default_launch_bound": ("dcu", "warning", "wide", r"launch bounds \(256\)"),
    "static_shared_memory": ("musa:mp_21", "status", "tiled", "(?s)cuModuleLoadData.*shared memory over(?!.*assumed)"),
    "shared_memory_budget": ("dcu", "status", "big", "(?s)cuFuncSetAttribute.*131072.*65536"),
    "hidden_shared_memory": ("musa:mp_22", "status", "big", "73728 bytes.*20 static"),
    "constant_memory": ("musa:mp_32", "status", None,
                        "(?s)constant memory over.*assumed of musa:mp_32: constant_memory = 8 KiB"),
    "bound_of_one_warp": ("musa:mp_22", "status", "narrow", "warp size is 128"),
    "block_of_warps": ("musa:mp_22", "status", "fill", "(?s)2048.*warp size is 128"),
    "one_warp_to_a_block": ("musa:mp_22", "result", "row", "warp size is 128.*<<<1, 128>>>, not <<<1, 32>>>"),
    "tiles_by_architecture": ("ppu", "result", "tiles", "(?s)32 of 64.*compiled for"),
    "separate_compilation": ("musa", "status", None, "NVRTC_ERROR_INVALID_OPTION on musa"),
    "architecture_of_another_vendor": ("dcu", "status", None, "(?s)hiprtcCompileProgram.*gfx90a"),
    "deep_block": ("ppu", "status", "deep", "CUDA_ERROR_INVALID_VALUE on cuda, and no error on ppu"),
    "fault": ("dcu", "status", "faulty", "(?s)ILLEGAL_ADDRESS.*64 lanes.*2 later"),
    "partial_sums": ("dcu", "result", "sum", "64 lanes"),
    "partial_sums_in_a_fixed_buffer": ("dcu", "result", "sum", "64 lanes"),
    "grid_that_falls_short": ("ppu", "result", "cover", "index 2048, is 2049 on cuda and 0 on ppu"),
    "compaction": ("dcu", "result", "keep", r"argument 1 \(out\)"),
    "stored_pointer": ("dcu", "result", "indirect", "through a stored pointer"),
    "variable": ("dcu", "result", "set", "variable state, index 0, is 16 on cuda and 32 on dcu"),
    "stray_write": ("dcu", "result", None, "copied back after launch 1, index 2, is 32 on cuda and 64 on dcu"),
    "threads": ("dcu", "result", "sum", "64 lanes"),
    "printed_total": ("dcu", "result", "total", r'Launch 1 prints "32 .*total 4096" on cuda and "64 .*2048" on dcu'),
    "printed_complaint": ("dcu", "result", "verify", r'(?s)"<wrong> at  32" on dcu and nothing like it.*32 of 32'),
    "wide_shuffle_steps": ("dcu", "result", "sum", "is 128 on cuda and 64 on dcu"),
    "halves": ("dcu", "result", "first<0>", r"index 32, is 2\.5 on cuda and 1 on dcu"),
    "warps_over_a_bound": ("dcu", "status", "four", "the host's warp size is 64 on dcu"),
    "unread_arguments": ("dcu", "result", "rotate", "index 31, is 1 on cuda and 33 on dcu"),
    "after_a_longer_loop": ("dcu", "result", "finish", "199990032 .* on cuda and 199990064 .* on dcu"),
    "structure": ("dcu", "result", "pairs", "(?s)index 1, is 32 .*2 of 4. It holds several types.*4-byte words"),
    "lock_inside_a_wave": ("dcu", "status", "deposit", "(?s)deadlocked.*lane of its own wave.*lane_scheduling"),
    "assertion": ("dcu", "status", "sure", "CUDA_ERROR_ASSERT"),
    "beside_a_clock": ("dcu", "result", "timed", "(?s)index 5, is 32 on cuda and 64 on dcu.*1 of 128"),
    "appended_count": ("dcu", "result", "filter", "index 0, is 86 on cuda and 42 on dcu"),
    "equal_sums": ("dcu", "result", "turn", "index 0, is 381 on cuda and 453 on dcu"),
    "equal_sums_of_parts": ("dcu", "result", "parts", "(?s)132 of 132.*on as many multiprocessors as cuda"),
    "thread_pool": ("dcu", "result", "job", r"argument 1 \(out\), index 0, is 732 on cuda and 764 on dcu"),
    "pointer_to_another_element": ("dcu", "result", "aim", "a pointer to byte 128 on cuda and a pointer to byte 256"),
    "copied_integers": ("dcu", "result", "pick", "(?s)index 32, is 25000 on cuda and 25032 on dcu.*32 of 64"),
    "copied_pairs": ("dcu", "result", "pick", "is 25001 on cuda and 25065 on dcu"),
    "printed_in_a_recursion": ("dcu", "result", "start", 'prints "leaf 32" on cuda and "leaf 64" on dcu'),
    "large_masks": ("dcu", "result", "mask", "0x3f000020.* on cuda and .*0x3f000040.* on dcu"),
}


def diff(*arguments, status=None, **keywords):
    result = subprocess.run([GPURTC, "diff", *arguments], capture_output=True, text=True, **{"input": ""} | keywords)
    assert status in (None, result.returncode), result
    return result


def program(*words):
    return ["--", sys.executable, "-B", "-S", "tests/diff/programs.py", *words]


def report(profile, *arguments, **keywords):
    result = diff("--format", "json", *(["--profiles", "cuda," + profile] if profile else []), *arguments, **keywords)
    assert result.returncode in (0, 1), result
    parsed = json.loads(result.stdout)
    assert result.returncode == bool(parsed["findings"])
    return parsed


def findings(*arguments, **keywords):
    return report(*arguments, **keywords)["findings"]


def each(function, cases):
    with ThreadPoolExecutor(3) as pool:  # A diff that finds something spends a while asleep.
        return list(zip(cases, pool.map(function, cases)))


class PortingProblems(unittest.TestCase):
    def test_each_is_found_once_with_its_line(self):
        for name, found in each(lambda name: findings(PROBLEMS[name][0], *program(name)), PROBLEMS):
            with self.subTest(name):
                profile, kind, kernel, message = PROBLEMS[name]
                self.assertEqual([(f["kind"], f["kernel"], f["profile"]) for f in found], [(kind, kernel, profile)])
                self.assertRegex(found[0]["message"], message)
                if name not in ("separate_compilation", "architecture_of_another_vendor", "stray_write"):
                    self.assertRegex(found[0]["source"] or "", "// here$", found)
                    self.assertEqual(found[0]["file"], "k.cu")

    def test_no_twin_gives_a_finding(self):
        for name, found in each(lambda name: report(PROBLEMS[name][0], *program(name, "portable")), PROBLEMS):
            with self.subTest(name):
                self.assertEqual(found["findings"], [])
                self.assertIn(["Program", "exited with 0", "exited with 0"], found["tables"][0]["rows"])

    def test_a_single_source_program_gets_lines_too(self):
        subprocess.run([SDK / "bin/nvcc", "examples/warp_sum.cu", "-o", WORK / "warp_sum"], check=True)
        [found] = findings(None, "--", WORK / "warp_sum")
        self.assertEqual((found["profile"], Path(found["file"]).name), ("dcu", "warp_sum.cu"))
        self.assertIn("offset = 16", found["source"])

    def test_a_graphs_loop_counts_among_the_launches_of_the_thread_that_ran_it(self):
        subprocess.run([SDK / "bin/nvcc", "tests/diff/graph_loop.cu", "-o", WORK / "graph_loop"], check=True)
        found = report(None, "--", WORK / "graph_loop")
        self.assertEqual([(f["kernel"], f["profile"], f["launch"], f["folded"]) for f in found["findings"]],
                         [("step", "dcu", "62", "1")])
        self.assertEqual(found["notes"], [])

    def test_a_seed_from_the_clock_hides_nothing(self):
        cases = ["srand,rand", "srandom,random", "srand48,lrand48"]
        for case, found in each(lambda case: report("dcu", *program("seeded_by_the_clock", case)), cases):
            self.assertEqual(([f["kernel"] for f in found["findings"]], found["notes"]), (["sum"], []), case)

    def test_every_source_of_a_seed_is_the_same_in_each_run(self):
        subprocess.run([SDK / "bin/nvcc", "tests/diff/seeds.cu", "-o", WORK / "seeds"], check=True)
        found = report("dcu", "--", WORK / "seeds")
        self.assertEqual(([(f["kind"], f["kernel"]) for f in found["findings"]], found["notes"]),
                         ([("result", "sum")], []))
        self.assertIn(["Program", "exited with 0", "exited with 0"], found["tables"][0]["rows"])

    def test_a_launch_that_the_host_leaves_out(self):
        [unread] = findings("ppu", *program("left_out"))
        self.assertEqual((unread["kind"], unread["kernel"]), ("unchecked", "newer"))
        self.assertIn("1 on cuda, and 0 on ppu", unread["message"])
        [found] = findings("ppu", *program("left_out", "reads"))
        self.assertEqual(found["cause"], "the host leaves out a launch of newer on ppu")

    def test_an_assertion_has_its_line(self):
        [found] = findings("dcu", *program("assertion"))
        self.assertIn((2, "this assertion failed"), [(place["line"], place["note"]) for place in found["related"]])

    def test_failures_of_one_kernel_for_different_causes_are_not_repeats(self):
        found = findings("musa", *program("two_refusals"))
        self.assertEqual([f["cause"] for f in found],
                         ["a block over the device's limit", "shared memory over the device's limit"])


class NotDifferences(unittest.TestCase):
    def test_pointers_clocks_padding_atomics_and_attributes(self):
        found = report(None, *program("harmless"))
        self.assertEqual(found["findings"], [])
        self.assertNotIn("heap", "".join(found["notes"]))
        self.assertEqual(found["tables"][0]["header"], ["", "cuda", "ppu", "musa", "dcu"])
        self.assertIn(["Program"] + ["exited with 0"] * 4, found["tables"][0]["rows"])

    def test_the_order_of_atomics_in_a_call_that_is_not_inlined(self):
        self.assertEqual(findings("dcu", *program("tickets_from_a_virtual_call")), [])

    def test_random_input(self):
        self.assertEqual(findings("dcu", *program("random_input")), [])

    def test_what_a_portable_kernel_prints(self):
        found = report("dcu", *program("harmless_prints"))
        self.assertEqual([(f["kind"], f["kernel"], f["cause"]) for f in found["findings"]],
                         [("unchecked", "each_warp", "the number of warps"),
                          ("unchecked", "flood", "output of an unknown format")])
        rows = {row[0]: row[2] for row in found["tables"][0]["rows"]}
        for name in "shuffled", "lanes", "addresses", "tickets", "rounding", "each_block", "given":
            self.assertEqual(rows[name], "same", name)

    def test_a_sum_that_cancels(self):
        self.assertEqual(findings("dcu", *program("cancellation", "0")), [])
        self.assertEqual(len(findings("dcu", *program("cancellation", "0.5"))), 1)
        # One thread adds in the same order every time.
        self.assertEqual(len(findings("dcu", "--rtol", "1e-3", *program("cancellation", "0"),
                                      env=os.environ | {"GPURTC_THREADS": "1"})), 1)

    def test_rounding_between_two_runs_does_not_excuse_a_bias(self):
        [found] = findings("dcu", *program("shuffled_cancellation", WORK / "shuffles"))
        self.assertAlmostEqual(float(found["actual"]), 0.5, places=1)

    def test_a_loop_that_runs_for_a_time(self):
        found = report("dcu", *program("timed_loop"))
        self.assertEqual((found["findings"], found["notes"]), ([], []))

    def test_the_portable_oracle_kernels(self):
        runner = [sys.executable, "-B", "tests/conformance/kernels/check_kernels.py", "--api", "nvrtc", "--portable"]
        found = report("dcu", "--", *runner, "--lib-dir", SDK / "lib", "--jobs", "2")
        self.assertEqual(found["findings"], [])
        rows = {row[0]: row[1:] for row in found["tables"][0]["rows"]}
        self.assertEqual(rows["Program"], ["exited with 0"] * 2, found["notes"])
        self.assertGreater(int(rows["Launches"][1]), 60)

    def test_tolerances(self):
        cases = [("1e-6", [], 0), ("1e-2", [], 1), ("1e-6", ["--rtol", "0"], 1), ("1e-2", ["--rtol", "0.02"], 0),
                 ("1e-2", ["--atol", "0.1"], 0), ("nan", ["--rtol", "10"], 0), ("1e38", ["--rtol", "10"], 1)]
        for case, found in each(lambda case: findings("dcu", *case[1], *program("scaled"), input=case[0]), cases):
            self.assertEqual(len(found), case[2], case)


class Unchecked(unittest.TestCase):
    def test_each_obstacle_is_named(self):
        cases = {"winner": [("winner", "the order of atomics")], "dice": [("dice", "a seed from the device's clock")],
                 "per_warp": [("per_warp", "the number of warps")], "stray": [("stray", "a fault on both devices")],
                 "idle": [(None, "no launch")], "crash": [(None, "a program that fails")],
                 "lost": [(None, "an incomplete recording")] * 2, "read_on_one": [("winner", "the order of atomics")]}
        for case, found in each(lambda case: findings("dcu", *program("cannot_be_compared", case)), cases):
            with self.subTest(case):
                self.assertEqual([(f["kernel"], f["cause"]) for f in found if f["kind"] == "unchecked"], cases[case])

    def test_a_kernel_whose_every_launch_is_refused(self):
        [found] = findings("dcu", *program("refused_everywhere"))
        self.assertEqual((found["kind"], found["kernel"], found["cause"]),
                         ("unchecked", "wide", "a launch that both devices refuse"))
        self.assertEqual(findings("dcu", *program("refused_everywhere", "retries")), [])

    def test_a_suppressed_finding_does_not_hide_an_early_end(self):
        known = WORK / "known.yaml"
        for how, left in ("", []), ("0", [("unchecked", "later")]), ("1", [("status", None), ("unchecked", "later")]):
            with self.subTest(how):
                known.write_text("suppressions: [kernel: known]")
                command = program("stops_early", how)
                self.assertEqual([(f["kind"], f["kernel"]) for f in findings("dcu", "--suppress", known, *command)],
                                 left)
                self.assertEqual(len(findings("dcu", "--write-suppressions", known, *command)), 1)
                self.assertEqual(findings("dcu", "--suppress", known, *command), [])

    def test_input_that_cannot_be_made_the_same(self):
        [found] = findings("dcu", *program("random_input", "noise"))
        self.assertEqual((found["kind"], found["kernel"]), ("unchecked", "square"))
        self.assertIn("Give the program the same input each time", found["message"])

    def test_such_input_costs_one_more_run_in_all(self):
        found = findings(None, *program("random_chain", WORK / "runs"))
        self.assertEqual([(f["kind"], f["kernel"]) for f in found], [("unchecked", "seed")] * 3)
        self.assertEqual((WORK / "runs").read_text().split(), ["cuda", "ppu", "cuda", "musa", "dcu"])

    def test_a_warp_size_assumption_that_such_input_hides_is_pointed_out(self):
        [found] = findings("dcu", *program("random_sum"))
        self.assertEqual((found["kind"], found["line"]), ("unchecked", 2))
        self.assertIn("these shuffles cover 32 lanes", found["note"])

    def test_a_loop_of_another_length_each_time(self):
        [found] = findings("dcu", *program("uneven_loop", WORK / "loops"))
        self.assertEqual((found["kind"], found["cause"]), ("unchecked", "variation from run to run"))

    def test_a_program_that_fails_everywhere_with_what_its_kernel_printed(self):
        [found] = findings("dcu", *program("says_hello"))
        self.assertEqual(found["kind"], "unchecked")
        self.assertRegex(found["message"], "(?s)exited with 1 on cuda.*last printed:\nhello$")


class Input(unittest.TestCase):
    def differs(self, stdin):
        return diff("--profiles", "cuda,dcu", *program("scaled"), input=None, stdin=stdin, status=1).stdout

    def test_from_a_slow_pipe(self):
        with subprocess.Popen(["sh", "-c", "sleep 1; echo 0.5"], stdout=subprocess.PIPE) as writer:
            self.assertIn("is 1 on cuda and 1.5 on dcu", self.differs(writer.stdout))

    def test_source_from_a_pipe(self):
        kernel = "__global__ void k() {}\n"
        for source in kernel, kernel + "int main() { k<<<1, 1>>>(); }\n":
            self.assertIn("deliberate", findings("dcu", "/dev/stdin", input=source + "#error deliberate")[0]["message"])

    def test_from_a_file(self):
        (WORK / "input").write_text("0.25")
        with open(WORK / "input") as file:
            self.assertIn("is 1 on cuda and 1.25 on dcu", self.differs(file))

    def test_that_never_ends_and_is_not_read(self):
        with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as writer:
            diff("--profiles", "cuda,dcu", *program("deep_block", "portable"), input=None, stdin=writer.stdout,
                 status=0, timeout=120)


class Endings(unittest.TestCase):
    def test_crash_and_exit_status(self):
        [crash] = findings("dcu", *program("ending", "crash"))
        self.assertRegex(crash["message"], "SIGABRT.*on cuda it exited with 0")
        [failure] = findings("dcu", *program("ending", "fail"))
        self.assertRegex(failure["message"], "(?s)exited with 1.*no good")

    def test_time_out_names_the_kernel(self):
        [found] = findings("dcu", "--timeout", "4", *program("ending", "spin"))
        self.assertEqual((found["kind"], found["kernel"], found["profile"]), ("status", "spin", "dcu"))
        self.assertIn("ran out of time", found["message"])

    def test_an_interrupt_leaves_no_files(self):
        folder = Path(tempfile.mkdtemp())
        script = "kill -INT $PPID; exec sleep 60"
        diff("--", "sh", "-c", script, status=-signal.SIGINT, env=os.environ | {"TMPDIR": str(folder)},
             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.assertEqual(list(folder.iterdir()), [])

    def test_usage_and_set_up_errors(self):
        for arguments, message in [([], "Usage"), (["/bin/true"], "Usage"), (["--", "./missing"], "Cannot run"),
                                   (["--profiles", "cuda", "--", "true"], "at least two"),
                                   (["--profiles", "cuda,nope", "--", "true"], "nope"),
                                   (["--rtol", "-1", "--", "true"], "0 or more"),
                                   (["--format", "pdf", "--", "true"], "pdf"),
                                   (["-o", "/missing/x", "--", "true"], "Cannot write"),
                                   (["--", "true"], "nothing to compare")]:
            self.assertIn(message, diff(*arguments, status=2).stderr)

    @unittest.skipIf(Path("/dev/nvidiactl").exists(), "this machine has a card")
    def test_a_card_that_is_absent_is_a_set_up_error(self):
        self.assertIn("gpu has no device", diff("--profiles", "gpu,dcu", *program("deep_block"), status=2).stderr)


class LongRuns(unittest.TestCase):
    def test_the_last_of_many_launches(self):
        [found] = findings("dcu", *program("many", "20000"))
        self.assertEqual(found["launch"], "20000")

    def test_memory_that_the_first_run_did_not_keep(self):
        [found] = findings("dcu", *program("late"))
        self.assertEqual((found["launch"], found["index"], found["differing"]), ("41", "40", "1"))

    def test_a_buffer_larger_than_the_first_run_keeps(self):
        [found] = findings("dcu", *program("huge", str(40 << 20)))
        self.assertEqual((found["index"], found["actual"]), (str((40 << 20) - 1), "64"))

    def test_the_recording_grows_linearly_with_launches_and_allocations(self):
        """Listing each buffer at each launch would take 300 MB."""
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (16 << 20, 16 << 20))

        diff("--profiles", "cuda,dcu", *program("table_of_buffers", "2000"), status=0, preexec_fn=limit)
        [found] = findings("dcu", *program("table_with_a_wrong_buffer", "2000"))
        self.assertEqual([found[key] for key in ("kind", "kernel", "actual")], ["result", "bump", "64"])

    def test_a_launch_whose_buffer_was_too_large_to_hash(self):
        [found] = findings("dcu", *program("slices", "200"))
        self.assertEqual([found[key] for key in ("kind", "kernel", "index")], ["result", "put", "190"])


class Formats(unittest.TestCase):
    def test_a_file_gets_the_format_and_the_terminal_gets_text(self):
        for form in "junit", "html":
            path = WORK / form
            shown = diff("--format", form, "-o", path, *program("default_launch_bound"), status=1).stdout
            self.assertRegex(shown, r"(?s)wide +expected +same +same +WARNS.*warning in wide on dcu \(3 times\)")
        suite = ElementTree.parse(WORK / "junit").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("4", "1"))
        self.assertIn("extern &quot;C&quot; __global__", (WORK / "html").read_text())


def tearDownModule():
    assert not list(WORK.glob("gpurtc-*")), "temporary folders were left behind"
