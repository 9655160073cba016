#include <pto/pto-inst.hpp>
using namespace pto;

template <typename T>
using DataOf = typename T::TileDType;
#define INPUT(T) typename T::TileDType __in__

template <typename V>
PTO_INTERNAL float* Buffer(V& data) { return (float*)__cce_get_tile_ptr(data); }

template <typename T, typename GlobalData>
__tf__ AICORE std::enable_if_t<is_tile_data_v<T>> Kept(
    DataOf<T> __out__ a, INPUT(T) b, __in__ const typename T::TileDType c,
    typename T::TileDType __in__ unused, typename GlobalData::DType __out__* g,
    __gm__ typename T::DType* table, typename T::DType scalar, int& result) {
  vadd(__cce_get_tile_ptr(a), Buffer(b));
  Negate<T>(c);
  (void)unused;
  return;
}

template <typename TileData>
__tf__ void Elements(__ubuf__ typename TileData::DType* a) {}  // pto-6
__tf__ void Whole(Floats& a) {}                                // pto-6
template <typename T>
__tf__ void Reference(typename T::TileDType __in__& a) {}  // pto-6
template <typename T>
__tf__ void Pointer(typename T::TileDType __in__* a) {}  // pto-6
template <typename T>
__tf__ void Unmarked(DataOf<T> a) {}               // pto-6
__tf__ void Unnamed(Floats::TileDType) {}          // pto-6
__tf__ int Counts() { return 1; }                  // pto-6
template <typename T>
__tf__ typename T::DType Sums() { return Sum<T>(); }  // pto-6
__tf__ auto Deduced() { return 1; }                   // pto-6
__tf__ auto DeducedVoid() {}

template <typename T>
__tf__ void Direct(DataOf<T> __in__ a, DataOf<T> __in__ b) {
  uint64_t address = (uint64_t)a;  // pto-6
  vadd(b, 1);                      // pto-6
}

__tf__ void Concrete(Floats::TileDType __out__ a) {
  float* address = (float*)a;  // pto-6
}

template <typename V>
PTO_INTERNAL void Ignores(V&) {}
__tf__ void NeverAsks(Floats::TileDType __out__ a) {
  Ignores(a);  // pto-6
}

// Only the caller shows that these take tiles.
template <typename V>
__tf__ void Generic(V __in__ a) { vneg(__cce_get_tile_ptr(a)); }
template <typename V>
__tf__ void GenericUnmarked(V a) {}  // pto-6
template <typename V>
__tf__ void Raw(V* a) {}  // pto-6
PTO_INTERNAL void TGENERIC_IMPL(Floats& t) {
  Generic(t.data());
  GenericUnmarked(t.data());
}
template <typename TileData>
PTO_INTERNAL void TRAW_IMPL(TileData& t) { Raw(t.data()); }

template <typename TileData>
__tf__ void WholeInTemplate(TileData& a) { vneg(__cce_get_tile_ptr(a.data())); }  // pto-6
template <typename GlobalData, typename TileBuffer>
__tf__ void NoTiles(GlobalData& g, TileBuffer __in__ a) { vload(__cce_get_tile_ptr(a), g.data()); }

template <typename V>
__tf__ void KnownByBuffer(V a) { vneg(__cce_get_tile_ptr(a)); }  // pto-6
