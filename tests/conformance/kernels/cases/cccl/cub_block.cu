// CUB's block primitives.
// grid: 1
// block: 128
// shared: 0
// options: none
// output: u32 1536
// tolerance: exact
// tier: extended
// portable: no

#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda_fp16.h>

template <class Primitive>
__device__ Primitive make(unsigned index = 0) {
  __shared__ typename Primitive::TempStorage storage[4];
  return Primitive(storage[index]);
}

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  unsigned items[2], sums[2], heads[2], *o = out + 256 + 10 * t;
  make<cub::BlockLoad<unsigned, 128, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE>>().Load(in, items);
  const unsigned total = make<cub::BlockReduce<unsigned, 128>>().Sum(items);
  const float most = make<cub::BlockReduce<float, 128, cub::BLOCK_REDUCE_RAKING>>().Reduce((float)items[0], cuda::maximum<>(), 100);
  o[0] = t == 0 ? total + __float_as_uint(most) : 0;
  make<cub::BlockScan<unsigned, 128>>().ExclusiveSum(items, sums);
  o[1] = sums[1];
  double rising;
  make<cub::BlockScan<double, 128, cub::BLOCK_SCAN_WARP_SCANS>>().InclusiveSum(items[1] % 1000, rising);
  o[2] = rising;
  float keys[2] = {(float)(int)items[0], (float)(int)items[1]};
  make<cub::BlockRadixSort<float, 128, 2, unsigned>>().SortDescending(keys, sums);
  o[3] = __float_as_uint(keys[0]) + sums[0];
  unsigned bins[2] = {items[0] % 128, items[1] % 128};
  __shared__ unsigned counts[128];
  make<cub::BlockHistogram<unsigned, 128, 2, 128, cub::BLOCK_HISTO_ATOMIC>>().Histogram(bins, counts);
  make<cub::BlockMergeSort<unsigned, 128, 2>>().Sort(bins, cuda::std::less<>());
  make<cub::BlockDiscontinuity<unsigned, 128>>().FlagHeads(heads, bins, cuda::std::not_equal_to<>());
  o[4] = counts[t];
  o[5] = bins[0] | heads[0] << 8 | heads[1] << 9;
  const unsigned least = make<cub::WarpReduce<int>>(t / 32).Reduce((int)items[0], cuda::minimum<>());
  o[6] = t % 32 == 0 ? least : 0;
  const __half small = make<cub::WarpReduce<__half>>(t / 32).Sum(__half(items[0] % 8));
  o[7] = t % 32 == 0 ? (unsigned)small : 0;
  make<cub::WarpScan<unsigned>>(t / 32).InclusiveSum(items[1], o[8]);
  const unsigned run = make<cub::WarpReduce<unsigned>>(t / 32).HeadSegmentedSum(items[0], heads[0]);
  o[9] = heads[0] ? run : 0;
  make<cub::BlockStore<unsigned, 128, 2, cub::BLOCK_STORE_TRANSPOSE>>().Store(out, sums);
}
