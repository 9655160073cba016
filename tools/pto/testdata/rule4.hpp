#include <pto/pto-inst.hpp>
using namespace pto;

template <typename A>
AICORE inline void Place(A& a) {
  TASSIGN(a, 64);  // pto-4
}

template <typename A, typename B>
PTO_INTERNAL void KnownByAddress(A& a, B& b, __gm__ float* pointer) {
  TASSIGN(a, 0x100);  // pto-4
  TASSIGN(b, pointer);
}

struct Queue {
  template <typename Consumer>
  PTO_INTERNAL void Pop(Consumer& slot) {
    TASSIGN_IMPL(slot, slot.GetValidRow());  // pto-4
  }
};

template <typename TileData, typename GlobalData>
PTO_INTERNAL void TPLACE_IMPL(TileData& tile, GlobalData& tensor) {
  Place(tile);
  Tile<typename TileData::DType, 8> half;
  TASSIGN_IMPL(half, 0);  // pto-4
  auto& same = tile;
  [&] { TASSIGN(same, 0); }();  // pto-4

  TRESHAPE(half, tile);
  TASSIGN_IMPL(tensor, nullptr);
#ifndef __PTO_AUTO__
  TASSIGN_IMPL(tile, 0);
#endif
}

AICORE inline void PlaceForKernel(Floats& tile) { TASSIGN(tile, 64); }

PTO_INTERNAL void KernelBody() {
  Floats tile;
  TASSIGN(tile, 0);
}

__global__ AICORE void Kernel() {
  KernelBody();
  Floats tile;
  TASSIGN(tile, 0);
  PlaceForKernel(tile);
}

// A branch that insists on a tensor says nothing of the other.
template <typename A>
PTO_INTERNAL void Inspect(A& a) {
  if constexpr (!is_tile_data_v<A>) static_assert(is_global_data_v<A> && &A::GetStride);
}

template <typename A>
PTO_INTERNAL void TINSPECT_IMPL(A& a) {
  Inspect(a);
  TASSIGN(a, 64);  // pto-4
}
