"""Every function of every BLAS library, on seeded random arguments, against the plain reference."""
import os
import unittest

from tests.libraries.blas.cases import Case
from tests.libraries.blas.libraries import DESCRIPTIONS, open_library

CUBLAS = next(iter(DESCRIPTIONS))
CUBLAS_SEEDS = int(os.environ.get("SEEDS", 6))


def routines(library):
    return [function for function in library.functions if function.family and function.call.name != "Refuse"]


class RoutinesTest(unittest.TestCase):
    def check(self, library, functions, seeds, **options):
        blas, faults = open_library(library), []
        self.assertTrue(functions)
        for function in functions:
            for seed in range(seeds):
                case = Case(function, seed, is_acblas=library.name == "acblas", **options)
                if found := blas.check(function, case):
                    types = case.input_type + case.other_type + case.compute_type
                    faults.append(f"{function.name} {types} {case.values} device={case.scalars_on_device}: {found}")
        self.assertFalse(faults, f"{len(faults)} cases failed:\n" + "\n".join(faults[:40]))

    def test_every_function(self):
        for library in DESCRIPTIONS:
            with self.subTest(library.soname):
                self.check(library, routines(library), CUBLAS_SEEDS if library is CUBLAS else 1)

    def test_sizes_that_fill_vector_registers(self):
        plain = [function for function in routines(CUBLAS) if not any(
            word in function.name for word in ("_64", "Batched"))]
        self.check(CUBLAS, plain, 1, sizes=(17, 33))

    def test_sizes_that_are_cut_into_tiles_or_shared_among_threads(self):
        by_name = {function.plain_name or function.name: function for function in routines(CUBLAS)}
        for name, seeds, sizes in [
            ("GemmEx", 4, dict(m=130, n=2, k=800)), ("GemmEx", 4, dict(m=2, n=130, k=20)),
            ("GemmEx", 1, dict(m=4200, n=33, k=1)), ("Sgemm", 2, dict(m=150, n=131, k=110)),
            ("Dgemm", 4, dict(m=70, n=1, k=50)), ("Ssyr2k", 2, dict(n=230, k=4)), ("Cherk", 2, dict(n=200, k=2)),
            ("Strmm", 2, dict(m=131, n=131)), ("Ssymm", 2, dict(m=131, n=131)), ("Sgemv", 3, dict(m=370, n=390)),
            ("Sger", 1, dict(m=370, n=390)), ("Sgeam", 1, dict(m=370, n=390)), ("Saxpy", 2, dict(n=140_000)),
            ("Sdot", 1, dict(n=140_000)), ("Dnrm2", 1, dict(n=40_000)),
        ]:
            with self.subTest(name):
                self.check(CUBLAS, [by_name["cublas" + name]], seeds, **sizes)
