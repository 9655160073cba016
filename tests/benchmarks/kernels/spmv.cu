// Compressed sparse rows, one thread to a row.
extern "C" __global__ void spmv(const int* starts, const int* columns,
                                const float* values, const float* x, float* y,
                                int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0.0f;
  int end = starts[row + 1];
  for (int k = starts[row]; k < end; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
}
