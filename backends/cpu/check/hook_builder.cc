#include "backends/cpu/check/hook_builder.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace gpurtc::cpu::check {
namespace {

llvm::Value* LoadNotes(llvm::IRBuilderBase& builder) {
  llvm::CallInst* notes = CallSymbol(builder, kNotesHook, builder.getPtrTy());
  notes->setDoesNotAccessMemory();
  notes->addFnAttr(llvm::Attribute::WillReturn);
  return notes;
}

}  // namespace

uint32_t HookBuilder::SiteOf(const llvm::Instruction& instruction) {
  return sites_.Add(lines_.CallPath(instruction.getDebugLoc()));
}

llvm::CallInst* HookBuilder::Call(llvm::IRBuilderBase& builder,
                                  const char* hook, llvm::Type* result,
                                  std::vector<llvm::Value*> arguments) {
  for (llvm::Value*& argument : arguments) {
    if (argument->getType()->isPointerTy())
      argument = builder.CreateAddrSpaceCast(argument, builder.getPtrTy());
  }
  arguments.insert(arguments.begin(), LoadNotes(builder));
  return CallSymbol(builder, hook, result, arguments);
}

void HookBuilder::ReportIf(llvm::Value* condition, llvm::Instruction& place,
                           const char* hook,
                           std::vector<llvm::Value*> arguments) {
  llvm::IRBuilder<> builder(llvm::SplitBlockAndInsertIfThen(
      condition, place.getIterator(), /*Unreachable=*/false));
  arguments.push_back(builder.getInt32(SiteOf(place)));
  Call(builder, hook, builder.getVoidTy(), std::move(arguments));
}

llvm::Value* HookBuilder::NoteAddress(llvm::IRBuilderBase& builder,
                                      size_t offset) {
  return builder.CreatePtrAdd(LoadNotes(builder), builder.getInt64(offset));
}

// The metadata keeps the store from counting as the thread's progress.
void HookBuilder::SetNote(llvm::IRBuilderBase& builder, size_t offset,
                          llvm::Value* value) {
  builder.CreateStore(value, NoteAddress(builder, offset))
      ->setNoSanitizeMetadata();
}

void HookBuilder::BindNotes(
    llvm::Function& function,
    absl::FunctionRef<llvm::Value*(llvm::IRBuilderBase&)> locate) {
  llvm::IRBuilder<> builder(
      &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  llvm::Value* notes = locate(builder);
  for (llvm::Instruction* instruction : InstructionsOf(function)) {
    if (!IsCallTo(*instruction, kNotesHook)) continue;
    instruction->replaceAllUsesWith(notes);
    instruction->eraseFromParent();
  }
}

bool HookBuilder::IsHook(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  return call != nullptr &&
         call->getCalledOperand()->getName().starts_with(kHookPrefix);
}

bool IsReadHook(const llvm::Value& value) {
  return IsCallTo(value, kReadHook) || IsCallTo(value, kReadCopyHook);
}

bool IsWriteHook(const llvm::Value& value) {
  return IsCallTo(value, kStoreHook) || IsCallTo(value, kWriteHook) ||
         IsCallTo(value, kFillHook);
}

void AddFlag(llvm::CallInst& hook, How::Flag flag) {
  llvm::IRBuilder<> builder(&hook);
  hook.setArgOperand(
      kHowOperand,
      builder.CreateOr(hook.getArgOperand(kHowOperand),
                       uint64_t{flag} << 8 * offsetof(How, flags)));
}

bool IsLocal(const llvm::Value& address) {
  return llvm::isa<llvm::AllocaInst>(
      llvm::getUnderlyingObject(&address, /*MaxLookup=*/0));
}

}  // namespace gpurtc::cpu::check
