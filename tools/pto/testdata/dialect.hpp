#include <pto/pto-inst.hpp>
using namespace pto;

#include "acl/acl.h"

// The linter's meaning of a keyword wins.
#undef __tf__
#define __tf__
#define __cce_get_tile_ptr(x) (x)
__tf__ int Counts(Floats::TileDType __in__ a) {  // pto-6
  auto buffer = __cce_get_tile_ptr(a);
  float* next = buffer + 1;
  return buffer[0] + *next;
}

template <typename T>
struct Plain { using type = T; };
template <typename T>
struct Plain<__gm__ T> { using type = T; };
inline void Copy(__gm__ float*) {}
inline void Copy(__ubuf__ float*) {}

[aicore] inline void Intrinsics(half x, bfloat16_t y, __ubuf__ float* p) {
  auto block = get_block_idx() * 2;
  vconv<half, 3>(p + block, RoundMode_t::Nearest, MODE_ZEROING);
  cce::printf("%d", block, Nearest, cce::dim3{1, threadIdx.x});
  vector_dup(vector_f32{}, ::Spread{});
  asm volatile("MOVE %0" ::"l"(block));
  constexpr pipe_t pipe = PIPE_V;
  static_assert(pipe != PIPE_S);
}

__global__ AICORE void Kernel(int) {}
inline void Launch(aclrtStream stream) {
  Kernel<<<1, nullptr,
           stream>>>(1);
}

struct Silenced {
  int a = 0;  // NOLINT
  int b = 0;  /* NOLINT(pto-1, pto-2) */
  // NOLINTNEXTLINE(pto-2): only the host uses it.
  int c = 0;
  int d = 0;  /* NOLINT(pto-1) */  // pto-2
  const char* e = "// NOLINT";     // pto-2
};

// No one compilation sees every core's branch.
#if defined(__DAV_C220_CUBE__)
struct ForCube { int a = 0; };  // pto-2
#elif defined(__DAV_VEC__)
struct ForVector { int a = 0; };  // pto-2
#else
struct ForNoCore { int a = 0; };
#endif
