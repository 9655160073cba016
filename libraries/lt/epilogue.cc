#include "libraries/lt/epilogue.h"

#include <utility>

#include "libraries/blas/scalars.h"
#include "libraries/lt/matrices.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::lt {
namespace {

using blas::Activation;
using blas::AuxUse;
using blas::BiasUse;
using blas::Problem;

// Every vendor's epilogues are sums of these.
enum EpilogueBit : int32_t {
  kRelu = 2,
  kBias = 4,
  kReluGradient = 8,
  kSumOfD = 16,
  kGelu = 32,
  kGeluGradient = 64,
  kAux = 128,
  kSumOfA = 256,
  kSumOfB = 512,
  kSwish = 65536,
};

constexpr int32_t kOneScale = 0;
constexpr int32_t kScaleForEachLine = 3;
constexpr int32_t kAmdDefaultType = 255;
constexpr int64_t kMaskAlignment = 128;

absl::StatusOr<ElementType> TypeOr(int32_t type, ElementType usual,
                                   const char* owner) {
  if (type == kDefaultType || type == kAmdDefaultType) return usual;
  return DecodeType(type, owner);
}

absl::Status AddBias(const Rules& rules, const Matmul& matmul, Problem& p) {
  ElementType usual = p.d.type;
  if (p.d.type == ElementType::kInt8) usual = p.alpha.type;
  if (IsFloat8(p.d.type) || (rules.has_kernel_limits && IsFloat8(p.a.type))) {
    usual = p.c.type == ElementType::kHalf || IsFloat8(p.c.type)
                ? ElementType::kHalf
                : ElementType::kBfloat16;
  }
  ASSIGN_OR_RETURN(const ElementType type,
                   TypeOr(matmul.bias_type, usual, "the bias"));
  const bool is_other_float =
      type == ElementType::kFloat || (IsFloat8(p.a.type) && SizeOf(type) == 2);
  if (type != usual && (rules.has_kernel_limits || !is_other_float)) {
    return MakeError(
        IsFloat8(p.a.type) ? ErrorKind::kInvalidType : ErrorKind::kInvalidValue,
        "The bias's type %d does not suit the matrices'.", matmul.bias_type);
  }
  p.bias = {.address = matmul.bias, .stride = matmul.bias_stride, .type = type};
  return absl::OkStatus();
}

absl::Status AddAux(const Rules& rules, const Matmul& matmul, Problem& p) {
  p.aux = {matmul.aux, matmul.aux_step, matmul.aux_stride};
  // A program may ask for an algorithm before it has the buffer.
  if (p.aux.step == 0 && (rules.aux_is_packed || matmul.aux == nullptr))
    p.aux.step = matmul.aux == nullptr
                     ? (p.m / kMaskAlignment + 1) * kMaskAlignment
                     : p.m;
  if (p.aux.stride == 0 && rules.aux_is_packed &&
      __builtin_mul_overflow(p.aux.step, p.n, &p.aux.stride))
    return MakeError(ErrorKind::kInvalidSize, "The aux matrix is too large.");
  if (p.aux_use == AuxUse::kValues) {
    const ElementType usual = IsFloat8(p.d.type) ? p.c.type : p.d.type;
    ASSIGN_OR_RETURN(p.aux.type, TypeOr(matmul.aux_type, usual, "aux"));
    if (p.aux.type == usual || !rules.has_kernel_limits || IsFloat8(p.a.type))
      return absl::OkStatus();
    return MakeError(ErrorKind::kInvalidValue, "Aux must have D's type.");
  }
  if (p.aux.step % kMaskAlignment != 0 || p.aux.stride % kMaskAlignment != 0) {
    return MakeError(ErrorKind::kInvalidSize,
                     "The mask's leading dimension and stride must be "
                     "multiples of %d bits.",
                     kMaskAlignment);
  }
  p.aux = {p.aux.address, p.aux.step / 8, p.aux.stride / 8, ElementType::kInt8};
  return absl::OkStatus();
}

// Why no kernel has this epilogue, or null.
const char* ObstacleTo(const Rules& rules, const Problem& p) {
  if (blas::IsComplex(p.d.type) || p.alpha.type == ElementType::kInt32)
    return "complex or integer scalars";
  if (p.d.order == blas::Order::kRows) return "a row-major D";
  if (p.d.spacing == blas::Spacing::kIndirect) return "arrays of pointers";
  if (!rules.has_kernel_limits) return nullptr;
  const bool sums_a = p.bias_use == BiasUse::kSumOfA;
  const bool sums_b = p.bias_use == BiasUse::kSumOfB;
  if ((sums_a || sums_b) && SizeOf(p.a.type) == 1) return "8-bit factors";
  if ((sums_a && p.transposes_a()) || (sums_b && !p.transposes_b()))
    return "these transposes";
  return nullptr;
}

// Refuses scales that cuBLASLt has only for FP8.
absl::Status CheckScalesHaveFloat8(const Matmul& m, const Problem& p) {
  const bool scales_factors = m.a_scale != nullptr || m.b_scale != nullptr ||
                              m.a_scale_mode != 0 || m.b_scale_mode != 0 ||
                              m.c_scale != nullptr;
  const bool scales_d = m.d_scale != nullptr || m.d_largest != nullptr;
  const bool scales_aux = m.aux_scale != nullptr || m.aux_largest != nullptr;
  if ((!scales_factors || IsFloat8(p.a.type)) &&
      (!scales_d || IsFloat8(p.d.type)) &&
      (!scales_aux || IsFloat8(p.aux.type)))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "A scale or amax is set for a matrix that is not FP8.");
}

absl::StatusOr<blas::Array> FactorScale(const char* name, void* scale,
                                        void* vector, int32_t mode) {
  if (mode != kOneScale && mode != kScaleForEachLine) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Lt does not support block scales: %s_SCALE_MODE is %d.",
                       name, mode);
  }
  if (vector == nullptr) return blas::Array{scale, mode == kOneScale ? 0 : 1};
  if (scale == nullptr) return blas::Array{vector, 1};
  return MakeRefusal(ErrorKind::kNotSupported,
                     "Lt does not support %s_SCALE_POINTER together with its "
                     "vector form.",
                     name);
}

}  // namespace

absl::Status AddEpilogue(const Rules& rules, const Matmul& matmul, Problem& p) {
  const int32_t bits = matmul.epilogue;
  if (bits == 0 || bits == 1) return absl::OkStatus();
  if (!HasNumber(rules.epilogues, bits)) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Lt does not support the epilogue %d.", bits);
  }
  const auto has = [&](int32_t wanted) { return (bits & wanted) != 0; };
  p.activation = has(kRelu | kReluGradient)   ? Activation::kRelu
                 : has(kGelu | kGeluGradient) ? Activation::kGelu
                 : has(kSwish)                ? Activation::kSwish
                                              : Activation::kNone;
  p.is_backward = has(kReluGradient | kGeluGradient);
  p.bias_use = has(kBias)     ? BiasUse::kAdd
               : has(kSumOfD) ? BiasUse::kSumOfD
               : has(kSumOfA) ? BiasUse::kSumOfA
               : has(kSumOfB) ? BiasUse::kSumOfB
                              : BiasUse::kNone;
  if (const char* const obstacle = ObstacleTo(rules, p)) {
    return MakeError(ErrorKind::kNotSupported,
                     "The epilogue %d does not go with %s.", bits, obstacle);
  }
  if (p.bias_use != BiasUse::kNone) RETURN_IF_ERROR(AddBias(rules, matmul, p));
  if (!has(kAux)) return absl::OkStatus();
  p.aux_use = p.activation == Activation::kRelu && rules.relu_keeps_mask
                  ? AuxUse::kMask
                  : AuxUse::kValues;
  return AddAux(rules, matmul, p);
}

absl::Status AddScales(const Rules& rules, const Matmul& m, Problem& p) {
  if (rules.has_kernel_limits) RETURN_IF_ERROR(CheckScalesHaveFloat8(m, p));
  ASSIGN_OR_RETURN(
      p.a_scale, FactorScale("A", m.a_scale, m.a_scale_vector, m.a_scale_mode));
  ASSIGN_OR_RETURN(
      p.b_scale, FactorScale("B", m.b_scale, m.b_scale_vector, m.b_scale_mode));
  p.c_scale = {m.c_scale, 0};
  p.d_scale = {m.d_scale, 0};
  p.d_largest = {m.d_largest, 0};
  if (p.aux_use == AuxUse::kValues && !p.is_backward) {
    p.aux_scale = {m.aux_scale, 0};
    p.aux_largest = {m.aux_largest, 0};
  }
  const auto is_set = [](int32_t type) {
    return type != kDefaultType && type != kAmdDefaultType;
  };
  const bool finds_largest = m.d_largest != nullptr || m.aux_largest != nullptr;
  const bool has_vector = p.a_scale.step != 0 || p.b_scale.step != 0;
  for (const auto& [is_used, name] : {
           std::pair(m.c_scale_mode != 0, "C_SCALE_MODE"),
           {m.d_scale_mode != 0, "D_SCALE_MODE"},
           {m.aux_scale_mode != 0, "EPILOGUE_AUX_SCALE_MODE"},
           {m.output_scale_mode != 0, "D_OUT_SCALE_MODE"},
           {m.output_scale != nullptr, "D_OUT_SCALE_POINTER"},
           {is_set(m.a_compute_type), "COMPUTE_INPUT_TYPE_A_EXT"},
           {is_set(m.b_compute_type), "COMPUTE_INPUT_TYPE_B_EXT"},
           {p.is_backward && m.aux_scale != nullptr,
            "EPILOGUE_AUX_SCALE_POINTER for a gradient"},
           {finds_largest && p.batch > 1, "AMAX_D_POINTER for a batch"},
           {has_vector && p.batch > 1,
            "A_SCALE_MODE or B_SCALE_MODE for a batch"},
       }) {
    if (is_used) {
      return MakeRefusal(ErrorKind::kNotSupported,
                         "Lt does not support MATMUL_DESC_%s.", name);
    }
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::lt
