// A short pointer gets two forms. As a value it is *wide*: an ordinary pointer
// of 64 bits, which the engines and the checker can follow. In memory, in a
// kernel's parameters and as an integer it is *narrow*: an i32. Loads, stores
// and casts convert, and every type that describes memory has i32 in its place.
//
//   Narrow                         Wide
//   an address's low half          that address, as in ptx/pointers.h
//   -1, the hardware's null        the generic null, cast
//   another number, such as 0      that number plus kPlainBase
//
// So, as with AMD's compiler, `nullptr` is 0, and differs from a generic null
// pointer that is cast at run time.
#include "ir/short_pointers.h"

#include <vector>

#include "ir/module_tools.h"
#include "ir/ptx/pointers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using llvm::Constant;
using llvm::Instruction;
using llvm::Type;
using llvm::Value;
using Builder = llvm::IRBuilder<>;

// No program has memory there, and its low half is zero.
constexpr uint64_t kPlainBase = 0xffffff00'00000000;
// No block's shared memory is as large.
constexpr uint64_t kSharedReach = 1 << 24;

bool IsShort(const Type* type) {
  return type->isPointerTy() &&
         HasShortPointers(type->getPointerAddressSpace());
}

// Clang writes `nullptr` in two ways.
bool IsZero(const Value* value) {
  const auto* constant = llvm::dyn_cast<Constant>(value);
  if (constant == nullptr) return false;
  return llvm::isa<llvm::AddrSpaceCastOperator>(constant)
             ? llvm::isa<llvm::ConstantPointerNull>(constant->getOperand(0))
             : constant->isNullValue();
}

// The arguments of printf, which takes 64 bits for any pointer.
bool IsPrintfBuffer(const Type* type) {
  const auto* record = llvm::dyn_cast<llvm::StructType>(type);
  return record != nullptr && record->hasName() &&
         record->getName().starts_with("printf_args");
}

uint64_t ElementCount(const Type* aggregate) {
  return aggregate->isArrayTy() ? aggregate->getArrayNumElements()
                                : aggregate->getStructNumElements();
}

Type* ElementType(Type* aggregate, unsigned index) {
  return llvm::ExtractValueInst::getIndexedType(aggregate, index);
}

Constant* MakeAggregate(Type* type, llvm::ArrayRef<Constant*> elements) {
  if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type))
    return llvm::ConstantArray::get(array, elements);
  return llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type),
                                   elements);
}

Value* NarrowPointer(Builder& builder, Value* pointer) {
  Value* generic = builder.CreateAddrSpaceCast(pointer, builder.getPtrTy());
  Value* bits = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  Value* address = builder.CreatePtrToInt(generic, builder.getInt64Ty());
  Value* low = builder.CreateTrunc(
      builder.CreateSelect(builder.CreateIsNeg(bits), bits, address),
      builder.getInt32Ty());
  return builder.CreateSelect(builder.CreateIsNull(generic),
                              builder.getInt32(~0U), low);
}

Value* PlainPointer(Builder& builder, Value* number, Type* type) {
  return builder.CreateIntToPtr(
      builder.CreateOr(builder.CreateZExt(number, builder.getInt64Ty()),
                       kPlainBase),
      type);
}

Value* WidenPointer(Builder& builder, Value* number, Type* type) {
  if (IsZero(number)) return PlainPointer(builder, number, type);
  const bool is_shared = type->getPointerAddressSpace() == kSharedAddressSpace;
  Value* anchor = ptx::AnchorAddress(
      builder, is_shared ? ptx::Space::kShared : ptx::Space::kLocal);
  Value* distance = ptx::DistanceFrom(builder, anchor, number);
  Value* address = builder.CreateSelect(
      builder.CreateICmpEQ(number, builder.getInt32(~0U)), builder.getInt64(0),
      builder.CreateAdd(anchor, distance));
  Value* is_plain = builder.CreateIsNull(number);
  if (is_shared) {
    Value* is_far = builder.CreateICmpUGT(
        builder.CreateAdd(distance, builder.getInt64(kSharedReach)),
        builder.getInt64(2 * kSharedReach));
    is_plain = builder.CreateOr(
        is_plain, builder.CreateAnd(is_far, builder.CreateIsNotNull(address)));
  }
  return builder.CreateSelect(
      is_plain, PlainPointer(builder, number, type),
      builder.CreateAddrSpaceCast(
          builder.CreateIntToPtr(address, builder.getPtrTy()), type));
}

// Wide pointers give the right difference even across a multiple of 2^32.
bool IsOnlySubtracted(const llvm::PtrToIntInst& cast) {
  const auto is_pointer = [&](const Value* operand) {
    const auto* other = llvm::dyn_cast<llvm::PtrToIntInst>(operand);
    return other != nullptr && other->getSrcTy() == cast.getSrcTy() &&
           other->hasOneUse() && !llvm::isa<Constant>(other->getOperand(0));
  };
  return cast.hasOneUse() &&
         cast.user_back()->getOpcode() == Instruction::Sub &&
         llvm::all_of(cast.user_back()->operand_values(), is_pointer);
}

void Replace(Instruction& instruction, Value* replacement) {
  instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

class Lowering {
 public:
  absl::Status Run(llvm::Module& module) {
    for (llvm::GlobalVariable& variable : module.globals())
      RETURN_IF_ERROR(LowerVariable(variable));
    ExpandConstants(module);
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
      function.setAttributes(NarrowAttributes(function.getAttributes()));
      const std::vector<Instruction*> instructions(
          llvm::pointer_iterator(llvm::inst_begin(function)),
          llvm::pointer_iterator(llvm::inst_end(function)));
      for (Instruction* each : instructions) PrepareFor(*each);
      for (Instruction* each : instructions) Lower(*each);
      if (IsKernel(function)) NarrowParameters(function);
    }
    return absl::OkStatus();
  }

 private:
  Type* NarrowType(Type* type) {
    if (IsShort(type)) return Type::getInt32Ty(type->getContext());
    if (!type->isAggregateType() || IsPrintfBuffer(type)) return type;
    if (Type* known = narrow_types_.lookup(type)) return known;
    const auto members = llvm::map_to_vector(
        type->subtypes(), [&](Type* each) { return NarrowType(each); });
    Type* narrow = type;
    if (!llvm::equal(members, type->subtypes())) {
      const auto* record = llvm::dyn_cast<llvm::StructType>(type);
      if (record == nullptr) {
        narrow = llvm::ArrayType::get(members[0], ElementCount(type));
      } else if (record->isLiteral()) {
        narrow = llvm::StructType::get(type->getContext(), members,
                                       record->isPacked());
      } else {
        narrow = llvm::StructType::create(members, record->getName(),
                                          record->isPacked());
      }
    }
    return narrow_types_[type] = narrow;
  }

  bool HoldsShort(Type* type) { return NarrowType(type) != type; }

  // Converts `value` to `type`, which is its other form.
  Value* Convert(Builder& builder, Value* value, Type* type) {
    if (value->getType() == type) return value;
    if (llvm::isa<llvm::UndefValue>(value)) return llvm::UndefValue::get(type);
    if (IsShort(type)) return WidenPointer(builder, value, type);
    if (IsShort(value->getType())) return NarrowPointer(builder, value);
    Value* result = llvm::PoisonValue::get(type);
    for (unsigned i = 0; i < ElementCount(type); ++i) {
      Value* element = builder.CreateExtractValue(value, i);
      result = builder.CreateInsertValue(
          result, Convert(builder, element, ElementType(type, i)), i);
    }
    return result;
  }

  // Whether the constant would mean something else in the new layout.
  bool Changes(Constant* constant) {
    if (IsZero(constant)) return HoldsShort(constant->getType());
    if (!llvm::isa<llvm::ConstantExpr, llvm::ConstantAggregate>(constant))
      return false;
    if (const auto known = changes_.find(constant); known != changes_.end())
      return known->second;
    const auto* step = llvm::dyn_cast<llvm::GEPOperator>(constant);
    const unsigned opcode = llvm::Operator::getOpcode(constant);
    bool changes =
        (step != nullptr && HoldsShort(step->getSourceElementType())) ||
        (opcode == Instruction::IntToPtr && IsShort(constant->getType())) ||
        (opcode == Instruction::PtrToInt &&
         IsShort(constant->getOperand(0)->getType()));
    for (Value* operand : constant->operand_values())
      changes |= Changes(llvm::cast<Constant>(operand));
    return changes_[constant] = changes;
  }

  // Null if it has no narrow form before the program runs.
  Constant* NarrowConstant(Constant* constant) {
    Type* const type = NarrowType(constant->getType());
    if (type == constant->getType() && !Changes(constant)) return constant;
    if (IsZero(constant)) return Constant::getNullValue(type);
    if (llvm::isa<llvm::UndefValue>(constant))
      return llvm::UndefValue::get(type);
    auto* const expression = llvm::dyn_cast<llvm::ConstantExpr>(constant);
    if (IsShort(constant->getType())) {
      const auto* number =
          llvm::Operator::getOpcode(constant) == Instruction::IntToPtr
              ? llvm::dyn_cast<llvm::ConstantInt>(constant->getOperand(0))
              : nullptr;
      return number != nullptr ? llvm::ConstantInt::get(
                                     type, number->getValue().zextOrTrunc(32))
                               : nullptr;
    }
    llvm::SmallVector<Constant*> operands;
    for (Value* operand : constant->operand_values()) {
      if (expression != nullptr && IsShort(operand->getType())) return nullptr;
      operands.push_back(NarrowConstant(llvm::cast<Constant>(operand)));
      if (operands.back() == nullptr) return nullptr;
    }
    if (expression == nullptr) return MakeAggregate(type, operands);
    const auto* step = llvm::dyn_cast<llvm::GEPOperator>(constant);
    return expression->getWithOperands(
        operands, type, /*OnlyIfReduced=*/false,
        step != nullptr ? NarrowType(step->getSourceElementType()) : nullptr);
  }

  absl::Status LowerVariable(llvm::GlobalVariable& variable) {
    if (variable.isDeclaration()) {
      // Only a new initial value can change its type.
      variable.replaceInitializer(
          llvm::UndefValue::get(NarrowType(variable.getValueType())));
      variable.setInitializer(nullptr);
      return absl::OkStatus();
    }
    Constant* const value = NarrowConstant(variable.getInitializer());
    if (value == nullptr) {
      return MakeError(ErrorKind::kCompilation,
                       "'%s' cannot start with an address that is cast to or "
                       "from address space 3 or 5",
                       llvm::demangle(variable.getName()));
    }
    if (value != variable.getInitializer()) variable.replaceInitializer(value);
    return absl::OkStatus();
  }

  // Turns the expressions that change into instructions.
  void ExpandConstants(llvm::Module& module) {
    llvm::SmallSetVector<Constant*, 8> found;
    const auto look_in = [&](const llvm::User& user) {
      for (const llvm::Use& operand : user.operands()) {
        auto* constant = llvm::dyn_cast<Constant>(operand.get());
        if (constant != nullptr && !IsZero(constant) && Changes(constant))
          found.insert(constant);
      }
    };
    for (llvm::Function& function : module)
      llvm::for_each(llvm::instructions(function), look_in);
    size_t next = 0;  // The set grows meanwhile.
    while (next < found.size()) look_in(*found[next++]);
    llvm::convertUsersOfConstantsToInstructions(found.getArrayRef(), nullptr,
                                                /*RemoveDeadConstants=*/false,
                                                /*IncludeSelf=*/true);
  }

  llvm::AttributeList NarrowAttributes(llvm::AttributeList list) {
    for (const unsigned index : list.indexes()) {
      for (const llvm::Attribute attribute : list.getAttributes(index)) {
        if (!attribute.isTypeAttribute()) continue;
        Type* const type = attribute.getValueAsType();
        if (!HoldsShort(type)) continue;
        list = list.replaceAttributeTypeAtIndex(type->getContext(), index,
                                                attribute.getKindAsEnum(),
                                                NarrowType(type));
      }
    }
    return list;
  }

  // Widens zeros, and finds what can stay wide, while the code is Clang's.
  void PrepareFor(Instruction& instruction) {
    for (llvm::Use& operand : instruction.operands()) {
      if (!IsZero(operand) || !HoldsShort(operand->getType())) continue;
      Builder folder(instruction.getContext());
      Type* const type = operand->getType();
      operand = Convert(folder, Constant::getNullValue(NarrowType(type)), type);
    }
    // Nothing can see the bytes of such a variable.
    auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (local != nullptr && IsShort(local->getAllocatedType()) &&
        !local->isArrayAllocation() && llvm::isAllocaPromotable(local)) {
      local->setAlignment(std::max(local->getAlign(), llvm::Align(8)));
      wide_.insert(local);
    }
    const auto* cast = llvm::dyn_cast<llvm::PtrToIntInst>(&instruction);
    if (cast != nullptr && IsShort(cast->getSrcTy()) && IsOnlySubtracted(*cast))
      wide_.insert(cast);
  }

  void Lower(Instruction& instruction) {
    if (wide_.contains(&instruction)) return;
    Type* const type = instruction.getType();
    switch (instruction.getOpcode()) {
      case Instruction::Alloca: {
        auto& local = llvm::cast<llvm::AllocaInst>(instruction);
        return local.setAllocatedType(NarrowType(local.getAllocatedType()));
      }
      case Instruction::GetElementPtr: {
        auto& step = llvm::cast<llvm::GetElementPtrInst>(instruction);
        step.setSourceElementType(NarrowType(step.getSourceElementType()));
        return step.setResultElementType(
            NarrowType(step.getResultElementType()));
      }
      case Instruction::Load:
      case Instruction::AtomicRMW:
      case Instruction::AtomicCmpXchg:
        return LowerAccess(instruction, instruction.getOperandUse(0));
      case Instruction::Store:
        return LowerAccess(instruction, instruction.getOperandUse(1));
      case Instruction::PtrToInt: {
        if (!IsShort(instruction.getOperand(0)->getType())) return;
        Builder builder(&instruction);
        Value* number = NarrowPointer(builder, instruction.getOperand(0));
        return Replace(instruction, builder.CreateZExtOrTrunc(number, type));
      }
      case Instruction::IntToPtr: {
        if (!IsShort(type)) return;
        Builder builder(&instruction);
        Value* number = builder.CreateZExtOrTrunc(instruction.getOperand(0),
                                                  builder.getInt32Ty());
        return Replace(instruction, WidenPointer(builder, number, type));
      }
      case Instruction::Call:
        return LowerCall(llvm::cast<llvm::CallInst>(instruction));
      default:
        return;
    }
  }

  void LowerAccess(Instruction& access, const llvm::Use& address) {
    if (wide_.contains(address)) return;
    for (llvm::Use& operand : access.operands()) {
      if (&operand == &address || !HoldsShort(operand->getType())) continue;
      Builder builder(&access);
      operand = Convert(builder, operand, NarrowType(operand->getType()));
      const auto* local =
          llvm::dyn_cast<llvm::AllocaInst>(llvm::getUnderlyingObject(address));
      if (local != nullptr && IsPrintfBuffer(local->getAllocatedType()))
        operand = builder.CreateZExt(operand, builder.getInt64Ty());
    }
    Type* const type = access.getType();
    if (!HoldsShort(type)) return;
    const llvm::SmallVector<llvm::Use*> uses(
        llvm::make_pointer_range(access.uses()));
    access.mutateType(NarrowType(type));
    access.dropUnknownNonDebugMetadata();
    Builder builder(access.getNextNode());
    Value* const wide = Convert(builder, &access, type);
    for (llvm::Use* use : uses) use->set(wide);
  }

  void LowerCall(llvm::CallInst& call) {
    call.setAttributes(NarrowAttributes(call.getAttributes()));
    if (call.getIntrinsicID() != llvm::Intrinsic::ptrmask ||
        !IsShort(call.getType()))
      return;
    Builder builder(&call);
    Value* mask =
        builder.CreateSExt(call.getArgOperand(1), builder.getInt64Ty());
    Replace(call,
            builder.CreateIntrinsic(call.getType(), llvm::Intrinsic::ptrmask,
                                    {call.getArgOperand(0), mask}));
  }

  void NarrowParameters(llvm::Function& kernel) {
    const llvm::ArrayRef<Type*> types = kernel.getFunctionType()->params();
    if (llvm::none_of(types, IsShort)) return;
    llvm::Function* const narrow = llvm::Function::Create(
        llvm::FunctionType::get(
            kernel.getReturnType(),
            llvm::map_to_vector(types,
                                [&](Type* each) { return NarrowType(each); }),
            /*isVarArg=*/false),
        kernel.getLinkage());
    kernel.getParent()->getFunctionList().insert(kernel.getIterator(), narrow);
    narrow->copyAttributesFrom(&kernel);
    narrow->copyMetadata(&kernel, 0);
    narrow->takeName(&kernel);
    narrow->splice(narrow->end(), &kernel);
    for (auto [old, parameter] : llvm::zip(kernel.args(), narrow->args())) {
      if (IsShort(old.getType()))
        narrow->setAttributes(narrow->getAttributes().removeParamAttributes(
            kernel.getContext(), old.getArgNo()));
      if (old.use_empty()) continue;
      Builder builder(kernel.getContext());
      builder.SetInsertPointPastAllocas(narrow);
      old.replaceAllUsesWith(Convert(builder, &parameter, old.getType()));
    }
    kernel.replaceAllUsesWith(narrow);
    kernel.eraseFromParent();
  }

  llvm::DenseMap<Type*, Type*> narrow_types_;
  llvm::DenseMap<const Constant*, bool> changes_;
  // The variables, and the casts to integers, that keep the wide form.
  llvm::DenseSet<const Value*> wide_;
};

}  // namespace

absl::Status LowerShortPointers(llvm::Module& module) {
  llvm::StringRef layout = module.getDataLayoutStr();
  if (!layout.consume_back(kShortPointerLayout)) return absl::OkStatus();
  module.setDataLayout(layout.str());
  return Lowering().Run(module);
}

}  // namespace gpurtc
