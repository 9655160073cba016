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

# Each step is NAME:NUMBER..., and gives a status. One that generates also gives a summary of its output.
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
QUASI = [
    "{int}:5 {int}:1000 float:7 double:7 normal:7 normal64:7 lognormal:3 lognormal64:3",
    "dimensions:3 offset:1000000007 {int}:3003 float:4 float:6 order:201 {int}:3 order:101 seed:1",
    "dimensions:3667 offset:4000000000 {int}:36670 dimensions:0 dimensions:20001 dimensions:2 {int}:4",
    "poisson:999:1 poisson:999:9 poisson:999:10 poisson:999:500 poisson:999:5000",
]
TWISTER = ["seed:1234 int:100 float:9 double:9 normal:3 normal64:3 poisson:9:5000 offset:1 long:1",
           "seed:81985529216486895 int:3 seed:4 int:3 poisson:20:10 int:5200000 double:70000 normal64:70000 int:70000"]


def scripts_for(prefix: str) -> Iterator[str]:
    narrow = ["seed:2 char:7 short:5 int:3 char:600001 int:3"] if prefix == "rocrand" else []
    yield from (f"{kind} {script}" for kind in ("xorwow", "mrg", "philox") for script in PSEUDO + narrow)
    yield from (f"sobol {script.format(int='int')}" for script in QUASI)
    if prefix == "curand":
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

    def generate(self, generator: c_void_p, name: str, count: int, *parameters: str) -> tuple[int, bytes]:
        ending, code = OUTPUTS[name]
        real = c_float if code == "f" else c_double
        rest = [real(float(number)) for number in parameters or (("0.5", "2") if "normal" in name else ())]
        size = count * struct.calcsize(code)
        # The bytes after the output must stay as they are.
        host = ctypes.create_string_buffer(b"\xaa" * (size + 16), size + 16)
        output = ctypes.cast(host, c_void_p)
        if self.runtime:
            self.check("Malloc", byref(output := c_void_p()), c_size_t(len(host)))
            self.check("Memcpy", output, host, c_size_t(len(host)), 1)
        status = self.call("Generate" + ending, generator, output, c_size_t(count), *rest)
        if self.runtime:
            self.check("Memcpy", host, output, c_size_t(len(host)), 2)
            self.check("Free", output)
        if host.raw[size:] != b"\xaa" * 16:
            raise RuntimeError(f"{name} wrote beyond {count} numbers")
        return status, host.raw[:size]

    def run(self, script: str) -> list[Any]:
        kind, *steps = script.split()
        generator = self.create(kind)
        results: list[Any] = []
        for name, number, *parameters in (step.split(":") for step in steps):
            if name in SETTINGS:
                function = SETTINGS[name][0] if self.prefix != "rocrand" else "_" + SETTINGS[name][1]
                results.append(self.call(function, generator, c_ulonglong(int(number))))
            else:
                status, data = self.generate(generator, name, int(number), *parameters)
                results.append(status or summary(name, parameters, data))
        self.call("DestroyGenerator", generator)
        return results


def main(path: str, runtime: str) -> None:
    library = Library(path, None if runtime == "host" else runtime)
    lines = (f"{json.dumps(script)}:\n  {json.dumps(library.run(script))}" for script in scripts_for(library.prefix))
    print("{\n" + ",\n".join(lines) + "\n}")


if __name__ == "__main__":
    main(*sys.argv[1:])
