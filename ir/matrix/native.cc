#include "ir/matrix/native.h"

#include <string>

#include "absl/strings/str_format.h"
#include "ir/matrix/product.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

namespace gpurtc::matrix {
namespace {

using namespace codes;  // NOLINT(google-build-using-namespace): for layouts.
using llvm::IRBuilderBase;
using llvm::Value;

// Of one instruction.
constexpr unsigned kRows = 16;
constexpr unsigned kColumns = 8;

// Null for the types that are left to shuffles.
const char* NameInPtx(Element type) {
  switch (type) {
    case f32:
      return "f32";
    case tf32:
      return "tf32";
    case f16:
      return "f16";
    case bf16:
      return "bf16";
    case s32:
      return "s32";
    case s8:
      return "s8";
    case u8:
      return "u8";
    default:
      return nullptr;
  }
}

unsigned SizeOf(const Bits& bits) { return 1 << bits.size(); }

bool HasNativeTypes(const Form& form) {
  const Element a = form.a.element, b = form.b.element, d = form.d.element;
  if (NameInPtx(a) == nullptr || NameInPtx(b) == nullptr || d != form.c.element)
    return false;
  return d == s32 || (a == b && a != f32 && d == f32) ||
         (a == f16 && b == f16 && d == f16);
}

bool IsNative(const Form& form) {
  const unsigned m = SizeOf(form.d.rows), n = SizeOf(form.d.columns),
                 k = SizeOf(form.a.columns), packed = form.a.per_register();
  return HasNativeTypes(form) && m >= kRows && n >= kColumns &&
         (k == 4 * packed || k == 8 * packed) &&
         form.a.layout() == __GPURTC_TILED_A(m, k, packed) &&
         form.b.layout() == __GPURTC_TILED_B(n, k, packed) &&
         form.d.layout() == __GPURTC_TILED_SUM(m, n);
}

Registers CallInstruction(IRBuilderBase& builder, const Form& form,
                          const Inputs& inputs) {
  std::string text = absl::StrFormat(
      "mma.sync.aligned.m%dn%dk%d.row.col%s.%s.%s.%s.%s", kRows, kColumns,
      SizeOf(form.a.columns), form.saturates ? ".satfinite" : "",
      NameInPtx(form.d.element), NameInPtx(form.a.element),
      NameInPtx(form.b.element), NameInPtx(form.c.element));
  llvm::SmallVector<llvm::StringRef> constraints;
  for (const Registers* list : {&inputs.c, &inputs.a, &inputs.b, &inputs.c}) {
    const bool is_result = constraints.empty();
    for (size_t i = 0; i < list->size(); ++i) {
      const char* before = i > 0 ? ", " : is_result ? " {" : "}, {";
      absl::StrAppendFormat(&text, "%s$%d", before, constraints.size());
      constraints.push_back(is_result ? "=r" : "r");
    }
  }
  using Types = llvm::SmallVector<llvm::Type*>;
  const Registers arguments = inputs.Joined();
  llvm::Type* word = builder.getInt32Ty();
  auto* type = llvm::FunctionType::get(
      llvm::StructType::get(builder.getContext(), Types(inputs.c.size(), word)),
      Types(arguments.size(), word), false);
  llvm::CallInst* call = builder.CreateCall(
      llvm::InlineAsm::get(type, text + "};", llvm::join(constraints, ","),
                           /*hasSideEffects=*/true),
      arguments);
  call->setConvergent();
  Registers d;
  for (size_t i = 0; i < inputs.c.size(); ++i)
    d.push_back(builder.CreateExtractValue(call, i));
  return d;
}

// A larger product is several instructions, whose registers follow each other.
Registers Multiply(IRBuilderBase& builder, const Form& form,
                   const Inputs& inputs) {
  const unsigned down = SizeOf(form.d.rows) / kRows,
                 across = SizeOf(form.d.columns) / kColumns;
  const auto part = [](llvm::ArrayRef<Value*> all, size_t i, size_t parts) {
    return Registers(all.slice(all.size() / parts * i, all.size() / parts));
  };
  Registers d;
  for (unsigned i = 0; i < down * across; ++i) {
    d.append(CallInstruction(
        builder, form,
        {part(inputs.a, i % down, down), part(inputs.b, i / down, across),
         part(inputs.c, i, down * across)}));
  }
  return d;
}

}  // namespace

void UseTensorCores(llvm::Module& module) {
  LowerProducts(module, IsNative, Multiply);
}

}  // namespace gpurtc::matrix
