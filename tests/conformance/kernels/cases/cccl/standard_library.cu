// The standard library, atomics and barriers of libcu++, alone and with our groups and halves.
// grid: 1
// block: 64
// shared: 0
// options: none
// output: u32 528
// fill: 0
// tolerance: exact
// tier: extended
// portable: no

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>

namespace cg = cooperative_groups;
namespace cs = cuda::std;

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ __align__(16) unsigned staged[2][64];
  const cg::thread_block block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const unsigned t = threadIdx.x, x = cs::span<const unsigned>(in, 64)[t];
  unsigned* o = out + 16 + 8 * t;
  if (t == 0) init(&barrier, 64);
  block.sync();

  const cs::array<unsigned, 3> three = {x, t, 5};
  const auto [first, second] = cs::make_tuple(three[x % 3], cs::optional<int>(3).value_or(0));
  o[0] = first + second;
  o[1] = cs::popcount(x) | cs::countl_zero(x) << 8 | cs::bit_width(t) << 16 | cs::rotl(x, 9) << 24;
  o[2] = cs::norm(cs::complex<float>(t, 2) * cs::complex<float>(1, 3)) + cs::floor(cs::sqrt(t + 0.5f));
  o[3] = (unsigned)cs::numeric_limits<__half>::max() + cs::isnan(__nv_bfloat16(t)) + (unsigned)cs::fabs(__half(-3));

  cuda::atomic_ref<unsigned, cuda::thread_scope_device>(out[0]).fetch_add(x, cuda::memory_order_relaxed);
  cuda::atomic_ref<int>(*(int*)(out + 1)).fetch_min(x);
  cuda::atomic_ref<float, cuda::thread_scope_block>(*(float*)(out + 2)).fetch_add(t);
  ((cs::atomic<unsigned char>*)(out + 10))[t % 4] += 3;
  cg::reduce_update_async(warp, cuda::atomic_ref<unsigned>(out[4]), x, cg::greater<unsigned>());
  cg::reduce_store_async(warp, out + 5 + t / 32, x, cg::bit_xor<unsigned>());
  o[4] = cg::exclusive_scan_update(warp, cuda::atomic_ref<unsigned>(out[7 + t / 32]), x % 10);

  cuda::memcpy_async(block, staged[0], in + 512, 256, barrier);
  barrier.arrive_and_wait();
  o[5] = staged[0][63 - t];
  auto pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  cuda::memcpy_async(&staged[1][t], in + 1024 + t, 4, pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  o[6] = staged[1][t];
  o[7] = cs::bit_cast<unsigned>(cs::numeric_limits<float>::infinity()) + cs::byteswap(x);
}
