// Blocks pass values around through a barrier across the grid.
// grid: 8
// block: 64
// shared: 0
// options: none
// output: u32 512
// cooperative: yes
// tolerance: exact
// tier: extended
// portable: no

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ __noinline__ void meet(const cg::grid_group& group) { group.sync(); }

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __shared__ unsigned kept[64];
  const cg::grid_group grid = cg::this_grid();
  const unsigned t = grid.thread_rank();
  kept[threadIdx.x] = in[t] + grid.is_valid();
  for (int round = 0; round < 3; ++round) {
    out[t] = kept[threadIdx.x];
    grid.sync();
    kept[threadIdx.x] = 3 * kept[threadIdx.x] + out[(t + 200) % grid.size()];
    meet(grid);
  }
  out[t] = kept[threadIdx.x];
  grid.barrier_wait(grid.barrier_arrive());
  const unsigned last = out[511 - t];
  cg::sync(grid);
  out[t] = last;
}
