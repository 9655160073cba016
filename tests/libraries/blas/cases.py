"""Random arguments for one BLAS function, with the memory that it must leave behind.

An element that the routine should not touch holds a NaN, which a stray read spreads and a stray write replaces.
"""
import random
import re
import struct

from tests.libraries.blas.reference import ROUTINES

NAN = float("nan")
# By letter, as in the libraries' YAML: the format of one part, and the tolerance.
FORMATS = {"h": ("e", 4e-3), "b": ("H", 3e-2), "s": ("f", 2e-5), "d": ("d", 1e-12), "c": ("f", 2e-5),
           "z": ("d", 1e-12), "q": ("b", 0), "i": ("i", 0), "l": ("q", 0)}
C_TYPES = {"half": "h", "float16": "b", "double_?complex": "z", "complex": "c", "float": "s", "double": "d",
           "int64_t": "l", "int": "i"}
# The input's type, the other that the caller chooses, and the arithmetic's. Every vendor takes these.
MIXED = {
    "gemm": "hhh hhs hss bbs bss sss ddd qii ccs zzd", "asum": "hss bss sss ddd csc zdz",
    "nrm2": "hhs bbs sss ddd css zdd", "rotm": "hhs bbs sss ddd", "trsm": "sss ddd ccc zzz",
    **dict.fromkeys(("axpy", "scal"), "hss bss sss ddd ccc zzz"),
    **dict.fromkeys(("dot", "dotc", "copy", "swap", "iamax", "iamin"), "hhs bbs sss ddd ccc zzz"),
    "rot": "hhs bbs sss ddd csc ccc zdz zzz", "syrk": "ccs", "herk": "ccs",
}
POSITIVE_INCREMENT = ("amax", "amin", "iamax", "iamin", "asum", "nrm2", "scal")


def pack(letter, values):
    if letter in "cz":
        values = [part for value in values for part in (value.real, value.imag)]
    elif letter == "b":
        values = [struct.unpack("I", struct.pack("f", value))[0] >> 16 for value in values]
    elif letter in "qil":
        values = [77 if value != value else int(value) for value in values]
    return struct.pack(f"{len(values)}{FORMATS[letter][0]}", *values)


def unpack(letter, data):
    parts = [part for part, in struct.iter_unpack(FORMATS[letter][0], data)]
    if letter == "b":
        return [struct.unpack("f", struct.pack("I", part << 16))[0] for part in parts]
    return list(map(complex, parts[::2], parts[1::2])) if letter in "cz" else parts


class Array:
    """`places` gives the offset of each stored (row, column), and `absent` the value of any other."""

    def __init__(self, item, name, shape, length, places, absent=lambda array, i, j: 0.0):
        self.letter, self.shape, self.places, self.absent = item.case.letter_of(name), shape, places, absent
        self.before = [NAN] * length
        self.has_real_diagonal = False
        for offset in places.values():
            self.before[offset] = item.case.number(self.letter)
        self.after = list(self.before)
        item.arrays[name] = self

    def get(self):
        return [[self.after[self.places[i, j]] if (i, j) in self.places else self.absent(self, i, j)
                 for j in range(self.shape[1])] for i in range(self.shape[0])]

    def put(self, rows, initially=False):
        for (i, j), offset in self.places.items():
            is_real = self.letter not in "cz" or (self.has_real_diagonal and i == j)
            self.after[offset] = rows[i][j].real if is_real else complex(rows[i][j])
        if initially:
            self.before = list(self.after)


class Item:
    """One item of the batch. Its sizes and options are the case's."""

    def __init__(self, case):
        self.case, self.arrays = case, {}
        self.is_hermitian = case.routine[0] == "h"

    def __getattr__(self, name):
        return self.case.values[name] if name in self.case.values else getattr(self.case, name)

    def set(self, name, value):
        self.case.values[name] = value

    def scalar(self, name, real=False):
        letter = self.case.letter_of(name)
        value = self.case.values.setdefault(name, self.choose(0, 1, *(self.number(letter) for _ in range(4))))
        self.set(name, value.real if real else value)
        return self.case.values[name]

    def adjacent(self, name, count):
        return Array(self, name, (count, 1), count, {(i, 0): i for i in range(count)})

    scalars = adjacent

    def result(self):
        return self.adjacent("result", 1)

    def vector(self, name, n):
        steps = (1, 1, 3) if self.routine in POSITIVE_INCREMENT else (1, 1, 2, -1, -3)
        step = self.case.values.setdefault(f"inc{name}", self.choose(*steps))
        places = {(i, 0): (i if step > 0 else i + 1 - n) * step for i in range(n)}
        return Array(self, name, (n, 1), n * abs(step), places)

    def matrix(self, name, rows, columns, band=None, keep=lambda i, j: True, **options):
        below, above = band or (rows, columns)
        least = below + above + 1 if band else rows
        padded = -(-least // 4) * 4 if self.case.letter_of(name) == "q" else least + self.choose(0, 3)
        step = self.case.values.setdefault(f"ld{name.lower()}", padded)
        places = {(i, j): (above + i - j if band else i) + j * step
                  for j in range(columns) for i in range(rows) if -above <= i - j <= below and keep(i, j)}
        return Array(self, name, (rows, columns), step * columns, places, **options)

    def half(self, name, n, absent, storage=None):
        storage = storage or {"b": "band", "p": "packed"}.get(self.routine[1], "full")
        upper = self.uplo == "UPPER"

        def keep(i, j):
            return self.case.values.get("diag") != "UNIT" if i == j else (i < j) == upper

        if storage == "packed":
            order = [(i, j) for j in range(n) for i in (range(j + 1) if upper else range(j, n))]
            places = {place: offset for offset, place in enumerate(order) if keep(*place)}
            return Array(self, name, (n, n), len(order), places, absent)
        band = None if storage == "full" else (0, self.k) if upper else (self.k, 0)
        return self.matrix(name, n, n, band, keep, absent=absent)

    def symmetric(self, name, n):
        def mirrored(array, i, j):
            value = array.after[array.places[j, i]] if (j, i) in array.places else 0.0
            return value.conjugate() if self.is_hermitian else value

        array = self.half(name, n, mirrored)
        array.has_real_diagonal = self.is_hermitian
        array.put(array.get(), initially=True)
        return array

    def triangular(self, name, n, storage=None):
        array = self.half(name, n, lambda array, i, j: float(i == j), storage)
        array.put([[v * 4 + 9 if i == j else v / n for j, v in enumerate(row)] for i, row in enumerate(array.get())],
                  initially=True)
        return array

    def invertible(self, name, n):
        """Its large elements are off the diagonal, so that rows must be exchanged."""
        array, order = self.matrix(name, n, n), self.case.random.sample(range(n), n)
        array.put([[v + 4 * n * (j == order[i]) for j, v in enumerate(row)] for i, row in enumerate(array.get())],
                  initially=True)
        return array


class Case:
    def __init__(self, function, seed, sizes=range(1, 7), is_acblas=False, **fixed):
        self.random = random.Random(f"{function.name} {seed}")
        self.c_types = {parameter.name: parameter.type for parameter in function.parameters}
        self.routine = re.sub("ex.*|3m.*", "", function.family.lower())
        lacked = "" if not is_acblas else "cz" if self.routine == "gemm" else "czhb"
        mixed = [types for types in MIXED.get(self.routine, "sss").split() if types[0] not in lacked]
        if self.routine == "gemm" and "void" not in self.c_types["alpha"]:  # As in SgemmEx.
            mixed = ["ccs"] if "omplex" in self.c_types["alpha"] else ["hhs", "hss", "bbs", "sss"]
        self.input_type, self.other_type, self.compute_type = self.choose(*mixed or ["sss"])
        options = {"trans": "NTC", "transb": "NTC", "uplo": ("UPPER", "LOWER"), "diag": ("NON_UNIT", "UNIT"),
                   "side": ("LEFT", "RIGHT"), "kl": range(4), "ku": range(4), "batchCount": (1, 2, 3, 9)}
        options |= dict.fromkeys(("m", "n", "k", "nrhs"), sizes)
        self.values = {name: self.choose(*choices) for name, choices in options.items() if self.has(name)} | fixed
        if self.input_type == "q":  # The one form that cuBLAS has for every size.
            self.values |= {"trans": "T", "transb": "N"}
        self.scalars_on_device = self.choose(False, True)
        self.items = [Item(self) for _ in range(self.values.get("batchCount", 1))]
        for item in self.items:
            ROUTINES[self.routine](item)

    def has(self, name):
        return name in self.c_types

    def choose(self, *choices):
        return self.random.choice(choices)

    def number(self, letter):
        """It is not zero, and every type holds it exactly."""
        if letter in "cz":
            return complex(self.number("s"), self.number("s"))
        value = self.random.randint(1, 100) * self.choose(-1, 1)
        return value if letter in "qil" else value / 64

    def letter_of(self, name):
        for pattern, letter in C_TYPES.items():
            if re.search(pattern, self.c_types[name].lower()):
                return letter
        if name in ("A", "B", "x", "y"):
            return self.input_type
        if self.routine == "gemm" and name in ("alpha", "beta") and self.input_type not in "cz":
            return self.compute_type
        return self.other_type
