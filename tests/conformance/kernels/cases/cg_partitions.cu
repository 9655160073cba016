// Labelled, binary and dynamically sized partitions, and the grid group.
// grid: 1
// block: 64
// shared: 0
// options: none
// output: u32 512
// tolerance: exact
// tier: extended
// portable: no

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = cg::this_grid().thread_rank(), x = in[t];
  unsigned* o = out + 8 * t;
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto labelled = cg::labeled_partition(warp, x % 3);
  o[0] = labelled.thread_rank() | labelled.size() << 8;
  o[1] = labelled.shfl(x, 0) ^ labelled.shfl_up(x, 1);
  o[2] = labelled.ballot(x & 8);
  o[3] = cg::reduce(labelled, x, cg::bit_xor<unsigned>());
  auto binary = cg::binary_partition(warp, x & 16);
  o[4] = cg::exclusive_scan(binary, x);
  o[5] = binary.match_any(x % 2);
  cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), 8);
  tile.sync();
  o[6] = tile.thread_rank() | tile.size() << 8;
  o[7] = cg::tiled_partition<16>(warp).shfl_xor(x, 5);
}
