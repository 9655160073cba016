// The __nv_atomic_* functions, and atomics on vectors, halves and 16 bytes.
// grid: 4
// block: 64
// shared: 0
// options: none
// output: u32 32
// fill: 0
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_bf16.h>

#define RELAXED __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE

struct alignas(16) Wide {
  unsigned long long count, sum;
};

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x + 64 * blockIdx.x, x = in[t];
  __nv_atomic_fetch_add(out, x, RELAXED);
  __nv_atomic_sub(out + 1, x, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_SYSTEM);
  __nv_atomic_fetch_xor((unsigned long long*)(out + 2), x * 0x10001ull, RELAXED);
  __nv_atomic_or(out + 4, 1u << x % 29, RELAXED);
  __nv_atomic_fetch_min((int*)out + 5, (int)x, RELAXED);
  __nv_atomic_max(out + 6, x, RELAXED);
  __nv_atomic_add((float*)out + 7, (float)(x % 8), RELAXED);
  unsigned seen = __nv_atomic_load_n(out + 8, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  while (!__nv_atomic_compare_exchange_n(out + 8, &seen, seen + x, true, __NV_ATOMIC_SEQ_CST, RELAXED)) {}
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_BLOCK);
  if (t == 0) {
    __nv_atomic_store_n(out + 9, x, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
    out[10] = __nv_atomic_exchange_n(out + 9, 5u, RELAXED);
    __nv_atomic_and(out + 10, 0xffff00u, RELAXED);
    Wide given = {x, 2}, old;
    __nv_atomic_store((Wide*)(out + 24), &given, RELAXED);
    given.sum = 3;
    __nv_atomic_exchange((Wide*)(out + 24), &given, &old, RELAXED);
    out[11] = old.sum + 16 * atomicExch((Wide*)(out + 28), given).count;
  }
  for (Wide old = {};;) {
    const Wide found = atomicCAS((Wide*)(out + 12), old, Wide{old.count + 1, old.sum + x});
    if (found.count == old.count && found.sum == old.sum) break;
    old = found;
  }
  atomicAdd((float4*)(out + 16), make_float4(1, x % 4, 2, -1));
  atomicAdd_system((float2*)(out + 20), make_float2(x % 2, 0.5f));
  atomicAdd((__half2*)(out + 22), __floats2half2_rn(1, x % 4));
  atomicAdd((__nv_bfloat16*)(out + 23) + t % 2, __float2bfloat16(1));
}
