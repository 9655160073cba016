"""Calls a BLAS library, ours or the real one, through ctypes."""
import ctypes
import functools
import re

from tests.libraries.blas.cases import FORMATS, pack, unpack

NVIDIA = {"N": 0, "T": 1, "C": 2, "LOWER": 0, "UPPER": 1, "NON_UNIT": 0, "UNIT": 1, "LEFT": 0, "RIGHT": 1}
AMD = {"N": 111, "T": 112, "C": 113, "UPPER": 121, "LOWER": 122, "NON_UNIT": 131, "UNIT": 132,
       "LEFT": 141, "RIGHT": 142}
# The number of each type's letter, by the C type of the parameter.
TYPE_NUMBERS = {
    "(cuda|hip|musa|hggc)DataType": {"s": 0, "d": 1, "h": 2, "q": 3, "c": 4, "z": 5, "i": 10, "b": 14},
    "hipblasDatatype_t|rocblas_datatype":
        {"h": 150, "s": 151, "d": 152, "c": 154, "z": 155, "q": 160, "i": 162, "b": 168},
    "hipblasComputeType_t": {"h": 0, "s": 2, "d": 7, "i": 9},
    "..blasComputeType_t": {"h": 64, "s": 68, "d": 70, "i": 72},
}
DEFAULT_ALGORITHMS = {"cublas": -1, "acblas": -1, "hipblas": 160}
TYPED_ARRAYS = {"aType": "A", "bType": "B", "cType": "C", "dType": "D", "xType": "x", "yType": "y", "csType": "s",
                "resultType": "result"}
FOLLOWS_POINTER_MODE = ("alpha", "beta", "c", "s", "result", "param", "cosine", "sine", "d1", "d2")
COPY_BY_ADDRESS = 4
# A simulated device has no memory on either side of an allocation of this size.
REGION = 2 << 20


def as_argument(value):
    return ctypes.c_int64(value) if isinstance(value, int) else value


class Blas:
    def __init__(self, name, path, runtime_prefix, runtime_path):
        self.name, self.runtime_prefix = name, runtime_prefix
        self.runtime, self.library = ctypes.CDLL(str(runtime_path)), ctypes.CDLL(str(path))
        self.options = NVIDIA if name in ("cublas", "acblas") else AMD
        self.handle = ctypes.c_void_p()
        self.regions, self.used = [], 0
        assert self.call("create_handle" if name == "rocblas" else "Create", ctypes.byref(self.handle)) == 0

    @functools.cached_property
    def xt_handle(self):
        handle = ctypes.c_void_p()
        assert self.call("XtCreate", ctypes.byref(handle)) == 0
        assert self.call("XtDeviceSelect", handle, 1, ctypes.byref(ctypes.c_int(0))) == 0
        return handle

    def call(self, name, *arguments):
        """`name` is in cuBLAS's spelling, without its prefix or _v2."""
        if self.name == "rocblas":
            name = "_" + re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()
        versioned = self.options is NVIDIA and getattr(self.library, f"{self.name}{name}_v2", None)
        return (versioned or getattr(self.library, self.name + name))(*map(as_argument, arguments))

    def device(self, name, *arguments):
        return getattr(self.runtime, self.runtime_prefix + name)(*map(as_argument, arguments))

    def allocate(self, size):
        address = ctypes.c_void_p()
        assert self.device("Malloc", ctypes.byref(address), size) == 0
        return address.value

    def upload(self, data, at_end=False):
        """Puts it at one end of a region of its own, so that reading past that end faults."""
        assert len(data) <= REGION
        if self.used == len(self.regions):
            self.regions.append(self.allocate(REGION))
        address = self.regions[self.used] + (REGION - len(data) if at_end else 0)
        self.used += 1
        assert self.device("Memcpy", address, data, len(data), COPY_BY_ADDRESS) == 0
        return address

    def download(self, address, size):
        buffer = ctypes.create_string_buffer(size)
        assert self.device("Memcpy", buffer, address, size, COPY_BY_ADDRESS) == 0
        return buffer.raw

    def free_all(self):
        self.used = 0

    def check(self, function, case):
        """Runs a case, and returns what is wrong with its results."""
        is_xt = "Xt" in function.name
        if is_xt or (self.name == "acblas" and case.routine == "gemv"):
            case.scalars_on_device = False
        assert self.call("SetPointerMode", self.handle, int(case.scalars_on_device)) == 0
        values, outputs, kept = {"handle": self.xt_handle if is_xt else self.handle}, {}, []

        def place(name, data):
            on_host = name in FOLLOWS_POINTER_MODE or case.routine in ("rotg", "rotmg")
            on_host |= is_xt and case.choose(False, True)
            if case.scalars_on_device or not on_host:
                return self.upload(data, at_end=case.choose(False, True))
            kept.append(ctypes.create_string_buffer(data))
            return ctypes.addressof(kept[-1])

        for name, first in case.items[0].arrays.items():
            gap = [float("nan")] * (4 if case.has(f"stride_{name}") else 0)
            data = pack(first.letter, [v for item in case.items for v in item.arrays[name].before + gap])
            values[name], values[f"stride_{name}"] = place(name, data), len(first.before) + len(gap)
            outputs[name] = (values[name], len(data), [v for item in case.items for v in item.arrays[name].after + gap])
            if re.search("(?<!Strided)Batched|(?<!strided)_batched", function.name) and \
                    name not in ("result", "info", "pivots"):
                values[name] = place(name, pack("l", range(values[name], values[name] + len(data),
                                                           len(data) // len(case.items))))
        for name, value in case.values.items():
            if name in FOLLOWS_POINTER_MODE:
                values[name] = place(name, pack(case.letter_of(name), [value]))
            else:
                values[name] = self.options.get(value, value)
        verdict = ctypes.c_int(0)
        values |= {"algo": DEFAULT_ALGORITHMS.get(self.name, 0), "verdict": ctypes.byref(verdict)}
        values |= dict.fromkeys(("flags", "solution", "inverse", "inverseSize"), 0)
        arguments = [values[p.name] if p.name in values else self.type_number(p, case) for p in function.parameters]
        status = getattr(self.library, function.name)(*map(as_argument, arguments))
        faults = [f"status {status}"] if status or verdict.value else []
        assert self.device("DeviceSynchronize") == 0, f"{function.name} faulted: {case.values}"
        for name, (address, size, expected) in outputs.items():
            faults += differences(name, case.letter_of(name), self.download(address, size), expected)
        self.free_all()
        return faults[:3]

    @staticmethod
    def type_number(parameter, case):
        numbers = next(numbers for pattern, numbers in TYPE_NUMBERS.items() if re.fullmatch(pattern, parameter.type))
        if parameter.name in TYPED_ARRAYS:
            return numbers[case.letter_of(TYPED_ARRAYS[parameter.name])]
        if parameter.name == "alphaType":
            return numbers[case.other_type]
        is_complex_product = case.routine == "gemm" and case.input_type in "cz" and "c" in numbers
        return numbers[case.input_type if is_complex_product else case.compute_type]


def differences(name, letter, data, expected):
    if letter in "qil":
        expected = unpack(letter, pack(letter, expected))
    scale = max([1, *(abs(value) for value in expected if value == value)])
    return [
        f"{name}[{index}] is {got}, not {wanted}"
        for index, (got, wanted) in enumerate(zip(unpack(letter, data), expected, strict=True))
        if not (got != got if wanted != wanted else abs(got - wanted) <= FORMATS[letter][1] * scale)
    ]
