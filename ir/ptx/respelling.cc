#include "ir/ptx/respelling.h"

#include "ir/ptx/parser.h"
#include "llvm/ADT/StringExtras.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

std::string WithWordsOfPtx(llvm::StringRef text,
                           const AssemblySpelling::Table& modifiers) {
  llvm::SmallVector<llvm::StringRef> words;
  while (!text.empty()) {
    llvm::StringRef run = text;
    while (run.contains('.') && !modifiers.contains(run.str()))
      run = run.rsplit('.').first;
    const auto found = modifiers.find(run.str());
    if (found == modifiers.end()) {
      words.push_back(run);
    } else if (!found->second.empty()) {
      words.push_back(found->second);
    }
    text = text.substr(run.size() + 1);
  }
  return llvm::join(words, ".");
}

absl::Status CheckRequirements(const AssemblyLanguage& language,
                               const Statement& statement) {
  absl::Status status = language.requirements.Check(statement);
  if (status.ok() || language.assembler_error == nullptr) return status;
  *language.assembler_error = std::string(status.message());
  return absl::OkStatus();
}

// An entry such as "a|b" stands for whichever of the dialect's own spellings
// the architecture has.
void ChooseSpelling(const AssemblyLanguage& language, Statement& statement) {
  const std::string text = statement.text;
  for (const auto& [words, choices] : language.spelling.modifiers) {
    if (!llvm::StringRef(choices).contains('|') ||
        !text.starts_with(words + "."))
      continue;
    for (const llvm::StringRef choice : llvm::split(choices, '|')) {
      statement.text = choice.str() + text.substr(words.size());
      if (language.requirements.Check(statement).ok()) return;
    }
  }
}

absl::Status Respell(const AssemblyLanguage& language, Statement& statement) {
  const AssemblySpelling& spelling = language.spelling;
  if (!statement.text.starts_with(spelling.prefix)) {
    return MakeError(ErrorKind::kCompilation,
                     "line %d: the instruction '%s' lacks the prefix '%s'",
                     statement.line, statement.text, spelling.prefix);
  }
  statement.text.erase(0, spelling.prefix.size());
  ChooseSpelling(language, statement);
  RETURN_IF_ERROR(CheckRequirements(language, statement));
  if (spelling.modifiers.empty() && spelling.prefix.empty())
    return absl::OkStatus();
  statement.text = WithWordsOfPtx(statement.text, spelling.modifiers);
  for (Operand& operand : statement.operands) {
    for (Atom& atom : operand.atoms) {
      // Any other name is the program's own.
      if (atom.name.starts_with('%'))
        atom.name = WithWordsOfPtx(atom.name, spelling.modifiers);
    }
  }
  return absl::OkStatus();
}

// Such assembly has an instruction on each line, and comments after ;, // or
// /*.
absl::Status RefuseInstructions(llvm::StringRef text) {
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    for (const char* comment : {";", "//", "/*"})
      line = line.split(comment).first;
    if (const llvm::StringRef mnemonic = llvm::getToken(line).first;
        !mnemonic.empty())
      return MakeError(
          ErrorKind::kCompilation,
          "gpurtc does not support '%s' of this vendor's assembly language",
          mnemonic.lower());
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Statement>> ParseAssembly(
    const std::string& text, const AssemblyLanguage& language) {
  if (language.spelling.language != AssemblySpelling::Language::kPtx) {
    RETURN_IF_ERROR(RefuseInstructions(text));
    return std::vector<Statement>();
  }
  ASSIGN_OR_RETURN(std::vector<Statement> statements, ParseStatements(text));
  for (Statement& statement : statements) {
    if (statement.kind == Statement::Kind::kInstruction)
      RETURN_IF_ERROR(Respell(language, statement));
  }
  return statements;
}

}  // namespace gpurtc::ptx
