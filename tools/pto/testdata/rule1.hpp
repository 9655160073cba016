#include <pto/pto-inst.hpp>
using namespace pto;

#define ADDRESS_OF(t) ((uint64_t)(t).data())

PTO_INTERNAL void Concrete(Floats& t, Tensor& g) {
  float* cast = (float*)t.data();  // pto-1
  float* converted = t.data();     // pto-1
  float first = t.data()[0];       // pto-1
  first = *t.data();               // pto-1
  uint64_t at = ADDRESS_OF(t);     // pto-1
  vdup(t.data(), 0);               // pto-1
  __cce_get_tile_ptr(t.data());    // pto-1
  cast = (float*)&t.data();        // pto-1
  auto& alias = t.data();
  cast = reinterpret_cast<float*>(alias);  // pto-1
  [&] { return alias[1]; }();              // pto-1

  Negate<Floats>(alias);
  (void)t.data();
  static_assert(sizeof(t.data()) > 0);
  cast = (float*)g.data() + 1;
}

// Nothing instantiates these.
template <typename A>
PTO_INTERNAL void KnownByMember(A& a) {
  vdup(a.data() + a.GetValidRow(), 0);  // pto-1
}

template <typename A, typename B>
PTO_INTERNAL void KnownByTrait(A& a, B& b) {
  static_assert(is_tile_data_v<A> && !is_tile_data_v<B>);
  vcopy((__ubuf__ float*)a.data(),  // pto-1
        (__gm__ float*)b.data());
}

template <typename TileData, typename GlobalData>
PTO_INTERNAL void KnownByName(TileData& a, GlobalData& b) {
  auto* from = b.data();
  auto* to = a.data();  // pto-1
}

template <typename A>
PTO_INTERNAL void KnownByCallee(A& a) {
  TNEG(a);
  vdup(a.data(), 0);  // pto-1
}

template <typename TileOrNot>
PTO_INTERNAL void KnownByGuard(TileOrNot& a) {
  if constexpr (is_global_data_v<TileOrNot>) {
    vdup(a.data(), 0);
  } else {
    vdup(a.data(), 1);  // pto-1
  }
}

template <typename TileData>
PTO_INTERNAL void MisnamedTensor(TileData& a) {
  vdup(a.data(), a.GetStride());
}

template <typename A>
PTO_INTERNAL void KnownByCast(A& a) {
  vdup((__ubuf__ float*)a.data(), 0);  // pto-1
}

template <typename TileData>
PTO_INTERNAL void TensorInOneBranch(TileData& a) {
  if constexpr (sizeof(a) == 8) vdup((__gm__ float*)a.data(), 0);
}

// Only an instance tells.
template <typename A, typename B>
PTO_INTERNAL void Instantiated(A& a, B& tile) {
  float* from = (float*)tile.data();
  float* to = (float*)a.data();  // pto-1
}

template <typename A>
PTO_INTERNAL decltype(auto) Accessor(A& a) { return a.data(); }

template <typename V>
PTO_INTERNAL float First(V& data) {
  return data[0];  // pto-1
}

template <typename To>
PTO_INTERNAL To Convert(Floats& t) {
  return (To)t.data();  // pto-1
}

struct Derived : Floats {};

PTO_INTERNAL void Indirect(Floats& t, Tensor& g, Derived& d) {
  Instantiated(t, g);
  Convert<uint64_t>(t);
  First(t.data());
  Negate<Floats>(Accessor(t));
  vdup(Accessor(t), 0);  // pto-1
  vdup(Accessor(g), 0);
  vdup(d.data(), 0);  // pto-1
}

struct Operands {
  int count;
  float* address;
};

template <typename TileData>
PTO_INTERNAL void InBraces(TileData& t) {
  Operands operands{1, t.data()};  // pto-1
  float* one[1] = {t.data()};      // pto-1
  using Address = typename TileData::DType*;
  vdup(Address(t.data()), 0);  // pto-1
}

__global__ AICORE void InKernel(Floats& t) {
  Operands operands{1, t.data()};  // pto-1
}

template <typename T>
constexpr bool is_conv_tile_v = false;

template <typename TileData>
PTO_INTERNAL void OneKindOfTile(TileData& t) {
  if constexpr (!is_conv_tile_v<TileData>) vdup(t.data(), 0);  // pto-1
}
