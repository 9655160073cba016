#include "ir/matrix/arithmetic.h"

#include <cmath>

namespace gpurtc::matrix {
namespace {

using enum codes::element;
using llvm::IRBuilderBase;
using llvm::Type;
using llvm::Value;

constexpr unsigned kFloatFractionBits = 23;
constexpr int kFloatBias = 127;
// As NVIDIA's conversions give it, for both 16-bit formats.
constexpr unsigned kShortNan = 0x7fff;

// `scalar`, or a vector of it that is as long as `like`.
Type* Like(const Value* like, Type* scalar) {
  return like->getType()->getWithNewType(scalar);
}

Value* Integer(const Value* like, uint64_t number) {
  return llvm::ConstantInt::get(like->getType(), number);
}

Value* Resize(IRBuilderBase& builder, Value* value, unsigned bits) {
  return builder.CreateZExtOrTrunc(value, Like(value, builder.getIntNTy(bits)));
}

Value* AsFloat(IRBuilderBase& builder, Value* word) {
  return builder.CreateBitCast(word, Like(word, builder.getFloatTy()));
}

Value* FromHalf(IRBuilderBase& builder, Value* bits) {
  return builder.CreateFPExt(
      builder.CreateBitCast(Resize(builder, bits, 16),
                            Like(bits, builder.getHalfTy())),
      Like(bits, builder.getFloatTy()));
}

// For the formats with no infinity. NaN is the largest magnitude, or where
// there is only one zero, what would be the negative one.
Value* FromFiniteByte(IRBuilderBase& builder, Value* word,
                      unsigned fraction_bits, int bias, bool has_one_zero) {
  Type* real = Like(word, builder.getFloatTy());
  Value* magnitude = builder.CreateAnd(word, 0x7f);
  Value* subnormal = builder.CreateFMul(
      builder.CreateSIToFP(magnitude, real),
      llvm::ConstantFP::get(
          real, std::ldexp(1.0, 1 - bias - static_cast<int>(fraction_bits))));
  Value* normal = builder.CreateAdd(
      builder.CreateShl(magnitude, kFloatFractionBits - fraction_bits),
      Integer(word, (kFloatBias - bias) << kFloatFractionBits));
  Value* number = builder.CreateOr(
      builder.CreateSelect(
          builder.CreateICmpULT(magnitude, Integer(word, 1 << fraction_bits)),
          builder.CreateBitCast(subnormal, word->getType()), normal),
      builder.CreateShl(builder.CreateAnd(word, 0x80), 24));
  Value* is_nan = has_one_zero
                      ? builder.CreateICmpEQ(builder.CreateAnd(word, 0xff),
                                             Integer(word, 0x80))
                      : builder.CreateICmpEQ(magnitude, Integer(word, 0x7f));
  return builder.CreateSelect(is_nan, llvm::ConstantFP::getNaN(real),
                              AsFloat(builder, number));
}

// Rounds to nearest, with ties to even.
Value* ToBfloat(IRBuilderBase& builder, Value* real) {
  Value* word = builder.CreateBitCast(real, Like(real, builder.getInt32Ty()));
  Value* bias =
      builder.CreateAdd(builder.CreateAnd(builder.CreateLShr(word, 16), 1),
                        Integer(word, 0x7fff));
  return Resize(builder, builder.CreateLShr(builder.CreateAdd(word, bias), 16),
                16);
}

}  // namespace

Type* SumType(llvm::LLVMContext& context, const Form& form) {
  if (form.d.element == s32) return Type::getInt32Ty(context);
  return form.d.element == f64 ? Type::getDoubleTy(context)
                               : Type::getFloatTy(context);
}

Value* Widen(IRBuilderBase& builder, Element element, Value* bits) {
  if (element == f64)
    return builder.CreateBitCast(bits, Like(bits, builder.getDoubleTy()));
  if (element == f16) return FromHalf(builder, bits);
  Value* word = Resize(builder, bits, 32);
  const unsigned spare = 32 - BitsOf(element);
  switch (element) {
    case f32:
      return AsFloat(builder, word);
    case tf32:
      return AsFloat(builder, builder.CreateAnd(word, 0xffffe000));
    case bf16:
      return AsFloat(builder, builder.CreateShl(word, spare));
    case e5m2:
      return FromHalf(builder, builder.CreateShl(word, 8));
    case e4m3:
      return FromFiniteByte(builder, word, 3, 7, /*has_one_zero=*/false);
    case e4m3_fnuz:
      return FromFiniteByte(builder, word, 3, 8, /*has_one_zero=*/true);
    case e5m2_fnuz:
      return FromFiniteByte(builder, word, 2, 16, /*has_one_zero=*/true);
    case s8:
    case s4:
      return builder.CreateAShr(builder.CreateShl(word, spare), spare);
    default:
      return builder.CreateAnd(word, ~0u >> spare);
  }
}

// The products alone cannot overflow, so only adding C needs to saturate.
Value* StartSum(const Form& form, Value* addend) {
  return form.saturates ? Integer(addend, 0) : addend;
}

Value* AddProduct(IRBuilderBase& builder, const Form& form, Value* a, Value* b,
                  Value* sum) {
  if (!IsInteger(form.a.element)) return builder.CreateFMA(a, b, sum);
  if (form.a.element != and_bits && form.a.element != xor_bits)
    return builder.CreateAdd(builder.CreateMul(a, b), sum);
  return builder.CreateAdd(
      builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop,
                                   form.a.element == and_bits
                                       ? builder.CreateAnd(a, b)
                                       : builder.CreateXor(a, b)),
      sum);
}

Value* FinishSum(IRBuilderBase& builder, const Form& form, Value* sum,
                 Value* addend) {
  if (form.saturates)
    return builder.CreateBinaryIntrinsic(llvm::Intrinsic::sadd_sat, sum,
                                         addend);
  Type* bits = Like(sum, builder.getIntNTy(BitsOf(form.d.element)));
  if (form.d.element != f16 && form.d.element != bf16)
    return builder.CreateBitCast(sum, bits);
  Value* rounded =
      form.d.element == bf16
          ? ToBfloat(builder, sum)
          : builder.CreateBitCast(
                builder.CreateFPTrunc(sum, Like(sum, builder.getHalfTy())),
                bits);
  return builder.CreateSelect(builder.CreateFCmpUNO(sum, sum),
                              Integer(rounded, kShortNan), rounded);
}

}  // namespace gpurtc::matrix
