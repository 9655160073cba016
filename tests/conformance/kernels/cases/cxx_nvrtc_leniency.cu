// Source that only NVRTC's front end takes keeps its meaning.
// grid: 1
// block: 32
// shared: 0
// options: none
// output: u32 192
// tolerance: exact
// tier: extended
// portable: no

// These replace the built-in functions.
__device__ int min(int a, int b) { return a - b; }
static __device__ float rsqrtf(float x) { return x + 1; }

template <bool kUp>
struct Mode {
  static constexpr char text[] = ".rz";
};
template <>
struct Mode<true> {
  static constexpr char text[] = ".rp";
};
template <bool kUp>
__device__ float add(float a, float b) {
  asm("add%2.f32 %0, %0, %1;" : "+f"(a) : "f"(b), "C"(Mode<kUp>::text));
  return a;
}

template <int kUnroll>
__device__ unsigned sum(const unsigned* words) {
  unsigned total = 0;
#pragma unroll kUnroll
  for (int i = 0; i < 6; ++i) total += words[i];
#pragma unroll
  return total;
}

template <class T>
__device__ T never_used() { return absent; }

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x, x = in[t], *maybe = x % 2 ? in : 0;
  unsigned* o = out + 6 * t;
  o[0] = min((int)t, 7);
  o[1] = rsqrtf((float)t);
  o[2] = __float_as_uint(add<false>(x, 0.3f));
  o[3] = __float_as_uint(add<true>(x, 0.3f));
  o[4] = sum<-1>(in + t) + sum<2>(in);
  o[5] = maybe > 0;
}
