#include "ir/gcn/operation.h"

#include "ir/ptx/pointers.h"
#include "ir/ptx/symbols.h"

namespace gpurtc::gcn {
namespace {

using llvm::Value;
using ptx::Error;
using Kind = Parameter::Kind;

bool IsNamed(const Operand& operand, llvm::StringRef name) {
  return operand.kind == Operand::Kind::kRegister && operand.name == name;
}

// The bits of a constant, in the register that it stands for.
absl::StatusOr<llvm::APInt> BitsOf(const Operand& constant,
                                   const Parameter& parameter, unsigned bits) {
  const unsigned element = parameter.bits / (parameter.is_packed ? 2 : 1);
  const bool is_float = parameter.kind == Kind::kFloat;
  if (bits > 64) {  // The sum that a matrix instruction starts from.
    if (constant.integer == 0 && constant.real == 0)
      return llvm::APInt(bits, 0);
    return Error("a constant of more than 64 bits must be 0");
  }
  if (constant.kind == Operand::Kind::kFloat) {
    llvm::APFloat number(constant.real);
    bool is_inexact = false;
    if (element != 64)
      number.convert(element == 16 && is_float ? llvm::APFloat::IEEEhalf()
                                               : llvm::APFloat::IEEEsingle(),
                     llvm::APFloat::rmNearestTiesToEven, &is_inexact);
    return number.bitcastToAPInt().zext(bits);
  }
  const int64_t number = constant.integer;
  const bool is_word = llvm::isInt<32>(number) || llvm::isUInt<32>(number);
  if (!is_word && bits < 64) return Error("%d does not fit in 32 bits", number);
  // A literal, unlike an inline constant, is a double's high half.
  const bool is_high =
      is_float && element == 64 && is_word && (number < -16 || number > 64);
  return llvm::APInt(64, static_cast<uint64_t>(number) << (is_high ? 32 : 0))
      .trunc(bits);
}

class Translation {
 public:
  Translation(Operation& operation, Registers& registers)
      : operation_(operation),
        parameters_(operation.definition.parameters),
        modifiers_(operation.modifiers),
        registers_(registers),
        builder_(registers.builder()),
        is_scalar_(operation.mnemonic.starts_with("s_")),
        is_arithmetic_(operation.mnemonic.starts_with("v_")),
        takes_op_sel_(is_arithmetic_ && !operation.definition.Has("op_sel")) {}

  absl::Status Run() {
    RETURN_IF_ERROR(MatchOperands());
    if (is_arithmetic_) lanes_ = modifiers_.TakeLaneChoice();
    if (operation_.obeys_exec && !is_scalar_)
      writes_ = registers_.ReadMask(registers_.Special("exec"));
    // A disabled lane must not touch memory, but it takes part in exchanges.
    llvm::BasicBlock* next = nullptr;
    if (writes_ != nullptr && !is_arithmetic_) next = SkipUnless(writes_);

    ptx::Values inputs;
    for (const auto& [parameter, operand] : llvm::zip(parameters_, operands_)) {
      if (parameter.is_result) continue;
      ASSIGN_OR_RETURN(Value * input, ReadInput(parameter, operand));
      llvm::Type* type =
          operation_.definition.instruction.function->getArg(inputs.size())
              ->getType();
      inputs.push_back(ptx::Resize(builder_, input, type));
    }
    const ptx::Values results = registers_.instructions().Emit(
        builder_, operation_.definition.instruction, inputs);
    const auto* result = results.begin();
    for (const auto& [parameter, operand] : llvm::zip(parameters_, operands_)) {
      if (parameter.is_result)
        RETURN_IF_ERROR(WriteResult(parameter, operand, *result++));
    }
    if (next != nullptr) {
      builder_.CreateBr(next);
      builder_.SetInsertPoint(next);
    }
    return modifiers_.Finish();
  }

 private:
  llvm::BasicBlock* SkipUnless(Value* condition) {
    llvm::Function* function = builder_.GetInsertBlock()->getParent();
    auto* taken = llvm::BasicBlock::Create(builder_.getContext(), "", function);
    auto* next = llvm::BasicBlock::Create(builder_.getContext(), "", function);
    builder_.CreateCondBr(condition, taken, next);
    builder_.SetInsertPoint(taken);
    return next;
  }

  size_t CountOperands(std::optional<Kind> kind) const {
    return llvm::count_if(parameters_, [&](const Parameter& each) {
      return each.IsOperand() && kind.value_or(each.kind) == each.kind;
    });
  }

  // Gives each parameter its operand, or null.
  absl::Status MatchOperands() {
    const size_t wanted =
        CountOperands(std::nullopt) + CountOperands(Kind::kGlobal);
    const size_t given = operation_.operands.size();
    const bool omits_masks = given + CountOperands(Kind::kMask) == wanted;
    const bool omits_last = given + CountOperands(Kind::kOptional) == wanted;
    if (given != wanted && !omits_masks && !omits_last)
      return Error("there must be %d operands, not %d", wanted, given);
    const Operand* next = operation_.operands.data();
    for (const Parameter& each : parameters_) {
      const bool is_absent = !each.IsOperand() ||
                             (omits_masks && each.kind == Kind::kMask) ||
                             (omits_last && each.kind == Kind::kOptional);
      operands_.push_back(is_absent ? nullptr : next++);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Register> Find(const Operand& operand, unsigned bits,
                                Bank bank) {
    ASSIGN_OR_RETURN(Register found, registers_.Find(operand));
    const size_t position = &operand - operation_.operands.data() + 1;
    if (found.Bits() != bits)
      return Error("operand %d must have %d bits, not %d", position, bits,
                   found.Bits());
    if (bank != Bank::kEither && found.bank != Bank::kEither &&
        bank != found.bank)
      return Error("operand %d must be a %s register", position,
                   bank == Bank::kScalar ? "scalar" : "vector");
    return found;
  }

  absl::StatusOr<Register> FindSource(const Operand& operand, unsigned bits,
                                      Bank bank) {
    ASSIGN_OR_RETURN(Register source, Find(operand, bits, bank));
    RETURN_IF_ERROR(registers_.CheckIsSet(
        source, operand.count == 0
                    ? operand.name
                    : operand.name + std::to_string(operand.first)));
    return source;
  }

  // A whole register, or a constant in its place.
  absl::StatusOr<Value*> ReadBits(const Operand& operand,
                                  const Parameter& parameter, unsigned bits) {
    if (IsNamed(operand, "null")) return builder_.getIntN(bits, 0);
    if (operand.kind != Operand::Kind::kRegister) {
      ASSIGN_OR_RETURN(const llvm::APInt value,
                       BitsOf(operand, parameter, bits));
      return builder_.getInt(value);
    }
    // AMD's compiler may put an "s" operand in a vector register.
    ASSIGN_OR_RETURN(
        const Register source,
        FindSource(operand, bits, is_scalar_ ? Bank::kScalar : Bank::kEither));
    return registers_.Read(source);
  }

  Value* ReadExec() {
    return operation_.obeys_exec
               ? builder_.CreateZExt(
                     registers_.Read(registers_.Special("exec")),
                     builder_.getInt64Ty())
               : registers_.Emit("active lanes", {})[0];
  }

  Value* Part(Value* value, unsigned offset, unsigned bits) {
    return builder_.CreateTrunc(
        offset == 0 ? value : builder_.CreateLShr(value, offset),
        builder_.getIntNTy(bits));
  }

  Value* WithPart(Value* value, unsigned offset, Value* part) {
    const llvm::APInt replaced =
        llvm::APInt::getBitsSet(value->getType()->getIntegerBitWidth(), offset,
                                offset + part->getType()->getIntegerBitWidth());
    return builder_.CreateOr(
        builder_.CreateAnd(value, ~replaced),
        builder_.CreateShl(builder_.CreateZExt(part, value->getType()),
                           offset));
  }

  Value* WithSign(Value* value, bool is_absolute, bool is_negated) {
    const llvm::APInt sign =
        llvm::APInt::getSignMask(value->getType()->getIntegerBitWidth());
    if (is_absolute) value = builder_.CreateAnd(value, ~sign);
    return is_negated ? builder_.CreateXor(value, sign) : value;
  }

  bool TakeBit(llvm::StringRef list, unsigned index, uint32_t otherwise = 0) {
    return takes_op_sel_ &&
           (modifiers_.TakeBits(list, otherwise) >> index & 1) != 0;
  }

  Value* FromChosenLane(Value* value, const LaneChoice& choice) {
    Value* exec = ReadExec();
    Value* control = builder_.getInt32(choice.control);
    for (unsigned offset = 0; offset < value->getType()->getIntegerBitWidth();
         offset += 32) {
      Value* word = Part(value, offset, 32);
      const ptx::Values moved =
          choice.is_dpp8
              ? registers_.Emit("dpp8", {word, exec, control})
              : registers_.Emit(
                    "dpp", {word, exec, control, builder_.getInt32(choice.rows),
                            builder_.getInt32(choice.banks),
                            builder_.getInt32(choice.fills_zeros)});
      value = WithPart(value, offset, moved[0]);
      if (choice.is_dpp8) continue;
      Value* writes = builder_.CreateIsNotNull(moved[1]);
      writes_ =
          writes_ != nullptr ? builder_.CreateAnd(writes_, writes) : writes;
    }
    return value;
  }

  Value* ArrangeHalves(Value* value, const Parameter& parameter,
                       unsigned index) {
    const unsigned bits = parameter.bits / 2;
    const auto half = [&](const char* choice, uint32_t otherwise,
                          const char* negation) {
      return WithSign(
          Part(value, TakeBit(choice, index, otherwise) ? bits : 0, bits),
          false, parameter.kind == Kind::kFloat && TakeBit(negation, index));
    };
    Value* low = half("op_sel", 0, "neg_lo");
    Value* high = half("op_sel_hi", ~0U, "neg_hi");
    return WithPart(builder_.CreateZExt(low, value->getType()), bits, high);
  }

  absl::StatusOr<Value*> ReadNumber(Parameter parameter,
                                    const Operand& operand) {
    const unsigned index = sources_++;
    const bool is_mixed = parameter.kind == Kind::kMixed;
    if (is_mixed) {
      parameter.kind = Kind::kFloat;
      parameter.bits = TakeBit("op_sel_hi", index) ? 16 : 32;
      TakeBit("op_sel", index);
    }
    const bool is_float = parameter.kind == Kind::kFloat;
    if (((operand.is_negated || operand.is_absolute) &&
         (!is_float || parameter.is_packed)) ||
        (operand.is_sign_extended && (is_float || !operation_.is_sdwa)))
      return Error("source %d cannot have that modifier", index + 1);
    ASSIGN_OR_RETURN(Value * value,
                     ReadBits(operand, parameter, parameter.RegisterBits()));
    if (index == 0 && lanes_) value = FromChosenLane(value, *lanes_);
    if (operation_.is_sdwa && index < 2 && parameter.bits <= 32) {
      const Selection part =
          modifiers_.TakeSelection(index == 0 ? "src0_sel" : "src1_sel");
      value =
          builder_.CreateIntCast(Part(value, part.offset, part.bits),
                                 value->getType(), operand.is_sign_extended);
    }
    if (parameter.is_packed) {
      is_packed_ = true;
      return ArrangeHalves(value, parameter, index);
    }
    if (parameter.bits == 16)
      value = Part(value, TakeBit("op_sel", index) ? 16 : 0, 16);
    // In a packed dot product, these two stand for the sum's abs and neg.
    const bool is_sum = is_packed_ && is_float;
    value = WithSign(
        value, operand.is_absolute || (is_sum && TakeBit("neg_hi", index)),
        operand.is_negated || (is_sum && TakeBit("neg_lo", index)));
    if (!is_mixed || parameter.bits == 32) return value;
    return builder_.CreateFPExt(
        builder_.CreateBitCast(value, builder_.getHalfTy()),
        builder_.getFloatTy());
  }

  int64_t TakeOffset() {
    const llvm::StringRef family = operation_.mnemonic.split('_').first;
    const int generation = operation_.generation;
    if (operation_.mnemonic == "ds_swizzle_b32")  // Not its rotations and FFT.
      return modifiers_.TakeNumber("offset", 0, 0xbfff);
    if (family == "ds") return modifiers_.TakeNumber("offset", 0, 0xffff);
    const int bits = generation >= 12 || is_scalar_           ? 23
                     : generation == 10 && family != "buffer" ? 11
                                                              : 12;
    const bool is_signed = family == "global" || is_scalar_ ||
                           (family == "flat" && generation >= 12);
    return modifiers_.TakeNumber("offset", is_signed ? -(1 << bits) : 0,
                                 (1 << bits) - 1);
  }

  int64_t TakeField(llvm::StringRef name) {
    if (name == "coherent") return modifiers_.TakeCachePolicy();
    if (name == "offset") return TakeOffset();
    if (name == "vstep") return modifiers_.TakeNumber(name, 0, 0);
    if (name == "clamp" || name == "idxen") return modifiers_.TakeFlag(name);
    if (name == "op_sel" || name == "neg_lo") return modifiers_.TakeBits(name);
    if (!name.ends_with("cnt")) return modifiers_.TakeNumber(name, 0, 255);
    return modifiers_.TakeNumber(name, 0, 63) +
           modifiers_.TakeNumber((name + "_sat").str(), 0, INT32_MAX);
  }

  Value* LdsPointer(Value* address) {
    return ptx::PointerTo(builder_, ptx::Space::kShared,
                          builder_.CreateZExt(address, builder_.getInt64Ty()));
  }

  // A vector address, or a scalar one and a vector offset.
  absl::StatusOr<Value*> ReadGlobal(const Parameter& parameter,
                                    const Operand& operand) {
    const Operand& base = operation_.operands.back();
    if (IsNamed(base, "off")) return ReadBits(operand, parameter, 64);
    ASSIGN_OR_RETURN(Value * start, ReadBits(base, parameter, 64));
    ASSIGN_OR_RETURN(Value * offset, ReadBits(operand, parameter, 32));
    return builder_.CreateAdd(start,
                              builder_.CreateZExt(offset, start->getType()));
  }

  absl::StatusOr<Value*> ReadPlace(const Parameter& parameter,
                                   const Operand& operand) {
    const bool has_index = modifiers_.TakeFlag("idxen");
    const bool has_offset = modifiers_.TakeFlag("offen");
    if (!has_index && !has_offset) {
      if (IsNamed(operand, "off")) return builder_.getInt64(0);
      return Error("without offen or idxen, the address must be 'off'");
    }
    ASSIGN_OR_RETURN(
        Value * value,
        ReadBits(operand, parameter, has_index && has_offset ? 64 : 32));
    value = builder_.CreateZExt(value, builder_.getInt64Ty());
    return has_index ? value : builder_.CreateShl(value, 32);
  }

  absl::StatusOr<Value*> ReadMask(const Parameter& parameter,
                                  const Operand* operand) {
    const unsigned bits = registers_.wave_size();
    if (operand == nullptr) {
      RETURN_IF_ERROR(registers_.CheckIsSet(registers_.Special("vcc"), "vcc"));
      return registers_.ReadMask(registers_.Special("vcc"));
    }
    if (operand->kind == Operand::Kind::kRegister) {
      ASSIGN_OR_RETURN(const Register source,
                       FindSource(*operand, bits, Bank::kScalar));
      return registers_.ReadMask(source);
    }
    const Register constant = registers_.Make(bits, Bank::kScalar);
    ASSIGN_OR_RETURN(Value * value, ReadBits(*operand, parameter, bits));
    registers_.Write(constant, value);
    return registers_.ReadMask(constant);
  }

  absl::StatusOr<Value*> ReadImplicit(const Parameter& parameter) {
    if (parameter.name == "exec") return ReadExec();
    if (parameter.name == "old") {
      ASSIGN_OR_RETURN(const Register target, registers_.Find(*operands_[0]));
      return registers_.Read(target);
    }
    const Register source = registers_.Special(parameter.name);
    RETURN_IF_ERROR(registers_.CheckIsSet(source, parameter.name));
    Value* value = registers_.Read(source);
    return parameter.kind == Kind::kLds ? LdsPointer(value) : value;
  }

  absl::StatusOr<Value*> ReadInput(const Parameter& parameter,
                                   const Operand* operand) {
    if (parameter.kind == Kind::kField)
      return builder_.getInt32(TakeField(parameter.name));
    if (!parameter.IsOperand()) return ReadImplicit(parameter);
    switch (parameter.kind) {
      case Kind::kMask:
        return ReadMask(parameter, operand);
      case Kind::kOptional:
        if (operand == nullptr) return builder_.getInt32(0);
        return ReadBits(*operand, parameter, 32);
      case Kind::kLiteral:
      case Kind::kBarrier:
        if (operand->kind != Operand::Kind::kInteger)
          return Error("its last operand must be a constant");
        if (parameter.kind == Kind::kBarrier &&
            static_cast<int16_t>(operand->integer) != -1)
          return MakeError(ErrorKind::kNotSupported,
                           "gpurtc supports only the barrier -1");
        return ReadBits(*operand, parameter, 32);
      case Kind::kLds: {
        ASSIGN_OR_RETURN(Value * address, ReadBits(*operand, parameter, 32));
        return LdsPointer(address);
      }
      case Kind::kFlat:
        return ReadBits(*operand, parameter, 64);
      case Kind::kGlobal:
        return ReadGlobal(parameter, *operand);
      case Kind::kPlace:
        return ReadPlace(parameter, *operand);
      default:
        return ReadNumber(parameter, *operand);
    }
  }

  absl::Status WriteMask(const Operand* operand, Value* bit) {
    if (writes_ != nullptr) bit = builder_.CreateAnd(bit, writes_);
    if (operation_.writes_exec)
      registers_.WriteMask(registers_.Special("exec"), bit);
    if (operand == nullptr) {
      // From gfx10 on, v_cmpx writes only exec.
      if (!operation_.writes_exec || operation_.generation < 10)
        registers_.WriteMask(registers_.Special("vcc"), bit);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Register target,
                     Find(*operand, registers_.wave_size(), Bank::kScalar));
    registers_.WriteMask(target, bit);
    return absl::OkStatus();
  }

  // What a register holds once `value`, which may be a part of it, is put in.
  Value* Merge(const Parameter& parameter, const Register& target,
               Value* value) {
    llvm::Type* whole = builder_.getIntNTy(target.Bits());
    if (operation_.is_sdwa && target.Bits() == 32) {
      const Selection part = modifiers_.TakeSelection("dst_sel");
      enum : uint8_t { kPad, kExtend, kPreserve };
      const size_t rest = modifiers_.TakeWord(
          "dst_unused", {"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"},
          kPreserve);
      value = builder_.CreateZExtOrTrunc(value, builder_.getIntNTy(part.bits));
      if (rest == kPreserve && part.bits < 32)
        return WithPart(registers_.Read(target), part.offset, value);
      return builder_.CreateShl(
          builder_.CreateIntCast(value, whole, rest == kExtend), part.offset);
    }
    if (parameter.bits != 16) return value;
    const bool is_high =
        parameter.name == "high" || TakeBit("op_sel", sources_);
    if (parameter.name == "d" && operation_.generation < 10 &&
        !modifiers_.Has("op_sel"))
      return builder_.CreateZExt(value, whole);
    return WithPart(registers_.Read(target), is_high ? 16 : 0, value);
  }

  absl::Status WriteResult(const Parameter& parameter, const Operand* operand,
                           Value* value) {
    if (operand != nullptr && IsNamed(*operand, "null"))
      return absl::OkStatus();
    if (operand != nullptr && (operand->is_negated || operand->is_absolute ||
                               operand->is_sign_extended))
      return Error("a result cannot have a modifier");
    if (parameter.kind == Kind::kMask)
      return WriteMask(operand,
                       ptx::Resize(builder_, value, builder_.getInt1Ty()));
    if (operand == nullptr) {
      const Register target = registers_.Special(parameter.name);
      registers_.Write(target, ptx::Resize(builder_, value,
                                           builder_.getIntNTy(target.Bits())));
      return absl::OkStatus();
    }
    const bool is_scalar = is_scalar_ || parameter.name == "scalar";
    ASSIGN_OR_RETURN(const Register target,
                     Find(*operand, parameter.RegisterBits(),
                          is_scalar ? Bank::kScalar : Bank::kVector));
    if (is_arithmetic_ && parameter.kind == Kind::kFloat &&
        modifiers_.TakeFlag("clamp"))
      value = registers_.Emit(("clamp " + parameter.type).str(), value)[0];
    value =
        Merge(parameter, target,
              ptx::Resize(builder_, value, builder_.getIntNTy(parameter.bits)));
    if (writes_ != nullptr && is_arithmetic_ && !is_scalar &&
        parameter.name != "unmasked")
      value = builder_.CreateSelect(writes_, value, registers_.Read(target));
    registers_.Write(target, value);
    return absl::OkStatus();
  }

  const Operation& operation_;
  const std::vector<Parameter>& parameters_;
  Modifiers& modifiers_;
  Registers& registers_;
  llvm::IRBuilder<>& builder_;
  const bool is_scalar_;
  const bool is_arithmetic_;
  const bool takes_op_sel_;

  llvm::SmallVector<const Operand*, 8> operands_;  // One for each parameter.
  std::optional<LaneChoice> lanes_;
  Value* writes_ = nullptr;  // Whether this lane does. Null if all do.
  unsigned sources_ = 0;     // How many numbers have been read.
  bool is_packed_ = false;   // Whether one of them was a pair.
};

}  // namespace

absl::Status Translate(Operation operation, Registers& registers) {
  return Translation(operation, registers).Run();
}

}  // namespace gpurtc::gcn
