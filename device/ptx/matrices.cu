// Matrices. Four neighbouring lanes share a row.
#include "device/ptx/lanes.h"

#define LOAD_MATRICES(shape, ...) \
  INSTRUCTION("ldmatrix." shape ".b16", "trans", __VA_ARGS__, u16* address)
#define STORE_MATRICES(shape, ...) \
  INSTRUCTION("stmatrix." shape ".b16", "trans", u16* address, __VA_ARGS__)
#define MOVE_MATRICES(DEFINITION, stores, Word, spell)      \
  DEFINITION(spell("x1"), Word a) {                         \
    MoveMatrices<stores>(modifiers, address, a);            \
  }                                                         \
  DEFINITION(spell("x2"), Word a, Word b) {                 \
    MoveMatrices<stores>(modifiers, address, a, b);         \
  }                                                         \
  DEFINITION(spell("x4"), Word a, Word b, Word c, Word d) { \
    MoveMatrices<stores>(modifiers, address, a, b, c, d);   \
  }
// Both orders of the shape and the count are in use.
#define SHAPE_FIRST(count) "m8n8." count
#define COUNT_FIRST(count) count ".m8n8"
MOVE_MATRICES(LOAD_MATRICES, false, u32&, SHAPE_FIRST)
MOVE_MATRICES(LOAD_MATRICES, false, u32&, COUNT_FIRST)
MOVE_MATRICES(STORE_MATRICES, true, u32, SHAPE_FIRST)
MOVE_MATRICES(STORE_MATRICES, true, u32, COUNT_FIRST)

INSTRUCTION("movmatrix.m8n8.b16", "trans", u32& d, u32 a) {
  const u32 group = Lane() / 4, first = Lane() % 4 * 8 + group / 2;
  const u16 low = From(first, a) >> group % 2 * 16;
  d = low | From(first + 4, a) >> group % 2 * 16 << 16;
}

// For the metadata of a sparse product, which ir/ptx/matrices.cc puts together.
INSTRUCTION("matrix shuffle.b32", "", u32& d, u32 lane, u32 a) {
  d = From(lane, a);
}
