// Which space a pointer is in, and round trips through that space's own addresses.
// grid: 1
// block: 32
// shared: 0
// options: none
// output: u32 256
// tolerance: exact
// tier: core
// portable: no

__constant__ unsigned constants[4] = {5, 6, 7, 8};
__device__ unsigned variables[4] = {1, 2, 3, 4};

__device__ __noinline__ unsigned space(const void* p) {
  return __isGlobal(p) | __isShared(p) << 1 | __isConstant(p) << 2 | __isLocal(p) << 3;
}

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __shared__ unsigned shared[32];
  const unsigned t = threadIdx.x;
  unsigned local[4] = {t, t + 1, t + 2, t + 3}, *o = out + 8 * t;
  shared[t] = in[t];
  __syncthreads();
  const unsigned* pointers[] = {in, shared + 31 - t, constants + t % 4, local + t % 4, variables + t % 4};
  o[0] = space(pointers[in[t] % 5]);
  o[1] = __isShared(shared + t) | __isGlobal(out) << 1 | __isLocal(in) << 2;
  const unsigned offset = __cvta_generic_to_shared(shared);
  o[2] = *(unsigned*)__cvta_shared_to_generic(offset + 4 * (31 - t));
  o[3] = *(unsigned*)__cvta_constant_to_generic(__cvta_generic_to_constant(pointers[2]));
  o[4] = *(unsigned*)__cvta_local_to_generic(__cvta_generic_to_local(pointers[3]));
  o[5] = *(unsigned*)__cvta_global_to_generic(__cvta_generic_to_global(pointers[4]));
  o[6] = __cvta_generic_to_shared(shared + t) - offset;
  o[7] = __isGlobal(__nv_associate_access_property(in, 0));
}
