"""Each vendor's FFT library and runtime, through ctypes.

VENDOR_CUDA names a real CUDA 13 toolkit's folder, whose libraries are then the only ones tested.
"""
import ctypes
import os
from pathlib import Path
from typing import Any

from tests.libraries.installed import PREFIX

REAL_TOOLKIT = os.environ.get("VENDOR_CUDA")
C2C, R2C, C2R, Z2Z, D2Z, Z2D = 0x29, 0x2a, 0x2c, 0x69, 0x6a, 0x6c
FORWARD, INVERSE = -1, 1
# The runtimes' data types for each of struct's formats, as (real, complex). "b" stands for bfloat16.
DATA_TYPES = {"f": (0, 4), "d": (1, 5), "e": (2, 6), "b": (14, 15)}
TO_DEVICE, TO_HOST = 1, 2


class Functions:
    """A library's functions, without their prefix. Integers are passed in 64 bits, which suits every type."""

    def __init__(self, path: Path, prefix: str) -> None:
        self.library, self.prefix = ctypes.CDLL(str(path)), prefix

    def __getattr__(self, name: str) -> Any:
        function = self.library[self.prefix + name]
        return lambda *values: function(*(ctypes.c_int64(v) if isinstance(v, int) else v for v in values))


def check(status: int) -> None:
    if status != 0:
        raise AssertionError(f"A call returned {status}.")


def ints(*values: int) -> Any:
    return (ctypes.c_int * len(values))(*values)


def longs(*values: int) -> Any:
    return (ctypes.c_longlong * len(values))(*values)


class Vendor:
    def __init__(self, folder: Path, fft: str, runtime_file: str, runtime_prefix: str) -> None:
        self.name = f"{folder.parent.name}: {fft}"
        self.runtime = Functions(folder / runtime_file, runtime_prefix)
        self.fft = Functions(folder / f"lib{fft}.so", fft)
        self.follows_nvidia = fft in ("cufft", "acfft")

    def output(self, function: Any, *arguments: Any) -> int:
        """What the function stores through its first parameter."""
        result = longs(0)
        check(function(result, *arguments))
        return int(result[0])

    def create(self) -> int:
        return self.output(self.fft.Create)

    def plan(self, length: int = 8, kind: int = C2C) -> int:
        return self.output(self.fft.Plan1d, length, kind, 1)

    def upload(self, data: bytes) -> int:
        address = self.output(self.runtime.Malloc, len(data))
        check(self.runtime.Memcpy(address, data, len(data), TO_DEVICE))
        return address

    def download(self, address: int, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        check(self.runtime.Memcpy(data, address, size, TO_HOST))
        return data.raw


def _vendors() -> list[Vendor]:
    if REAL_TOOLKIT:
        return [Vendor(Path(REAL_TOOLKIT, "lib64"), "cufft", "libcudart.so.13", "cuda")]
    return [Vendor(PREFIX / f"sdk-{sdk}/lib", *names) for sdk, *names in [
        ("cuda-13", "cufft", "libcudart.so", "cuda"),
        ("cuda-12", "cufft", "libcudart.so", "cuda"),
        ("dtk-26.04", "hipfft", "libamdhip64.so", "hip"),
        ("musa-5", "mufft", "libmusart.so", "musa"),
        ("hggc-v3", "acfft", "libhggcrt1.so", "hggc"),
    ]]


VENDORS = _vendors()
