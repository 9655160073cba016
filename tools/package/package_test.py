"""The packages, unpacked and built against. `./dev package --try` also puts them on a clean system."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRATCH = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
PREFIX = SCRATCH / "moved"
SAXPY = Path("examples/saxpy.cc").absolute()


def run(*command, **variables):
    done = subprocess.run(command, env={"PATH": os.environ["PATH"], **variables}, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


class PackageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # Among the runfiles, each file of the tree may be a link of its own.
        built = Path("prefix/bin/gpurtc").resolve().parents[1]
        tarball, cls.deb = run("tools/package/package.sh", built, SCRATCH, "1").split()
        run("tar", "-C", SCRATCH, "-xf", tarball)
        cls.version = run(built / "bin/gpurtc", "--version").split()[1]
        (SCRATCH / f"gpurtc-{cls.version}").rename(PREFIX)

    def test_needs_only_what_the_deb_depends_on(self):
        files = [*PREFIX.glob("bin/*"), *PREFIX.glob("lib/*.so*"), *PREFIX.glob("libexec/*"),
                 *PREFIX.glob("sdk/lib/*.so*")]
        loaded = run("ldd", *(file for file in files if file.name != "pto-lint"))
        outside = {name for name, path in re.findall(r"(\S+)\.so\S* => (\S+)", loaded)
                   if not path.startswith(str(PREFIX))}
        self.assertEqual(outside, {"libc", "libm", "libstdc++", "libgcc_s", "libz", "libzstd"})
        self.assertRegex(run("dpkg-deb", "--field", self.deb, "Depends"),
                         r"^libc6 \(>= 2[.\d]+\), libstdc\+\+6 \(>= [.\d]+\), libgcc-s1, libzstd1, zlib1g$")

    def test_links_stay_inside_and_licences_are_there(self):
        links = [path for path in PREFIX.rglob("*") if path.is_symlink()]
        self.assertGreater(len(links), 10)
        self.assertEqual([link for link in links if not link.resolve(strict=True).is_relative_to(PREFIX)], [])
        documents = PREFIX / "share/doc/gpurtc"
        self.assertIn("Apache License", (documents / "LICENSE").read_text())
        licences = [path.name for path in (documents / "licenses").iterdir()]
        notice = (documents / "NOTICE").read_text()
        listed = re.findall(r"(?m)^  (\w[\w-]*)\S*(?: and \w+)?  +(?:Apache|BS|MIT)", notice)
        self.assertCountEqual([name.lower() for name in listed], licences)

    def test_the_deb_shadows_no_vendor(self):
        rows = [line.split() for line in run("dpkg-deb", "--contents", self.deb).splitlines()]
        self.assertEqual({row[1] for row in rows}, {"root/root"})
        self.assertCountEqual([row[5] for row in rows if not re.search(r"^\./opt/gpurtc/|/$", row[5])],
                              ["./usr/bin/gpurtc", "./usr/share/bash-completion/completions/gpurtc",
                               "./usr/share/doc/gpurtc/copyright", "./usr/share/pkgconfig/gpurtc.pc"])

    def test_pkg_config(self):
        def ask(*options):
            return run("pkg-config", *options, "gpurtc", PKG_CONFIG_PATH=str(PREFIX / "lib/pkgconfig")).split()

        self.assertEqual(ask("--modversion"), [self.version])
        run("g++", "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", SAXPY, "-o", SCRATCH / "saxpy",
            *ask("--cflags", "--libs"))
        for profile in ("cuda", "dcu", "musa", "ppu"):
            self.assertEqual(run(SCRATCH / "saxpy", GPURTC_PROFILE=profile), "12\n24\n36\n48\n")

    def test_cmake(self):
        (SCRATCH / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.16)
            project(user C)
            find_package(gpurtc 99 QUIET)
            if(gpurtc_FOUND)
              message(FATAL_ERROR "It claims a later version.")
            endif()
            find_package(gpurtc {self.version} EXACT REQUIRED)
            add_executable(sum {SAXPY.with_name("unified.c")})
            target_link_libraries(sum gpurtc::gpurtc)""")
        run("cmake", "-S", SCRATCH, "-B", SCRATCH / "build", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        run("cmake", "--build", SCRATCH / "build")
        self.assertIn(": correct", run(SCRATCH / "build/sum"))
