// Which row and column each element of a fragment holds. It is not documented, yet programs rely on it.
// grid: 1
// block: 32
// shared: 0
// options: none
// output: u32 4096
// fill: 0
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;

__shared__ __align__(32) unsigned char bytes[8192];

template <class Fragment, class... Layout>
__device__ void show(unsigned*& out, int rows, int columns, bool by_rows, Layout... layout) {
  typedef typename Fragment::storage_element_type Stored;
  Stored* matrix = (Stored*)bytes;
  unsigned places[Fragment::num_elements] = {};
  for (int axis = 0; axis < 2; ++axis) {
    for (int i = threadIdx.x; i < rows * columns; i += 32) {
      const int row = i / columns, column = i % columns;
      matrix[by_rows ? 32 * row + column : 32 * column + row] = (Stored)(axis == 0 ? row : column);
    }
    __syncwarp();
    Fragment loaded;
    load_matrix_sync(loaded, matrix, 32, layout...);
    for (int i = 0; i < loaded.num_elements; ++i) places[i] = places[i] << 8 | (int)loaded.x[i];
    __syncwarp();
  }
  for (int i = 0; i < Fragment::num_elements; i += 2, out += 32)
    out[threadIdx.x] = places[i] | places[(i + 1) % Fragment::num_elements] << 16;
}

template <int M, int N, int K, class In, class Sum>
__device__ void show_all(unsigned*& out) {
  show<fragment<matrix_a, M, N, K, In, row_major>>(out, M, K, true);
  show<fragment<matrix_b, M, N, K, In, row_major>>(out, K, N, true);
  show<fragment<accumulator, M, N, K, Sum>>(out, M, N, false, mem_col_major);
}

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  show_all<16, 16, 16, half, float>(out);
  show_all<32, 8, 16, half, half>(out);
  show_all<8, 32, 16, half, float>(out);
  show_all<16, 16, 16, nv_bfloat16, float>(out);
  show_all<8, 32, 16, nv_bfloat16, float>(out);
  show_all<16, 16, 16, signed char, int>(out);
  show_all<32, 8, 16, signed char, int>(out);
  show_all<16, 16, 8, precision::tf32, float>(out);
  show_all<8, 8, 4, double, double>(out);
}
