"""Times cuFFT's transforms against numpy's, one thread against one. Usage: fft_bench.py PREFIX"""
import ctypes
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

# The lengths and the batch.
SHAPES: list[tuple[tuple[int, ...], int]] = [
    ((16,), 1), ((1024,), 1), ((65536,), 1), ((1 << 21,), 1), ((1000,), 1), ((3 ** 11,), 1), ((7 ** 5,), 1),
    ((1009,), 1), ((100003,), 1), ((16,), 8192), ((1024,), 256), ((127,), 1024), ((32, 32), 1), ((1024, 1024), 1),
    ((600, 601), 1), ((128, 128, 128), 1), ((45, 50, 63), 1),
]
# cufftType, and numpy's function with its input's and output's types.
KINDS = {
    "C2C": (0x29, "fftn", "complex64", "complex64"),
    "R2C": (0x2a, "rfftn", "float32", "complex64"),
    "C2R": (0x2c, "irfftn", "complex64", "float32"),
    "Z2Z": (0x69, "fftn", "complex128", "complex128"),
    "D2Z": (0x6a, "rfftn", "float64", "complex128"),
    "Z2D": (0x6c, "irfftn", "complex128", "float64"),
}
SECONDS_PER_ROUND = 0.02


def seconds(work: Callable[[], object]) -> float:
    """The processor time of one call, in the best of three rounds."""
    work()
    best = math.inf
    for _ in range(3):
        start, calls = time.process_time(), 0
        while (spent := time.process_time() - start) < SECONDS_PER_ROUND:
            work()
            calls += 1
        best = min(best, spent / calls)
    return best


def check(status: int) -> None:
    if status != 0:
        sys.exit(f"A call returned {status}.")


def ratio(libraries: Path, lengths: tuple[int, ...], batch: int, kind: str) -> float:
    import numpy

    runtime, fft = (ctypes.CDLL(str(libraries / name)) for name in ("libcudart.so", "libcufft.so"))
    code, function, input_type, output_type = KINDS[kind]
    axes = tuple(range(1, len(lengths) + 1))
    signal = numpy.random.default_rng(1).standard_normal((batch, *lengths))
    is_inverse = function == "irfftn"
    given = numpy.ascontiguousarray(numpy.fft.rfftn(signal, axes=axes) if is_inverse else signal, input_type)

    def theirs() -> object:
        return getattr(numpy.fft, function)(given, lengths, axes, "forward" if is_inverse else "backward")

    wanted = numpy.ascontiguousarray(theirs(), output_type)
    got, plan, source, target = numpy.empty_like(wanted), ctypes.c_int(), ctypes.c_void_p(), ctypes.c_void_p()
    check(runtime.cudaMalloc(ctypes.byref(source), ctypes.c_size_t(given.nbytes)))
    check(runtime.cudaMalloc(ctypes.byref(target), ctypes.c_size_t(got.nbytes)))
    check(runtime.cudaMemcpy(source, ctypes.c_void_p(given.ctypes.data), ctypes.c_size_t(given.nbytes), 1))
    sizes = (ctypes.c_int * len(lengths))(*lengths)
    check(fft.cufftPlanMany(ctypes.byref(plan), len(lengths), sizes, None, 1, 0, None, 1, 0, code, batch))

    def ours() -> None:
        check(fft.cufftXtExec(plan, source, target, 1 if is_inverse else -1) or runtime.cudaDeviceSynchronize())

    result = seconds(ours) / seconds(theirs)
    check(runtime.cudaMemcpy(ctypes.c_void_p(got.ctypes.data), target, ctypes.c_size_t(got.nbytes), 2))
    if not numpy.abs(got - wanted).max() < 100 * numpy.finfo(got.dtype).eps * numpy.abs(wanted).max():
        sys.exit(f"{kind} of {lengths} disagrees with numpy.")
    check(fft.cufftDestroy(plan) or runtime.cudaFree(source) or runtime.cudaFree(target))
    return result


def print_table(prefix: Path) -> None:
    import numpy

    print(f"FFT: time of cufftXtExec and a wait, over that of numpy {numpy.__version__}")
    print(f"{'lengths':>14}{'batch':>7}" + "".join(f"{kind:>6}" for kind in KINDS))
    for lengths, batch in SHAPES:
        ratios = "".join(f"{ratio(prefix / 'sdk/lib', lengths, batch, kind):6.2f}" for kind in KINDS)
        print(f"{'x'.join(map(str, lengths)):>14}{batch:>7}{ratios}", flush=True)


def run(prefix: Path) -> None:
    """Measures in a new process, since the number of threads is read once."""
    variables = {"GPURTC_THREADS": "1", "GPURTC_PROFILE": "cuda", "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-B", __file__, prefix, "--here"], env=os.environ | variables, check=True)


if __name__ == "__main__":
    (print_table if "--here" in sys.argv else run)(Path(sys.argv[1]).absolute())
