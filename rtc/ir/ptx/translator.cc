#include "rtc/ir/ptx/translator.h"

#include <bit>

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "rtc/ir/module_tools.h"
#include "rtc/ir/ptx/modifiers.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

constexpr llvm::StringLiteral kModifiers[] = {
#define GPURTC_NAME(name) #name,
    GPURTC_PTX_MODIFIERS(GPURTC_NAME)
#undef GPURTC_NAME
};

// Cache policies, scopes and promises, none of which changes a result here.
constexpr llvm::StringLiteral kHints[] = {
    "aligned", "ca", "cg",   "cs",  "cta", "gl",   "gpu",
    "lu",      "nc", "sync", "sys", "wb",  "weak", "wt"};
constexpr llvm::StringLiteral kSpaces[] = {"const", "global", "local", "shared",
                                           "shared::cta"};

// Predicates are kept as bytes, like the bools of instructions/.
constexpr unsigned kPredicateBits = 8;

template <typename... Arguments>
absl::Status Error(const absl::FormatSpec<Arguments...>& format,
                   const Arguments&... arguments) {
  return MakeError(ErrorKind::kCompilation,
                   absl::StrFormat(format, arguments...));
}

bool IsHint(llvm::StringRef modifier) {
  return llvm::is_contained(kHints, modifier) || modifier.starts_with("L1::") ||
         (modifier.starts_with("L2::") && modifier != "L2::cache_hint");
}

llvm::Constant* NumberAs(const Atom& atom, llvm::Type* type) {
  if (type->isIntegerTy())
    return llvm::ConstantInt::get(
        type,
        llvm::APInt(64, atom.bits).zextOrTrunc(type->getIntegerBitWidth()));
  if (atom.kind == Atom::Kind::kInteger)
    return llvm::ConstantFP::get(
        type, static_cast<double>(static_cast<int64_t>(atom.bits)));
  if (atom.kind == Atom::Kind::kDouble)
    return llvm::ConstantFP::get(type, std::bit_cast<double>(atom.bits));
  if (type->isFloatTy())
    return llvm::ConstantFP::get(
        type,
        llvm::APFloat(llvm::APFloat::IEEEsingle(), llvm::APInt(32, atom.bits)));
  return llvm::ConstantFP::get(
      type, std::bit_cast<float>(static_cast<uint32_t>(atom.bits)));
}

// A mov with a vector operand is an instruction of its own.
std::string PackingOf(const Statement& statement) {
  for (size_t i = 0; i < statement.operands.size(); ++i) {
    const Operand& operand = statement.operands[i];
    if (operand.kind == Operand::Kind::kVector && operand.atoms.size() > 1)
      return (i == 0 ? ".unpack" : ".pack") +
             std::to_string(operand.atoms.size());
  }
  return "";
}

}  // namespace

// An instruction's text, resolved against the library.
struct Translator::Opcode {
  static absl::StatusOr<Opcode> Resolve(const Statement& statement,
                                        const llvm::Module& library) {
    Opcode opcode;
    const auto [base, rest] = llvm::StringRef(statement.text).split('.');
    std::string name = "ptx." + base.str();
    std::vector<llvm::StringRef> flags;
    for (llvm::StringRef part : llvm::split(rest, '.')) {
      if (part == "cv") part = "volatile";
      if (const auto* found = llvm::find(kModifiers, part);
          found != std::end(kModifiers)) {
        opcode.modifiers |= uint64_t{1} << (found - std::begin(kModifiers));
        flags.push_back(part);
      } else if (base != "cvta" && llvm::is_contained(kSpaces, part)) {
        opcode.is_shared.push_back(part.starts_with("shared"));
      } else if (!part.empty() && !IsHint(part) &&
                 (part != "uni" || base == "vote")) {
        name += "." + part.split("::cta").first.str();
      }
    }
    opcode.definition =
        library.getFunction(base == "mov" ? name + PackingOf(statement) : name);
    if (opcode.definition == nullptr ||
        !llvm::all_of(flags,
                      [&](llvm::StringRef flag) { return opcode.Has(flag); })) {
      return Error("gpurtc does not support the instruction '%s'",
                   statement.text);
    }
    return opcode;
  }

  // Whether the definition lists this modifier or trait.
  bool Has(llvm::StringRef word) const {
    return llvm::is_contained(llvm::split(definition->getSection(), ' '), word);
  }

  bool Sets(ModifierIndex modifier) const {
    return (modifiers >> static_cast<unsigned>(modifier) & 1) != 0;
  }

  // Parameters are the modifiers, the carry flag if any, results and inputs.
  unsigned FirstResult() const { return Has("carry") ? 2 : 1; }
  bool IsResult(size_t parameter) const {
    return parameter < definition->arg_size() &&
           TypeOf(parameter)->isPointerTy();
  }
  llvm::Type* TypeOf(size_t parameter) const {
    return definition->getFunctionType()->getParamType(parameter);
  }

  const llvm::Function* definition = nullptr;
  uint64_t modifiers = 0;
  std::vector<bool> is_shared;  // For each address operand.
};

Translator::Translator(llvm::Function& function, const llvm::Module& library)
    : function_(function), library_(library), builder_(function.getContext()) {}

llvm::AllocaInst* Translator::NewSlot(unsigned bits) {
  llvm::BasicBlock& entry = function_.getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin())
      .CreateAlloca(builder_.getIntNTy(bits));
}

// Keeps the bits, adding zeros or dropping the upper ones.
llvm::Value* Translator::Resize(llvm::Value* value, llvm::Type* type) {
  const llvm::DataLayout& layout = function_.getDataLayout();
  const auto integer_like = [&](llvm::Type* each) {
    return builder_.getIntNTy(layout.getTypeSizeInBits(each));
  };
  llvm::Value* bits =
      builder_.CreateBitOrPointerCast(value, integer_like(value->getType()));
  return builder_.CreateBitOrPointerCast(
      builder_.CreateZExtOrTrunc(bits, integer_like(type)), type);
}

void Translator::Bind(const std::string& name, unsigned bits,
                      llvm::Value* value) {
  if (bits == 0) {
    bound_[name] = {
        nullptr, value->getType()->isIntegerTy()
                     ? builder_.CreateSExtOrTrunc(value, builder_.getInt64Ty())
                     : value};
    return;
  }
  llvm::AllocaInst* slot = NewSlot(bits);
  bound_[name] = {slot, nullptr};
  if (value != nullptr)
    builder_.CreateStore(Resize(value, slot->getAllocatedType()), slot);
}

llvm::Value* Translator::Result(const std::string& name, llvm::Type* type) {
  llvm::AllocaInst* slot = bound_.at(name).slot;
  return Resize(builder_.CreateLoad(slot->getAllocatedType(), slot), type);
}

const Translator::Variable* Translator::Find(const std::string& name) const {
  if (const auto found = bound_.find(name); found != bound_.end())
    return &found->second;
  for (const Scope& scope : llvm::reverse(scopes_)) {
    if (const auto found = scope.find(name); found != scope.end())
      return &found->second;
  }
  return nullptr;
}

llvm::Value* Translator::Call(const llvm::Function& definition,
                              llvm::ArrayRef<llvm::Value*> arguments) {
  return builder_.CreateCall(
      function_.getParent()->getOrInsertFunction(definition.getName(),
                                                 definition.getFunctionType(),
                                                 definition.getAttributes()),
      arguments);
}

absl::StatusOr<llvm::Value*> Translator::ReadName(const std::string& name) {
  if (const Variable* variable = Find(name)) {
    return variable->slot != nullptr
               ? builder_.CreateLoad(variable->slot->getAllocatedType(),
                                     variable->slot)
               : variable->immediate;
  }
  if (const llvm::Function* special =
          library_.getFunction("ptx register " + name))
    return Call(*special, {});
  return Error(
      "'%s' is not declared, or is a special register that gpurtc does not "
      "support",
      name);
}

absl::StatusOr<llvm::Value*> Translator::Read(const Atom& atom,
                                              llvm::Type* type) {
  if (atom.kind != Atom::Kind::kName) return NumberAs(atom, type);
  ASSIGN_OR_RETURN(llvm::Value * value, ReadName(atom.name));
  if (value->getType()->getPrimitiveSizeInBits() <
      type->getPrimitiveSizeInBits())
    return Error("'%s' is too narrow for this instruction", atom.name);
  if (atom.is_negated && !type->isIntegerTy(1))
    return Error("only a predicate can be negated");
  value = Resize(value, type);
  return atom.is_negated ? builder_.CreateNot(value) : value;
}

absl::StatusOr<llvm::Value*> Translator::ReadAddress(const Operand& address,
                                                     bool is_shared) {
  llvm::Value* sum = builder_.getInt64(0);
  for (const Atom& atom : address.atoms) {
    llvm::Value* term = builder_.getInt64(atom.bits);
    if (atom.kind == Atom::Kind::kName) {
      ASSIGN_OR_RETURN(term, ReadName(atom.name));
    }
    sum = builder_.CreateAdd(Resize(term, sum->getType()), sum);
  }
  return is_shared ? Call(*library_.getFunction("ptx shared address"), sum)
                   : sum;
}

absl::Status Translator::Write(const Atom& atom, llvm::Value* value,
                               bool may_be_narrower) {
  if (atom.name == "_") return absl::OkStatus();
  const Variable* variable = Find(atom.name);
  if (variable == nullptr || variable->slot == nullptr || atom.is_negated)
    return Error("the result '%s' is not a register", atom.name);
  llvm::Type* type = variable->slot->getAllocatedType();
  if (type != value->getType() && !may_be_narrower)
    return Error("'%s' has the wrong size for this instruction's result",
                 atom.name);
  builder_.CreateStore(Resize(value, type), variable->slot);
  return absl::OkStatus();
}

absl::Status Translator::AddInputs(const Opcode& opcode,
                                   std::span<const Operand> operands,
                                   std::vector<llvm::Value*>& arguments) {
  const size_t wanted = opcode.definition->arg_size();
  size_t addresses = 0;
  for (const Operand& operand : operands) {
    const bool is_address = operand.kind == Operand::Kind::kAddress;
    for (const Atom& atom :
         llvm::ArrayRef(operand.atoms)
             .take_front(is_address ? 1 : operand.atoms.size())) {
      if (arguments.size() == wanted)
        return Error("gpurtc does not support so many operands");
      llvm::Type* type = opcode.TypeOf(arguments.size());
      const bool is_shared = is_address &&
                             addresses < opcode.is_shared.size() &&
                             opcode.is_shared[addresses++];
      ASSIGN_OR_RETURN(
          llvm::Value * value,
          is_address ? ReadAddress(operand, is_shared) : Read(atom, type));
      arguments.push_back(Resize(value, type));
    }
  }
  if (arguments.size() + 1 == wanted && opcode.Has("optional")) {
    arguments.push_back(
        llvm::Constant::getAllOnesValue(opcode.TypeOf(arguments.size())));
  }
  return arguments.size() == wanted ? absl::OkStatus()
                                    : Error("there are too few operands");
}

absl::Status Translator::Apply(const Opcode& opcode,
                               std::span<const Operand> operands) {
  std::vector<llvm::Value*> arguments = {builder_.getInt64(opcode.modifiers)};
  if (opcode.Has("carry")) {
    if (carry_ == nullptr && opcode.Has("reads"))
      return Error(
          "no earlier instruction in the function sets the carry flag");
    if (carry_ == nullptr && opcode.Sets(ModifierIndex::k_cc))
      carry_ = NewSlot(kPredicateBits);
    arguments.push_back(carry_ != nullptr ? carry_ : NewSlot(kPredicateBits));
  }
  std::vector<llvm::AllocaInst*> results;
  while (opcode.IsResult(arguments.size())) {
    arguments.push_back(results.emplace_back(NewSlot(
        8 *
        opcode.definition->getParamDereferenceableBytes(arguments.size()))));
  }
  std::span<const Atom> destinations;
  if (!results.empty()) {
    if (operands.empty() || operands[0].kind == Operand::Kind::kAddress)
      return Error("the first operand must be a register");
    destinations = operands[0].atoms;
    // The predicate of a pair may be left out.
    const bool omits_predicate =
        destinations.size() == 1 && results.size() == 2 &&
        results[1]->getAllocatedType()->isIntegerTy(kPredicateBits);
    if (destinations.size() != results.size() && !omits_predicate)
      return Error("there must be %d results", results.size());
    operands = operands.subspan(1);
  }
  RETURN_IF_ERROR(AddInputs(opcode, operands, arguments));
  Call(*opcode.definition, arguments);
  for (size_t i = 0; i < destinations.size(); ++i) {
    RETURN_IF_ERROR(
        Write(destinations[i],
              builder_.CreateLoad(results[i]->getAllocatedType(), results[i]),
              opcode.Has("extends")));
  }
  return absl::OkStatus();
}

absl::Status Translator::Jump(const Statement& statement) {
  if (statement.text == "exit") {
    if (!IsKernel(function_))
      return Error(
          "gpurtc supports 'exit' only in a kernel or a function that is "
          "inlined into one");
    builder_.CreateRetVoid();
  } else {
    const auto label = statement.operands.size() == 1
                           ? labels_.find(statement.operands[0].atoms[0].name)
                           : labels_.end();
    if (label == labels_.end())
      return Error("a branch needs a label in the same assembly statement");
    builder_.CreateBr(label->second);
  }
  builder_.SetInsertPoint(
      llvm::BasicBlock::Create(function_.getContext(), "", &function_));
  return absl::OkStatus();
}

absl::Status Translator::TranslateInstruction(const Statement& statement) {
  if (statement.text == "bra" || statement.text == "bra.uni" ||
      statement.text == "exit")
    return Jump(statement);
  ASSIGN_OR_RETURN(const Opcode opcode, Opcode::Resolve(statement, library_));
  const absl::Status status = Apply(opcode, statement.operands);
  return status.ok() ? status
                     : Error("%s: %s", statement.text, status.message());
}

absl::Status Translator::TranslateGuarded(const Statement& statement) {
  ASSIGN_OR_RETURN(llvm::Value * condition,
                   Read(*statement.guard, builder_.getInt1Ty()));
  auto* taken =
      llvm::BasicBlock::Create(function_.getContext(), "", &function_);
  auto* next = llvm::BasicBlock::Create(function_.getContext(), "", &function_);
  builder_.CreateCondBr(condition, taken, next);
  builder_.SetInsertPoint(taken);
  RETURN_IF_ERROR(TranslateInstruction(statement));
  builder_.CreateBr(next);
  builder_.SetInsertPoint(next);
  return absl::OkStatus();
}

absl::Status Translator::Declare(const Statement& statement) {
  llvm::StringRef type = statement.text;
  const unsigned count = type.consume_back("x2") ? 2 : 1;
  unsigned bits = kPredicateBits;
  if (type != ".pred" && (!llvm::to_integer(type.ltrim(".bfsu"), bits, 10) ||
                          !llvm::is_contained({8u, 16u, 32u, 64u}, bits))) {
    return Error("gpurtc does not support registers of type '%s'",
                 statement.text);
  }
  for (const std::string& name : statement.registers) {
    if (!scopes_.back().emplace(name, Variable{NewSlot(bits * count)}).second)
      return Error(
          "'%s' is declared twice in one scope; put braces around the assembly",
          name);
  }
  return absl::OkStatus();
}

absl::Status Translator::TranslateStatement(const Statement& statement) {
  switch (statement.kind) {
    case Statement::Kind::kOpenScope:
      scopes_.emplace_back();
      break;
    case Statement::Kind::kCloseScope:
      if (scopes_.size() == 1) return Error("'}' closes no scope");
      scopes_.pop_back();
      break;
    case Statement::Kind::kLabel:
      builder_.CreateBr(labels_.at(statement.text));
      builder_.SetInsertPoint(labels_.at(statement.text));
      break;
    case Statement::Kind::kRegisters:
      return Declare(statement);
    case Statement::Kind::kInstruction:
      return statement.guard ? TranslateGuarded(statement)
                             : TranslateInstruction(statement);
  }
  return absl::OkStatus();
}

absl::Status Translator::Translate(std::span<const Statement> statements) {
  labels_.clear();
  for (const Statement& statement : statements) {
    if (statement.kind == Statement::Kind::kLabel &&
        !labels_
             .emplace(statement.text,
                      llvm::BasicBlock::Create(function_.getContext(), "",
                                               &function_))
             .second) {
      return Error("line %d: the label '%s' is defined twice", statement.line,
                   statement.text);
    }
  }
  for (const Statement& statement : statements) {
    const absl::Status status = TranslateStatement(statement);
    if (!status.ok())
      return Error("line %d: %s", statement.line, status.message());
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::ptx
