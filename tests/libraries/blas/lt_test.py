"""The Lt libraries, on seeded random arguments, against a plain reference. cuBLASLt's statuses were seen on an H100."""
import ctypes
import itertools
import math
import os
import random
import subprocess
import sys
import unittest

from tests.libraries.blas.libraries import REAL, named
from tests.libraries.blas.lt_vendors import (DESCRIPTIONS, TYPES, WORKSPACE, Matrices, differences, open_library,
                                             pack)

INVALID, UNSUPPORTED = 7, 15


def gelu(x):
    return x / 2 * (1 + math.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


def activate(epilogue, x, aux):
    if epilogue.startswith("DGELU"):
        return x * (gelu(aux + 1e-6) - gelu(aux - 1e-6)) / 2e-6
    if epilogue.startswith("DRELU"):
        return x if aux >= 0 else 0
    if epilogue.startswith("SWISH"):
        return x / (1 + math.exp(-x))
    return gelu(x) if epilogue.startswith("GELU") else max(x, 0) if epilogue.startswith("RELU") else x


def transposed(matrix, how):
    return matrix if how == "N" else [[v.conjugate() if how == "C" else v for v in line] for line in zip(*matrix)]


def mask(items):
    """Each column takes 128 bits."""
    return b"".join(sum((value >= 0) << i for i, value in enumerate(column)).to_bytes(16, "little")
                    for item in items for column in zip(*item))


class LtTest(unittest.TestCase):
    def setUp(self):
        self.random = random.Random(self.id())
        self.lt = open_library(next(iter(DESCRIPTIONS)))

    def each_library(self, api=None):
        for library, sdk in DESCRIPTIONS.items():
            if api in (None, sdk.api):
                self.lt = open_library(library)
                yield self.lt

    def number(self, letter):
        """Every type holds it exactly, and so the sums of a few products."""
        if letter in "cz":
            return complex(self.number("s"), self.number("s"))
        return self.random.randint(-9, 9) if letter in "qi" else self.random.randint(-4, 4) / 4

    def batch(self, letter, count, rows, columns):
        return [[[self.number(letter) for _ in range(columns)] for _ in range(rows)] for _ in range(count)]

    def scalar(self, letter, value, on_device):
        return self.lt.upload(pack(letter, [value])) if on_device else pack(letter, [value])

    def check(self, types="ssssss", **options):
        with self.subTest(library=self.lt.name, types=types, **options):
            self.addCleanup(self.lt.free_all)
            self.lt.free_all()
            self.multiply(types, **options)

    def multiply(self, types, shape=(12, 5, 8), how="TN", orders=("COL",) * 3, count=1, epilogue="DEFAULT", c="apart",
                 mode="HOST", indirect=False, scales="", bias_type=None):
        lt, (m, n, k) = self.lt, shape
        a, b, old = (self.batch(letter, count, *size) for letter, size in zip(types, [(m, k), (k, n), (m, n)]))
        alpha, beta = (2, 3) if types[5] == "i" else (0.5, 2) if types[5] not in "cz" else (0.5 + 1j, 2 - 1j)
        beta = 0 if c == "null" else beta
        if c == "column":
            old = [[row[:1] * n for row in item] for item in old]
        stored_a = Matrices(lt, types[0], [transposed(item, how[0]) for item in a], orders[0], indirect)
        stored_b = Matrices(lt, types[1], [transposed(item, how[1]) for item in b], orders[1], indirect)
        stored_c = Matrices(lt, types[2], old, orders[2], indirect)
        unwanted = self.batch("i", count, m, n)
        stored_d = stored_c if c == "same" else Matrices(lt, types[3], unwanted, orders[2], indirect)
        if c == "column":
            lt.set("MatrixLayout", stored_c.layout, "MATRIX_LAYOUT_", {"LD": 0})
        attributes = dict(TRANSA=lt.options[how[0]], TRANSB=lt.options[how[1]],
                          EPILOGUE=lt.names["EPILOGUE_" + epilogue], POINTER_MODE=lt.names["POINTER_MODE_" + mode])

        # Capitals in `scales` have a factor for each row or column.
        factors = {name: [1] * max(m, n) for name in "abcdv"}
        for name in scales:
            values = [self.random.choice([0.5, 2, 4]) for _ in range({"A": m, "B": n}.get(name, 1))]
            factors[name.lower()] = values if name.isupper() else values * max(m, n)
            attributes[f"{name.upper()}_SCALE_POINTER"] = lt.upload(pack("s", values), at_end=name.isupper())
            if name.isupper():
                attributes[f"{name}_SCALE_MODE"] = lt.names["MATMUL_MATRIX_SCALE_OUTER_VEC_32F"]
        if "d" in scales:
            attributes["AMAX_D_POINTER"] = lt.upload(pack("s", [1e9]))
        scalars = [self.scalar(types[5], value, mode == "DEVICE") for value in (alpha, beta)]
        if "VECTOR" in mode:
            alpha, factors["v"] = 1, [self.number("s") for _ in range(m)]
            scalars[0] = lt.upload(pack("s", factors["v"]))

        bias_type = bias_type or types[3]
        bias = [self.number("s") if "BIAS" in epilogue else 0 for _ in range(n if epilogue == "BGRADB" else m)]
        if "BIAS" in epilogue or "BGRAD" in epilogue:
            attributes["BIAS_POINTER"] = lt.upload(pack(bias_type, bias))
        aux = self.batch("s", count, m, n)
        has_mask = "RELU" in epilogue and lt.name != "hipblasLt"
        if "AUX" in epilogue or epilogue.startswith(("DGELU", "DRELU")):
            stored_aux = Matrices(lt, types[3], aux)
            address, step = (lt.upload(mask(aux)), 128) if has_mask else (stored_aux.address, stored_aux.step)
            attributes |= dict(EPILOGUE_AUX_POINTER=address, EPILOGUE_AUX_LD=step, EPILOGUE_AUX_BATCH_STRIDE=step * n)

        descriptor = lt.descriptor(types[4], types[5], **attributes)
        status, algorithm = lt.choose(descriptor, stored_a.layout, stored_b.layout, stored_c.layout, stored_d.layout)
        self.assertEqual(status, 0)
        self.assertEqual(0, lt.call(
            "Matmul", lt.handle, descriptor, scalars[0], stored_a.argument, stored_a.layout, stored_b.argument,
            stored_b.layout, scalars[1], None if c == "null" else stored_c.argument, stored_c.layout, stored_d.argument,
            stored_d.layout, algorithm, lt.workspace, WORKSPACE, None))
        self.assertEqual(lt.device("DeviceSynchronize"), 0)

        def grid(element):
            return [[[element(x, i, j) for j in range(n)] for i in range(m)] for x in range(count)]

        columns = [list(zip(*item)) for item in b]
        sums = grid(lambda x, i, j: alpha * factors["v"][i] * factors["a"][i] * factors["b"][j]
                    * sum(p * q for p, q in zip(a[x][i], columns[x][j]))
                    + beta * factors["c"][i] * old[x][i][j] + (bias[i] if "BIAS" in epilogue else 0))
        results = grid(lambda x, i, j: activate(epilogue, sums[x][i][j], aux[x][i][j]))
        self.assertEqual(stored_d.differences(grid(lambda x, i, j: results[x][i][j] * factors["d"][i])), [])
        if "AUX" in epilogue and has_mask:
            found = lt.download(address, len(mask(sums)))
            for start in range(0, len(found), 16):
                self.assertEqual(found[start:start + m // 8], mask(sums)[start:start + m // 8])
        elif "AUX" in epilogue:
            self.assertEqual(stored_aux.differences(sums), [])
        if "BGRAD" in epilogue:
            lines = {"BGRADA": a[0], "BGRADB": columns[0]}.get(epilogue, results[0])
            self.assertEqual(differences(lt, bias_type, attributes["BIAS_POINTER"], [sum(line) for line in lines]), [])
        if "d" in scales:
            largest = max(abs(value) for row in results[0] for value in row)
            self.assertEqual(differences(lt, "s", attributes["AMAX_D_POINTER"], [largest]), [])


class ProductTest(LtTest):
    def test_types_transposes_and_batches(self):
        for _ in self.each_library():
            for types in ["ssssss", "dddddd", "hhhhss", "hhssss", "bbbbss", "bbssss", "qqiiii"]:
                choose = self.random.choice
                self.check(types, shape=(choose([4, 12]), choose([4, 20]), 8), how=choose(["NN", "NT", "TN", "TT"]),
                           count=choose([1, 3]), c=choose(["apart", "same", "null"]))
            self.check(mode="DEVICE")
            self.check("qqqqis", shape=(16, 4, 16), mode="ALPHA_DEVICE_VECTOR_BETA_HOST")

    def test_the_types_that_only_some_have(self):
        for types in ["hhhhhh", "qqssss", "qqqqis"]:
            self.check(types, shape=(16, 4, 16))

    def test_orders(self):
        for orders in itertools.product(["COL", "ROW"], repeat=3):
            for types, how in [("ssssss", "NN"), ("bbbbss", "TT"), ("ccccsc", "CN"), ("zzzzdz", "TC")]:
                if all(order == orders[2] for order, each in zip(orders, how) if each == "C"):
                    self.check(types, how=how, orders=orders, count=2)

    def test_arrays_of_pointers(self):
        self.check("hhhhss", count=3, indirect=True)

    def test_one_column_may_be_the_whole_of_c(self):
        self.check(c="column")

    def test_epilogues(self):
        for lt in self.each_library():
            for name in lt.names:
                epilogue = name.removeprefix("EPILOGUE_")
                if epilogue != name and "CLAMP" not in name:
                    self.check(self.random.choice(["ssssss", "bbbbss", "hhssss", "dddddd"]), shape=(24, 8, 8), how="NT",
                               epilogue=epilogue, count=1 if "BGRAD" in name else 2)

    def test_sizes_that_are_cut_into_tiles_or_shared_among_threads(self):
        for epilogue, shape in [("DGELU_BGRAD", (136, 200, 72)), ("GELU_AUX_BIAS", (200, 8, 800)),
                                ("DRELU_BGRAD", (8, 200, 8))]:
            self.check(shape=shape, epilogue=epilogue)

    def test_fp8(self):
        for types, scales in [("eessss", "ab"), ("efbbss", "a"), ("fehhss", "AB"), ("eebess", "abd"), ("efhfss", "bd")]:
            self.check(types, shape=(32, 16, 32), scales=scales)
        self.check("eessss", shape=(32, 16, 32), epilogue="RELU_BIAS", bias_type="b", scales="ab")
        self.check("eebbss", shape=(32, 16, 32), orders=("COL", "COL", "ROW"), scales="ab")

    def test_transforms(self):
        for lt in self.each_library():
            pairs = [("ss", "ROW"), ("hh", "COL"), ("qq", "ROW")]
            if lt.name != "hipblasLt":
                pairs += [("sb", "COL"), ("ii", "COL32"), ("qq", "COL4_4R2_8C"), ("qq", "COL32_2R_4R4")]
            for (source, target), order in pairs if lt.name == "cublasLt" else pairs[:3]:
                with self.subTest(library=lt.name, types=source + target, order=order):
                    self.transform(source, target, order, *((64, 96) if order[3:] else (70, 3)))
                    lt.free_all()

    def transform(self, source, target, order, m, n):
        lt, (a, b) = self.lt, self.batch(source, 2, m, n)
        stored_a, stored_b = Matrices(lt, source, [transposed(a, "T")]), Matrices(lt, source, [b])
        stored_c = Matrices(lt, target, self.batch("i", 1, m, n), order)
        descriptor = lt.set("MatrixTransformDesc", lt.create("MatrixTransformDesc", TYPES["s"]),
                            "MATRIX_TRANSFORM_DESC_", {"TRANSA": lt.options["T"]})
        for beta, arguments in [(-1, (stored_b.address, stored_b.layout)), (0, (None, None))]:
            if beta and order[3:]:  # An H100 refuses this sum.
                continue
            self.assertEqual(0, lt.call("MatrixTransform", lt.handle, descriptor, pack("s", [2]), stored_a.address,
                                        stored_a.layout, pack("s", [beta]), *arguments, stored_c.address,
                                        stored_c.layout, None))
            self.assertEqual(stored_c.differences([[[2 * p + beta * q for p, q in zip(*rows)] for rows in zip(a, b)]]),
                             [])


@unittest.skipIf(REAL, "It needs other devices.")
class ArchitectureTest(LtTest):
    def is_on(self, profile):
        """Otherwise runs this test in a process that is."""
        if os.environ.get("GPURTC_PROFILE") == profile:
            return True
        name = f"tests.libraries.blas.lt_test.ArchitectureTest.{self._testMethodName}"
        done = subprocess.run([sys.executable, "-B", "-m", "unittest", name], capture_output=True, text=True,
                              env=os.environ | {"GPURTC_PROFILE": profile})
        self.assertEqual(done.returncode, 0, done.stderr)
        return False

    def test_tiled_orders_before_hopper(self):
        if self.is_on("cuda:sm_80"):
            for order in ("COL4_4R2_8C", "COL32_2R_4R4"):
                self.check("qqiiii", shape=(12, 40, 36), how="NT", orders=("COL32", order, "COL32"))

    def test_hipblaslt_alone_lacks_amds_gfx906(self):
        if self.is_on("rocm:gfx906"):
            self.check("ssssss")
            for _ in self.each_library("hip"):
                with self.assertRaisesRegex(AssertionError, "^7 != 0"):
                    self.multiply("ssssss")

    def test_amds_fp8(self):
        if self.is_on("rocm:gfx942"):
            for _ in self.each_library("hip"):
                self.check("nobbss", scales="abc")
                self.check("nnnnss", scales="ad")
                self.check("ooooss", scales="bd")


class StatusTest(LtTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(self.lt.free_all)

    def statuses(self, types="ssssss", descriptor={}, a={}, c={}, **changes):
        """Those of the heuristic and the product."""
        lt = self.lt
        lt.free_all()
        layouts = [lt.layout(letter, 16, 16, 16, **more) for letter, more in zip(types, [a, {}, c, {}])]
        made = lt.descriptor(types[4], types[5], **{"TRANSA": lt.options["T"]} | descriptor)
        matrix, one = lt.upload(bytes(4096)), pack("s", [1, 1, 1, 1])
        arguments = dict(handle=lt.handle, descriptor=made, alpha=one, A=matrix, layout_a=layouts[0], B=matrix,
                         layout_b=layouts[1], beta=one, C=matrix, layout_c=layouts[2], D=lt.upload(bytes(4096)),
                         layout_d=layouts[3], algorithm=None, workspace=lt.workspace, size=WORKSPACE, stream=None)
        return lt.choose(made, *layouts)[0], lt.call("Matmul", *(arguments | changes).values())

    @unittest.skipIf(REAL, "NVIDIA's answers were not recorded.")
    def test_transforms_that_would_give_rubbish_are_refused(self):
        lt = self.lt
        matrix, other, layout = lt.upload(bytes(36)), lt.upload(bytes(36)), lt.layout("s", 3, 3, 3)
        for scale, output, status in [("s", other, 0), ("s", matrix, INVALID), ("q", other, UNSUPPORTED)]:
            descriptor = lt.set("MatrixTransformDesc", lt.create("MatrixTransformDesc", TYPES[scale]),
                                "MATRIX_TRANSFORM_DESC_", {"TRANSA": lt.options["T"]})
            self.assertEqual(status, lt.call("MatrixTransform", lt.handle, descriptor, pack("s", [1]), matrix, layout,
                                             pack("s", [0]), None, None, output, layout, None))

    def test_bad_descriptors(self):
        vector = self.lt.workspace
        for status, options in [
            (0, {}),
            (INVALID, dict(a={"LD": 15})),
            (INVALID, dict(a={"BATCH_COUNT": 2})),
            (INVALID, dict(c={"ORDER": 1})),
            (INVALID, dict(types="hsssss")),
            (INVALID, dict(types="sssssd")),
            (INVALID, dict(descriptor={"POINTER_MODE": 9})),
            (INVALID, dict(descriptor={"A_SCALE_POINTER": vector})),
            (INVALID, dict(descriptor={"EPILOGUE": 4, "BIAS_POINTER": vector, "BIAS_DATA_TYPE": TYPES["h"]})),
            (INVALID, dict(descriptor={"EPILOGUE": 130, "EPILOGUE_AUX_POINTER": vector, "EPILOGUE_AUX_LD": 32})),
            (INVALID, dict(descriptor={"EPILOGUE": 160, "EPILOGUE_AUX_POINTER": vector, "EPILOGUE_AUX_LD": 8})),
            (UNSUPPORTED, dict(types="ssddss")),
            (UNSUPPORTED, dict(types="ffbbss")),
            (UNSUPPORTED, dict(a={"ORDER": 9})),
            (UNSUPPORTED, dict(descriptor={"TRANSC": 1})),
            (UNSUPPORTED, dict(descriptor={"FILL_MODE": 0})),
            (UNSUPPORTED, dict(descriptor={"POINTER_MODE": 4})),
            (UNSUPPORTED, dict(descriptor={"EPILOGUE": 256, "BIAS_POINTER": vector})),
            (UNSUPPORTED, dict(types="ccccsc", descriptor={"EPILOGUE": 2})),
            (UNSUPPORTED, dict(types="ccccsc", descriptor={"TRANSA": 2}, a={"ORDER": 1})),
            (UNSUPPORTED, dict(types="eebbss", descriptor={"TRANSA": 0})),
            (UNSUPPORTED, dict(types="eebbss", descriptor={"A_SCALE_MODE": 2, "B_SCALE_MODE": 2,
                                                           "A_SCALE_POINTER": vector, "B_SCALE_POINTER": vector})),
        ]:
            with self.subTest(options):
                self.assertEqual(self.statuses(**options), (status, status))

    def test_bad_arguments(self):
        for status, changes in [
            (1, dict(handle=None)),
            *((INVALID, {name: None}) for name in ("A", "B", "C", "D", "layout_a", "layout_d", "workspace")),
            *((INVALID, {name: None}) for name in ("alpha", "beta") if not REAL),  # The real one crashes.
            (0, dict(C=None, layout_c=None, beta=bytes(4))),
            (INVALID, dict(workspace=self.lt.workspace + 16)),
            (INVALID, dict(descriptor={"EPILOGUE": 4})),
            (INVALID, dict(descriptor={"BIAS_POINTER": self.lt.workspace})),
            (UNSUPPORTED, dict(types="eebbss", descriptor={"A_SCALE_POINTER": self.lt.workspace + 12})),
            (UNSUPPORTED, dict(algorithm=bytes(64))),
        ]:
            with self.subTest(changes):
                self.assertEqual(self.statuses(**changes), (0, status))

    def test_a_blas_handle_serves(self):
        self.assertEqual(self.statuses(handle=named("cublas").handle), (0, 0))

    def test_fp8_needs_the_architecture(self):
        for _ in self.each_library("hip"):
            self.assertEqual(self.statuses("nnssss"), (7, 7))

    def test_attributes_have_sizes(self):
        for lt in self.each_library():
            layout, value, written = lt.layout("s", 3, 4, 5), ctypes.c_int64(), ctypes.c_size_t()
            rows, invalid = lt.names["MATRIX_LAYOUT_ROWS"], {"hipblasLt": 3, "mublasLt": 11}.get(lt.name, INVALID)
            self.assertEqual(lt.call("MatrixLayoutGetAttribute", layout, rows, ctypes.byref(value), 8, None), 0)
            self.assertEqual(lt.call("MatrixLayoutGetAttribute", layout, rows, None, 0, ctypes.byref(written)), 0)
            self.assertEqual((value.value, written.value), (3, 8))
            for attribute, size, status in [(rows, 4, invalid), (77, 8, invalid),
                                            (rows, 16, 0 if lt.name == "hipblasLt" else invalid)]:
                self.assertEqual(lt.call("MatrixLayoutSetAttribute", layout, attribute, bytes(16), size), status)

    @unittest.skipIf(REAL, "The real one frees it twice.")
    def test_a_destroyed_descriptor_is_refused(self):
        layout = self.lt.layout("s", 16, 16, 16)
        self.lt.free_all()
        self.assertEqual(self.statuses(layout_a=layout), (0, INVALID))
        self.assertEqual(self.lt.call("MatrixLayoutDestroy", layout), INVALID)

    def test_an_algorithm_and_a_descriptor_in_the_programs_memory(self):
        lt, types = self.lt, (68, 0, 0, 0, 0, 0)
        first, count, algorithm, layout, result = (ctypes.c_int(), ctypes.c_int(),
                                                   *(ctypes.create_string_buffer(size) for size in (64, 64, 96)))
        self.assertEqual(lt.call("MatrixLayoutInit_internal", layout, 63, 0, 16, 16, 16), 3)
        self.assertEqual(lt.call("MatrixLayoutInit_internal", layout, 64, 0, 16, 16, 16), 0)
        self.assertEqual(lt.call("MatmulAlgoGetIds", lt.handle, *types, 1, ctypes.byref(first), ctypes.byref(count)), 0)
        self.assertEqual(count.value, 1)
        self.assertEqual(lt.call("MatmulAlgoInit", lt.handle, *types, 999, algorithm), INVALID)
        self.assertEqual(lt.call("MatmulAlgoInit", lt.handle, *types, first.value, algorithm), 0)
        for call, name in [("Config", "ALGO_CONFIG_SPLITK_NUM"), ("Cap", "ALGO_CAP_STRIDED_BATCH_SUPPORT")]:
            value = ctypes.c_int()
            self.assertEqual(lt.call(f"MatmulAlgo{call}GetAttribute", algorithm, lt.names[name], ctypes.byref(value), 4,
                                     None), 0)
            self.assertEqual(value.value, 1)
        if not REAL:  # Its first algorithm needs a tile.
            self.assertEqual(lt.call("MatmulAlgoCheck", lt.handle, lt.descriptor("s", "s"), *[layout] * 4, algorithm,
                                     result), 0)
            self.assertEqual(self.statuses(layout_a=layout, algorithm=algorithm), (0, 0))
