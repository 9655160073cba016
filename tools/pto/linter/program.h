// The functions of one parsed file, their calls, and the layer of each.
#ifndef GPURTC_TOOLS_PTO_LINTER_PROGRAM_H_
#define GPURTC_TOOLS_PTO_LINTER_PROGRAM_H_

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace clang {
class CXXRecordDecl;
class Expr;
class FunctionDecl;
class Sema;
class Stmt;
class ValueDecl;
}  // namespace clang

namespace gpurtc::pto {

struct Function;

// An expression, and the body that it is in. A template and its instances may
// share one expression.
struct Site {
  const Function* function;
  const clang::Expr* expression;
};

// Also an object's making or end, a lambda, or a function's address.
struct Call {
  Site site;
  std::string name{};
  const clang::Expr* receiver = nullptr;
  std::vector<const clang::Expr*> arguments{};
  // One, unless the choice depends on a template's arguments.
  std::vector<const clang::FunctionDecl*> candidates{};
  std::vector<Function*> targets{};  // The candidates' bodies.
  // The candidates are merely the methods of that name, in any class.
  bool guessed = false;
  // It is in a template, and an instance shows what it really calls.
  bool superseded = false;
};

// A template and its instances have the same layer.
struct Layer {
  bool IsAbove() const { return in_instruction || in_kernel; }
  bool IsOnlyInKernel() const { return in_kernel && !in_instruction; }

  // Each of these four holds for the callees too.
  bool below = false;    // A tile function.
  bool library = false;  // That, an instruction, or PTO_INTERNAL.
  // These two end at a tile function.
  bool in_instruction = false;  // Named *_IMPL, or PTO_INST.
  bool in_kernel = false;       // __global__.

  bool reaches_tile_function = false;
};

// A body: an ordinary function's, a lambda's, a template's or an instance's.
struct Function {
  const clang::Stmt* Parent(const clang::Stmt* child) const;

  const clang::FunctionDecl* declaration;
  std::string name;  // For a lambda, that of the function around it.
  Layer* layer;
  std::deque<Call> calls{};
  absl::flat_hash_map<const clang::Stmt*, const Call*> call_at{};
  absl::flat_hash_map<const clang::Stmt*, const clang::Stmt*> parents{};
  // The variable or member that each initialiser is for.
  absl::flat_hash_map<const clang::Stmt*, const clang::ValueDecl*>
      initializes{};
  std::vector<const Call*> callers{};
};

bool IsTileFunction(const clang::FunctionDecl& function);
bool IsImplementation(const clang::FunctionDecl& function);  // Named *_IMPL.

// Leaves out system headers, and branches that `if constexpr` discards.
class Program {
 public:
  explicit Program(clang::Sema& sema);

  const std::deque<Function>& functions() const { return functions_; }
  // As written: no instances of templates.
  const std::vector<const clang::CXXRecordDecl*>& classes() const {
    return classes_;
  }
  std::span<const Site> References(const clang::ValueDecl* variable) const;

 private:
  class Builder;

  std::deque<Function> functions_;
  std::deque<Layer> layers_;
  std::vector<const clang::CXXRecordDecl*> classes_;
  absl::flat_hash_map<const clang::ValueDecl*, std::vector<Site>> references_;
};

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_PROGRAM_H_
