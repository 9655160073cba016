#include "backends/cpu/engine/vector/inlining.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::Function;

// In instructions, once inlined.
constexpr uint64_t kLargeKernel = 100'000;
// A function smaller than this costs more to call for each lane than to copy.
constexpr uint64_t kLargeFunction = 64;
// Only exponential growth reaches this size, which would exhaust memory.
constexpr uint64_t kLargestKernel = 10'000'000;

bool IsOwnOrConstant(const llvm::Value* address) {
  const llvm::Value* object = llvm::getUnderlyingObject(address);
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(object);
  return llvm::isa<llvm::AllocaInst>(object) ||
         (variable != nullptr && IsConstantVariable(*variable));
}

// Whether it needs nothing of its thread, its block or shared state. It is not
// a call of the program's own code.
bool OnlyComputes(llvm::Instruction& instruction) {
  if (llvm::isa<llvm::CallInst>(instruction) &&
      !llvm::isa<llvm::IntrinsicInst>(instruction))
    return false;
  // Any other address might be of shared memory, which belongs to the block.
  return !llvm::isa<llvm::FenceInst>(instruction) &&
         llvm::all_of(instruction.operands(), [](const llvm::Value* operand) {
           return !operand->getType()->isPointerTy() ||
                  llvm::isa<Function>(operand) || IsOwnOrConstant(operand);
         });
}

class CallGraph {
 public:
  struct Node {
    uint64_t size = 0;  // With its callees, unless they stay calls.
    bool only_computes = true;
    bool stays_a_call = false;
  };

  explicit CallGraph(bool keeps_calls) : keeps_calls_(keeps_calls) {}

  absl::StatusOr<Node> Visit(Function& function) {
    if (const auto [known, is_new] = nodes_.try_emplace(&function); !is_new) {
      if (known->second) return *known->second;
      return MakeError(ErrorKind::kNotSupported, "it is recursive");
    }
    Node node;
    for (llvm::Instruction* instruction : InstructionsOf(function)) {
      Function* callee =
          CallsProgramCode(*instruction)
              ? llvm::cast<llvm::CallInst>(instruction)->getCalledFunction()
              : nullptr;
      Node part = {.size = 1, .only_computes = OnlyComputes(*instruction)};
      if (callee != nullptr) {
        ASSIGN_OR_RETURN(part, Visit(*callee));
      }
      node.size = std::min(node.size + (part.stays_a_call ? 1 : part.size),
                           kLargestKernel);
      node.only_computes &= part.only_computes;
    }
    node.stays_a_call =
        keeps_calls_ && node.only_computes && node.size >= kLargeFunction;
    nodes_[&function] = node;
    return node;
  }

  bool StaysACall(Function& function) const {
    return nodes_.lookup(&function).value_or(Node()).stays_a_call;
  }

 private:
  bool keeps_calls_;
  // Empty while it is being visited.
  llvm::DenseMap<Function*, std::optional<Node>> nodes_;
};

}  // namespace

absl::Status MarkForInlining(Function& kernel) {
  CallGraph graph(/*keeps_calls=*/false);
  ASSIGN_OR_RETURN(CallGraph::Node whole, graph.Visit(kernel));
  if (whole.size > kLargeKernel) {
    graph = CallGraph(/*keeps_calls=*/true);
    ASSIGN_OR_RETURN(whole, graph.Visit(kernel));
  }
  if (whole.size == kLargestKernel) {
    return MakeError(ErrorKind::kNotSupported,
                     "inlining would make %d instructions or more",
                     kLargestKernel);
  }
  for (Function& function : *kernel.getParent()) {
    if (function.isDeclaration() || &function == &kernel) continue;
    if (!graph.StaysACall(function)) {
      function.addFnAttr(llvm::Attribute::AlwaysInline);
      continue;
    }
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    function.addFnAttr(llvm::Attribute::NoInline);
    function.setDoesNotAccessMemory();
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::cpu
