#include "ir/gcn/inline_assembly.h"

#include <string>
#include <vector>

#include "ir/asm_statements.h"
#include "ir/gcn/definitions.h"
#include "ir/gcn/intrinsics.h"
#include "ir/gcn/translator.h"
#include "ir/gcn/written_inputs.h"
#include "ir/optimize.h"
#include "ir/ptx/calls.h"
#include "ir/ptx/pointers.h"
#include "ir/ptx/symbols.h"
#include "ir/short_pointers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace gpurtc::gcn {
namespace {

using Constraint = llvm::InlineAsm::ConstraintInfo;

bool IsShortPointer(const llvm::Type* type) {
  return type->isPointerTy() &&
         HasShortPointers(type->getPointerAddressSpace());
}

bool HasCode(const Constraint& constraint,
             std::initializer_list<llvm::StringRef> codes) {
  return llvm::any_of(constraint.Codes, [&](llvm::StringRef each) {
    return llvm::is_contained(codes, each);
  });
}

bool AllowsRegister(const Constraint& constraint) {
  return HasCode(constraint, {"v", "a", "s", "r", "VA"});
}

// A statement's immediates that are not constants yet.
ptx::Values OpenImmediates(const llvm::Instruction& instruction) {
  ptx::Values open;
  if (!IsAssembly(instruction)) return open;
  const auto& call = llvm::cast<llvm::CallBase>(instruction);
  unsigned argument = 0;
  for (const Constraint& each : AssemblyOf(call).ParseConstraints()) {
    if (!each.hasArg()) continue;
    llvm::Value* value = call.getArgOperand(argument++);
    if (IsImmediate(each) && !AllowsRegister(each) &&
        !llvm::isa<llvm::ConstantData>(value))
      open.push_back(value);
  }
  return open;
}

// Asks to inline the function, and to unroll the loops that its open immediates
// depend on. False if it has none.
bool PrepareToFold(llvm::Function& function) {
  llvm::SetVector<llvm::Value*> sources;
  for (const llvm::Instruction& each : llvm::instructions(function))
    sources.insert_range(OpenImmediates(each));
  if (sources.empty()) return false;
  if (!function.hasFnAttribute(llvm::Attribute::NoInline))
    function.addFnAttr(llvm::Attribute::AlwaysInline);
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  size_t next = 0;  // The set grows meanwhile.
  while (next < sources.size()) {
    auto* source = llvm::dyn_cast<llvm::Instruction>(sources[next++]);
    if (source == nullptr) continue;
    sources.insert_range(source->operand_values());
    if (llvm::isa<llvm::PHINode>(source) &&
        loops.isLoopHeader(source->getParent()))
      llvm::addStringMetadataToLoop(loops.getLoopFor(source->getParent()),
                                    "llvm.loop.unroll.full", 1);
  }
  return true;
}

// AMD's compiler has unrolled loops by the time that it needs an immediate.
void FoldImmediates(llvm::Module& module) {
  constexpr int kRounds = 4;
  for (int i = 0; i < kRounds && llvm::count_if(module, PrepareToFold) != 0;
       ++i) {
    UnrollAndSimplify(module);
    RemoveDeadCode(module);
  }
}

// One statement's operands, in registers.
class Operands {
 public:
  explicit Operands(Registers& registers)
      : registers_(registers), builder_(registers.builder()) {}

  absl::Status Bind(llvm::CallInst& call) {
    registers_.ForgetOperands();
    llvm::Type* const result = call.getType();
    unsigned argument = 0;
    for (const Constraint& constraint : AssemblyOf(call).ParseConstraints()) {
      if (constraint.Type == llvm::InlineAsm::isClobber) continue;
      llvm::Value* value =
          constraint.hasArg() ? call.getArgOperand(argument++) : nullptr;
      if (constraint.isIndirect) {
        // The text cannot use it, so it only keeps memory up to date.
        if (!HasCode(constraint, {"m"}))
          return ptx::Error("an operand of this type does not fit a register");
        all_.emplace_back();
        continue;
      }
      llvm::Type* type = value != nullptr
                             ? value->getType()
                             : ResultTypes(result)[results_.size()];
      ASSIGN_OR_RETURN(const Register holder, Choose(constraint, type));
      registers_.Bind(OperandName(all_.size()), holder);
      all_.push_back(holder);
      if (value == nullptr) {
        results_.push_back(holder);
      } else {
        registers_.Write(holder, ToBits(value, holder.Bits()));
      }
    }
    return absl::OkStatus();
  }

  void ReplaceResults(llvm::CallInst& call) {
    llvm::Type* const type = call.getType();
    ptx::Values values;
    for (const auto& [holder, each] : llvm::zip(results_, ResultTypes(type)))
      values.push_back(FromBits(registers_.Read(holder), each));
    // Without a structure between them, a result that is unused is plainly so.
    for (llvm::User* user : llvm::make_early_inc_range(call.users())) {
      auto* member = llvm::dyn_cast<llvm::ExtractValueInst>(user);
      if (member == nullptr || member->getNumIndices() != 1) continue;
      member->replaceAllUsesWith(values[member->getIndices()[0]]);
      member->eraseFromParent();
    }
    if (!call.use_empty())
      call.replaceAllUsesWith(
          type->isStructTy() ? ptx::MakeResults(builder_, values) : values[0]);
  }

 private:
  absl::StatusOr<Register> Choose(const Constraint& constraint,
                                  llvm::Type* type) {
    const llvm::StringRef code = constraint.Codes.front();
    // An input that is tied to an output is that output's first value.
    if (size_t tied = 0; llvm::to_integer(code, tied, 10)) return all_.at(tied);
    if (code.starts_with("{")) {
      ASSIGN_OR_RETURN(const Operand named, ParseRegister(code.trim("{}")));
      return registers_.Find(named);
    }
    if (type->isAggregateType() ||
        (!AllowsRegister(constraint) && !IsImmediate(constraint)))
      return MakeError(ErrorKind::kNotSupported,
                       "gpurtc does not support the constraint '%s'",
                       code.str());
    const bool is_vector = HasCode(constraint, {"v", "a", "VA"});
    const bool is_scalar = HasCode(constraint, {"s"});
    const uint64_t bits =
        IsShortPointer(type)
            ? 32
            : builder_.GetInsertBlock()->getDataLayout().getTypeSizeInBits(
                  type);
    return registers_.Make(llvm::alignTo(bits, 32),
                           is_vector == is_scalar ? Bank::kEither
                           : is_vector            ? Bank::kVector
                                                  : Bank::kScalar);
  }

  llvm::Value* ToBits(llvm::Value* value, unsigned bits) {
    if (value->getType()->isPointerTy())
      value = builder_.CreateAddrSpaceCast(value, builder_.getPtrTy());
    return ptx::Resize(builder_, value, builder_.getIntNTy(bits));
  }

  llvm::Value* FromBits(llvm::Value* bits, llvm::Type* type) {
    if (!type->isPointerTy()) return ptx::Resize(builder_, bits, type);
    const ptx::Space space =
        !IsShortPointer(type) ? ptx::Space::kGeneric
        : type->getPointerAddressSpace() == kSharedAddressSpace
            ? ptx::Space::kShared
            : ptx::Space::kLocal;
    return builder_.CreateAddrSpaceCast(
        ptx::PointerTo(builder_, space,
                       builder_.CreateZExtOrTrunc(bits, builder_.getInt64Ty())),
        type);
  }

  Registers& registers_;
  llvm::IRBuilder<>& builder_;
  std::vector<Register> all_;
  std::vector<Register> results_;
};

absl::Status TranslateStatement(llvm::CallInst& call,
                                const Architecture& architecture,
                                Registers& registers) {
  if (!OpenImmediates(call).empty())
    return ptx::Error("an immediate operand is not a constant");
  if (OnlyWritesAnInput(call, registers.instructions()))
    return MakeError(ErrorKind::kNotSupported,
                     "it writes an operand that is only an input, which "
                     "gpurtc supports only for a local variable");
  ASSIGN_OR_RETURN(const std::vector<Statement> statements,
                   Parse(SourceTextOf(call)));
  Operands operands(registers);
  RETURN_IF_ERROR(operands.Bind(call));
  RETURN_IF_ERROR(Translate(statements, architecture.generation,
                            architecture.requirements, registers));
  KeepMemoryClobber(call, registers.builder());
  operands.ReplaceResults(call);
  return absl::OkStatus();
}

}  // namespace

absl::Status TranslateInlineAssembly(llvm::Module& module,
                                     const Architecture& architecture) {
  ExpandIntrinsics(module);
  if (llvm::none_of(module, HasAssembly)) return absl::OkStatus();
  ptx::InstructionSet instructions(module, InstructionLibrary());
  DeclareWrittenInputs(module, instructions);
  ExposeAssembly(module);
  FoldImmediates(module);
  for (llvm::Function& function : module) {
    if (!HasAssembly(function)) continue;
    Registers registers(function, instructions, architecture.wave_size);
    RETURN_IF_ERROR(ReplaceAssembly(
        function, registers.builder(), [&](llvm::CallInst& call) {
          return TranslateStatement(call, architecture, registers);
        }));
    registers.Finish();
  }
  RETURN_IF_ERROR(std::move(instructions).Link());
  ptx::ResolveExits(module);
  return absl::OkStatus();
}

}  // namespace gpurtc::gcn
