// The registers that one function's assembly uses, as one lane sees them. A
// scalar register holds the same value in every lane.
#ifndef GPURTC_IR_GCN_REGISTERS_H_
#define GPURTC_IR_GCN_REGISTERS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/gcn/parser.h"
#include "ir/ptx/instruction_set.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/ValueHandle.h"

namespace gpurtc::gcn {

enum class Bank : uint8_t { kEither, kScalar, kVector };

struct Register {
  unsigned Bits() const;

  llvm::SmallVector<llvm::AllocaInst*, 4> parts;  // The lowest first.
  Bank bank = Bank::kEither;
};

class Registers {
 public:
  Registers(llvm::Function& function, ptx::InstructionSet& instructions,
            unsigned wave_size);

  // Where code goes. It stays at the end of a block that has no terminator.
  llvm::IRBuilder<>& builder() { return builder_; }
  ptx::InstructionSet& instructions() const { return instructions_; }
  unsigned wave_size() const { return wave_size_; }

  // Emits one of the definitions that are for the reader's own use.
  ptx::Values Emit(llvm::StringRef name, llvm::ArrayRef<llvm::Value*> inputs);

  // It holds zero from here on.
  Register Make(unsigned bits, Bank bank);
  // Gives a name, such as "%0", until ForgetOperands.
  void Bind(const std::string& name, Register operand);
  void ForgetOperands();

  absl::StatusOr<Register> Find(const Operand& operand);
  // "m0" or "scc"; or "vcc" or "exec", with a bit for each lane.
  Register Special(llvm::StringRef name);

  // Fails unless this function's assembly has written all of it by now.
  absl::Status CheckIsSet(const Register& source, llvm::StringRef name) const;

  // The values are integers of the register's size.
  llvm::Value* Read(const Register& source);
  void Write(const Register& target, llvm::Value* value);
  // These are for this lane's bit, as an i1.
  llvm::Value* ReadMask(const Register& source);
  void WriteMask(const Register& target, llvm::Value* bit);

  // Turns registers into SSA values, once every block has a terminator.
  void Finish();

 private:
  llvm::AllocaInst* NewSlot(unsigned bits);
  llvm::AllocaInst* Word(const std::string& name);

  llvm::Function& function_;
  ptx::InstructionSet& instructions_;
  const unsigned wave_size_;
  llvm::IRBuilder<> builder_;
  llvm::StringMap<Register> operands_;
  llvm::StringMap<llvm::AllocaInst*> words_;
  std::vector<llvm::AllocaInst*> slots_;
  llvm::DenseSet<llvm::AllocaInst*> set_;

  // Most masks are only read back by the lane that wrote them. It then keeps
  // its bit, and the vote that made the mask is erased.
  struct {
    Register holder;
    llvm::Value* bit = nullptr;
    llvm::BasicBlock* block = nullptr;
  } last_mask_;
  std::vector<llvm::WeakVH> votes_;
};

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_REGISTERS_H_
