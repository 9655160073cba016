#include "ir/gcn/intrinsics.h"

#include <optional>
#include <string>

#include "ir/module_tools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace gpurtc::gcn {
namespace {

// The result, if it is used, is operand 0. The arguments follow in order.
struct Assembly {
  std::string text;
  std::string constraints;
  bool drops_result = false;
};

// "" if no instruction moves so many.
std::string WidthOf(uint64_t bytes, bool is_load) {
  if (bytes == 1) return is_load ? "ubyte" : "byte";
  if (bytes == 2) return is_load ? "ushort" : "short";
  if (bytes == 4) return "dword";
  if (bytes == 8 || bytes == 12 || bytes == 16)
    return "dwordx" + std::to_string(bytes / 4);
  return "";
}

// `name` is what follows "raw.buffer.". The last argument is a cache policy.
std::optional<Assembly> BufferAccess(llvm::StringRef name,
                                     const llvm::CallInst& call) {
  if (call.arg_empty()) return std::nullopt;
  llvm::Type* type = name.starts_with("load")
                         ? call.getType()
                         : call.getArgOperand(0)->getType();
  const auto width = [&](bool is_load) {
    return WidthOf(
        type->isSized() ? call.getDataLayout().getTypeStoreSize(type) : 0,
        is_load);
  };
  if (name == "load.lds" && call.arg_size() == 7) {
    const auto* size = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(2));
    if (size == nullptr) return std::nullopt;
    return Assembly{"s_mov_b32 m0, $1\nbuffer_load_" +
                        WidthOf(size->getZExtValue(), true) +
                        " $3, $0, $4 offen offset:$5 lds",
                    "s,s,n,v,s,n,n"};
  }
  if (name.contains("format")) return std::nullopt;
  if (name.starts_with("load.") && call.arg_size() == 4)
    return Assembly{"buffer_load_" + width(true) + " $0, $2, $1, $3 offen",
                    "=v,s,v,s,n"};
  if (call.arg_size() != 5) return std::nullopt;
  if (name.starts_with("store."))
    return Assembly{"buffer_store_" + width(false) + " $0, $2, $1, $3 offen",
                    "v,s,v,s,n"};
  const llvm::StringRef atomic = llvm::StringSwitch<llvm::StringRef>(name)
                                     .Case("atomic.add.i32", "add")
                                     .Case("atomic.fadd.f32", "add_f32")
                                     .Case("atomic.fadd.f64", "add_f64")
                                     .Case("atomic.fadd.v2f16", "pk_add_f16")
                                     .Default("");
  if (atomic.empty() || !call.use_empty()) return std::nullopt;
  return Assembly{"buffer_atomic_" + atomic.str() + " $0, $2, $1, $3 offen",
                  "v,s,v,s,n", /*drops_result=*/true};
}

std::optional<Assembly> AssemblyFor(llvm::StringRef name,
                                    const llvm::CallInst& call) {
  if (name.consume_front("llvm.amdgcn.raw.buffer."))
    return BufferAccess(name, call);
  if (name == "llvm.hcu.mov64" || name == "llvm.hygon.mov64")
    return Assembly{"v_mov_b64 $0, $1", "=v,v"};
  return std::nullopt;
}

void Expand(llvm::StringRef name, llvm::CallInst& call) {
  const std::optional<Assembly> assembly = AssemblyFor(name, call);
  if (!assembly) return;
  llvm::IRBuilder<> builder(&call);
  llvm::FunctionType* type = llvm::FunctionType::get(
      assembly->drops_result ? builder.getVoidTy() : call.getType(),
      call.getFunctionType()->params(), false);
  if (llvm::errorToBool(llvm::InlineAsm::verify(type, assembly->constraints)))
    return;
  llvm::CallInst* made = builder.CreateCall(
      llvm::InlineAsm::get(type, assembly->text, assembly->constraints,
                           /*hasSideEffects=*/true),
      llvm::SmallVector<llvm::Value*>(call.args()));
  made->setConvergent();
  if (!call.use_empty()) call.replaceAllUsesWith(made);
  call.eraseFromParent();
}

}  // namespace

void ExpandIntrinsics(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (!function.isIntrinsic() || function.use_empty()) continue;
    for (llvm::CallInst* call : CallsOf(function))
      Expand(function.getName(), *call);
    if (function.use_empty()) function.eraseFromParent();
  }
}

}  // namespace gpurtc::gcn
