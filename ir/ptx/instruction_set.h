// Finds an opcode's definition, which is device code in device/ptx/, and emits
// it as IR.
//
// Each distinct opcode is specialised once, by folding its modifiers into its
// definition. What is left is mostly a few instructions, which are copied to
// each use.
#ifndef GPURTC_IR_PTX_INSTRUCTION_SET_H_
#define GPURTC_IR_PTX_INSTRUCTION_SET_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "ir/operations.h"
#include "ir/ptx/opcode.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::ptx {

using Values = llvm::SmallVector<llvm::Value*, 8>;

struct Instruction {
  // Takes the inputs, and returns a structure of the results.
  llvm::Function* function = nullptr;
  bool is_copied = false;     // Rather than called.
  bool reads_carry = false;   // As a first input.
  bool writes_carry = false;  // As a last result.
  bool extends = false;
  bool last_is_optional = false;
};

// The results, as Instruction::function returns them.
llvm::Value* MakeResults(llvm::IRBuilder<>& builder,
                         llvm::ArrayRef<llvm::Value*> results);

class InstructionSet {
 public:
  // Gives `module` a target, if it has none.
  explicit InstructionSet(llvm::Module& module);
  // For another assembly language, whose definitions are in `bitcode`. Its
  // reader uses Definition and Prepare in place of opcodes.
  InstructionSet(llvm::Module& module, std::string_view bitcode);
  ~InstructionSet();

  llvm::Module& module() const { return module_; }

  absl::StatusOr<Instruction> Find(const Opcode& opcode, size_t operands);
  // Null if the library has none.
  llvm::Function* Definition(llvm::StringRef name) const;
  // For a definition that takes no modifiers.
  Instruction Prepare(llvm::Function& definition);
  // Inputs and results may be integers in place of floats.
  Values Emit(llvm::IRBuilder<>& builder, const Instruction& instruction,
              llvm::ArrayRef<llvm::Value*> given);

  // For opcodes that are known to exist.
  Values Emit(llvm::IRBuilder<>& builder, std::string_view opcode,
              llvm::ArrayRef<llvm::Value*> inputs = {});

  void NoteRegion(llvm::IRBuilder<>& builder, NotedRegion region);

  // Null if there is no such special register.
  llvm::Value* ReadSpecialRegister(llvm::IRBuilder<>& builder,
                                   const std::string& name);

  // Defines what the emitted code calls, except for device maths.
  absl::Status Link() &&;

 private:
  absl::StatusOr<Instruction> Define(const Opcode& opcode, size_t operands);
  llvm::Function* Declare(llvm::Function& function);
  llvm::Value* Copy(llvm::IRBuilder<>& builder, llvm::Function& function,
                    llvm::ArrayRef<llvm::Value*> inputs);

  llvm::Module& module_;
  std::unique_ptr<llvm::Module> library_;
  llvm::StringMap<Instruction> known_;
};

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_INSTRUCTION_SET_H_
