"""Just enough of NVRTC and the CUDA driver for a test's program. Like most programs, it stops at the first error."""
import ctypes
import sys
from array import array
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p

cuda = ctypes.CDLL("libcuda.so.1")
nvrtc = ctypes.CDLL("libnvrtc.so.13")
context = c_void_p()

MAX_SHARED_MEMORY, WARP_SIZE, MULTIPROCESSORS, MAJOR, MINOR, MAX_OPT_IN = 8, 10, 16, 75, 76, 97
stops_at_errors = True


def check(code):
    if code != 0 and stops_at_errors:
        sys.exit(f"error {code}")


def start():
    check(cuda.cuInit(0))
    check(cuda.cuDevicePrimaryCtxRetain(byref(context), 0))
    check(cuda.cuCtxSetCurrent(context))


def attribute(number):
    value = c_int()
    check(cuda.cuDeviceGetAttribute(byref(value), number, 0))
    return value.value


class Buffer:
    """`contents` is an array to upload, or a number of elements to leave unset."""

    def __init__(self, kind, contents, managed=False):
        self.kind, self.address = kind, c_uint64()
        self.count = contents if isinstance(contents, int) else len(contents)
        self.size = c_size_t(self.count * array(kind).itemsize)
        if managed:
            check(cuda.cuMemAllocManaged(byref(self.address), self.size, 1))
        else:
            check(cuda.cuMemAlloc_v2(byref(self.address), self.size))
        if not isinstance(contents, int):
            check(cuda.cuMemcpyHtoD_v2(self.address, array(kind, contents).tobytes(), self.size))

    def read(self):
        data = ctypes.create_string_buffer(self.size.value)
        check(cuda.cuMemcpyDtoH_v2(data, self.address, self.size))
        return array(self.kind, data.raw)


class Module:
    def __init__(self, source, *options, is_c=True):
        program, size, self.handle = c_void_p(), c_size_t(), c_void_p()
        source = source.replace("__global__", 'extern "C" __global__') if is_c else source
        check(nvrtc.nvrtcCreateProgram(byref(program), source.encode(), b"k.cu", 0, None, None))
        check(nvrtc.nvrtcCompileProgram(program, len(options), (c_char_p * len(options))(*map(str.encode, options))))
        check(nvrtc.nvrtcGetPTXSize(program, byref(size)))
        code = ctypes.create_string_buffer(size.value)
        check(nvrtc.nvrtcGetPTX(program, code))
        check(cuda.cuModuleLoadData(byref(self.handle), code))

    def function(self, name):
        function = c_void_p()
        check(cuda.cuModuleGetFunction(byref(function), self.handle, name.encode()))
        return function

    def launch(self, name, grid, block, *arguments, shared=0, times=1):
        values = [a.address if isinstance(a, Buffer) else c_int(a) if isinstance(a, int) else a for a in arguments]
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        function = self.function(name)
        x, y, z = block if isinstance(block, tuple) else (block, 1, 1)
        for _ in range(times):
            check(cuda.cuLaunchKernel(function, grid, 1, 1, x, y, z, shared, None, pointers, None))
