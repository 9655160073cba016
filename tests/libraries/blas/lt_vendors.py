"""Calls a Lt library, ours or the real one, through ctypes."""
import ctypes
import functools
import math
import struct
from pathlib import Path

from tests.api.sdk import SDKS, library_path
from tests.libraries.blas import cases
from tests.libraries.blas.libraries import REAL
from tests.libraries.blas.vendors import AMD, NVIDIA, TYPE_NUMBERS, Blas

# Each description, with one SDK that has it.
DESCRIPTIONS = {
    library: sdk for sdk in (SDKS[:1] if REAL else SDKS) for library in sdk.libraries if library.group == "lt"
}
TYPES = {"s": 0, "d": 1, "h": 2, "q": 3, "c": 4, "z": 5, "i": 10, "b": 14, "e": 28, "f": 29, "n": 1000, "o": 1001}
# The mantissa's bits, the bias and the largest code.
FLOAT8 = {"e": (3, 7, 0x7e), "f": (2, 15, 0x7b), "n": (3, 8, 0x7f), "o": (2, 16, 0x7f)}
WIDE_ATTRIBUTES = ("_POINTER", "_STRIDE", "LD", "_OFFSET", "_VEC_EXT", "WORKSPACE_BYTES")
WORKSPACE = 32 << 20


@functools.cache
def float8_values(letter):
    bits, bias, largest = FLOAT8[letter]
    return [(code % 2**bits / 2**bits + (code >= 2**bits)) * 2.0**(max(code >> bits, 1) - bias)
            for code in range(largest + 1)]


@functools.cache
def float8_code(letter, value):
    if value != value:
        return 0x80 if letter in "no" else 0x7f
    sizes = float8_values(letter)
    code = min(range(len(sizes)), key=lambda code: (abs(sizes[code] - abs(value)), code % 2))
    return code | (0x80 if value < 0 and code else 0)


def pack(letter, values):
    return bytes(float8_code(letter, value) for value in values) if letter in FLOAT8 else cases.pack(letter, values)


def unpack(letter, data):
    if letter not in FLOAT8:
        return cases.unpack(letter, data)
    sizes = float8_values(letter) + [math.nan] * 4
    return [math.nan if code == 0x80 and letter in "no" else sizes[code & 0x7f] * (-1 if code & 0x80 else 1)
            for code in data]


def offset(order, step, row, column):
    """As NVIDIA's header describes each order."""
    group, inner = column // 32 * step, column % 32
    if order == "COL32":
        return group + row * 32 + inner
    if order == "COL4_4R2_8C":
        return group + row // 8 * 256 + row % 2 * 128 + inner // 4 * 16 + row % 8 // 2 * 4 + inner % 4
    if order == "COL32_2R_4R4":
        return group + row // 32 * 1024 + ((row % 8 // 2 * 4 + row % 32 // 8) * 2 + row % 2) * 32 + inner
    return row + column * step if order == "COL" else column + row * step


class Lt(Blas):
    def __init__(self, library):
        sdk = DESCRIPTIONS[library]
        runtime = next(each for each in sdk.libraries if f"{sdk.api}MallocManaged" in each.symbols)
        paths = [Path(REAL, "lib64", each.soname) if REAL else library_path(each) for each in (library, runtime)]
        super().__init__(library.name.replace("lt", "Lt"), paths[0], sdk.api, paths[1])
        self.options = NVIDIA if sdk.api in ("cuda", "hggc") else AMD
        self.compute_types = TYPE_NUMBERS["hipblasComputeType_t" if sdk.api == "hip" else "..blasComputeType_t"]
        self.names = {value.name.partition("LT_")[2]: int(value.value)
                      for enum in library.enums for value in enum.values}
        self.workspace = self.allocate(WORKSPACE)
        self.created = []

    def create(self, kind, *arguments):
        descriptor = ctypes.c_void_p()
        assert self.call(kind + "Create", ctypes.byref(descriptor), *arguments) == 0
        self.created.append((kind, descriptor))
        return descriptor

    def set(self, kind, descriptor, prefix, attributes):
        for name, value in attributes.items():
            data = struct.pack("q" if name.endswith(WIDE_ATTRIBUTES) else "i", value)
            assert self.call(kind + "SetAttribute", descriptor, self.names[prefix + name], data, len(data)) == 0, name
        return descriptor

    def layout(self, letter, rows, columns, step, **attributes):
        layout = self.create("MatrixLayout", TYPES[letter], rows, columns, step)
        return self.set("MatrixLayout", layout, "MATRIX_LAYOUT_", attributes)

    def descriptor(self, compute, scale, **attributes):
        descriptor = self.create("MatmulDesc", self.compute_types[compute], TYPES[scale])
        return self.set("MatmulDesc", descriptor, "MATMUL_DESC_", attributes)

    def choose(self, descriptor, *layouts):
        """Returns the heuristic's status, and its first result."""
        preference = self.set("MatmulPreference", self.create("MatmulPreference"), "MATMUL_PREF_",
                              {"MAX_WORKSPACE_BYTES": WORKSPACE})
        results, count = ctypes.create_string_buffer(96), ctypes.c_int()
        status = self.call("MatmulAlgoGetHeuristic", self.handle, descriptor, *layouts, preference, 1, results,
                           ctypes.byref(count))
        assert count.value == (status == 0)
        return status, results

    def free_all(self):
        super().free_all()
        while self.created:
            kind, descriptor = self.created.pop()
            assert self.call(kind + "Destroy", descriptor) == 0


open_library = functools.cache(Lt)


class Matrices:
    """A batch of matrices, each a list of rows, on the device. The gaps hold NaNs."""

    def __init__(self, lt, letter, items, order="COL", indirect=False):
        self.lt, self.letter, self.order = lt, letter, order
        rows, columns = len(items[0]), len(items[0][0])
        length, count = {"COL": (rows, columns), "ROW": (columns, rows)}.get(
            order, (32 * (rows + -rows % {"COL32": 1, "COL4_4R2_8C": 8}.get(order, 32)), (columns + 31) // 32))
        self.step = length + 16 - length % 16 if order in ("COL", "ROW") else length
        self.stride = self.step * count
        data = pack(letter, self.spread(items))
        self.size, self.address = len(data), lt.upload(data, at_end=True)
        attributes = dict(ORDER=lt.names["ORDER_" + order], BATCH_COUNT=len(items), STRIDED_BATCH_OFFSET=self.stride)
        self.argument = self.address
        if indirect:
            self.argument = lt.upload(pack("l", range(self.address, self.address + self.size, self.size // len(items))))
            attributes |= dict(BATCH_MODE=1, STRIDED_BATCH_OFFSET=0)
        self.layout = lt.layout(letter, rows, columns, self.step, **attributes)

    def spread(self, items):
        values = [math.nan] * (self.stride * len(items))
        for index, item in enumerate(items):
            for i, row in enumerate(item):
                for j, value in enumerate(row):
                    values[index * self.stride + offset(self.order, self.step, i, j)] = value
        return values

    def differences(self, items):
        return differences(self.lt, self.letter, self.address, self.spread(items))


def differences(lt, letter, address, values):
    if letter == "q":
        values = [value if value != value else max(-128, min(127, round(value))) for value in values]
    data = pack(letter, values)
    expected = unpack(letter, data)
    # A card's GELU is less exact than its products.
    tolerance = 0 if letter in FLOAT8 else {"s": 2e-4, "d": 1e-8}.get(letter, cases.FORMATS[letter][1])
    scale = max([1, *(abs(value) for value in expected if value == value)])
    return [
        f"[{index}] is {got}, not {wanted}"
        for index, (got, wanted) in enumerate(zip(unpack(letter, lt.download(address, len(data))), expected))
        if not (got != got if wanted != wanted else abs(got - wanted) <= tolerance * scale)
    ][:3]
