#include "ir/ptx/matrix_forms.h"

#include "llvm/ADT/StringExtras.h"

namespace gpurtc::ptx {
namespace {

// NOLINTNEXTLINE(google-build-using-namespace): for the layouts.
using namespace matrix::codes;
using matrix::Element;
using matrix::Form;

constexpr std::string_view kSparse = "mma.sp";

// Each list has names with spaces between them.
struct Row {
  std::string_view family;
  llvm::StringRef shapes;
  llvm::StringRef factors;  // A and B may each be any of these.
  llvm::StringRef sums;     // And so may C and D.
};

constexpr Row kRows[] = {
    {"mma", "m8n8k4 m16n8k8 m16n8k16", "f16", "f16 f32"},
    {"mma", "m16n8k8 m16n8k16", "bf16", "f32"},
    {"mma", "m16n8k4 m16n8k8", "tf32", "f32"},
    {"mma", "m8n8k4 m16n8k4 m16n8k8 m16n8k16", "f64", "f64"},
    {"mma", "m16n8k16 m16n8k32", "e4m3 e5m2", "f16 f32"},
    {"mma", "m8n8k16 m16n8k16 m16n8k32", "s8 u8", "s32"},
    {"mma", "m8n8k32 m16n8k32 m16n8k64", "s4 u4", "s32"},
    {"mma", "m8n8k128 m16n8k128 m16n8k256", "b1", "s32"},

    {kSparse, "m16n8k16 m16n8k32", "f16", "f16 f32"},
    {kSparse, "m16n8k16 m16n8k32", "bf16", "f32"},
    {kSparse, "m16n8k8 m16n8k16", "tf32", "f32"},
    {kSparse, "m16n8k64", "e4m3 e5m2", "f32"},
    {kSparse, "m16n8k32 m16n8k64", "s8 u8", "s32"},
    {kSparse, "m16n8k64 m16n8k128", "s4 u4", "s32"},

    {"wmma", "m16n16k16 m32n8k16 m8n32k16", "f16", "f16 f32"},
    {"wmma", "m16n16k16 m32n8k16 m8n32k16", "bf16", "f32"},
    {"wmma", "m16n16k16 m32n8k16 m8n32k16", "s8 u8", "s32"},
    {"wmma", "m16n16k8", "tf32", "f32"},
    {"wmma", "m8n8k4", "f64", "f64"},
    {"wmma", "m8n8k32", "s4 u4", "s32"},
    {"wmma", "m8n8k128", "b1", "s32"},

    {kFirstTensorCell, "m16n16k16", "f16", "f16 f32"},
    {kFirstTensorCell, "m16n16k16", "bf16", "bf16 f32"},
    {kFirstTensorCell, "m16n16k8", "tf32", "f32"},
    {kFirstTensorCell, "m16n16k32", "s8 u8", "s32"},

    {kSecondTensorCell, "m16n8k8 m16n8k16 m16n16k16", "f16", "f16 f32"},
    {kSecondTensorCell, "m16n8k8 m16n8k16 m16n16k16", "bf16", "bf16 f32"},
    {kSecondTensorCell, "m16n8k4 m16n8k8 m16n16k8", "tf32", "f32"},
    {kSecondTensorCell, "m16n8k4 m16n8k8 m16n16k8", "f32", "f32"},
    {kSecondTensorCell, "m16n8k16 m16n8k32 m16n16k32", "e4m3 e5m2", "f16 f32"},
    {kSecondTensorCell, "m16n8k16 m16n8k32 m16n16k32", "s8 u8", "s32"},
};

constexpr std::pair<std::string_view, Element> kElements[] = {
    {"f64", f64},   {"f32", f32},   {"tf32", tf32}, {"f16", f16},
    {"bf16", bf16}, {"e4m3", e4m3}, {"e5m2", e5m2}, {"s32", s32},
    {"s8", s8},     {"u8", u8},     {"s4", s4},     {"u4", u4}};

bool Lists(llvm::StringRef list, llvm::StringRef name) {
  return llvm::is_contained(llvm::split(list, ' '), name);
}

std::string NameOf(const MatrixShape& shape) {
  return absl::StrFormat("m%dn%dk%d", shape.m, shape.n, shape.k);
}

// The rows for the opcode's family and shape.
auto RowsFor(const Opcode& opcode) {
  return llvm::make_filter_range(
      kRows, [&, shape = NameOf(MatrixShape::Of(opcode))](const Row& row) {
        return row.family == (IsSparse(opcode) ? kSparse : opcode.base) &&
               Lists(row.shapes, shape);
      });
}

Element ElementOf(const Opcode& opcode, std::string_view type) {
  for (const auto& [name, element] : kElements) {
    if (name == type) return element;
  }
  return opcode.Has("and") ? and_bits : xor_bits;
}

struct Layouts {
  uint64_t a;
  uint64_t b;
  uint64_t sums;
};

// Of mma.m8n8k4 on halves: four products, each by two distant quads of lanes.
Layouts QuadPairLayouts(const Opcode& opcode, Element sum) {
  constexpr uint64_t kPairs = __GPURTC_BATCHES(__GPURTC_BITS(t2, t3));
  constexpr uint64_t kLanes = __GPURTC_BITS(t0, t1, t4);
  constexpr uint64_t kAlong = __GPURTC_LAYOUT(kLanes, __GPURTC_BITS(v0, v1));
  constexpr uint64_t kAcross =
      __GPURTC_LAYOUT(__GPURTC_BITS(v0, v1, t4), __GPURTC_BITS(t0, t1));
  constexpr uint64_t kHalves =
      __GPURTC_LAYOUT(kLanes, __GPURTC_BITS(v0, v1, v2));
  constexpr uint64_t kFloats =
      __GPURTC_LAYOUT(__GPURTC_BITS(t0, v1, t4), __GPURTC_BITS(v0, t1, v2));
  const llvm::StringRef text = opcode.text;
  const bool a_by_rows =
      text.contains(".row.col.") || text.contains(".row.row.");
  const bool b_by_columns =
      text.contains(".row.col.") || text.contains(".col.col.");
  return {kPairs | (a_by_rows ? kAlong : kAcross),
          kPairs | (b_by_columns ? kAlong : kAcross),
          kPairs | (sum == f16 ? kHalves : kFloats)};
}

Layouts TiledLayouts(const Opcode& opcode, std::string_view factor,
                     Element sum) {
  auto [m, n, k] = MatrixShape::Of(opcode);
  if (IsTransposed(opcode)) std::swap(m, n);
  // An element of the form has 32 single bits.
  if (factor == "b1") k /= 32;
  const unsigned packed =
      std::max(32 / matrix::BitsOf(ElementOf(opcode, factor)), 1u);
  if (opcode.base != kFirstTensorCell) {
    // With its zeros put back, a register of sparse A becomes two.
    const unsigned together = IsSparse(opcode) ? 2 * packed : packed;
    return {__GPURTC_TILED_A(m, k, together), __GPURTC_TILED_B(n, k, packed),
            __GPURTC_TILED_SUM(m, n)};
  }
  // A lane's sums are every fourth column of two rows. Those of 16 bits lie as
  // factors do, which is inferred from how T-Head's kernels convert them.
  const uint64_t factors = __GPURTC_TILED_B(m, k, packed);
  return {factors, factors,
          matrix::BitsOf(sum) == 16
              ? factors
              : __GPURTC_LAYOUT(__GPURTC_BITS(t2, t3, t4, v2),
                                __GPURTC_BITS(t0, t1, v0, v1))};
}

bool HasKnownWords(const Opcode& opcode, std::string_view factor) {
  const std::string shape = NameOf(MatrixShape::Of(opcode));
  if (factor == "b1")
    return opcode.Has("and") != opcode.Has("xor") &&
           opcode.HasOnly({shape, "mma", "row", "col", "popc", "and", "xor"});
  return opcode.HasOnly({shape, "mma", "row", "col", "satfinite",
                         IsSparse(opcode) ? "sp" : "rn"});
}

}  // namespace

MatrixShape MatrixShape::Of(const Opcode& opcode) {
  for (llvm::StringRef word : opcode.words) {
    MatrixShape shape;
    const auto take = [&](const char* letter, unsigned& size) {
      return word.consume_front(letter) && !word.consumeInteger(10, size);
    };
    if (take("m", shape.m) && take("n", shape.n) && take("k", shape.k) &&
        word.empty())
      return shape;
  }
  return {};
}

bool IsSparse(const Opcode& opcode) {
  return opcode.base == "mma" && opcode.Has("sp");
}

bool IsTransposed(const Opcode& opcode) {
  const MatrixShape shape = MatrixShape::Of(opcode);
  return shape.n > shape.m;
}

std::optional<Form> FormOfProduct(const Opcode& opcode) {
  const bool is_wmma = opcode.base == "wmma";
  std::vector<std::string_view> types = opcode.types;
  if (types.size() == 2 && is_wmma) types.insert(types.begin() + 1, 2, "f16");
  if (types.size() != 4 || !HasKnownWords(opcode, types[1]) ||
      llvm::none_of(RowsFor(opcode), [&](const Row& row) {
        return Lists(row.sums, types[0]) && Lists(row.factors, types[1]) &&
               Lists(row.factors, types[2]) && Lists(row.sums, types[3]);
      }))
    return std::nullopt;
  if (IsTransposed(opcode)) std::swap(types[1], types[2]);
  const Element d = ElementOf(opcode, types[0]),
                a = ElementOf(opcode, types[1]),
                b = ElementOf(opcode, types[2]),
                c = ElementOf(opcode, types[3]);

  const bool by_quad_pairs = a == f16 && MatrixShape::Of(opcode).k == 4;
  const auto layouts_for = [&](Element sum) {
    return by_quad_pairs ? QuadPairLayouts(opcode, sum)
                         : TiledLayouts(opcode, types[1], sum);
  };
  const Layouts layouts = layouts_for(d);
  // The loads of wmma have already converted its other orders.
  const bool has_known_order =
      is_wmma || by_quad_pairs ||
      llvm::StringRef(opcode.text).contains(".row.col.");
  if (!has_known_order || layouts_for(c).sums != layouts.sums)
    return std::nullopt;
  const unsigned elements =
      __GPURTC_ELEMENTS(d, a, b, c, unsigned{opcode.Has("satfinite")});
  return Form::Decode({elements, layouts.a, layouts.b, layouts.sums});
}

std::optional<matrix::Operand> FragmentOf(const Opcode& opcode) {
  const bool is_factor = opcode.Has("a") || opcode.Has("b");
  if (opcode.types.size() != 1 ||
      !opcode.HasOnly({NameOf(MatrixShape::Of(opcode)), "load", "store", "a",
                       "b", "c", "d", "row", "col"}))
    return std::nullopt;
  const std::string_view type = opcode.types[0];
  for (const Row& row : RowsFor(opcode)) {
    if (!Lists(is_factor ? row.factors : row.sums, type)) continue;
    const Layouts layouts = TiledLayouts(opcode, row.factors.split(' ').first,
                                         ElementOf(opcode, type));
    const bool is_first = opcode.Has("a") != IsTransposed(opcode);
    return matrix::Operand::Decode(ElementOf(opcode, type),
                                   !is_factor ? layouts.sums
                                   : is_first ? layouts.a
                                              : layouts.b);
  }
  return std::nullopt;
}

}  // namespace gpurtc::ptx
