"""PyCUDA: a kernel of our own and its generated ones, all through nvcc."""
import numpy as np
import pycuda.autoinit  # noqa: F401
from pycuda import gpuarray
from pycuda.compiler import SourceModule

REVERSE = """__global__ void reverse(float* x) {
  __shared__ float copy[100];
  copy[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = copy[99 - threadIdx.x];
}"""

host = np.arange(100, dtype=np.float32)
array = gpuarray.to_gpu(host)
SourceModule(REVERSE).get_function("reverse")(array, block=(100, 1, 1))
np.testing.assert_array_equal((array * 2j).get(), host[::-1] * 2j)
assert gpuarray.sum(array).get() == 4950
