// Translates PTX statements into the IR of one function: follows its scopes,
// labels and branches, and hands every other instruction its operands.
#ifndef GPURTC_IR_PTX_TRANSLATOR_H_
#define GPURTC_IR_PTX_TRANSLATOR_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/ptx/frame.h"

namespace gpurtc::ptx {

// In a function of a module, an instruction that cannot be translated becomes a
// call of an undefined function, whose name is this and then the error.
inline constexpr llvm::StringLiteral kUntranslatedPrefix =
    "PTX that cannot run: ";

class LineTable;

class Translator {
 public:
  explicit Translator(Frame& frame, LineTable* lines = nullptr)
      : frame_(frame), lines_(lines) {}

  // Scopes and the carry flag last into later calls; labels do not.
  absl::Status Translate(std::span<const Statement> statements);

  absl::Status TranslateFunction(const Function& function);

 private:
  struct Label {
    llvm::BasicBlock* block = nullptr;   // Or else
    const Statement* targets = nullptr;  // a list of labels.
  };
  using Labels = llvm::StringMap<Label>;

  absl::Status FindLabels(std::span<const Statement> statements);
  const Label* FindLabel(const Atom& name) const;
  absl::StatusOr<llvm::BasicBlock*> BlockNamed(const Operand& label) const;

  absl::Status TranslateStatement(const Statement& statement);
  absl::Status TranslateGuarded(const Statement& statement);
  absl::Status TranslateInstruction(const Statement& statement);
  absl::Status Dispatch(const Opcode& opcode,
                        std::span<const Operand> operands);
  absl::Status Leave(const Opcode& opcode, std::span<const Operand> operands);
  absl::Status BranchByIndex(std::span<const Operand> operands);
  absl::Status Apply(const Opcode& opcode, std::span<const Operand> operands);
  absl::Status AddInputs(const Opcode& opcode, const Instruction& instruction,
                         std::span<const Operand> operands, Values& inputs);
  absl::Status Fail(const Statement& statement, const absl::Status& error);

  absl::Status ReceiveParameters(const Function& function);
  void ReturnResults(const Function& function);

  Frame& frame_;
  LineTable* const lines_;
  // Those of each scope, in the order in which the scopes open.
  std::vector<Labels> labels_;
  std::vector<size_t> open_scopes_;
  size_t scopes_seen_ = 0;
  llvm::AllocaInst* carry_ = nullptr;  // Null until an instruction sets it.
  llvm::BasicBlock* end_ = nullptr;    // Null in inline assembly.
};

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_TRANSLATOR_H_
