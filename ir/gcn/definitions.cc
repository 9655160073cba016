#include "ir/gcn/definitions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "support/embedded_files.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_gcn_instructions[];

namespace gpurtc::gcn {
namespace {

using Kind = Parameter::Kind;

Parameter ReadParameter(llvm::StringRef text) {
  Parameter parameter = {.type = text.trim().take_while(llvm::isAlnum),
                         .name = text.trim().rsplit(' ').second.trim("&_"),
                         .is_result = text.contains('&')};
  parameter.kind = llvm::StringSwitch<Kind>(parameter.type)
                       .Case("mixed", Kind::kMixed)
                       .Case("mask", Kind::kMask)
                       .Case("field", Kind::kField)
                       .Case("literal", Kind::kLiteral)
                       .Case("optional", Kind::kOptional)
                       .Case("barrier", Kind::kBarrier)
                       .Case("lds", Kind::kLds)
                       .Case("flat", Kind::kFlat)
                       .Case("global", Kind::kGlobal)
                       .Case("place", Kind::kPlace)
                       .StartsWith("f", Kind::kFloat)
                       .Default(Kind::kInteger);
  llvm::StringRef size = parameter.type.drop_front();
  parameter.is_packed = size.consume_back("x2");
  llvm::to_integer(size, parameter.bits, 10);
  if (parameter.is_packed) parameter.bits *= 2;
  return parameter;
}

}  // namespace

bool Parameter::IsOperand() const {
  return kind != Kind::kField &&
         !llvm::is_contained({"old", "scc", "m0", "exec"}, name);
}

bool Definition::Has(llvm::StringRef parameter) const {
  return llvm::is_contained(
      llvm::map_range(parameters, std::mem_fn(&Parameter::name)), parameter);
}

std::string_view InstructionLibrary() {
  return gpurtc_gcn_instructions->contents();
}

llvm::StringRef WithoutEncoding(llvm::StringRef mnemonic) {
  for (const char* suffix : {"_sdwa", "_dpp", "_e32", "_e64"})
    mnemonic.consume_back(suffix);
  return mnemonic;
}

std::optional<Definition> FindDefinition(ptx::InstructionSet& instructions,
                                         llvm::StringRef mnemonic,
                                         llvm::StringRef variant) {
  llvm::Function* function =
      instructions.Definition(("gcn." + mnemonic + variant).str());
  if (function == nullptr) {
    const llvm::Function* plain =
        instructions.Definition(("gcn." + mnemonic).str());
    if (plain == nullptr || !plain->getSection().starts_with("="))
      return std::nullopt;
    return FindDefinition(instructions, plain->getSection().drop_front(),
                          variant);
  }
  llvm::StringRef text = function->getSection();
  if (text.consume_front("=")) return FindDefinition(instructions, text);
  Definition definition = {instructions.Prepare(*function), {}};
  for (const llvm::StringRef each : llvm::split(text.trim("()"), ',')) {
    if (!each.empty()) definition.parameters.push_back(ReadParameter(each));
  }
  return definition;
}

}  // namespace gpurtc::gcn
