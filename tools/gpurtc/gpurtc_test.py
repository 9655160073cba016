#!/usr/bin/env python3
"""Uses the gpurtc command as its users do, from a moved copy of the install tree."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

WORK = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR"))).resolve()
PREFIX = WORK / "it's moved"
GPURTC = PREFIX / "bin/gpurtc"
ENVIRONMENT = {"PATH": "/usr/bin:/bin", "HOME": str(WORK)}
ENVIRONMENT |= {name: value for name, value in os.environ.items() if name.endswith(("LD_PRELOAD", "SAN_OPTIONS"))}
KERNEL = """#include "scale.h"
template <typename T> __global__ void scale(T* x) { x[threadIdx.x] *= SCALE * FACTOR; }
"""


def setUpModule():
    # Runfiles are links into the real tree, whose own links must be kept.
    shutil.copytree(Path("prefix/bin/gpurtc").resolve().parents[1], PREFIX, symlinks=True)


def run(*command, status=0, **variables):
    result = subprocess.run(command, cwd=WORK, env=ENVIRONMENT | variables, capture_output=True, text=True)
    assert result.returncode == status, result
    return result


def gpurtc(*arguments, **keywords):
    return run(GPURTC, *arguments, **keywords)


def write(name, text):
    (WORK / name).parent.mkdir(exist_ok=True)
    (WORK / name).write_text(text)
    return name


class UsageTest(unittest.TestCase):
    def test_help_and_version(self):
        self.assertRegex(gpurtc("--help").stdout, r"(?s)run.*env.*profiles.*compile.*Examples")
        self.assertRegex(gpurtc("--version").stdout, r"^gpurtc \d+\.\d+\n$")

    def test_mistakes_exit_with_2(self):
        for arguments in ([], ["fly"], ["run"], ["run", "--fast", "--", "true"], ["compile"], ["env", "--", "x"]):
            self.assertNotEqual(gpurtc(*arguments, status=2).stderr, "")


class RunTest(unittest.TestCase):
    def test_arguments_and_status_pass_through(self):
        arguments = ["--profile", "a b", "", "--", "--help", "env"]
        for dashes in (["--"], []):
            result = gpurtc("run", *dashes, "printf", "[%s]", *arguments)
            self.assertEqual(result.stdout, "".join(f"[{a}]" for a in arguments))
        gpurtc("run", "--", "sh", "-c", "exit 7", status=7)
        self.assertIn("absent", gpurtc("run", "--", "./absent", status=127).stderr)

    def test_a_bad_profile_stops_it_before_the_program(self):
        for result in (gpurtc("run", "--profile", "tpu", "--", "echo", "ran", status=2),
                       gpurtc("run", "--", "echo", "ran", status=2, GPURTC_PROFILE="tpu")):
            self.assertEqual(result.stdout, "")
            self.assertIn("cuda, dcu, gpu, musa, ppu, rocm", result.stderr)

    def test_a_profile_file_survives_a_change_of_directory(self):
        write("mine.yaml", "extends: dcu")
        result = gpurtc("run", "-p", "mine.yaml:gfx928", "--", "printenv", "GPURTC_PROFILE")
        self.assertEqual(result.stdout, f"{WORK}/mine.yaml:gfx928\n")

    def test_beats_an_rpath_that_names_another_toolkit(self):
        write("other/nvrtc.c", "int nvrtcVersion(int* a, int* b) { *a = *b = 99; return 0; }")
        write("version.c", "int nvrtcVersion(int*, int*); int main() { int a, b; nvrtcVersion(&a, &b); return a; }")
        run("gcc", "-shared", "-fPIC", "other/nvrtc.c", "-Wl,-soname,libnvrtc.so.13", "-o", "other/libnvrtc.so.13")
        run("gcc", "version.c", "other/libnvrtc.so.13", f"-Wl,--disable-new-dtags,-rpath,{WORK}/other", "-o", "version")
        run("./version", status=99, LD_LIBRARY_PATH=str(PREFIX / "sdk/lib"))
        gpurtc("run", "--", "./version", status=13)


class OwnFunctionsTest(unittest.TestCase):
    """Each program exits with the version that it is told: 99 by its own function, and 13 by gpurtc's."""
    OWN = "int nvrtcVersion(int* a, int* b) { *a = *b = 99; return 0; }"
    ASK = "int nvrtcVersion(int*, int*); int ask(void) { int a, b; nvrtcVersion(&a, &b); return a; }"

    def build(self, name, source, *options):
        run("gcc", "-O2", write(f"own/{name}.c", source), "-o", f"own/{name}", "-Wl,--no-as-needed", *options)
        return WORK / "own" / name

    def library(self, name, source, *options):
        return self.build(name, source, "-shared", "-fPIC", *options)

    def open_and_ask(self, *libraries, status):
        """Opens them in order, and asks the last."""
        opener = self.build("opener", """#include <dlfcn.h>
            int main(int count, char** words) {
              void* last = 0;
              for (int i = 1; i < count; ++i) last = dlopen(words[i], RTLD_LAZY);
              return ((int (*)(void))dlsym(last, "ask"))();
            }""")
        gpurtc("run", "--", opener, *libraries, status=status)

    def test_a_plug_in_keeps_its_own_function_however_it_is_linked(self):
        for options in ([], ["-Wl,-z,now,-z,relro"], ["-fno-plt"], ["-Wl,--hash-style=sysv"]):
            self.open_and_ask(self.library("plugin.so", self.OWN + self.ASK, *options), status=99)

    def test_its_constructor_and_its_tables_do_too(self):
        self.open_and_ask(self.library("early.so", self.OWN + """
            int (*table[])(int*, int*) = {nvrtcVersion}, early;
            __attribute__((constructor)) static void start(void) { int b; table[0](&early, &b); }
            int ask(void) { return early; }"""), status=99)

    def test_a_dependency_serves_its_users_and_nobody_else(self):
        own = self.library("libown.so", self.OWN)
        self.open_and_ask(self.library("user.so", self.ASK, own), status=99)
        self.open_and_ask(self.library("parent.so", "", self.library("sibling.so", self.ASK), own), status=99)
        self.open_and_ask(own, self.library("cuda_user.so", self.ASK, PREFIX / "sdk/lib/libnvrtc.so"), status=13)
        program = self.build("linked", self.ASK + "int main(void) { return ask(); }", own)
        gpurtc("run", "--", "sh", "-c", '"$0"', program, status=99)

    def test_a_renamed_copy_of_a_vendors_library_is_still_replaced(self):
        copy = self.library("libnvrtc-1a2b3c4d.so.13", self.OWN)
        self.open_and_ask(self.library("wheel.so", self.ASK, copy), status=13)

    def test_a_wrapper_is_not_left_with_nothing_to_call(self):
        wrapper = self.library("libwrapper.so", """#define _GNU_SOURCE
            #include <dlfcn.h>
            int nvrtcVersion(int* a, int* b) {
              return ((int (*)(int*, int*))dlsym(RTLD_NEXT, "nvrtcVersion"))(a, b);
            }""")
        program = self.build("wrapped", self.ASK + "int main(void) { return ask(); }", wrapper,
                             PREFIX / "sdk/lib/libnvrtc.so")
        gpurtc("run", "--", program, status=13)

    def test_a_look_up_by_name_finds_only_what_the_program_has(self):
        source = """#define _GNU_SOURCE
            #include <dlfcn.h>
            int main(int count, char** words) {
              if (dlsym(RTLD_DEFAULT, "nvrtcVersion")) return 1;
              dlopen(words[1], RTLD_LAZY | RTLD_GLOBAL);
              int a, b;
              ((int (*)(int*, int*))dlsym(RTLD_DEFAULT, "nvrtcVersion"))(&a, &b);
              return a;
            }"""
        gpurtc("run", "--", self.build("by_name", source), self.library("global.so", self.OWN), status=99)

    def test_a_toolkits_file_is_replaced_unless_its_major_version_differs(self):
        user = self.library("asker.so", self.ASK, "-Wl,-z,lazy")
        opener = self.build("global_opener", """#include <dlfcn.h>
            int main(int count, char** words) {
              dlopen(words[1], RTLD_LAZY | RTLD_GLOBAL);
              return ((int (*)(void))dlsym(dlopen(words[2], RTLD_LAZY), "ask"))();
            }""")
        for name, version in [("libnvrtc.so", 13), ("libnvrtc.so.13.0.88", 13), ("libnvrtc.so.11.2", 99),
                              ("libnvrtc-builtins.so.13", 99)]:
            gpurtc("run", "--", opener, self.library(name, self.OWN), user, status=version)

    def test_two_names_of_one_library_both_give_its_symbol_versions(self):
        script = write("own/versions.lds", "libnvrtc.so.13 { global: nvrtc*; };")
        users = []
        for name in ("libnvrtc-0000aaaa.so.13", "libnvrtc-1111bbbb.so.13"):
            copy = self.library(name, self.OWN, f"-Wl,-soname,{name},--version-script={script}")
            users.append(self.library(f"user{len(users)}.so", self.ASK, copy, f"-Wl,-rpath,{WORK}/own"))
        self.open_and_ask(*users, status=13)

    def test_libraries_with_much_static_thread_local_storage_still_load(self):
        libraries = [self.library(f"libtls{size}.so", f"""
            __thread char data{size}[{size}] __attribute__((tls_model("initial-exec")));
            char* get{size}(void) {{ return data{size}; }}""") for size in (3000, 800000)]
        program = self.build("tls", """#include <stdio.h>
            int main(int count, char** words) { printf("%d %s %s", count, words[0], words[1]); }""", *libraries)
        result = gpurtc("run", "--", "sh", "-c", '"$0" "a b"', program, GLIBC_TUNABLES="glibc.malloc.arena_max=2")
        self.assertEqual(result.stdout, f"2 {program} a b")
        self.assertIn("libtls800000.so", gpurtc("run", "--", "ldd", program).stdout)


class EnvTest(unittest.TestCase):
    def test_is_enough_to_build_and_run(self):
        write("name.c", """#include <cuda.h>
                           #include <stdio.h>
                           int main() { char name[99]; cuInit(0); cuDeviceGetName(name, 99, 0); puts(name); }""")
        script = 'eval "$("$0" env --profile musa:mp_22)" && gcc name.c -lcuda -o name && ./name'
        self.assertEqual(run("sh", "-c", script, GPURTC).stdout, "MTT S4000\n")

    def test_keeps_what_was_set_and_repeats_nothing(self):
        script = 'eval "$("$0" env)" && eval "$("$0" env)" && echo "$LD_LIBRARY_PATH"'
        self.assertEqual(run("sh", "-c", script, GPURTC, LD_LIBRARY_PATH="/mine").stdout,
                         f"{PREFIX}/sdk/lib:{PREFIX}/lib:/mine\n")


class ProfilesTest(unittest.TestCase):
    def test_table(self):
        table = gpurtc("profiles").stdout
        self.assertRegex(table, r"musa:mp_22 +MTT S4000 +128 +32 +72 KiB")
        self.assertRegex(table, r"dcu:gfx906 \* ")
        self.assertRegex(table, r"gpu:sm_80 +\(this machine's card\)\n")

    def test_one_in_full(self):
        report = gpurtc("profiles", "DCU").stdout
        self.assertRegex(report, r"shared_memory_per_block +64 KiB +documented +dcu.yaml:\d+")
        self.assertRegex(report, r"default_launch_bound +256 +seen")
        self.assertRegex(report, r"multiprocessors +60 +assumed")


class CompileTest(unittest.TestCase):
    def setUp(self):
        write("src/scale.h", "#define SCALE 2")
        self.compile = ["compile", write("src/scale.cu", KERNEL), "--name", "scale<int>"]

    def test_writes_an_image_and_prints_names(self):
        result = gpurtc(*self.compile, "-o", "scale.bin", "--", "-DFACTOR=3")
        self.assertEqual(result.stdout, "scale<int>\t_Z5scaleIiEvPT_\n")
        self.assertEqual((WORK / "scale.bin").read_bytes()[:4], b"\x7fELF")

    def test_prints_ptx(self):
        ptx = gpurtc(*self.compile, "--ptx", "--", "-DFACTOR=3").stdout
        self.assertIn(".entry _Z5scaleIiEvPT_", ptx)
        self.assertNotIn("\0", ptx)
        gpurtc(*self.compile, "-o", "scale.ptx", "--", "-DFACTOR=3")
        self.assertEqual((WORK / "scale.ptx").read_text(), ptx)

    def test_an_error_gives_the_log_and_keeps_the_old_output(self):
        write("old.bin", "old")
        self.assertIn("FACTOR", gpurtc(*self.compile, "-o", "old.bin", status=1).stderr)
        self.assertEqual((WORK / "old.bin").read_text(), "old")

    def test_the_suffix_picks_the_dialect(self):
        source = "__global__ void k(int* x) { x[hipThreadIdx_x] = 1; }"
        gpurtc("compile", write("k.hip", source))
        gpurtc("compile", write("k.cu", source), status=1)
        gpurtc("compile", "k.cu", "--dialect", "hip")

    def test_refuses_bad_files(self):
        self.assertIn("absent.cu", gpurtc("compile", "absent.cu", status=2).stderr)
        self.assertIn("overwrite", gpurtc(*self.compile, "-o", "src/scale.cu", status=2).stderr)
        (WORK / "wide.cu").write_text(KERNEL, encoding="utf-16")
        self.assertIn("UTF-8", gpurtc("compile", "wide.cu", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
