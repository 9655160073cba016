"""`gpurtc check`, GPURTC_CHECK and gdb, on whole programs."""
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

PREFIX = Path("prefix").absolute()
SOURCE = Path("tests/check/program.cu").absolute()
BORROWED = SOURCE.with_name("borrowed.cu")
os.environ.pop("GPURTC_DATA_DIR", None)
FOLDER = tempfile.TemporaryDirectory()
PROGRAM, DEBUG_PROGRAM = Path(FOLDER.name, "program"), Path(FOLDER.name, "debug")


def run(*command, **variables):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=os.environ | variables)


def check(*arguments):
    return run(PREFIX / "bin/gpurtc", "check", *arguments)


def line_of(word, path=SOURCE):
    return next(number for number, line in enumerate(path.read_text().splitlines(), 1) if word in line)


def build(output, *options, source=SOURCE):
    subprocess.run([PREFIX / "sdk/bin/nvcc", source, *options, "-o", output], check=True)


class CommandTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        build(PROGRAM)

    def report(self, mode, *options):
        result = check("--format", "json", *options, "--", PROGRAM, mode)
        report = json.loads(result.stdout)
        self.assertEqual(result.returncode, 1 if report["findings"] else 0)
        return report, result.stderr

    def test_clean_programs(self):
        for mode, first in (("fine", 1), ("registered", 134)):
            report, output = self.report(mode)
            self.assertEqual((report["findings"], report["notes"]), ([], []))
            self.assertIn(f"status 0, host {first}", output)

    def test_a_finding_is_complete_and_folded(self):
        (finding,) = self.report("half", "--profile", "musa")[0]["findings"]
        self.assertEqual([finding[key] for key in ("kind", "kernel", "profile", "line", "block", "thread", "count")],
                         ["uninitialized", "mirror<int>", "musa", line_of("// loads"), "(0, 0, 0)", "(32, 0, 0)", 96])
        self.assertTrue(SOURCE.samefile(finding["file"]))
        self.assertIn("// loads", finding["source"])
        self.assertIn("256-byte device allocation", finding["allocation"])

    def test_a_crash_keeps_the_report_and_the_host_is_untouched(self):
        report, output = self.report("crash")
        self.assertEqual([(f["kind"], f["line"]) for f in report["findings"]], [("host-pointer", line_of("// stores"))])
        self.assertEqual(report["notes"], ["The program was killed by SIGABRT."])
        self.assertIn("status 0, host 1", output)

    def test_launches_that_nothing_waits_for(self):
        self.assertEqual([finding["count"] for finding in self.report("leave")[0]["findings"]], [192])

    def test_a_failing_program_fails_the_check(self):
        (finding,) = self.report("fail")[0]["findings"]
        self.assertEqual((finding["kind"], finding["message"]), ("status", "The program exited with 3."))

    def test_a_kernel_that_cannot_be_compiled_fails_the_check(self):
        result = run(PREFIX / "bin/gpurtc", "check", "--format", "json", "--", PROGRAM, "overflow",
                     GPURTC_ENGINE="vector")
        (finding,) = json.loads(result.stdout)["findings"]
        self.assertEqual((result.returncode, finding["kind"]), (1, "status"))
        self.assertRegex(finding["message"], "cannot run overflow.*recursive")

    def test_junit_agrees_with_the_exit_code(self):
        for command, code, tag in (([PROGRAM, "fine"], 0, None), ([PROGRAM, "fail"], 1, "failure"),
                                   (["true"], 1, "failure"), (["sh", "-c", "kill -SEGV $$"], 1, "failure"),
                                   (["/no/such/program"], 2, "error"),
                                   (["sh", "-c", f"trap '' XFSZ; ulimit -f 0; {PROGRAM} half"], 2, "error")):
            with self.subTest(command):
                result = check("--format", "junit", "--", *command)
                cases = ElementTree.fromstring(result.stdout).findall(".//testcase")
                self.assertEqual((result.returncode, {case[0].tag if len(case) else None for case in cases}),
                                 (code, {tag}))

    def test_suppressions(self):
        known = Path(FOLDER.name, "known.yaml")
        self.assertEqual(check("--write-suppressions", known, "--", PROGRAM, "half").returncode, 1)
        report = self.report("half", "--suppress", known)[0]
        self.assertEqual((report["findings"], [f["kind"] for f in report["suppressed"]]), ([], ["uninitialized"]))
        self.assertIn("known.yaml:4 no longer matches", self.report("fine", "--suppress", known)[0]["notes"][0])
        known.write_text("suppressions: [kind: '*']")
        (finding,) = self.report("crash", "--suppress", known)[0]["findings"]
        self.assertEqual(finding["message"], "The program was killed by SIGABRT.")

    def test_a_suppressed_finding_does_not_hide_a_failed_launch(self):
        self.assertEqual([f["kind"] for f in self.report("read-and-trap")[0]["findings"]], ["uninitialized"])
        known = Path(FOLDER.name, "reads.yaml")
        known.write_text("suppressions: [kind: uninitialized]")
        (finding,) = self.report("read-and-trap", "--suppress", known)[0]["findings"]
        self.assertEqual((finding["kind"], finding["kernel"]), ("status", "read_and_give_up"))

    def test_standard_error_may_be_a_socket(self):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            result = subprocess.run([PREFIX / "bin/gpurtc", "check", "--format", "json", "--", PROGRAM, "fine"],
                                    stdout=subprocess.PIPE, stderr=theirs)
            self.assertEqual((result.returncode, json.loads(result.stdout)["findings"]), (0, []))
            self.assertIn(b"status 0, host 1", ours.recv(4096))

    def test_sarif(self):
        Path(FOLDER.name, ".git").mkdir()
        source = Path(shutil.copy(SOURCE, Path(FOLDER.name, "my kernels.cu")))
        build(source.with_suffix(""), source=source)
        result = subprocess.run([PREFIX / "bin/gpurtc", "check", "--format", "sarif", source.with_suffix(""), "half"],
                                cwd=FOLDER.name, capture_output=True)
        (sarif,) = json.loads(result.stdout)["runs"]
        (found,) = sarif["results"]
        place = found["locations"][0]["physicalLocation"]
        self.assertEqual((sarif["tool"]["driver"]["rules"][found["ruleIndex"]]["id"], place["artifactLocation"]["uri"],
                          place["region"]["startLine"]), ("uninitialized", "my%20kernels.cu", line_of("// loads")))

    def test_no_input_is_overwritten(self):
        folder = Path(tempfile.mkdtemp(dir=FOLDER.name))
        files = {"data": "1", "known": "suppressions:", "my.yaml": "extends: dcu", "k.h": "// k", "options": "-w",
                 "k.cu": '#include "k.h"'}
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "soft").symlink_to("data")
        os.link(folder / "k.cu", folder / "hard")
        for command in ("gpurtc check -o soft -- cat data", "gpurtc diff -o ./data -- cat --in=data",
                        "gpurtc check -o data -- cat < data", "gpurtc check --suppress known -o known -- true",
                        "gpurtc check --write-suppressions my.yaml -- true", "gpurtc diff k.cu -o hard",
                        "gpurtc check -o new --write-suppressions ./new -- true", "gpurtc compile k.cu -o k.h",
                        "gpurtc conform -p my.yaml:gfx906 -o my.yaml", "gpurtc pto lint k.cu -o hard",
                        "nvcc -E k.cu -o k.h", "nvcc -MD -MF hard -c k.cu", "hipcc @options k.cu -o options"):
            with self.subTest(command):
                result = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True,
                                        env=os.environ | {"PATH": f"{PREFIX}/bin:{PREFIX}/sdk/bin:/usr/bin"})
                self.assertIn("overwrite", result.stderr)
                self.assertEqual({name: (folder / name).read_text() for name in files}, files)

    def test_a_failed_launch_is_told(self):
        (finding,) = self.report("overflow")[0]["findings"]
        self.assertEqual([finding[key] for key in ("kind", "kernel", "allocation", "other_thread")],
                         ["out-of-bounds", "overflow", None, None])
        (finding,) = self.report("trap")[0]["findings"]
        self.assertEqual((finding["kind"], finding["kernel"]), ("status", "give_up"))
        self.assertRegex(finding["message"], "launch of give_up failed.*trapped")

    def test_a_launch_that_never_ends_keeps_its_findings(self):
        report = self.report("hang", "--timeout", "10")[0]
        self.assertEqual([(f["kind"], f["line"], f["count"]) for f in report["findings"]],
                         [("uninitialized", line_of("// counts"), 1)])

    def test_kinds(self):
        self.assertEqual(self.report("half", "--kinds", "shared-race,misaligned")[0]["findings"], [])
        self.assertEqual(len(self.report("half", "--kinds", "uninitialized")[0]["findings"]), 1)

    def test_junit(self):
        tree = ElementTree.fromstring(check("--format", "junit", "--", PROGRAM, "half").stdout)
        self.assertEqual(len(tree.findall(".//failure")), 1)

    def test_set_up_errors(self):
        for arguments, complaint in ((["--kinds", "races", "--", "true"], "shared-race"),
                                     (["--profile", "gpu", "--", "true"], "simulated"),
                                     (["--timeout", "0.1", "--", "sleep", "60"], "out of time"),
                                     (["--", "/no/such/program"], "Cannot run"), ([], "")):
            result = check(*arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(complaint, result.stderr)

    def test_the_variable_alone(self):
        self.assertEqual(run(PROGRAM, "half", GPURTC_CHECK="all").stderr.count("uninitialized in mirror<int>"), 1)
        self.assertEqual(run(PROGRAM, "half").stderr, "")
        self.assertNotIn("status 0", run(PROGRAM, "half", GPURTC_CHECK="races").stdout)


class BorrowedMemoryTest(unittest.TestCase):
    program = Path(FOLDER.name, "borrowed")

    @classmethod
    def setUpClass(cls):
        build(cls.program, "-lcuda", source=BORROWED)

    def test_clean(self):
        for mode in ("mapped", "exported", "exported-and-copied"):
            result = check("--", self.program, mode)
            self.assertEqual(result.returncode, 0, result.stdout)
            self.assertIn("sum 48", result.stdout)

    def test_misuse_of_mappings(self):
        for mode, kind, place, words in (("unmapped", "use-after-free", "// loads", "mapping at .* unmapped"),
                                         ("reserved", "out-of-bounds", "// loads", "in no allocation"),
                                         ("no-access", "out-of-bounds", "// loads", "mapping at .* no access"),
                                         ("read-only", "out-of-bounds", "// stores", "mapping at .* read-only")):
            with self.subTest(mode):
                (finding,) = json.loads(check("--format", "json", "--", self.program, mode).stdout)["findings"]
                self.assertEqual((finding["kind"], finding["line"]), (kind, line_of(place, BORROWED)))
                self.assertRegex(finding["message"], words)


@unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
class DebuggerTest(unittest.TestCase):
    def debug(self, commands, *program):
        steps = [word for command in ["set breakpoint pending on", *commands] for word in ("-ex", command)]
        result = run("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", *steps, "--args", *program,
                     GPURTC_THREADS="1")
        return result.stdout + result.stderr

    def test_single_source(self):
        build(DEBUG_PROGRAM, "-G")
        output = self.debug([f"break program.cu:{line_of('const int own')} if threadIdx.x == 5", "run", "delete",
                             "step", "print value", "finish", "next", "print own", "print bias", "next", "next",
                             "print threadIdx", "print tile[63]", "print in[5]"], DEBUG_PROGRAM, "fine")
        self.assertRegex(output, r"(?s)twice.*= 5\n.*= 17\n.*= 7\n.*// stores"
                                 r".*= \{x = 5, y = 0, z = 0\}\n.*= 134\n.*= 1\n")

    def test_source_in_memory(self):
        kernel = Path(FOLDER.name, "kernel.cu")
        shutil.copy("tests/check/kernels/common.h", FOLDER.name)
        kernel.write_text('#line 1 "all.cu"\nKERNEL(k, 2, 4) {\n  int square = G * G;\n  out[G] = square;\n}\n')
        program = sys.executable, "-B", "tests/check/run_kernels.py", "nvrtc", PREFIX / "sdk/lib", kernel, "-G"
        output = self.debug(["break all.cu:3 if blockIdx.x == 1", "run", "print square", "list all.cu:1,1"], *program)
        self.assertRegex(output, r"(?s)= 16\n1\s+// Each file is compiled twice")
