"""Programs that check what the runtime keeps, frees and delivers while its streams are busy."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SDK = Path("prefix/sdk").absolute()
HERE = Path("tests/runtime").absolute()
FOLDER = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}


def build(name, *options):
    done = subprocess.run([SDK / "bin/nvcc", HERE / f"{name}.cu", "-o", FOLDER / name, *options], env=ENVIRONMENT,
                          capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return FOLDER / name


class Case(unittest.TestCase):
    def run_program(self, *command, **variables):
        done = subprocess.run(command, env=ENVIRONMENT | variables, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done


class ReuseTest(Case):
    @classmethod
    def setUpClass(cls):
        cls.program = build("reuse")

    def test_a_stream_reuses_its_own_frees_and_no_others(self):
        self.run_program(self.program, "stream")

    def test_an_allocation_waits_for_frees_that_would_make_room(self):
        self.run_program(self.program, "wait")

    def test_an_allocation_does_not_wait_for_ever_on_a_stream_that_waits_for_it(self):
        self.run_program(self.program, "held")

    def test_a_graph_reuses_what_an_earlier_node_frees(self):
        self.run_program(self.program, "capture")
        self.run_program(self.program, "nodes")

    def test_checking_still_finds_a_use_after_free(self):
        log = self.run_program(self.program, "stale", GPURTC_CHECK="all").stderr
        self.assertIn("freed", log)


class WaitTest(Case):
    @classmethod
    def setUpClass(cls):
        cls.program = build("waits", "-lpthread")

    def run_waits(self, mode):
        return [self.run_program(self.program, mode, GPURTC_THREADS=threads).stderr for threads in ("1", "3")]

    def test_a_kernel_may_wait_for_the_host_another_stream_or_another_process(self):
        for mode in ("host", "thread", "stream", "process", "semaphore", "alarm", "exported"):
            with self.subTest(mode):
                self.assertEqual(self.run_waits(mode), ["", ""])

    def test_a_signal_handler_may_release_a_kernel_only_through_memory_that_the_host_writes(self):
        for variables in ({}, {"GPURTC_ENGINE": "reference"}, {"GPURTC_CHECK": "all"}):
            with self.subTest(variables):
                self.assertEqual(self.run_program(self.program, "signal", **variables).stderr, "")
                self.assertIn("deadlock", self.run_program(self.program, "device", **variables).stderr)
        self.assertEqual(self.run_program(self.program, "managed").stderr, "")

    def test_a_wait_that_nothing_can_end_fails_with_its_line(self):
        for log in self.run_waits("nothing"):
            self.assertRegex(log, r"wait_for.* is deadlocked.*\n.*waits.cu:13: spinning")

    def test_a_grid_meets_only_if_occupancy_says_that_it_is_resident(self):
        for log in self.run_waits("grid"):
            self.assertIn("holds 4224 such blocks at once, so 1 more cannot start", log)


class FaultTest(Case):
    def test_a_fault_is_an_error_whenever_the_host_sets_its_handler(self):
        program = build("handlers", "-lpthread")
        for when in ("later", "again", "running"):
            with self.subTest(when=when):
                self.run_program(program, when)


class CompilerFailureTest(Case):
    def test_a_module_is_not_compiled_further_until_it_is_loaded_again(self):
        # Abandoned work is not freed.
        log = self.run_program(build("abandoned"), LSAN_OPTIONS="detect_leaks=0").stderr
        self.assertRegex(log, r"gpurtc: \S*failing.* loaded again.*no code for this")
        self.assertEqual(log.count("gpurtc: "), 1)


class UnloadTest(Case):
    def test_dlclose_unloads_a_librarys_module_and_exit_does_not(self):
        program = build("unload", "-ldl")
        for options in ([], ["-rdc=true"]):
            plugin = build("plugin", "-shared", "-Xcompiler=-fPIC", *options)
            growth, last = self.run_program(program, plugin).stdout.splitlines()
            self.assertEqual(last, "used at exit")
            # Twenty tables would take 160 MiB. A sanitizer holds freed memory back.
            if "LD_PRELOAD" not in ENVIRONMENT:
                self.assertLess(int(growth), 60)


class ExportTest(Case):
    def test_an_interprocess_handle_loses_no_writes(self):
        self.run_program(build("export", "-lpthread"))


class CallbackTest(Case):
    def test_each_callback_runs_once_and_is_given_the_fault(self):
        lines = self.run_program(build("callbacks")).stdout.splitlines()
        self.assertEqual([line for line in lines if not line.startswith("elsewhere")],
                         ["before cudaSuccess", "first cudaErrorIllegalAddress", "second cudaErrorIllegalAddress"])
        self.assertEqual(lines.count("elsewhere cudaErrorIllegalAddress"), 1)


class QueryTest(Case):
    def test_settings_are_read_back_and_what_is_only_declared_is_refused_by_name(self) -> None:
        log = self.run_program(build("queries", "-lcuda"), LD_LIBRARY_PATH=str(SDK / "lib")).stderr
        for message in ["cuTensorMapReplaceAddress is not supported", "cudaFreeMipmappedArray is not supported",
                        "does not support a cluster", "cudaMallocArray does not support cudaArraySparse",
                        "cudaMallocArray does not support cudaChannelFormatKindNV12"]:
            self.assertIn(message, log)
