// Translates PTX statements into the IR of one function.
//
// The meaning of each instruction is a function in instructions/, which
// instruction.h describes. The translator keeps the registers, follows branches
// and passes operands.
#ifndef GPURTC_RTC_IR_PTX_TRANSLATOR_H_
#define GPURTC_RTC_IR_PTX_TRANSLATOR_H_

#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "llvm/IR/IRBuilder.h"
#include "rtc/ir/ptx/parser.h"

namespace gpurtc::ptx {

class Translator {
 public:
  // `library` holds the instructions, in the function's context. The caller
  // links those that are called.
  Translator(llvm::Function& function, const llvm::Module& library);

  // Where code goes. It stays at the end of a block that has no terminator.
  llvm::IRBuilder<>& builder() { return builder_; }

  // Defines a name, until Unbind: a register of this many bits, or with 0 bits
  // an immediate. `value` may be null for a register.
  void Bind(const std::string& name, unsigned bits, llvm::Value* value);
  void Unbind() { bound_.clear(); }

  // Registers, scopes and the carry flag last into later calls; labels do not.
  absl::Status Translate(std::span<const Statement> statements);

  // A bound register's contents, as `type`.
  llvm::Value* Result(const std::string& name, llvm::Type* type);

 private:
  // Exactly one is set.
  struct Variable {
    llvm::AllocaInst* slot = nullptr;
    llvm::Value* immediate = nullptr;
  };
  using Scope = std::map<std::string, Variable>;
  struct Opcode;

  llvm::AllocaInst* NewSlot(unsigned bits);
  llvm::Value* Resize(llvm::Value* value, llvm::Type* type);
  const Variable* Find(const std::string& name) const;
  llvm::Value* Call(const llvm::Function& definition,
                    llvm::ArrayRef<llvm::Value*> arguments);

  absl::StatusOr<llvm::Value*> Read(const Atom& atom, llvm::Type* type);
  absl::StatusOr<llvm::Value*> ReadName(const std::string& name);
  absl::StatusOr<llvm::Value*> ReadAddress(const Operand& address,
                                           bool is_shared);
  absl::Status Write(const Atom& atom, llvm::Value* value,
                     bool may_be_narrower);

  absl::Status TranslateStatement(const Statement& statement);
  absl::Status Declare(const Statement& statement);
  absl::Status TranslateGuarded(const Statement& statement);
  absl::Status TranslateInstruction(const Statement& statement);
  absl::Status Jump(const Statement& statement);
  absl::Status AddInputs(const Opcode& opcode,
                         std::span<const Operand> operands,
                         std::vector<llvm::Value*>& arguments);
  absl::Status Apply(const Opcode& opcode, std::span<const Operand> operands);

  llvm::Function& function_;
  const llvm::Module& library_;
  llvm::IRBuilder<> builder_;
  Scope bound_;
  std::vector<Scope> scopes_ = {{}};
  std::map<std::string, llvm::BasicBlock*> labels_;
  llvm::AllocaInst* carry_ = nullptr;  // Null until an instruction sets it.
};

}  // namespace gpurtc::ptx

#endif  // GPURTC_RTC_IR_PTX_TRANSLATOR_H_
