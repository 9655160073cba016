#include "rtc/frontend/leniency.h"

#include <string>

#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

namespace gpurtc {
namespace {

// Errors after which Clang carries on with the meaning that EDG gives the code.
constexpr unsigned kHarmlessErrors[] = {
    clang::diag::err_goto_into_protected_scope,
    clang::diag::err_switch_into_protected_scope,
    clang::diag::err_member_extra_qualification,
    clang::diag::err_pragma_loop_compatibility,
    clang::diag::err_pragma_loop_precedes_nonloop,
};

// Clang's `shared`, without its rule that only an unsized array may be extern.
class AnySharedAttribute : public clang::ParsedAttrInfo {
 public:
  AnySharedAttribute() {
    static constexpr Spelling kSpellings[] = {
        {clang::ParsedAttr::AS_GNU, "gpurtc_shared"}};
    Spellings = kSpellings;
  }

  AttrHandling handleDeclAttribute(
      clang::Sema& sema, clang::Decl* declaration,
      const clang::ParsedAttr& attribute) const override {
    if (!llvm::isa<clang::VarDecl>(declaration) ||
        llvm::isa<clang::ParmVarDecl>(declaration)) {
      sema.Diag(attribute.getLoc(), sema.getDiagnostics().getCustomDiagID(
                                        clang::DiagnosticsEngine::Error,
                                        "only a variable can be __shared__"));
      return AttributeNotApplied;
    }
    declaration->addAttr(
        clang::CUDASharedAttr::Create(sema.Context, attribute.getRange()));
    return AttributeApplied;
  }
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

// Doubles the % of "%laneid" or "%p" in an assembly template, which Clang would
// take for an operand.
class PercentEscaper {
 public:
  explicit PercentEscaper(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor) {}

  void operator()(clang::Token& token) {
    if (in_template_ && token.is(clang::tok::string_literal)) {
      Escape(token);
    } else if (!token.isOneOf(clang::tok::kw_volatile, clang::tok::l_paren)) {
      in_template_ = token.is(clang::tok::kw_asm);
    }
  }

 private:
  void Escape(clang::Token& token) {
    const std::string text = preprocessor_.getSpelling(token);
    std::string escaped;
    for (size_t i = 0; i < text.size(); ++i) {
      escaped += text[i];
      if (text[i] == '%' &&
          (text[i + 1] == '%' || llvm::isAlpha(text[i + 1]))) {
        escaped += '%';
        i += text[i + 1] == '%' ? 1 : 0;
      }
    }
    if (escaped == text) return;
    preprocessor_.CreateString(escaped, token, token.getLocation(),
                               token.getLocation());
    token.clearFlag(clang::Token::NeedsCleaning);
  }

  clang::Preprocessor& preprocessor_;
  bool in_template_ = false;
};

}  // namespace

void RegisterAttributes() {
  static const clang::ParsedAttrInfoRegistry::Add<AnySharedAttribute> shared(
      "gpurtc_shared", "");
}

std::function<void(const clang::Token&)> RelaxClang(
    const LanguageRules& rules, clang::CompilerInstance& compiler) {
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  if (!rules.follows_edg) return KernelExemption(compiler);
  for (const unsigned error : kHarmlessErrors)
    compiler.getDiagnostics().setSeverity(error, clang::diag::Severity::Ignored,
                                          {});
  return [kernels = KernelExemption(compiler),
          percents =
              PercentEscaper(preprocessor)](const clang::Token& token) mutable {
    kernels(token);
    percents(
        const_cast<clang::Token&>(token));  // It is the parser's own token.
  };
}

}  // namespace gpurtc
