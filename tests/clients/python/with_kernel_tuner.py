"""Kernel Tuner, through PyCUDA: it checks each variant's answer and skips one that the device refuses."""
import numpy as np
from kernel_tuner import tune_kernel

SOURCE = """__global__ void twice(float* x) {
  __shared__ float staged[block_size_x * spread];
  const int i = blockIdx.x * block_size_x + threadIdx.x;
  staged[threadIdx.x * spread] = x[i];
  __syncthreads();
  x[i] += staged[threadIdx.x * spread];
}"""

host = np.arange(1024, dtype=np.float32)
results, _ = tune_kernel("twice", SOURCE, host.size, [host], {"block_size_x": [32, 256], "spread": [64]},
                         answer=[2 * host], lang="PYCUDA", iterations=2, quiet=True)
assert [isinstance(result.get("time"), float) for result in results] == [True, False], results
