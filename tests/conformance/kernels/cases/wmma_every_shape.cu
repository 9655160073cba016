// Every shape and type of fragment. Small integers keep the sums exact.
// grid: 1
// block: 32
// shared: 0
// options: none
// output: i32 3712
// fill: 0
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;
namespace packed = experimental::precision;

__shared__ __align__(32) unsigned char bytes[3][4096];

// Multiplies once, and writes the result as integers. Each operand has a stride of `stride`.
template <int M, int N, int K, class In, class Stored, class Sum, class LayoutA, class LayoutB>
__device__ void multiply(const unsigned* in, int*& out, layout_t layout, unsigned stride = 32) {
  Stored *a = (Stored*)bytes[0], *b = (Stored*)bytes[1];
  Sum* c = (Sum*)bytes[2];
  for (unsigned i = threadIdx.x; i < 4096 / sizeof(Stored); i += 32) {
    a[i] = K > 16 ? (Stored)in[i] : (Stored)((int)in[i] >> 29);
    b[i] = K > 16 ? (Stored)in[i + 4096] : (Stored)((int)in[i + 4096] >> 29);
    if (i < 256) c[i] = (Sum)((int)in[i + 8192] >> 27);
  }
  __syncwarp();
  fragment<matrix_a, M, N, K, In, LayoutA> fa;
  fragment<matrix_b, M, N, K, In, LayoutB> fb;
  fragment<accumulator, M, N, K, Sum> sum;
  const unsigned width = layout == mem_row_major ? N : M;
  load_matrix_sync(fa, a, stride);
  load_matrix_sync(fb, b, stride);
  load_matrix_sync(sum, c, width, layout);
  if constexpr (K == 128) {
    bmma_sync(sum, fa, fb, sum, layout == mem_row_major ? experimental::bmmaBitOpXOR : experimental::bmmaBitOpAND);
  } else {
    mma_sync(sum, fa, fb, sum);
  }
  __syncwarp();
  store_matrix_sync(c, sum, width, layout);
  __syncwarp();
  for (unsigned i = threadIdx.x; i < M * N; i += 32) out[i] = (int)c[i];
  out += M * N;
  __syncwarp();
}

template <class In, class Sum>
__device__ void three_shapes(const unsigned* in, int*& out) {
  multiply<16, 16, 16, In, In, Sum, col_major, row_major>(in, out, mem_col_major);
  multiply<32, 8, 16, In, In, Sum, row_major, row_major>(in, out, mem_row_major);
  multiply<8, 32, 16, In, In, Sum, col_major, col_major>(in, out, mem_row_major);
}

extern "C" __global__ void test(const unsigned* in, int* out) {
  three_shapes<half, float>(in, out);
  three_shapes<nv_bfloat16, float>(in, out);
  three_shapes<signed char, int>(in, out);
  multiply<16, 16, 16, half, half, half, row_major, col_major>(in, out, mem_row_major);
  multiply<32, 8, 16, unsigned char, unsigned char, int, row_major, col_major>(in, out, mem_col_major);
  multiply<16, 16, 8, precision::tf32, float, float, row_major, col_major>(in, out, mem_row_major);
  multiply<16, 16, 8, precision::tf32, float, float, col_major, row_major>(in, out, mem_col_major);
  multiply<8, 8, 4, double, double, double, row_major, col_major>(in, out, mem_row_major, 8);
  multiply<8, 8, 4, double, double, double, col_major, row_major>(in, out, mem_col_major, 8);
  multiply<8, 8, 32, packed::s4, int, int, row_major, col_major>(in, out, mem_row_major, 64);
  multiply<8, 8, 32, packed::u4, unsigned, int, row_major, col_major>(in, out, mem_col_major);
  multiply<8, 8, 128, packed::b1, unsigned, int, row_major, col_major>(in, out, mem_row_major, 128);
  multiply<8, 8, 128, packed::b1, unsigned, int, row_major, col_major>(in, out, mem_col_major, 256);
}
