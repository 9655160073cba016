#!/usr/bin/env python3
"""The benchmark's kernels give right answers on 32 and 64 lanes, and its checks can fail."""
import os
import unittest
from dataclasses import replace
from pathlib import Path

import contenders
from bench import SUITE
from contenders import Failure, Process

os.environ.pop("GPURTC_DATA_DIR", None)
GPURTC = contenders.gpurtc(Path("tests/benchmarks"), Path("prefix"))


class KernelsTest(unittest.TestCase):
    def test_right_on_the_vector_engine(self):
        for profile in ("cuda", "dcu"):
            with Process(GPURTC.variant(profile, GPURTC_PROFILE=profile, GPURTC_ENGINE="vector")) as process:
                for kernel in SUITE + ["saxpy", "count"]:
                    with self.subTest(kernel=kernel, profile=profile):
                        process.load(kernel)

    def test_wrong_answers_are_caught(self):
        for kernel, right, wrong in (("saxpy", "i < n", "i < n - 1"), ("histogram", "counts[t] = 0", "counts[t] = 1"),
                                     ("sgemm", "k < TILE", "k < TILE - 1"), ("mandelbrot", "4.0f", "4.1f")):
            with Process(replace(GPURTC, respell=lambda source: source.replace(right, wrong))) as process:
                with self.assertRaisesRegex(Failure, "wrong values"):
                    process.load(kernel)


if __name__ == "__main__":
    unittest.main()
