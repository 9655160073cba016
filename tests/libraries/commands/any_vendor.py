"""Scales a vector with the BLAS of the profile's own vendor. The arguments are the SDKs' folder and HIP's factor."""
import ctypes as C
import os
import sys


def main() -> None:
    is_hip = os.environ["GPURTC_PROFILE"] == "dcu"
    api, library, suffix = ("hip", "hipblas", "") if is_hip else ("cuda", "cublas", "_v2")
    runtime = C.CDLL(f"{sys.argv[1]}/lib{'amdhip64' if is_hip else 'cudart'}.so")
    blas = C.CDLL(f"{sys.argv[1]}/lib{library}.so")
    handle, x, values = C.c_void_p(), C.c_void_p(), (C.c_float * 2)(1, 2)
    factor, size, any_direction = C.c_float(float(sys.argv[2]) if is_hip else 3), C.c_size_t(8), 4
    assert runtime[api + "Malloc"](C.byref(x), size) == 0
    assert runtime[api + "Memcpy"](x, values, size, any_direction) == 0
    assert blas[library + "Create" + suffix](C.byref(handle)) == 0
    assert blas[library + "Sscal" + suffix](handle, 2, C.byref(factor), x, 1) == 0
    assert runtime[api + "Memcpy"](values, x, size, any_direction) == 0


if __name__ == "__main__":
    main()
