#include "ir/ptx/instruction_set.h"

#include <string>
#include <utility>

#include "device/ptx/modifiers.h"
#include "ir/ptx/matrices.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "support/embedded_files.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_ptx_instructions[];

namespace gpurtc::ptx {
namespace {

constexpr std::string_view kModifiers[] = {
#define GPURTC_NAME(name) #name,
    GPURTC_PTX_MODIFIERS(GPURTC_NAME)
#undef GPURTC_NAME
};

// In LLVM instructions.
constexpr size_t kLongestCopy = 40;

uint64_t BitOf(ModifierIndex modifier) {
  return uint64_t{1} << static_cast<unsigned>(modifier);
}

// Whether the definition lists this modifier or trait.
bool Lists(const llvm::Function& definition, llvm::StringRef word) {
  return llvm::is_contained(llvm::split(definition.getSection(), ' '), word);
}

// A definition, and its first argument.
struct Match {
  llvm::Function* definition = nullptr;
  uint64_t modifiers = 0;
  bool takes_modifiers = true;
};

Match FindDefinition(const llvm::Module& library, const Opcode& opcode,
                     size_t operands) {
  Match match;
  std::string stem = "ptx." + std::string(opcode.base);
  std::vector<std::string_view> flags;
  for (const std::string_view word : opcode.words) {
    const auto* found = llvm::find(kModifiers, word);
    if (found == std::end(kModifiers)) {
      stem.append(".").append(word);
      continue;
    }
    match.modifiers |= uint64_t{1} << (found - std::begin(kModifiers));
    if (word != "cta" && word != "sys") flags.push_back(word);
  }
  std::string exact = stem;
  std::string either_sign = stem;
  uint64_t sign = BitOf(ModifierIndex::k_first_is_signed);
  for (const std::string_view type : opcode.types) {
    exact.append(".").append(type);
    either_sign.append(".").append(type == "s32" || type == "u32" ? "*32"
                                                                  : type);
    if (type == "s32") match.modifiers |= sign;
    sign <<= 1;
  }
  for (const std::string& name :
       {exact + "/" + std::to_string(operands), exact, either_sign}) {
    if (match.definition == nullptr)
      match.definition = library.getFunction(name);
  }
  const auto is_listed = [&](std::string_view flag) {
    return Lists(*match.definition, flag);
  };
  return match.definition != nullptr && llvm::all_of(flags, is_listed)
             ? match
             : Match{};
}

void Simplify(llvm::Function& function) {
  const llvm::TargetTransformInfo costs(function.getDataLayout());
  for (bool changed = true; changed;) {
    changed = llvm::removeUnreachableBlocks(function);
    for (llvm::BasicBlock& block : function)
      changed |= llvm::SimplifyInstructionsInBlock(&block);
    // One at a time, since that may erase other blocks.
    changed |= llvm::any_of(function, [&](llvm::BasicBlock& block) {
      return llvm::simplifyCFG(&block, costs);
    });
  }
}

// The type that the definition stores in a result, which for a float may be an
// integer.
llvm::Type* StoredType(llvm::AllocaInst& slot) {
  for (llvm::User* user : slot.users()) {
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user))
      return store->getValueOperand()->getType();
  }
  return slot.getAllocatedType();
}

// Gives the code of `draft` to a function that returns what `slots` hold.
llvm::Function* ReturnSlots(llvm::Function& draft, llvm::ReturnInst& end,
                            llvm::ArrayRef<llvm::AllocaInst*> slots) {
  llvm::IRBuilder<> builder(&end);
  Values results;
  for (llvm::AllocaInst* slot : slots) {
    slot->setAllocatedType(StoredType(*slot));
    results.push_back(builder.CreateLoad(slot->getAllocatedType(), slot));
  }
  llvm::Value* all = MakeResults(builder, results);
  builder.CreateRet(all);
  end.eraseFromParent();

  llvm::Function* function = llvm::Function::Create(
      llvm::FunctionType::get(all->getType(), draft.getFunctionType()->params(),
                              false),
      llvm::GlobalValue::ExternalLinkage, "", draft.getParent());
  function->takeName(&draft);
  function->splice(function->end(), &draft);
  for (auto [from, to] : llvm::zip(draft.args(), function->args()))
    from.replaceAllUsesWith(&to);
  draft.eraseFromParent();
  return function;
}

void PromoteSlots(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> slots;
  for (llvm::Instruction& each : function.getEntryBlock()) {
    auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&each);
    if (slot != nullptr && llvm::isAllocaPromotable(slot))
      slots.push_back(slot);
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(slots, dominators);
}

llvm::Function* Specialize(const Match& match, const Instruction& instruction) {
  llvm::Function& definition = *match.definition;
  llvm::cantFail(definition.materialize());
  llvm::IRBuilder<> builder(definition.getContext());
  const auto size_of_result = [&](const llvm::Argument& parameter) {
    return parameter.getDereferenceableBytes();
  };

  llvm::SmallVector<llvm::Type*> inputs(instruction.reads_carry,
                                        builder.getInt1Ty());
  const auto parameters =
      llvm::drop_begin(definition.args(), match.takes_modifiers ? 1 : 0);
  for (const llvm::Argument& parameter : parameters) {
    if (size_of_result(parameter) == 0) inputs.push_back(parameter.getType());
  }
  llvm::Function* draft = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), inputs, false),
      llvm::GlobalValue::ExternalLinkage, "ptx instruction",
      definition.getParent());
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(builder.getContext(), "", draft));

  Values arguments;
  if (match.takes_modifiers)
    arguments.push_back(builder.getInt64(match.modifiers));
  llvm::SmallVector<llvm::AllocaInst*> slots;
  const auto* input = draft->arg_begin() + instruction.reads_carry;
  for (const llvm::Argument& parameter : parameters) {
    if (const uint64_t size = size_of_result(parameter); size != 0) {
      arguments.push_back(slots.emplace_back(
          builder.CreateAlloca(builder.getIntNTy(8 * size))));
    } else {
      arguments.push_back(draft->getArg(input++->getArgNo()));
    }
  }
  if (Lists(definition, "carry")) {
    llvm::AllocaInst* carry = slots.front();
    if (instruction.reads_carry)
      builder.CreateStore(
          builder.CreateZExt(draft->getArg(0), builder.getInt8Ty()), carry);
    slots.erase(slots.begin());
    if (instruction.writes_carry) slots.push_back(carry);
  }
  llvm::CallInst* call = builder.CreateCall(&definition, arguments);
  llvm::ReturnInst* end = builder.CreateRetVoid();
  llvm::InlineFunctionInfo unused;
  llvm::InlineFunction(*call, unused, /*MergeAttributes=*/false, nullptr,
                       /*InsertLifetime=*/false);

  llvm::Function* function = ReturnSlots(*draft, *end, slots);
  PromoteSlots(*function);
  Simplify(*function);
  function->addFnAttr(llvm::Attribute::AlwaysInline);
  function->setDoesNotThrow();
  if (definition.isConvergent()) function->setConvergent();
  return function;
}

// With no rounding modifier, NVIDIA's assembler may fuse a product and a sum.
void AllowContraction(llvm::Function& function) {
  for (llvm::Instruction& each : llvm::instructions(function)) {
    if (each.isBinaryOp() && each.getType()->isFloatingPointTy())
      each.setHasAllowContract(true);
  }
}

// Whether it is short, straight, and needs nothing else from the library.
bool CanBeCopied(const llvm::Function& function) {
  const auto is_portable = [](const llvm::Value* operand) {
    const auto* callee = llvm::dyn_cast<llvm::Function>(operand);
    if (callee != nullptr) return callee->isDeclaration();
    const auto* constant = llvm::dyn_cast<llvm::Constant>(operand);
    return constant != nullptr ? constant->isManifestConstant()
                               : !llvm::isa<llvm::AllocaInst>(operand);
  };
  return function.size() == 1 && function.front().size() <= kLongestCopy &&
         llvm::isa<llvm::ReturnInst>(function.front().getTerminator()) &&
         llvm::all_of(function.front(), [&](const llvm::Instruction& each) {
           return llvm::all_of(each.operand_values(), is_portable);
         });
}

}  // namespace

llvm::Value* MakeResults(llvm::IRBuilder<>& builder,
                         llvm::ArrayRef<llvm::Value*> results) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* result : results) types.push_back(result->getType());
  llvm::Value* all = llvm::PoisonValue::get(
      llvm::StructType::get(builder.getContext(), types));
  for (unsigned i = 0; i < results.size(); ++i)
    all = builder.CreateInsertValue(all, results[i], i);
  return all;
}

InstructionSet::InstructionSet(llvm::Module& module)
    : InstructionSet(module, gpurtc_ptx_instructions->contents()) {}

InstructionSet::InstructionSet(llvm::Module& module, std::string_view bitcode)
    : module_(module),
      library_(llvm::cantFail(llvm::getLazyBitcodeModule(
          {bitcode, "instructions"}, module.getContext()))) {
  if (!module.getTargetTriple().empty()) return;
  module.setTargetTriple(library_->getTargetTriple());
  module.setDataLayout(library_->getDataLayout());
}

InstructionSet::~InstructionSet() = default;

absl::StatusOr<Instruction> InstructionSet::Define(const Opcode& opcode,
                                                   size_t operands) {
  if (IsMatrixInstruction(opcode))
    return DefineMatrixInstruction(*this, opcode, operands);
  const Match match = FindDefinition(*library_, opcode, operands);
  if (match.definition == nullptr) return opcode.Unsupported();
  Instruction instruction = {
      .reads_carry = Lists(*match.definition, "reads"),
      .writes_carry = opcode.Has("cc"),
      .extends = Lists(*match.definition, "extends"),
      .last_is_optional = Lists(*match.definition, "optional")};
  instruction.function = Specialize(match, instruction);
  if (Lists(*match.definition, "fuses") && opcode.HasOnly({"ftz", "sat"}))
    AllowContraction(*instruction.function);
  instruction.is_copied = CanBeCopied(*instruction.function);
  return instruction;
}

absl::StatusOr<Instruction> InstructionSet::Find(const Opcode& opcode,
                                                 size_t operands) {
  llvm::SmallString<64> key(opcode.text);
  key.append({"/", std::to_string(operands)});
  if (const auto found = known_.find(key); found != known_.end())
    return found->second;
  ASSIGN_OR_RETURN(const Instruction instruction, Define(opcode, operands));
  return known_[key] = instruction;
}

llvm::Function* InstructionSet::Definition(llvm::StringRef name) const {
  return library_->getFunction(name);
}

Instruction InstructionSet::Prepare(llvm::Function& definition) {
  Instruction& instruction = known_[definition.getName()];
  if (instruction.function != nullptr) return instruction;
  instruction.function = Specialize(
      {.definition = &definition, .takes_modifiers = false}, instruction);
  instruction.is_copied = CanBeCopied(*instruction.function);
  return instruction;
}

llvm::Function* InstructionSet::Declare(llvm::Function& function) {
  if (function.getParent() == &module_) return &function;
  return llvm::cast<llvm::Function>(
      module_
          .getOrInsertFunction(function.getName(), function.getFunctionType(),
                               function.getAttributes())
          .getCallee());
}

llvm::Value* InstructionSet::Copy(llvm::IRBuilder<>& builder,
                                  llvm::Function& function,
                                  llvm::ArrayRef<llvm::Value*> inputs) {
  llvm::SmallDenseMap<llvm::Value*, llvm::Value*, 16> copies;
  for (auto [parameter, input] : llvm::zip(function.args(), inputs))
    copies[&parameter] = input;
  const auto copy_of = [&](llvm::Value* value) -> llvm::Value* {
    if (auto* callee = llvm::dyn_cast<llvm::Function>(value))
      return Declare(*callee);
    return copies.lookup_or(value, value);
  };
  for (llvm::Instruction& original : llvm::drop_end(function.front())) {
    llvm::Instruction* copy = builder.Insert(original.clone());
    for (llvm::Use& operand : copy->operands()) operand = copy_of(operand);
    llvm::Value* simpler =
        copy->mayHaveSideEffects()
            ? nullptr
            : llvm::simplifyInstruction(copy, module_.getDataLayout());
    copies[&original] = simpler != nullptr ? simpler : copy;
    if (simpler != nullptr) copy->eraseFromParent();
  }
  return copy_of(function.front().back().getOperand(0));
}

Values InstructionSet::Emit(llvm::IRBuilder<>& builder,
                            const Instruction& instruction,
                            llvm::ArrayRef<llvm::Value*> given) {
  Values inputs;
  for (const auto& [value, parameter] :
       llvm::zip(given, instruction.function->args()))
    inputs.push_back(builder.CreateBitCast(value, parameter.getType()));
  llvm::Value* all =
      instruction.is_copied
          ? Copy(builder, *instruction.function, inputs)
          : builder.CreateCall(Declare(*instruction.function), inputs);
  Values results;
  for (unsigned i = 0; i < all->getType()->getStructNumElements(); ++i) {
    llvm::Value* known =
        llvm::simplifyExtractValueInst(all, i, module_.getDataLayout());
    results.push_back(known != nullptr ? known
                                       : builder.CreateExtractValue(all, i));
  }
  while (auto* step = llvm::dyn_cast<llvm::InsertValueInst>(all)) {
    if (!step->use_empty()) break;
    all = step->getAggregateOperand();
    step->eraseFromParent();
  }
  return results;
}

Values InstructionSet::Emit(llvm::IRBuilder<>& builder, std::string_view opcode,
                            llvm::ArrayRef<llvm::Value*> inputs) {
  return Emit(builder, Find(Opcode(opcode), 0).value(), inputs);
}

void InstructionSet::NoteRegion(llvm::IRBuilder<>& builder,
                                NotedRegion region) {
  Emit(builder, "note region",
       {builder.getInt32(static_cast<uint32_t>(region))});
}

llvm::Value* InstructionSet::ReadSpecialRegister(llvm::IRBuilder<>& builder,
                                                 const std::string& name) {
  const std::string opcode = "register " + name;
  return library_->getFunction("ptx." + opcode) != nullptr
             ? Emit(builder, opcode).front()
             : nullptr;
}

absl::Status InstructionSet::Link() && {
  const auto hide = [](llvm::Module& module, const llvm::StringSet<>& linked) {
    for (const llvm::StringRef name : linked.keys()) {
      auto* object = llvm::dyn_cast_or_null<llvm::GlobalObject>(
          module.getNamedValue(name));
      if (object == nullptr || object->isDeclaration()) continue;
      object->setLinkage(llvm::GlobalValue::InternalLinkage);
      object->setComdat(nullptr);
    }
  };
  if (llvm::Linker::linkModules(module_, std::move(library_),
                                llvm::Linker::LinkOnlyNeeded, hide))
    return Error("a declaration conflicts with the assembly instructions");
  return absl::OkStatus();
}

}  // namespace gpurtc::ptx
