// Ranks of every kind of group, the order in which collectives combine, and group copies.
// grid: 1 2
// block: 16 3 2
// shared: 0
// options: none
// output: u32 2688
// tolerance: exact
// tier: extended
// portable: no

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cooperative_groups/memcpy_async.h>

namespace cg = cooperative_groups;

__device__ __noinline__ unsigned describe(const cg::thread_group& group) {
  return group.thread_rank() | group.size() << 16;
}
template <class Group>
__device__ unsigned meta(const Group& group) {
  return group.meta_group_rank() | group.meta_group_size() << 8 | group.size() << 16;
}

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __shared__ __align__(16) unsigned staged[96];
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  const unsigned t = grid.thread_rank(), x = in[t];
  unsigned* o = out + 14 * t;
  const auto mix = [](unsigned a, unsigned b) { return 3 * a + b; };
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  o[0] = cg::group_size(grid) ^ describe(block) << 8;
  o[1] = describe(warp) ^ describe(cg::tiled_partition(block, 4)) << 8;
  o[2] = grid.thread_index().y | grid.dim_threads().y << 8 | grid.is_valid() << 16 | grid.block_rank() << 24;
  o[3] = meta(cg::binary_partition(warp, t < 40));
  const cg::coalesced_group some = cg::labeled_partition(warp, in + x % 3);
  o[4] = meta(some);
  o[5] = meta(cg::tiled_partition(some, 4)) ^ meta(cg::tiled_partition(some, 32)) << 4;
  o[6] = cg::inclusive_scan(warp, x, mix);
  o[7] = cg::reduce(cg::tiled_partition<8>(warp), x, mix);
  o[8] = cg::reduce(some, x, mix);
  o[9] = cg::reduce(cg::labeled_partition(warp, 0), x, mix);
  o[10] = warp.shfl_down(make_uint3(1, x, 2), 3).y + warp.shfl(x, 35) + cg::this_thread().size();
  cg::memcpy_async(block, staged, in + 1000, sizeof staged);
  cg::wait(block);
  o[11] = staged[95 - block.thread_rank()];
  auto token = block.barrier_arrive();
  block.barrier_wait(std::move(token));
  cg::invoke_one(block, [](unsigned& word) { word = 7; }, staged[0]);
  cg::sync(block);
  o[12] = staged[0];
  o[13] = cg::reduce(warp, (int)x, cg::greater<int>()) ^ cg::reduce(some, x, cg::less<unsigned>());
}
