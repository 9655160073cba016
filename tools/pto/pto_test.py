"""`gpurtc pto`, on a mock tile library. PTO_ISA_ROOT adds the checks on a real checkout."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

GPURTC = Path("prefix/bin/gpurtc").absolute()
DATA = Path("tools/pto/testdata").absolute()
ROOT = ["--pto-root", DATA / "library"]
ENTRY = DATA / "library/include/pto/pto-inst.hpp"
REAL = os.environ.get("PTO_ISA_ROOT")


def marked(path):
    """A line that breaks a rule ends with a comment that names it."""
    marks = (re.search(r"// (pto-\d)( advice)?$", line) for line in path.read_text().splitlines())
    return [(path.name, number, mark[1], "advice" if mark[2] or mark[1] in ("pto-2", "pto-7") else "error")
            for number, mark in enumerate(marks, 1) if mark]


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)
        return name

    def pto(self, *arguments, program=GPURTC, **variables):
        environment = {"PATH": os.environ["PATH"], "HGRTC_CACHE_PATH": str(self.folder), **variables}
        return subprocess.run([program, "pto", *arguments], cwd=self.folder, env=environment, capture_output=True,
                              text=True, timeout=300)

    def report(self, *arguments):
        done = self.pto("lint", "--format", "json", *arguments)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        report = json.loads(done.stdout)
        self.assertEqual(done.returncode, int(bool(report["findings"])))
        return report

    def lint(self, *arguments):
        return [(Path(f["file"]).name, f["line"], f["kind"], f["severity"])
                for f in self.report(*arguments)["findings"]]

    def assert_refused(self, done, text, code=2):
        self.assertEqual((done.returncode, done.stdout), (code, ""), done.stderr)
        self.assertIn(text, done.stderr)


class LintTest(Case):
    def test_each_rule_broken_and_kept(self):
        self.assertEqual(len(list(DATA.glob("rule?.hpp"))), 7)
        for path in sorted(DATA.glob("*.hpp")):
            with self.subTest(path.name):
                self.assertEqual(self.lint(path, *ROOT), marked(path))

    def test_a_library_whose_data_is_a_real_vector(self):
        for path in (DATA / "rule1.hpp", DATA / "rule6.hpp"):
            with self.subTest(path.name):
                self.assertEqual(self.lint(path, *ROOT, "--", "-DREAL_VECTORS", "--cce-pto-enable"), marked(path))

    def test_errors_only(self):
        self.assertEqual(self.lint(DATA / "rule3.hpp", DATA / "rule7.hpp", "--errors-only", *ROOT),
                         [mark for mark in marked(DATA / "rule3.hpp") if mark[3] == "error"])
        self.assertEqual(self.lint(DATA / "rule2.hpp", "--errors-only", *ROOT), [])

    def test_text_gives_the_rule_the_fix_and_the_calls(self):
        text = self.pto("lint", DATA / "rule3.hpp", *ROOT).stdout
        self.assertRegex(text, r"pto-3 in Deep\n  PtoSetWaitFlag and TSYNC do nothing.*\n  Fix: Use set_flag.*\n"
                               r".*rule3.hpp:6: calls TSYNC\n.*\n.*:7: reached from Middle\n.*\n.*reached from Work")

    def test_which_headers_are_reported(self):
        self.write("own.hpp", "struct Own { int a = 0; };")
        self.write("kernel.cpp", '#include <pto/pto-inst.hpp>\n#include "own.hpp"\nvoid Kernel() {}')
        self.write("all.cpp", "#include <pto/pto-inst.hpp>")
        self.assertEqual(self.lint("kernel.cpp", "own.hpp", *ROOT), [("own.hpp", 1, "pto-2", "advice")])
        self.assertEqual(self.lint("all.cpp", *ROOT), marked(ENTRY))

    def test_a_header_of_the_library_is_read_after_its_entry(self):
        self.write("lib/include/pto/pto-inst.hpp", ENTRY.read_text())
        self.write("lib/include/pto/npu/op.hpp", "void TOP_IMPL(pto::Floats&) {}")
        self.write("lib/include/pto/npu/rival.hpp", "namespace pto { struct Tile { int a = 0; }; }")
        self.assertEqual(self.lint("lib/include/pto/npu"),
                         [("op.hpp", 1, "pto-5", "error"), ("rival.hpp", 1, "pto-2", "advice")])

    def test_each_file_is_read_for_its_own_target(self):
        source = "#if __NPU_ARCH__ == 2201\nstruct A { int a = 0; };\n#else\nstruct B { int b = 0; };\n#endif"
        self.write("npu/a2a3/old.hpp", source)
        self.write("npu/a5/new.hpp", source)
        self.assertEqual([found[:2] for found in self.lint("npu")], [("old.hpp", 2), ("new.hpp", 4)])
        for flags in ("-x cce --npu-arch=dav-3510 -mllvm -cce-aicore-addr-transform",
                      "-xcce --cce-aicore-arch=dav-c310-vec"):
            self.assertEqual([found[1] for found in self.lint("npu/a2a3", "--", *flags.split())], [4])

    def test_what_cannot_be_decided_is_noted(self):
        self.write("a.hpp", "template <class T> void f(T& t) { vdup(t.data()); mystery(); }")
        report = self.report("a.hpp")
        self.assertEqual(report["findings"], [])
        self.assertRegex("\n".join(report["notes"]), r"(?s)a.hpp:1 breaks pto-1 if.*intrinsics: mystery\.")

    def test_what_cannot_be_parsed_is_an_error(self):
        for source, text in [("void f() {", "At its end: expected '}'"), ("#include <pto/pto-inst.hpp>", "--pto-root"),
                             ("int f() { return typo; }", "typo"), ("Unknown x;", "Unknown"),
                             ('int x = "text";', "cannot initialize"), ("static_assert(false);", "static assertion"),
                             ("void f() { std::nothing(); }", "nothing"), ("\0\x7fELF", "bad.cpp:1")]:
            with self.subTest(source):
                self.assert_refused(self.pto("lint", self.write("bad.cpp", source)), text)

    def test_bad_usage(self):
        self.write("fine.cpp", "int x;")
        self.assert_refused(self.pto("lint", "absent.cpp"), "absent.cpp")
        self.assert_refused(self.pto("lint", "fine.cpp", "--pto-root", "absent"), "not a folder")
        self.assert_refused(self.pto("lint", "fine.cpp", "--", "--no-such-flag"), "--no-such-flag")
        self.assert_refused(self.pto("lint"), "files")
        self.assert_refused(self.pto(), "Usage")

    def test_says_what_to_install(self):
        self.write("fine.cpp", "int x;")
        self.assert_refused(self.pto("lint", "fine.cpp", GPURTC_CLANG="absent"), "apt-get install clang-22")
        for name in ("bin/gpurtc", "libexec/pto-lint"):
            shutil.copy(GPURTC.parents[1] / name, self.folder / self.write(name, ""))
        (self.folder / "lib").symlink_to(GPURTC.parents[1] / "lib")
        subprocess.run(["patchelf", "--add-needed", "libabsent.so", self.folder / "libexec/pto-lint"], check=True)
        self.assert_refused(self.pto("lint", "fine.cpp", program=self.folder / "bin/gpurtc"),
                            "apt-get install clang-22")


class RunTest(Case):
    PROGRAM = """
        #include <pto/pto-inst.hpp>
        #include <stdio.h>
        #include "value.h"
        int main(int count, char** words) {
          pto::Floats tile;
          tile.data()[0] = VALUE;
        #ifdef __PTO_AUTO__
          printf("auto ");
        #endif
          printf("%g %d %s", tile.data()[0], PTO_CPU_MAX_THREADS, words[count - 1]);
          return 7;
        }"""

    def test_modes_arguments_and_the_cache(self):
        def run(*arguments):
            done = self.pto("run", "main.cpp", *ROOT, "-I", "far", *arguments, GPURTC_LOG="info")
            self.assertEqual(done.returncode, 7, done.stderr)
            self.assertRegex(done.stderr, r"\A.*(Cache hit for|Compiling) main.cpp.\n\Z")
            return done.stdout, "Cache hit" in done.stderr

        self.write("main.cpp", self.PROGRAM)
        self.write("far/value.h", "#define VALUE 1")
        self.assertEqual(run(), ("auto 1 1 main", False))
        self.assertEqual(run("--", "-x"), ("auto 1 1 -x", True))
        self.assertEqual(run("--mode", "manual"), ("1 1 main", False))
        self.write("value.h", "#define VALUE CHOSEN")
        self.assertEqual(run("-DCHOSEN=2"), ("auto 2 1 main", False))

    def test_warns_of_the_false_bfloat16(self):
        self.write("main.cce", "#include <pto/pto-inst.hpp>\nint main() { return bfloat16_t(0); }")
        done = self.pto("run", "main.cce", *ROOT)
        self.assertEqual(done.returncode, 0)
        self.assertIn("bfloat16_t is a _Float16", done.stderr)

    def test_failures(self):
        self.write("main.cpp", "int main() { typo; }")
        self.assert_refused(self.pto("run", "main.cpp", *ROOT), "main.cpp:1:14", code=1)
        self.assert_refused(self.pto("run", "main.cpp"), "--pto-root")
        self.assert_refused(self.pto("run", "main.cpp", *ROOT, "--mode", "npu"), "auto or manual")
        self.assert_refused(self.pto("run", "absent.cpp", *ROOT), "absent.cpp")
        self.assert_refused(self.pto("run", ".", *ROOT), "is a folder")


@unittest.skipUnless(REAL, "PTO_ISA_ROOT does not name a checkout of pto-isa at 3186c381.")
class CheckoutTest(Case):
    def test_known_cases_in_the_a2a3_headers(self):
        headers = Path(REAL, "include/pto")
        found = self.report(headers / "npu/a2a3", headers / "common/pto_tile.hpp")["findings"]
        places = {f"{Path(f['file']).stem}:{f['line']} {f['kind']}" for f in found}
        self.assertLessEqual({"pto_tile:1247 pto-2", "pto_tile:141 pto-2", "pto_tile:256 pto-2", "MGather:110 pto-3",
                              "TBitwiseSOp:106 pto-3", "TPush:430 pto-4", "TPush:452 pto-4", "GridTPop:101 pto-5",
                              "TMatmul:58 pto-6", "TAddS:65 pto-7", "TColExpandBinOp:110 pto-7"}, places)
        kept = r"(TAdd|TReshape|TMulS|TRowExpandDiv):|TColSum:.*pto-3|TPop:107 |pto_tile:122\d |TTrans:.*pto-6"
        self.assertEqual([place for place in places if re.match(kept, place)], [])

    def test_gemm_demo(self):
        done = self.pto("run", Path(REAL, "demos/cpu/gemm_demo/gemm_demo.cpp"))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertLess(float(re.search(r"max_abs_diff=(\S+)", done.stdout)[1]), 1e-3)
