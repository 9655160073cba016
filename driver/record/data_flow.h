// What a kernel's instructions do to memory, and what their values depend on.
#ifndef GPURTC_DRIVER_RECORD_DATA_FLOW_H_
#define GPURTC_DRIVER_RECORD_DATA_FLOW_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DepthFirstIterator.h"

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class LoadInst;
class Value;
}  // namespace llvm

namespace gpurtc::journal {

// What a value depends on, besides the kernel's input.
enum Taint : uint8_t {
  kOrder = 1,    // An atomic's result.
  kTime = 2,     // A clock's reading.
  kFetched = 4,  // An argument's element that an atomic's result chose.
  kSeed = 8,     // A clock's reading that was scrambled, as a seed is.
};

// A variable, or an argument with the offset of a pointer in it. Null stands
// for everything else.
using Root = std::pair<const llvm::Value*, uint64_t>;

// One instruction's effect on what a pointer points to.
struct Access {
  const llvm::Instruction* instruction;
  const llvm::Value* pointer;  // Null if it could be any.
  bool reads;
  uint16_t types;  // Of what it stores, as in Use.
  uint16_t floats_read = 0;
  std::vector<Root> roots{};
  // Where the pointer comes from, if it has a null root: each load of it, or
  // null for a call.
  std::vector<const llvm::LoadInst*> pointer_loads{};
};

// Follows atomics' results and clocks through values, memory and branches.
class DataFlow {
 public:
  // The kernel's calls must be inlined, and its variables in registers.
  explicit DataFlow(const llvm::Function& kernel);

  const llvm::Function& kernel() const { return kernel_; }
  const std::vector<Access>& accesses() const { return accesses_; }
  uint8_t TaintOf(const llvm::Value* value) const {
    return values_.lookup(value);
  }
  uint8_t TaintStored(const Access& access) const;
  // Whether it comes after a branch on an atomic's result.
  bool IsDecidedByOrder(const llvm::Instruction& instruction) const;

 private:
  void Add(uint8_t& to, uint8_t taint);
  uint8_t OfOperands(const llvm::Instruction& instruction) const;
  void Visit(const llvm::Instruction& instruction);

  const llvm::Function& kernel_;
  const bool calls_may_use_atomics_;  // Those that could not be inlined.
  std::vector<Access> accesses_;
  llvm::DenseMap<const llvm::Value*, uint8_t> values_;
  llvm::DenseMap<Root, uint8_t> memory_;
  llvm::df_iterator_default_set<const llvm::BasicBlock*> decided_;
  bool changed_ = false;
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_DATA_FLOW_H_
