#include <pto/pto-inst.hpp>
using namespace pto;

#include <algorithm>
#include <utility>

#define OUR_INTERNAL static PTO_INTERNAL

AICORE void TPLAIN_IMPL() {}         // pto-5
AICORE inline void TINLINE_IMPL() {}  // pto-5
PTO_INST void TPUBLIC_IMPL() {}      // pto-5
OUR_INTERNAL void TWRAPPED_IMPL() {}
PTO_INTERNAL void TDECLARED_IMPL();
void TDECLARED_IMPL() {}

AICORE void OutOfLine() {}
void elsewhere();
template <typename T>
void OnlyDeclared(T&);
template <typename T>
AICORE void Generic(T) {}
inline __attribute__((noinline)) void Refuses() {}
constexpr int Twice(int n) { return 2 * n; }
PTO_INTERNAL void Inlined() {
  OutOfLine();  // pto-5
}

template <typename T>
PTO_INTERNAL void TCALLS_IMPL(T& tile) {
  OutOfLine();    // pto-5
  elsewhere();    // pto-5
  Generic(tile);  // pto-5
  Refuses();      // pto-5

  Inlined();
  OnlyDeclared(tile);
  set_mask(std::min(Twice(tile.GetValidRow()), 8));
  [&] { Negate<T>(tile.data()); }();
}

template <typename T>
PTO_INTERNAL void ByValue(typename T::TileDType data) { Negate<T>(data); }
template <typename T>
PTO_INTERNAL void ByReference(typename T::TileDType& data) { Negate<T>(data); }

template <typename T, typename G>
PTO_INTERNAL void TCOPIES_IMPL(T& t, G& g) {
  auto deduced = t.data();                  // pto-5
  typename T::TileDType spelled(t.data());  // pto-5
  spelled = std::move(t.data());            // pto-5
  ByValue<T>(t.data());                     // pto-5
  auto& reference = t.data();
  auto later = reference;  // pto-5
  Negate<T>(deduced);

  auto&& forwarded = t.data();
  decltype(auto) exact = t.data();
  ByReference<T>(reference);
  auto address = g.data() + g.GetStride();
}

PTO_INTERNAL void TCONCRETE_IMPL(Floats& t, Tensor& g) {
  auto copy = t.data();  // pto-5
  Floats::TileDType pair[2] = {t.data(), {}};  // pto-5
  const auto& reference = t.data();
  auto address = g.data();
}

struct Helper {
  AICORE void Elsewhere();
  AICORE void Here() {}
};

template <typename TileData>
PTO_INTERNAL void TMORE_IMPL(TileData& t, Helper& helper) {
  Negate<TileData>(t);  // pto-5
  helper.Elsewhere();   // pto-5
  helper.Here();
  decltype(t.data()) same = t.data();
  auto& data = t.data();
  [=] { Negate<TileData>(data); }();     // pto-5
  [data] { Negate<TileData>(data); }();  // pto-5
  [=, &data] { Negate<TileData>(data); }();
}
