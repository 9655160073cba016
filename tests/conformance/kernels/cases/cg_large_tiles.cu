// Tiles of several warps, one of which synchronises more often than its neighbours. The
// operation `mix` shows the order in which values are combined.
// grid: 1
// block: 256
// shared: 0
// options: none
// output: u32 3072
// tolerance: exact
// tier: extended
// portable: no

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __shared__ cg::block_tile_memory<256> scratch;
  __shared__ unsigned ring[256];
  const auto block = cg::this_thread_block(scratch);
  const unsigned t = block.thread_rank(), x = in[t];
  unsigned* o = out + 12 * t;
  const auto mix = [](unsigned a, unsigned b) { return 3 * a + b; };
  const auto half = cg::tiled_partition<128>(block);
  const cg::thread_block_tile<64> quarter = cg::tiled_partition<64>(half);
  o[0] = half.thread_rank() | half.meta_group_rank() << 8 | half.meta_group_size() << 12 |
         quarter.meta_group_rank() << 16 | quarter.meta_group_size() << 20 | quarter.size() << 24;
  o[1] = cg::reduce(half, x, cg::plus<unsigned>());
  o[2] = cg::reduce(quarter, (int)x, cg::less<int>());
  o[3] = cg::inclusive_scan(half, x, mix);
  o[4] = cg::exclusive_scan(quarter, x, mix);
  o[5] = cg::exclusive_scan(cg::tiled_partition<256>(block), x);
  o[6] = half.shfl(x * 0x10001ull, 77) >> 16;
  o[7] = !!quarter.any(t == 70) | !!quarter.all(t != 200) << 1;
  unsigned passed = x;
  for (unsigned round = 0; round <= t / 64; ++round) {
    ring[t] = passed;
    quarter.sync();
    passed = ring[t / 64 * 64 + (t + 33) % 64];
    quarter.sync();
  }
  o[8] = passed;
  o[9] = cg::tiled_partition<8>(quarter).meta_group_rank();
  o[10] = __float_as_uint(cg::reduce(half, (float)x, cg::plus<float>()));
  o[11] = cg::invoke_one_broadcast(quarter, [&] { return in[t / 64]; });
}
