#include "rtc/frontend/leniency.h"

#include <memory>
#include <utility>

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/TemplateInstCallback.h"
#include "rtc/frontend/forgiveness.h"
#include "rtc/frontend/jumps.h"
#include "rtc/frontend/strictness.h"
#include "rtc/frontend/token_rewriting.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

// Errors after which Clang carries on with the meaning that EDG gives the code.
constexpr unsigned kHarmlessErrors[] = {
    clang::diag::err_member_extra_qualification,
    clang::diag::err_template_param_shadow,
};

// The prelude makes every function __host__ __device__, which Clang does not
// let a kernel be redeclared with. This lifts that rule for each kernel's
// declarator.
class KernelExemption {
 public:
  explicit KernelExemption(clang::CompilerInstance& compiler)
      : compiler_(compiler),
        global_(compiler.getPreprocessor().getIdentifierInfo("global")) {}

  void operator()(const clang::Token& token) {
    if (state_ == State::kDeclared) {
      // Clang has acted on the declarator by the time it reads beyond its end.
      compiler_.getSema().CUDA().PushForceHostDevice();
      state_ = State::kOutside;
    } else if (state_ == State::kInDeclarator) {
      depth_ += static_cast<int>(token.is(clang::tok::l_paren)) -
                static_cast<int>(token.is(clang::tok::r_paren));
      if (depth_ <= 0 && token.isOneOf(clang::tok::l_brace, clang::tok::semi))
        state_ = State::kDeclared;
    } else if (since_attribute_ == 2 && token.is(clang::tok::identifier) &&
               token.getIdentifierInfo() == global_ &&
               compiler_.getSema().CUDA().PopForceHostDevice()) {
      state_ = State::kInDeclarator;
      depth_ = 2;
    }
    since_attribute_ =
        token.is(clang::tok::kw___attribute) ? 0 : since_attribute_ + 1;
  }

 private:
  enum class State : uint8_t { kOutside, kInDeclarator, kDeclared };

  clang::CompilerInstance& compiler_;
  const clang::IdentifierInfo* global_;
  State state_ = State::kOutside;
  int depth_ = 0;               // Of parentheses.
  size_t since_attribute_ = 3;  // Tokens since the last __attribute__.
};

// EDG does not know GNU's vectors, so to it such a type is its element.
class VectorEraser {
 public:
  explicit VectorEraser(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor) {}

  void operator()(clang::Token& token) {
    if (token.is(tok::kw___attribute)) {
      depth_ = 0;
    } else if (depth_ < 0) {
      return;
    } else if (token.is(tok::l_paren)) {
      ++depth_;
    } else if (token.is(tok::r_paren) && --depth_ == 0) {
      depth_ = -1;
    } else if (depth_ == 2 && token.is(tok::identifier) &&
               llvm::is_contained(
                   {"vector_size", "ext_vector_type"},
                   token.getIdentifierInfo()->getName().trim('_')) &&
               !IsOurs(token.getLocation(), preprocessor_)) {
      token.setIdentifierInfo(preprocessor_.getIdentifierInfo("ignored"));
    }
  }

 private:
  clang::Preprocessor& preprocessor_;
  int depth_ = -1;  // Of parentheses; negative outside an attribute.
};

// Clang allows `pointer > 0` only to debuggers, which may compare a pointer
// with any integer. So that lasts for a statement that orders something against
// 0, or for the instantiation of a function's body, and never for a deduction.
class PointerOrdering : public clang::TemplateInstantiationCallback {
 public:
  explicit PointerOrdering(clang::CompilerInstance& compiler)
      : preprocessor_(compiler.getPreprocessor()),
        options_(compiler.getLangOpts()) {}

  void Read(const clang::Token& token) {
    if (previous_.is(tok::semi)) options_.DebuggerSupport = false;
    if (OrdersZero(previous_, token) || OrdersZero(token, previous_))
      options_.DebuggerSupport = true;
    previous_ = token;
  }

  void atTemplateBegin(const clang::Sema&,
                       const clang::Sema::CodeSynthesisContext& step) override {
    outer_.push_back(options_.DebuggerSupport);
    options_.DebuggerSupport =
        step.Kind == clang::Sema::CodeSynthesisContext::TemplateInstantiation &&
        llvm::isa_and_present<clang::FunctionDecl>(step.Entity);
  }
  void atTemplateEnd(const clang::Sema&,
                     const clang::Sema::CodeSynthesisContext&) override {
    options_.DebuggerSupport = outer_.pop_back_val();
  }
  void initialize(const clang::Sema&) override {}
  void finalize(const clang::Sema&) override {}

 private:
  bool OrdersZero(const clang::Token& sign, const clang::Token& operand) const {
    return sign.isOneOf(tok::less, tok::lessequal, tok::greater,
                        tok::greaterequal) &&
           operand.is(tok::numeric_constant) &&
           llvm::StringRef(preprocessor_.getSpelling(operand)).rtrim("uUlL") ==
               "0";
  }

  const clang::Preprocessor& preprocessor_;
  clang::LangOptions& options_;
  clang::Token previous_{};
  llvm::SmallVector<bool> outer_;
};

}  // namespace

std::function<void(const clang::Token&)> RelaxClang(
    const Dialect& dialect, clang::CompilerInstance& compiler) {
  auto common = [kernels = KernelExemption(compiler),
                 rewrite = RewriteTokens(dialect.assembly.constraints,
                                         dialect.language.follows_edg,
                                         compiler.getPreprocessor())](
                    const clang::Token& token) mutable {
    kernels(token);
    rewrite(const_cast<clang::Token&>(token));  // It is the parser's own token.
  };
  if (!dialect.language.follows_edg) return common;
  for (const unsigned error : kHarmlessErrors)
    compiler.getDiagnostics().setSeverity(error, clang::diag::Severity::Ignored,
                                          {});
  AllowJumps(compiler.getDiagnostics());
  RefuseExtensions(compiler.getDiagnostics());
  auto ordering = std::make_unique<PointerOrdering>(compiler);
  PointerOrdering& pointers = *ordering;
  compiler.getSema().TemplateInstCallbacks.push_back(std::move(ordering));
  return
      [&preprocessor = compiler.getPreprocessor(), &pointers, common,
       vectors = VectorEraser(compiler.getPreprocessor()),
       forgive = ForgiveErrors(compiler)](const clang::Token& token) mutable {
        forgive();
        RefuseForeignKeyword(token, preprocessor);
        common(token);
        vectors(const_cast<clang::Token&>(token));
        pointers.Read(token);
      };
}

}  // namespace gpurtc
