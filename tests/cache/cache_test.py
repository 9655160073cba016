#!/usr/bin/env python3
"""The compile cache, seen from separate processes. A hit is counted from the log, which names each skipped stage."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, "tests/support")
from processes import LIBRARIES, Device, build, in_process, kernel, launch  # noqa: E402

FROM_HEADER = kernel("*out = VALUE;", '#include "value.h"\n')


class CacheTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.variables = {"CUDA_CACHE_PATH": str(self.folder)}

    def result(self, source=kernel(), api="nvrtc", profile=None, options=()):
        """The kernel's output, and whether its image and its machine code came from the cache."""
        ran = in_process(profile, lambda: launch(Device(api, LIBRARIES), build(api, source, options=options)),
                         GPURTC_LOG="info", **self.variables)
        self.assertEqual(ran.status, 0, ran)
        return ran.value, "The image of" in ran.log, "The machine code of" in ran.log

    def write_header(self, folder, value):
        (self.folder / folder).mkdir(exist_ok=True)
        header = self.folder / folder / "value.h"
        header.write_text(f"#define VALUE {value}\n")
        os.utime(header, (0, 0))

    def test_each_api_reuses_the_image_and_the_machine_code(self):
        for api, lanes in {"nvrtc": 32, "hiprtc": 64, "mtrtc": 32, "hgrtc": 32}.items():
            results = [self.result(api=api) for _ in range(2)]
            self.assertEqual(results, [(lanes, False, False), (lanes, True, True)], api)

    def test_options_and_the_device_are_in_the_key(self):
        source = kernel("*out = warpSize + MORE;")
        self.assertEqual(self.result(source, options=["-DMORE=1"]), (33, False, False))
        self.assertEqual(self.result(source, options=["-DMORE=2"]), (34, False, False))
        self.assertEqual(self.result(source, profile="dcu", options=["-DMORE=2"]), (66, False, False))

    def test_machine_code_is_kept_apart_by_instruction_set(self):
        self.result()
        self.variables["GPURTC_CPU"] = "sse4"
        self.assertEqual([self.result() for _ in range(2)], [(32, True, False), (32, True, True)])

    def test_a_header_that_changes_or_is_newly_shadowed_is_noticed(self):
        options = [f"-I{self.folder}/first", f"-I{self.folder}/second"]
        for folder, value in (("second", 1), ("second", 2), ("first", 3)):
            self.write_header(folder, value)
            self.assertEqual(self.result(FROM_HEADER, options=options), (value, False, False))
            self.assertEqual(self.result(FROM_HEADER, options=options), (value, True, True))

    def test_a_link_that_becomes_a_copy_is_noticed_and_so_is_the_reverse(self):
        first, second = self.folder / "first.h", self.folder / "second.h"
        first.write_text("#pragma once\n+ 1\n")
        source = kernel(f'*out = 0\n#include "{first}"\n#include "{second}"\n;')
        for make, count in ((os.symlink, 1), (shutil.copy, 2), (os.link, 1), (shutil.copy, 2)):
            for is_cached in (False, True):  # A new file with the same contents costs nothing.
                second.unlink(missing_ok=True)
                make(first, second)
                self.assertEqual(self.result(source)[:2], (count, is_cached), make)

    def test_it_can_be_turned_off(self):
        self.result()
        self.assertFalse(self.result(options=["-no-cache"])[1] or self.result(options=["-no-cache"])[1])
        for name in ("CUDA_CACHE_DISABLE", "HGRTC_CACHE_DISABLE"):
            self.variables = {"CUDA_CACHE_PATH": str(self.folder), name: "1"}
            self.assertEqual(self.result(), (32, False, False))

    def test_damage_or_an_unusable_folder_costs_a_recompile(self):
        self.result()
        for entry in (self.folder / "gpurtc").iterdir():
            entry.write_bytes(entry.read_bytes()[:-9])
        self.assertEqual([self.result() for _ in range(2)], [(32, False, False), (32, True, True)])
        for self.variables in ({"CUDA_CACHE_PATH": "/dev/null"}, {}):
            self.assertEqual([self.result() for _ in range(2)], [(32, False, False)] * 2)

    def test_the_command_shows_it_and_clears_only_our_own_files(self):
        def report(*arguments):
            return subprocess.check_output(["prefix/bin/gpurtc", "cache", *arguments], env=self.variables, text=True)

        (self.folder / "index").write_text("another driver's")
        self.result()
        self.assertRegex(report(), r"entries +2\n")
        self.assertRegex(report("--clear"), r"entries +0\n")
        self.assertEqual([path.name for path in self.folder.rglob("*") if path.is_file()], ["index"])


if __name__ == "__main__":
    unittest.main()
