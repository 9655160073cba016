"""Runs expressions in one block of 64 threads, and compares each thread's results."""
import os
import struct
import unittest
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace

from tests.conformance.kernels import check_kernels as kernels

LIBRARIES = "prefix/sdk/lib"
THREADS = 64
# The environment for each way in which a kernel can run.
MODES = [{"GPURTC_ENGINE": "vector"}, {"GPURTC_ENGINE": "reference"}, {"GPURTC_CHECK": "all,strict"}]

os.environ.pop("GPURTC_DATA_DIR", None)


def run(api, case, libraries):
    return kernels.Device(api, libraries).run(case, kernels.compile_case(api, libraries, case, []))


def set_variables(variables: dict[str, str]) -> None:
    os.environ.update(variables)


class ExpressionTest(unittest.TestCase):
    def check(self, api, expectations, preamble="", profile=None, options=(), libraries=LIBRARIES, **variables):
        """Each key is an expression of the thread's index t, and its value gives the result for each t."""
        stores = "".join(f"out[{THREADS * i} + t] = {expression};\n" for i, expression in enumerate(expectations))
        source = f"""{preamble}
            extern "C" __global__ void test(const unsigned* in, unsigned* out) {{
              const int t = threadIdx.x;
              {stores}
            }}"""
        case = SimpleNamespace(name="test", source=source, options=list(options), grid=[1, 1, 1],
                               block=[THREADS, 1, 1], shared=0, launches=1, is_cooperative=False, fill=0xcd,
                               size=4 * THREADS * len(expectations))
        if profile is not None:
            variables["GPURTC_PROFILE"] = profile
        if not variables:
            output = run(api, case, libraries)
        else:
            with ProcessPoolExecutor(1, get_context("spawn"), set_variables, (variables,)) as child:
                output = child.submit(run, api, case, libraries).result()
        rows = struct.iter_unpack(f"<{THREADS}I", output)
        for row, (expression, expected) in zip(rows, expectations.items()):
            with self.subTest(expression):
                self.assertEqual(list(row), [expected(t) & 0xffffffff for t in range(THREADS)])
