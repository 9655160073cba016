// Finds a mnemonic's definition in device/gcn/, and reads its parameter list.
// device/gcn/instruction.h says what the types and names mean.
#ifndef GPURTC_IR_GCN_DEFINITIONS_H_
#define GPURTC_IR_GCN_DEFINITIONS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/ptx/instruction_set.h"

namespace gpurtc::gcn {

struct Parameter {
  enum class Kind : uint8_t {
    kInteger,
    kFloat,
    kMixed,
    kMask,
    kField,
    kLiteral,
    kOptional,
    kBarrier,
    kLds,
    kFlat,
    kGlobal,
    kPlace,
  };

  // Whether the statement has an operand for it.
  bool IsOperand() const;
  unsigned RegisterBits() const { return llvm::alignTo(bits, 32); }

  llvm::StringRef type;
  llvm::StringRef name;
  Kind kind = Kind::kInteger;
  unsigned bits = 32;
  bool is_packed = false;
  bool is_result = false;
};

struct Definition {
  bool Has(llvm::StringRef parameter) const;

  ptx::Instruction instruction;
  std::vector<Parameter> parameters;
};

// The bitcode of all definitions.
std::string_view InstructionLibrary();

// Drops a suffix such as _e64 or _dpp.
llvm::StringRef WithoutEncoding(llvm::StringRef mnemonic);

// `variant` is "" or a suffix such as " lds". Follows an alias.
std::optional<Definition> FindDefinition(ptx::InstructionSet& instructions,
                                         llvm::StringRef mnemonic,
                                         llvm::StringRef variant = "");

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_DEFINITIONS_H_
