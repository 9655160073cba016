// What the oracle's kernels leave out. Each kernel counts its wrong results.
#include <cooperative_groups.h>
#include <mma.h>

#include <cassert>
#include <cstdio>
#include <cuda/std/type_traits>

struct Table {
  int values[5];
};

__device__ __noinline__ int Pick(const Table& table, int i) {
  return table.values[i];
}

extern "C" __global__ void runtime(int* wrong,
                                   const __grid_constant__ Table table) {
  const int count = Pick(table, 2 + *wrong);
  int* heap = static_cast<int*>(malloc(4 * count));
  int* stack = static_cast<int*>(alloca(4 * count));
  for (int i = 0; i < count; ++i) heap[i] = stack[i] = i;
  assert(heap != nullptr);
  printf("%d %.1f %s\n", heap[count - 1], 0.5 * stack[count / 2], "text");
  *wrong += count != 30;
  free(heap);
}

__device__ int rounds[4];

extern "C" __global__ void grid(int* wrong) {
  const auto all = cooperative_groups::this_grid();
  for (int round = 1; round <= 3; ++round) {
    if (threadIdx.x == 0) rounds[blockIdx.x] = round;
    all.sync();
    if (rounds[3 - blockIdx.x] != round) atomicAdd(wrong, 1);
    all.sync();
  }
}

namespace wmma = nvcuda::wmma;

template <int M, int N, int K, class Element, class Sum, bool kByRows,
          class Held = Element>
__device__ __noinline__ void Multiply(int* wrong) {
  using Layout =
      cuda::std::conditional_t<kByRows, wmma::row_major, wmma::col_major>;
  constexpr int kStride = 32;
  __shared__ __align__(32) char memory[3][kStride * kStride * sizeof(Sum)];
  Held* a = reinterpret_cast<Held*>(memory[0]);
  Held* b = reinterpret_cast<Held*>(memory[1]);
  Sum* c = reinterpret_cast<Sum*>(memory[2]);
  const auto at = [](int row, int column) {
    return kByRows ? row * kStride + column : column * kStride + row;
  };
  for (int i = threadIdx.x; i < kStride * kStride; i += 32)
    a[i] = i % 7 - 3, b[i] = i % 5 - 1, c[i] = i % 11;
  __syncwarp();
  wmma::fragment<wmma::matrix_a, M, N, K, Element, Layout> left;
  wmma::fragment<wmma::matrix_b, M, N, K, Element, Layout> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> sum;
  const auto layout = kByRows ? wmma::mem_row_major : wmma::mem_col_major;
  wmma::load_matrix_sync(left, a, kStride);
  wmma::load_matrix_sync(right, b, kStride);
  wmma::load_matrix_sync(sum, c, kStride, layout);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(c, sum, kStride, layout);
  __syncwarp();
  for (int i = threadIdx.x; i < M * N; i += 32) {
    float wanted = at(i / N, i % N) % 11;
#pragma unroll 1
    for (int k = 0; k < K; ++k)
      wanted += float(a[at(i / N, k)]) * float(b[at(k, i % N)]);
    if (float(c[at(i / N, i % N)]) != wanted) atomicAdd(wrong, 1);
  }
}

#define MATRICES(name, ...)                                \
  extern "C" __global__ void matrices_##name(int* wrong) { \
    Multiply<__VA_ARGS__>(wrong);                          \
  }
MATRICES(half, 8, 32, 16, half, half, false)
MATRICES(bfloat, 32, 8, 16, __nv_bfloat16, float, true)
MATRICES(tf32, 16, 16, 8, wmma::precision::tf32, float, false, float)
MATRICES(byte, 16, 16, 16, signed char, int, true)
MATRICES(double, 8, 8, 4, double, double, true)
