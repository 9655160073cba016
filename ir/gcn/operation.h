// Translates one instruction that has a definition: reads its operands, applies
// its modifiers, and writes its results.
#ifndef GPURTC_IR_GCN_OPERATION_H_
#define GPURTC_IR_GCN_OPERATION_H_

#include "absl/status/status.h"
#include "ir/gcn/definitions.h"
#include "ir/gcn/modifiers.h"
#include "ir/gcn/registers.h"

namespace gpurtc::gcn {

struct Operation {
  llvm::StringRef mnemonic;  // Without a suffix such as _e64.
  const Definition& definition;
  std::vector<Operand> operands;
  Modifiers& modifiers;
  int generation = 0;  // 9 for gfx906.
  bool is_sdwa = false;
  // If set, exec may differ from the lanes that run the statement.
  bool obeys_exec = false;
  bool writes_exec = false;  // With its mask, as v_cmpx does.
};

absl::Status Translate(Operation operation, Registers& registers);

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_OPERATION_H_
