// A mock tile library, with only what the rules and the simulator mode touch.
#pragma once

#ifdef __CPU_SIM
#define AICORE
#define __gm__
typedef _Float16 bfloat16_t;
#else
#define AICORE [aicore]
#endif
#define PTO_INTERNAL AICORE inline __attribute__((always_inline))
#define PTO_INST AICORE inline __attribute__((always_inline, used))

namespace pto {

template <typename T, int N>
struct Tile {
  using DType = T;
  static constexpr int Rows = N;
#if defined(__CPU_SIM)
  using TileDType = T[N];
#elif defined(REAL_VECTORS)
  typedef T TileDType __attribute__((ext_vector_type(N)));
#else
  using TileDType = T tile_size(N);
#endif
  AICORE TileDType& data() { return elements; }
  AICORE uint32_t GetValidRow() const { return valid; }

  TileDType elements;
  uint32_t valid;
};

template <typename T>
struct GlobalTensor {
  using DType = __gm__ T;
  AICORE DType* data() { return address; }
  AICORE int GetStride() const { return 1; }

  DType* address = nullptr;  // pto-2
};

template <typename T>
constexpr bool is_tile_data_v = requires { typename T::TileDType; };
template <typename T>
constexpr bool is_global_data_v = !is_tile_data_v<T>;

#ifndef __CPU_SIM
template <pipe_t From, pipe_t To>
PTO_INTERNAL void PtoSetWaitFlag() {}

template <int Operation>
PTO_INST void TSYNC() {}

template <typename T, typename Address>
PTO_INTERNAL void TASSIGN_IMPL(T&, Address) {}

template <typename T, typename Address>
PTO_INST void TASSIGN(T& object, Address address) {
  TASSIGN_IMPL(object, address);
}

template <typename A, typename B>
PTO_INST void TRESHAPE(A& alias, B& tile) {
  __cce_alias(alias.data(), tile.data(), 0);
}

template <typename T>
__tf__ AICORE void Negate(typename T::TileDType __out__ tile) {
  vneg((__ubuf__ typename T::DType*)__cce_get_tile_ptr(tile), T::Rows);
}

template <typename T>
PTO_INTERNAL void TNEG_IMPL(T& tile) {
  Negate<T>(tile.data());
}

template <typename T>
PTO_INST void TNEG(T& tile) {
  TNEG_IMPL(tile);
}

PTO_INTERNAL void SettleVectorUnit() { PtoSetWaitFlag<PIPE_V, PIPE_S>(); }
#endif

using Floats = Tile<float, 16>;
using Tensor = GlobalTensor<float>;

}  // namespace pto
