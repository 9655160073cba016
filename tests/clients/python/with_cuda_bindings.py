"""cuda.bindings: NVRTC, and a launch through the driver."""
import numpy as np
from cuda.bindings import driver, nvrtc

SOURCE = b"template <class T> __global__ void scale(T* x, T by) { x[blockIdx.x * 32 + threadIdx.x] *= by; }"
NAME = b"scale<float>"


def ok(result):
    status, *values = result
    assert status == 0, status
    return values[0] if values else None


ok(driver.cuInit(0))
ok(driver.cuCtxCreate(None, 0, ok(driver.cuDeviceGet(0))))
program = ok(nvrtc.nvrtcCreateProgram(SOURCE, b"scale.cu", 0, [], []))
ok(nvrtc.nvrtcAddNameExpression(program, NAME))
ok(nvrtc.nvrtcCompileProgram(program, 1, [b"-arch=sm_90"]))
image = bytes(ok(nvrtc.nvrtcGetCUBINSize(program)))
ok(nvrtc.nvrtcGetCUBIN(program, image))
module = ok(driver.cuModuleLoadData(image))
kernel = ok(driver.cuModuleGetFunction(module, ok(nvrtc.nvrtcGetLoweredName(program, NAME))))

host = np.arange(64, dtype=np.float32)
memory = ok(driver.cuMemAlloc(host.nbytes))
ok(driver.cuMemcpyHtoD(memory, host, host.nbytes))
arguments = np.array([int(memory)], dtype=np.uint64), np.array([3], dtype=np.float32)
ok(driver.cuLaunchKernel(kernel, 2, 1, 1, 32, 1, 1, 0, 0, np.array([a.ctypes.data for a in arguments]), 0))
ok(driver.cuMemcpyDtoH(host, memory, host.nbytes))
np.testing.assert_array_equal(host, 3 * np.arange(64))
