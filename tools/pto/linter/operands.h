// Tells tiles from global tensors and other objects that have a data() too.
#ifndef GPURTC_TOOLS_PTO_LINTER_OPERANDS_H_
#define GPURTC_TOOLS_PTO_LINTER_OPERANDS_H_

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "tools/pto/linter/program.h"

namespace clang {
class ASTContext;
class QualType;
class TemplateTypeParmDecl;
}  // namespace clang

namespace gpurtc::pto {

enum class Operand : uint8_t { kUnknown, kTile, kOther };

// A tile is a class with a TileDType. What a template's parameter stands for is
// inferred from how it is used and named, and from the calls on either side.
class Operands {
 public:
  Operands(const clang::ASTContext& context, const Program& program);

  Operand Of(const Site& object) const;
  Operand Of(clang::QualType type) const;

 private:
  class Collector;
  using Parameter = const clang::TemplateTypeParmDecl*;

  struct Clues {
    std::set<Operand> stated;  // By a trait, or by a use of its TileDType.
    std::set<std::string> members;
    std::vector<clang::QualType> passed_as;
    std::vector<clang::QualType> passed_from;
  };
  using Links = std::vector<clang::QualType> Clues::*;

  void NoteArguments(const Call& call);
  Operand FromOwnClues(clang::QualType type) const;
  Operand FromCalls(clang::QualType type, Links links,
                    std::set<Parameter>& seen) const;

  absl::flat_hash_map<Parameter, Clues> clues_;
  // The names of members, by the kind of class that has them.
  std::set<std::string> tile_members_;
  std::set<std::string> other_members_;
};

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_OPERANDS_H_
