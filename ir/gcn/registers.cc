#include "ir/gcn/registers.h"

#include "ir/ptx/pointers.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace gpurtc::gcn {
namespace {

unsigned BitsOf(const llvm::AllocaInst* part) {
  return part->getAllocatedType()->getIntegerBitWidth();
}

}  // namespace

unsigned Register::Bits() const { return parts.size() * BitsOf(parts[0]); }

Registers::Registers(llvm::Function& function,
                     ptx::InstructionSet& instructions, unsigned wave_size)
    : function_(function),
      instructions_(instructions),
      wave_size_(wave_size),
      builder_(function.getContext()) {}

ptx::Values Registers::Emit(llvm::StringRef name,
                            llvm::ArrayRef<llvm::Value*> inputs) {
  llvm::Function* definition = instructions_.Definition(("gcn. " + name).str());
  return instructions_.Emit(builder_, instructions_.Prepare(*definition),
                            inputs);
}

llvm::AllocaInst* Registers::NewSlot(unsigned bits) {
  return slots_.emplace_back(new llvm::AllocaInst(
      builder_.getIntNTy(bits), 0, "", function_.getEntryBlock().begin()));
}

llvm::AllocaInst* Registers::Word(const std::string& name) {
  llvm::AllocaInst*& word = words_[name];
  if (word == nullptr) {
    word = NewSlot(32);
    llvm::IRBuilder<>(word->getParent(), std::next(word->getIterator()))
        .CreateStore(builder_.getInt32(0), word);
  }
  return word;
}

Register Registers::Make(unsigned bits, Bank bank) {
  Register made = {{NewSlot(bits)}, bank};
  Write(made, builder_.getIntN(bits, 0));
  return made;
}

void Registers::Bind(const std::string& name, Register operand) {
  operands_[name] = std::move(operand);
}

void Registers::ForgetOperands() { operands_.clear(); }

absl::StatusOr<Register> Registers::Find(const Operand& operand) {
  const std::string& name = operand.name;
  if (operand.kind != Operand::Kind::kRegister || name == "off" ||
      name == "null")
    return ptx::Error("an operand must be a register");
  if (name.starts_with('%')) {
    const auto found = operands_.find(name);
    if (found != operands_.end()) return found->second;
    return ptx::Error("there is no operand %s", name);
  }
  if (name == "vcc" || name == "exec")
    return Register{{Word(name + "_lo"), Word(name + "_hi")}, Bank::kScalar};
  if (operand.count == 0) return Register{{Word(name)}, Bank::kScalar};
  Register range = {{}, name == "s" ? Bank::kScalar : Bank::kVector};
  for (unsigned i = 0; i < operand.count; ++i)
    range.parts.push_back(Word(name + std::to_string(operand.first + i)));
  return range;
}

Register Registers::Special(llvm::StringRef name) {
  const bool is_half = wave_size_ == 32 && (name == "vcc" || name == "exec");
  return Find({.name = name.str() + (is_half ? "_lo" : "")}).value();
}

absl::Status Registers::CheckIsSet(const Register& source,
                                   llvm::StringRef name) const {
  if (llvm::all_of(source.parts,
                   [&](llvm::AllocaInst* each) { return set_.contains(each); }))
    return absl::OkStatus();
  return MakeError(
      ErrorKind::kNotSupported,
      "gpurtc cannot read '%s', which no earlier assembly in the function sets",
      name.str());
}

llvm::Value* Registers::Read(const Register& source) {
  llvm::Value* value = nullptr;
  for (const auto& [index, part] : llvm::enumerate(source.parts)) {
    llvm::Value* bits =
        builder_.CreateZExt(builder_.CreateLoad(part->getAllocatedType(), part),
                            builder_.getIntNTy(source.Bits()));
    value = index == 0 ? bits
                       : builder_.CreateOr(
                             value, builder_.CreateShl(bits, 32 * index));
  }
  return value;
}

void Registers::Write(const Register& target, llvm::Value* value) {
  for (const auto& [index, part] : llvm::enumerate(target.parts)) {
    set_.insert(part);
    if (llvm::is_contained(last_mask_.holder.parts, part)) last_mask_ = {};
    builder_.CreateStore(
        builder_.CreateTrunc(
            index == 0 ? value : builder_.CreateLShr(value, 32 * index),
            part->getAllocatedType()),
        part);
  }
}

llvm::Value* Registers::ReadMask(const Register& source) {
  if (last_mask_.holder.parts == source.parts &&
      last_mask_.block == builder_.GetInsertBlock())
    return last_mask_.bit;
  llvm::Value* bits = builder_.CreateZExt(Read(source), builder_.getInt64Ty());
  return builder_.CreateIsNotNull(Emit("own bit", bits)[0]);
}

void Registers::WriteMask(const Register& target, llvm::Value* bit) {
  llvm::Value* vote =
      Emit("ballot", builder_.CreateZExt(bit, builder_.getInt32Ty()))[0];
  auto* member = llvm::dyn_cast<llvm::ExtractValueInst>(vote);
  votes_.emplace_back(member != nullptr ? member->getAggregateOperand() : vote);
  Write(target, builder_.CreateTrunc(vote, builder_.getIntNTy(target.Bits())));
  last_mask_ = {target, bit, builder_.GetInsertBlock()};
}

void Registers::Finish() {
  llvm::EliminateUnreachableBlocks(function_);
  llvm::DominatorTree dominators(function_);
  llvm::PromoteMemToReg(slots_, dominators);
  ptx::RecoverPointers(function_, dominators);
  for (llvm::Value* vote : votes_) {
    if (vote != nullptr && vote->use_empty())
      llvm::cast<llvm::Instruction>(vote)->eraseFromParent();
  }
}

}  // namespace gpurtc::gcn
