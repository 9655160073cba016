"""Runs short scripts of calls on a random-number library, ours or a vendor's.

Usage: scripts.py LIBRARY RUNTIME|host > RECORDING
"""
import ctypes
import json
import struct
import sys
import zlib
from collections.abc import Iterator
from ctypes import byref, c_double, c_float, c_size_t, c_ulonglong, c_void_p
from typing import Any

# Each step is NAME:NUMBER..., and gives a status. One that generates also gives a summary of its output, which starts
# N numbers after an aligned address if its count is written as COUNT+N.
SETTINGS = {"seed": ("SetPseudoRandomGeneratorSeed", "set_seed"), "offset": ("SetGeneratorOffset", "set_offset"),
            "order": ("SetGeneratorOrdering", "set_ordering"),
            "dimensions": ("SetQuasiRandomGeneratorDimensions", "set_quasi_random_generator_dimensions")}
# The function's ending, and the format of one number.
OUTPUTS = {"int": ("", "I"), "long": ("LongLong", "Q"), "char": ("Char", "B"), "short": ("Short", "H"),
           "float": ("Uniform", "f"), "double": ("UniformDouble", "d"), "poisson": ("Poisson", "I"),
           "normal": ("Normal", "f"), "normal64": ("NormalDouble", "d"),
           "lognormal": ("LogNormal", "f"), "lognormal64": ("LogNormalDouble", "d")}
TYPES = {"curand": {"xorwow": 101, "mrg": 121, "philox": 161, "mt": 142, "mtgp": 141, "sobol": 201, "sobol64": 203,
                    "scrambled": 202, "scrambled64": 204},
         "rocrand": {"xorwow": 401, "mrg": 402, "philox": 404, "sobol": 501}}
TYPES |= {"acrand": TYPES["curand"], "murand": TYPES["rocrand"], "hiprand": TYPES["rocrand"] | {"philox": 405}}

PSEUDO = [
    "int:5 int:1 int:300001 int:7",
    "seed:1234 float:4099 double:3 int:2 double:140001 int:300000 normal:6 int:3 normal64:10 int:9",
    "seed:18446744073709551615 int:9 normal:600000 int:4 normal64:300002 int:300000",
    "seed:81985529216486895 offset:1099511627779 int:270000 offset:7 normal:4 lognormal:6 lognormal64:4 int:5",
    "offset:18446744073709551000 int:9",
    "seed:5 int:3 seed:5 int:3 seed:6 int:10 double:5000 seed:7 int:3 offset:0 int:3",
    "seed:5 normal:3 int:2 normal64:5 int:2 lognormal:1 int:0 long:2 dimensions:1 int:2",
    "seed:9 order:103 int:90000 order:100 int:90000 order:101 int:3 order:201 order:7",
    "seed:9 order:102 int:5000 offset:4097 int:4097",
    "seed:3 poisson:9000:0.01 poisson:9000:1 poisson:9000:10 poisson:9000:77.5 poisson:9000:1999 int:3",
    "seed:3 poisson:300001:2000 poisson:5:4000 poisson:5:400000 int:300000 poisson:1:0 poisson:1:-1",
]
# Narrow integers, and outputs that are not aligned.
AMD_ONLY = [
    "seed:2 char:7 short:5 int:3 char:600001 int:3",
    "seed:2 char:1+1 char:7+2 char:41+7 short:4+1 short:19+3 normal:1+1 normal:5+1 char:4300000+5 int:140000",
    "seed:8 int:9+1 float:6+3 double:7+1 normal:2+1 normal:8+3 normal:6+2 normal64:4+1 lognormal:4+1 int:140000",
]
QUASI = [
    "{int}:5 {int}:1000 float:7 double:7 normal:7 normal64:7 lognormal:3 lognormal64:3",
    "dimensions:3 offset:1000000007 {int}:3003 float:4 float:6 order:201 {int}:3 order:101 seed:1",
    "dimensions:20000 offset:4000000000 {int}:200000 dimensions:0 dimensions:20001 dimensions:2 {int}:4",
    "poisson:999:1 poisson:999:9 poisson:999:10 poisson:999:500 poisson:999:5000",
]
TWISTER = ["seed:1234 int:100 float:9 double:9 normal:3 normal64:3 poisson:9:5000 offset:1 long:1",
           "seed:81985529216486895 int:3 seed:4 int:3 poisson:20:10 int:5200000 double:70000 normal64:70000 int:70000"]


def scripts_for(prefix: str) -> Iterator[str]:
    own = AMD_ONLY if prefix == "rocrand" else []
    yield from (f"{kind} {script}" for kind in ("xorwow", "mrg", "philox") for script in PSEUDO + own)
    yield from (f"sobol {script.format(int='int')}" for script in QUASI)
    if prefix == "rocrand":
        yield "sobol dimensions:2 int:10+1 char:22+3 double:6+1 normal:6+3"
    else:
        yield from (f"sobol64 {script.format(int='long')}" for script in ["int:1 " + QUASI[0], *QUASI[1:]])
        yield from (f"mt {script}" for script in TWISTER)
        yield "mtgp seed:1234 int:200 offset:1"


def summary(name: str, parameters: list[str], data: bytes) -> Any:
    """A checksum where no function of libm has a part, and else some of the numbers."""
    if "normal" not in name and (name != "poisson" or float(parameters[0]) < 2000):
        return f"{zlib.crc32(data):08x}"
    code = OUTPUTS[name][1]
    numbers = struct.unpack(f"{len(data) // struct.calcsize(code)}{code}", data)
    chosen = sorted({0, min(1, len(numbers) - 1), len(numbers) // 2, len(numbers) - 1})
    return [float(f"{numbers[i]:.{14 if code == 'd' else 8}g}") for i in chosen]


class Library:
    """Without a `runtime`, the generators run on the host."""

    def __init__(self, path: str, runtime: str | None) -> None:
        self.library = ctypes.CDLL(path)
        self.prefix = path.rpartition("/lib")[2].partition(".")[0]
        self.runtime = ctypes.CDLL(runtime) if runtime else None
        self.api = {"curand": "cuda", "acrand": "hggc", "murand": "musa"}.get(self.prefix, "hip")

    def call(self, name: str, *arguments: Any) -> int:
        if self.prefix == "rocrand":
            name = "".join(f"_{c.lower()}" if c.isupper() else c for c in name)
            name = name.replace("_host", "_host_blocking")
        return int(getattr(self.library, self.prefix + name)(*arguments))

    def check(self, name: str, *arguments: Any) -> None:
        if status := getattr(self.runtime, self.api + name)(*arguments):
            raise RuntimeError(f"{name} gave {status}")

    def create(self, kind: str) -> c_void_p:
        generator = c_void_p()
        name = "CreateGenerator" if self.runtime else "CreateGeneratorHost"
        if status := self.call(name, byref(generator), TYPES[self.prefix][kind]):
            raise RuntimeError(f"{name} gave {status}")
        return generator

    def generate(self, generator: c_void_p, name: str, count: int, *parameters: str,
                 shift: int = 0) -> tuple[int, bytes]:
        ending, code = OUTPUTS[name]
        real = c_float if code == "f" else c_double
        rest = [real(float(number)) for number in parameters or (("0.5", "2") if "normal" in name else ())]
        begin, end = (n * struct.calcsize(code) for n in (shift, shift + count))
        # The bytes around the output must stay as they are. An array of this type is aligned to 16 bytes.
        host = (ctypes.c_longdouble * (end // 16 + 2))()
        size = c_size_t(ctypes.sizeof(host))
        ctypes.memset(host, 0xaa, size.value)
        memory = ctypes.cast(host, c_void_p)
        if self.runtime:
            self.check("Malloc", byref(memory := c_void_p()), size)
            self.check("Memcpy", memory, host, size, 1)
        output = c_void_p((memory.value or 0) + begin)
        status = self.call("Generate" + ending, generator, output, c_size_t(count), *rest)
        if self.runtime:
            self.check("Memcpy", host, memory, size, 2)
            self.check("Free", memory)
        data = bytes(host)
        if set(data[:begin] + data[end:]) != {0xaa}:
            raise RuntimeError(f"{name} wrote beyond {count} numbers")
        return status, data[begin:end]

    def run(self, script: str) -> list[Any]:
        kind, *steps = script.split()
        generator = self.create(kind)
        results: list[Any] = []
        for name, number, *parameters in (step.split(":") for step in steps):
            if name in SETTINGS:
                function = SETTINGS[name][0] if self.prefix != "rocrand" else "_" + SETTINGS[name][1]
                results.append(self.call(function, generator, c_ulonglong(int(number))))
            else:
                count, _, shift = number.partition("+")
                status, data = self.generate(generator, name, int(count), *parameters, shift=int(shift or 0))
                results.append(status or summary(name, parameters, data))
        self.call("DestroyGenerator", generator)
        return results


def main(path: str, runtime: str) -> None:
    library = Library(path, None if runtime == "host" else runtime)
    lines = (f"{json.dumps(script)}:\n  {json.dumps(library.run(script))}" for script in scripts_for(library.prefix))
    print("{\n" + ",\n".join(lines) + "\n}")


if __name__ == "__main__":
    main(*sys.argv[1:])
