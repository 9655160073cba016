"""Statuses, streams and special values. cuBLAS's were seen on an H100, and AMD's come from rocBLAS's source."""
import ctypes
import math
import subprocess
import sys
import threading
import unittest

from tests.libraries.blas.cases import NAN, pack, unpack
from tests.libraries.blas.libraries import REAL, named

NAMES = ("cublas", "acblas", "hipblas", "rocblas", "mublas")
FLOAT, HALF, INT8, INT32, BFLOAT16, COMPUTE_FLOAT, COMPUTE_INT32 = 0, 2, 3, 10, 14, 68, 72
RELAXED_CAPTURE = 2
# Leaves a long product running.
EXIT_EARLY = """
import time
from tests.libraries.blas.behaviour_test import gemm, named
blas = named("cublas")
matrix = blas.allocate(3000 * 3000 * 4)
assert gemm(blas, m=3000, n=3000, k=3000, A=matrix, B=matrix, C=matrix, lda=3000, ldb=3000, ldc=3000) == 0
time.sleep(0.05)
"""
NO_ROOM = """
import resource
from tests.libraries.blas.behaviour_test import gemm, host, named
blas = named("cublas")
matrix = blas.allocate(600 * 600 * 4)
assert blas.call("Sscal", blas.handle, 1, host(2), matrix, 1) == blas.device("DeviceSynchronize") == 0
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (20 << 20),) * 2)
assert gemm(blas, m=600, n=600, k=600, A=matrix, B=matrix, C=matrix, lda=600, ldb=600, ldc=600) == 0
assert blas.device("DeviceSynchronize") == 2
"""


def host(*values):
    return ctypes.create_string_buffer(pack("s", values))


def floats(blas, address, count):
    return unpack("s", blas.download(address, 4 * count))


def gemm(blas, **changes):
    arguments = dict(handle=blas.handle, trans=blas.options["N"], transb=blas.options["N"], m=2, n=2, k=2,
                     alpha=host(1), A=None, lda=2, B=None, ldb=2, beta=host(0), C=None, ldc=2)
    for name in "ABC":
        arguments[name] = changes[name] if name in changes else blas.upload(pack("s", [1, 2, 3, 4]))
    return blas.call("Sgemm", *(arguments | changes).values())


class BlasTest(unittest.TestCase):
    def setUp(self):
        self.blas = named("cublas")
        self.addCleanup(self.blas.free_all)

    def vector(self, *values):
        return self.blas.upload(pack("s", values))

    def call(self, name, *arguments):
        return self.blas.call(name, self.blas.handle, *arguments)

    def expect(self, statuses, call):
        """`statuses` has one for each of NAMES."""
        for name, status in zip(NAMES, statuses, strict=True):
            if blas := named(name):
                with self.subTest(name):
                    self.assertEqual(call(blas), status)


class StatusTest(BlasTest):
    def test_bad_arguments_of_gemm(self):
        for changes, statuses in [
            (dict(handle=None), (1, 1, 1, 1, 1)),
            (dict(trans=3), (7, 7, 10, 11, 11)),
            (dict(m=-1), (7, 7, 3, 4, 4)),
            (dict(lda=1), (7, 7, 3, 4, 4)),
            (dict(k=0, ldb=0), (7, 7, 0, 0, 0)),
            (dict(alpha=None), (7, 7, 3, 3, 3)),
            (dict(A=None), (7, 7, 3, 3, 3)),
            (dict(C=None), (7, 7, 3, 3, 3)),
            (dict(m=0, alpha=None, A=None, B=None, beta=None, C=None), (0, 0, 0, 0, 0)),
            (dict(alpha=host(0), A=None, B=None), (0, 0, 0, 0, 0)),
            (dict(alpha=host(0), A=None, B=None, beta=host(1), C=None), (0, 0, 0, 0, 0)),
        ]:
            with self.subTest(changes):
                self.expect(statuses, lambda blas: gemm(blas, **changes))

    def test_a_zero_increment_in_gemv(self):
        def gemv(blas):
            a, x, y = (blas.upload(pack("s", [1, 2, 3, 4])) for _ in range(3))
            status = blas.call("Sgemv", blas.handle, blas.options["N"], 2, 2, host(1), a, 2, x, 0, host(0), y, 1)
            return status or floats(blas, y, 2)

        self.expect(([4, 6], 7, 3, 4, 4), gemv)

    def test_both_triangles(self):
        def syr(blas):
            a, full = blas.upload(bytes(16)), 2 if blas.options["N"] == 0 else 123
            return blas.call("Ssyr", blas.handle, full, 2, host(1), a, 1, a, 2)

        self.expect((7, 7, 3, 11, 11), syr)

    @unittest.skipIf(REAL, "There is only cuBLAS.")
    def test_acblas_has_only_what_its_manual_has(self):
        library = named("acblas").library
        has = ["Sgemm_v2", "DgetrsBatched", "SgetriBatched", "Dspr2_v2", "GemmStridedBatchedEx", "SetVector"]
        lacks = ["Sgemm_v2_64", "SetVector_64", "DgetriBatched", "Dsyrk_v2", "Dtrsv_v2", "DgemvBatched", "Cgemm_v2"]
        self.assertEqual([name for name in has + lacks if hasattr(library, "acblas" + name)], has)

    def test_types_that_a_product_lacks(self):
        a, c = self.vector(*range(32)), self.vector(*range(32))

        def product(a_type, b_type, c_type, compute, lda=4, algorithm=-1):
            return self.call("GemmEx", 1, 0, 4, 4, 4, host(1, 0), a, a_type, lda, a, b_type, 4, host(0, 0), c, c_type,
                             4, compute, algorithm)

        self.assertEqual(product(FLOAT, FLOAT, FLOAT, FLOAT), 0)
        self.assertEqual(product(FLOAT, HALF, FLOAT, COMPUTE_FLOAT), 15)
        self.assertEqual(product(FLOAT, FLOAT, HALF, COMPUTE_FLOAT), 15)
        self.assertEqual(product(77, FLOAT, FLOAT, COMPUTE_FLOAT), 15)
        self.assertEqual(product(INT8, INT8, INT32, COMPUTE_INT32, lda=5), 15)
        self.assertEqual(product(FLOAT, FLOAT, FLOAT, COMPUTE_FLOAT, algorithm=55), 7)

    def test_getrs_names_the_bad_argument(self):
        verdict, some = ctypes.c_int(), self.vector(0, 0)
        for n, lda, ldb, expected in [(-2, 2, 2, -2), (2, 1, 2, -5), (2, 2, 1, -8)]:
            status = self.call("SgetrsBatched", 0, n, 1, some, lda, some, some, ldb, ctypes.byref(verdict), 1)
            self.assertEqual((status, verdict.value), (7, expected))

    def test_settings_are_checked_and_kept(self):
        for name, bad, good in [("PointerMode", 2, 1), ("MathMode", 77, 3), ("AtomicsMode", 2, 1),
                                ("SmCountTarget", 1000, 5)]:
            value = ctypes.c_int(-1)
            self.assertEqual((self.call("Set" + name, bad), self.call("Set" + name, good)), (7, 0))
            self.assertEqual((self.call("Get" + name, ctypes.byref(value)), value.value), (0, good))
            self.assertEqual(self.call("Set" + name, 0), 0)

    def test_strided_copies(self):
        x, back = self.vector(*[0] * 6), host(*[9] * 6)
        self.assertEqual(self.blas.call("SetVector", 3, 4, host(1, 2, 3), 1, x, 2), 0)
        self.assertEqual(self.blas.call("GetMatrix", 1, 2, 4, x + 8, 2, back, 3), 0)
        self.assertEqual(unpack("s", back.raw[:24]), [2, 9, 9, 3, 9, 9])
        self.assertEqual(self.blas.call("SetVector", 3, 4, back, 0, x, 1), 7)
        self.assertEqual(self.blas.call("SetMatrix", 2, 2, 4, back, 1, x, 2), 11)
        self.assertEqual(self.blas.call("SetVector", 1, 4, None, 1, x, 1), 11)


class ValuesTest(BlasTest):
    def test_a_zero_beta_hides_a_nan_and_scaling_by_zero_does_not(self):
        c, x = self.vector(*[NAN] * 4), self.vector(NAN, math.inf, 1)
        self.assertEqual((gemm(self.blas, C=c), self.call("Sscal", 3, host(0), x, 1)), (0, 0))
        self.assertEqual(floats(self.blas, c, 4), [7, 10, 15, 22])
        self.assertEqual(str(floats(self.blas, x, 3)), "[nan, nan, 0.0]")

    def test_reductions_of_awkward_vectors(self):
        index, result = ctypes.c_int(7), ctypes.c_float(7)
        self.assertEqual(self.call("Isamax", 3, self.vector(NAN, 3, NAN), 1, ctypes.byref(index)), 0)
        self.assertEqual(index.value, 2)
        self.assertEqual(self.call("Snrm2", 2, self.vector(3e30, 4e30), 1, ctypes.byref(result)), 0)
        self.assertAlmostEqual(result.value / 5e30, 1, places=5)
        self.assertEqual(self.call("Sasum", 2, self.vector(1, 2), -1, ctypes.byref(result)), 0)
        self.assertEqual(result.value, 0)

    def test_a_result_may_go_to_the_device_in_host_mode(self):
        result = self.vector(0)
        self.assertEqual(self.call("Sdot", 2, self.vector(1, 2), 1, self.vector(3, 4), 1, result), 0)
        self.assertEqual(floats(self.blas, result, 1), [11])

    def test_copies_and_transposes_keep_every_bit(self):
        bits, copy = self.blas.upload(b"\xff" * 4), self.vector(0, 0)
        self.assertEqual(self.call("CopyEx", 2, bits, BFLOAT16, 1, copy, BFLOAT16, 1), 0)
        self.assertEqual(self.blas.download(copy, 4), b"\xff" * 4)
        self.assertEqual(self.call("Sgeam", 1, 0, 1, 2, host(1), self.vector(-0.0, 3), 2, host(0), None, 1, copy, 1), 0)
        self.assertEqual(str(floats(self.blas, copy, 2)), "[-0.0, 3.0]")

    def test_rotmg_rescales_tiny_weights(self):
        d1, d2, x, param = host(1e-9), host(1), host(1), host(*[9] * 5)
        self.assertEqual(self.call("Srotmg", d1, d2, x, host(1e-9), param), 0)
        got = unpack("s", d1.raw[:4] + d2.raw[:4] + x.raw[:4] + param.raw[:20])
        for value, seen in zip(got, [0.0167772, 1, 0.000244141, -1, 0.000244141, -1e-09, 0.000244141, 1], strict=True):
            self.assertAlmostEqual(value / seen, 1, places=4)

    def test_lu_of_a_singular_matrix_and_with_no_pivots(self):
        matrices = self.vector(1, 2, 3, 4, 1, 2, 2, 4)
        addresses, info = self.blas.upload(pack("l", [matrices, matrices + 16])), self.blas.upload(pack("i", [9, 9]))
        self.assertEqual(self.call("SgetrfBatched", 2, addresses, 2, None, info, 2), 0)
        self.assertEqual(floats(self.blas, matrices, 8), [1, 2, 3, -2, 1, 2, 2, 0])
        self.assertEqual(unpack("i", self.blas.download(info, 8)), [0, 2])

    def test_batched_solvers_divide_by_a_subnormal_pivot_but_getrf_overflows(self):
        def batch(address):
            return self.blas.upload(pack("l", [address]))

        tiny, left, right, upper = 2.0**-140, 0, 1, 1
        a = batch(self.vector(tiny, NAN, tiny, 1))
        for side, transpose, m, n, given in [(left, 0, 2, 1, (4 * tiny, 1)), (right, 1, 1, 2, (4 * tiny, 1)),
                                             (left, 1, 2, 1, (3 * tiny, 1)), (right, 0, 1, 2, (3 * tiny, 1))]:
            b = self.vector(*given)
            status = self.call("StrsmBatched", side, upper, transpose, 0, m, n, host(2), a, 2, batch(b), m, 1)
            self.assertEqual((status, floats(self.blas, b, 2)), (0, [6, 2]))
        lu, b = self.vector(tiny, 0, tiny, 1), self.vector(4 * tiny, 1)
        status = self.call("SgetrsBatched", 0, 2, 1, batch(lu), 2, None, batch(b), 2, host(0), 1)
        self.assertEqual((status, floats(self.blas, b, 2)), (0, [3, 1]))
        lu = self.vector(tiny, tiny / 2, 0, 1)
        status = self.call("SgetrfBatched", 2, batch(lu), 2, self.vector(0, 0), self.vector(0), 1)
        self.assertEqual((status, floats(self.blas, lu, 2)), (0, [tiny, math.inf]))

    def test_groups_of_different_sizes(self):
        def ints(*values):
            return ctypes.create_string_buffer(pack("i", values))

        a, c = self.vector(1, 2, 3, 4), self.vector(*[1] * 6)
        inputs, outputs = (self.blas.upload(pack("l", each)) for each in ([a + 4, a + 8, a], [c, c + 4, c + 8]))
        sizes = ints(1, 2)
        self.assertEqual(self.call("SgemmGroupedBatched", ints(0, 1), ints(0, 0), sizes, sizes, sizes, host(2, 1),
                                   inputs, sizes, inputs, sizes, host(1, 0), outputs, sizes, 2, ints(2, 1)), 0)
        self.assertEqual(floats(self.blas, c, 6), [9, 19, 5, 11, 11, 25])


class StreamTest(BlasTest):
    def setUp(self):
        super().setUp()
        self.stream = ctypes.c_void_p()
        self.assertEqual(self.blas.device("StreamCreateWithFlags", ctypes.byref(self.stream), 1), 0)
        self.assertEqual(self.call("SetStream", self.stream), 0)
        self.addCleanup(self.call, "SetStream", None)

    def test_a_call_waits_its_turn_and_reads_host_scalars_at_once(self):
        release, x, alpha = threading.Event(), self.vector(1, 2), host(3)
        self.assertEqual(self.call("Sscal", 2, host(1), x, 1), 0)  # A card loads its kernel now.
        wait = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _: release.wait(30))
        self.assertEqual(self.blas.device("LaunchHostFunc", self.stream, wait, None), 0)
        self.assertEqual(self.call("Sscal", 2, alpha, x, 1), 0)
        alpha.raw = pack("s", [100])
        self.assertEqual(floats(self.blas, x, 2), [1, 2])
        release.set()
        self.assertEqual(self.blas.device("StreamSynchronize", self.stream), 0)
        self.assertEqual(floats(self.blas, x, 2), [3, 6])

    def test_a_graph_reads_device_scalars_at_each_launch(self):
        x, graph, executable = self.vector(2, 5), ctypes.c_void_p(), ctypes.c_void_p()
        self.assertEqual(self.call("SetPointerMode", 1), 0)
        self.addCleanup(self.call, "SetPointerMode", 0)
        statuses = [
            self.blas.device("StreamBeginCapture", self.stream, RELAXED_CAPTURE),
            self.call("Sscal", 1, x, x + 4, 1),
            self.call("Sscal", 1, x + 4, x, 1),
            self.blas.device("StreamEndCapture", self.stream, ctypes.byref(graph)),
            self.blas.device("GraphInstantiate", ctypes.byref(executable), graph, 0),
            *(self.blas.device("GraphLaunch", executable, self.stream) for _ in range(2)),
            self.blas.device("StreamSynchronize", self.stream),
        ]
        self.assertEqual((set(statuses), floats(self.blas, x, 2)), ({0}, [4000, 200]))

    def test_a_result_for_the_host_cannot_be_captured(self):
        x = self.vector(1)
        self.assertEqual(self.blas.device("StreamBeginCapture", self.stream, RELAXED_CAPTURE), 0)
        self.assertEqual(self.call("Sdot", 1, x, 1, x, 1, host(0)), 14)
        self.assertEqual(self.blas.device("StreamEndCapture", self.stream, ctypes.byref(ctypes.c_void_p())), 901)


@unittest.skipIf(REAL, "The real library crashes or does more.")
class SafetyTest(BlasTest):
    def test_a_device_scalar_in_host_mode_and_a_stale_handle_are_refused(self):
        self.assertEqual(gemm(self.blas, alpha=self.vector(1)), 7)
        handle = ctypes.c_void_p()
        self.assertEqual((self.blas.call("Create", ctypes.byref(handle)), self.blas.call("Destroy", handle)), (0, 0))
        self.assertEqual(gemm(self.blas, handle=handle), 1)

    def test_a_null_among_a_batch_of_host_scalars_is_refused(self):
        blas, nulls = named("hipblas"), ctypes.create_string_buffer(8)
        self.assertEqual(blas.call("SrotgBatched", blas.handle, nulls, nulls, nulls, nulls, 1), 3)

    def test_a_product_fails_when_there_is_no_room_for_its_buffers(self):
        self.assertEqual(subprocess.run([sys.executable, "-c", NO_ROOM], timeout=60).returncode, 0)

    def test_other_names_are_not_supported(self):
        self.assertEqual((self.blas.call("XtMaxBoards", None), self.call("SgeqrfBatched", *[0] * 7)), (15, 15))

    def test_a_program_may_exit_during_a_product(self):
        self.assertEqual(subprocess.run([sys.executable, "-c", EXIT_EARLY], timeout=60).returncode, 0)
