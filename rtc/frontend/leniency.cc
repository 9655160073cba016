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
#include "rtc/frontend/forgiveness.h"
#include "rtc/frontend/strictness.h"

namespace gpurtc {
namespace {

namespace tok = clang::tok;

// Errors after which Clang carries on with the meaning that EDG gives the code.
constexpr unsigned kHarmlessErrors[] = {
    clang::diag::err_goto_into_protected_scope,
    clang::diag::err_switch_into_protected_scope,
    clang::diag::err_member_extra_qualification,
    clang::diag::err_pragma_loop_compatibility,
    clang::diag::err_pragma_loop_precedes_nonloop,
    clang::diag::err_template_param_shadow,
};

constexpr char kHost[] = "gpurtc_host";
constexpr char kDevice[] = "gpurtc_device";
constexpr char kShared[] = "gpurtc_shared";

void Refuse(const clang::Decl& declaration, llvm::StringRef message) {
  clang::DiagnosticsEngine& diagnostics =
      declaration.getASTContext().getDiagnostics();
  diagnostics.Report(
      declaration.getLocation(),
      diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << message;
}

bool IsUnsettledShared(const clang::VarDecl& variable) {
  return llvm::any_of(variable.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr* mark) {
                        return mark->getAnnotation() == kShared;
                      });
}

// EDG lets a static function follow a declaration that is not, as when a
// program brings its own version of a predeclared function.
void KeepEarlierLinkage(clang::FunctionDecl& function) {
  if (function.getStorageClass() != clang::SC_Static ||
      !function.getDeclContext()->getRedeclContext()->isFileContext())
    return;
  for (const clang::NamedDecl* each :
       function.getDeclContext()->getRedeclContext()->lookup(
           function.getDeclName())) {
    const auto* earlier = llvm::dyn_cast<clang::FunctionDecl>(each);
    if (earlier != nullptr && !earlier->isStatic() &&
        function.getASTContext().hasSameType(earlier->getType(),
                                             function.getType()))
      function.setStorageClass(clang::SC_None);
  }
}

// Clang ignores implicit attributes when it matches a specialisation to its
// template, as EDG ignores all. Ours differ from Clang's by having a location.
void MarkHost(clang::Decl& declaration, clang::SourceRange place) {
  if (llvm::isa<clang::FunctionDecl>(declaration) &&
      !llvm::isa<clang::CXXDeductionGuideDecl>(declaration))
    declaration.addAttr(clang::CUDAHostAttr::CreateImplicit(
        declaration.getASTContext(), place));
}

void MarkDevice(clang::Decl& declaration, clang::SourceRange place) {
  if (llvm::isa<clang::CXXDeductionGuideDecl>(declaration)) return;
  clang::ASTContext& context = declaration.getASTContext();
  if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    function->addAttr(clang::CUDADeviceAttr::CreateImplicit(context, place));
    KeepEarlierLinkage(*function);
  } else if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
             variable != nullptr && !IsUnsettledShared(*variable)) {
    variable->addAttr(clang::CUDADeviceAttr::Create(context, place));
  }
}

// Unlike Clang, this lets any type be extern.
void MarkShared(clang::Decl& declaration, clang::SourceRange place) {
  clang::ASTContext& context = declaration.getASTContext();
  auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
  if (variable == nullptr || llvm::isa<clang::ParmVarDecl>(variable)) {
    Refuse(declaration, "only a variable can be __shared__");
  } else if (variable->isLocalVarDecl() && !variable->hasExternalStorage()) {
    variable->setStorageClass(clang::SC_Static);
    variable->dropAttr<clang::CUDADeviceAttr>();
    variable->addAttr(clang::AnnotateAttr::CreateImplicit(context, kShared,
                                                          nullptr, 0, place));
  } else {
    variable->addAttr(clang::CUDASharedAttr::Create(context, place));
  }
}

template <const char* kName, void (*kMark)(clang::Decl&, clang::SourceRange)>
class Attribute : public clang::ParsedAttrInfo {
 public:
  Attribute() {
    static constexpr Spelling kSpellings[] = {
        {clang::ParsedAttr::AS_GNU, kName}};
    Spellings = kSpellings;
    IsSupportedByPragmaAttribute = 1;
  }

  AttrHandling handleDeclAttribute(
      clang::Sema&, clang::Decl* declaration,
      const clang::ParsedAttr& attribute) const override {
    kMark(*declaration, attribute.getRange());
    return AttributeApplied;
  }

  static void Register() {
    static const clang::ParsedAttrInfoRegistry::Add<Attribute> entry(kName, "");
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

// Rewrites the tokens that mean more to EDG than to Clang.
class TokenRewriter {
 public:
  explicit TokenRewriter(clang::CompilerInstance& compiler)
      : preprocessor_(compiler.getPreprocessor()),
        options_(compiler.getLangOpts()) {}

  void operator()(clang::Token& token) {
    if (token.is(tok::annot_pragma_loop_hint)) {
      MendUnrollPragma(token);
      return;
    }
    MendAssembly(token);
    AllowOrderingOfPointerAndZero(token);
    previous_ = token;
  }

 private:
  enum class Assembly : uint8_t { kOutside, kTemplate, kOperands };

  void MendAssembly(clang::Token& token) {
    if (token.is(tok::kw_asm)) {
      assembly_ = Assembly::kTemplate;
    } else if (assembly_ == Assembly::kOutside) {
      return;
    } else if (token.isOneOf(tok::colon, tok::coloncolon, tok::semi)) {
      assembly_ =
          token.is(tok::semi) ? Assembly::kOutside : Assembly::kOperands;
    } else if (token.is(tok::r_paren) && assembly_ == Assembly::kTemplate) {
      assembly_ = Assembly::kOutside;
    } else if (token.is(tok::string_literal)) {
      const std::string text = preprocessor_.getSpelling(token);
      if (assembly_ == Assembly::kTemplate)
        Respell(token, WithEscapedPercents(text));
      // Clang takes any operand for "X", and rtc/lowering.cc pastes in the
      // text.
      if (assembly_ == Assembly::kOperands && text == "\"C\"")
        Respell(token, "\"X\"");
    }
  }

  // Doubles the % of "%laneid" or "%p", which Clang would take for an operand.
  static std::string WithEscapedPercents(const std::string& text) {
    std::string escaped;
    for (size_t i = 0; i < text.size(); ++i) {
      escaped += text[i];
      if (text[i] == '%' &&
          (text[i + 1] == '%' || llvm::isAlpha(text[i + 1]))) {
        escaped += '%';
        i += text[i + 1] == '%' ? 1 : 0;
      }
    }
    return escaped;
  }

  void Respell(clang::Token& token, const std::string& text) {
    if (text == preprocessor_.getSpelling(token)) return;
    preprocessor_.CreateString(text, token, token.getLocation(),
                               token.getLocation());
    token.clearFlag(clang::Token::NeedsCleaning);
  }

  // Clang allows `pointer > 0` only to debuggers, which may compare a pointer
  // with any integer. So that lasts for one statement.
  void AllowOrderingOfPointerAndZero(const clang::Token& token) {
    const auto orders = [&](const clang::Token& sign,
                            const clang::Token& operand) {
      return sign.isOneOf(tok::less, tok::lessequal, tok::greater,
                          tok::greaterequal) &&
             operand.is(tok::numeric_constant) && operand.getLength() == 1 &&
             preprocessor_.getSpellingOfSingleCharacterNumericConstant(
                 operand) == 0;
    };
    if (previous_.is(tok::semi)) options_.DebuggerSupport = false;
    if (orders(previous_, token) || orders(token, previous_))
      options_.DebuggerSupport = true;
  }

  // Drops a pragma that no loop follows, and makes a count below 1 mean 1.
  void MendUnrollPragma(clang::Token& pragma) {
    // The parser will read these tokens again, from a copy.
    if (preprocessor_.isBacktrackEnabled()) return;
    clang::Token next;
    preprocessor_.Lex(next);
    if (!next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)) {
      pragma = next;
      return;
    }
    preprocessor_.EnterTokenStream(Keep({next}), /*DisableMacroExpansion=*/true,
                                   /*IsReinject=*/true);
    auto& hint =
        *static_cast<clang::PragmaLoopHintInfo*>(pragma.getAnnotationValue());
    if (hint.Toks.size() < 2 ||
        !hint.PragmaName.getIdentifierInfo()->isStr("unroll"))
      return;

    // (count) > 1 ? (count) : 1
    llvm::SmallVector<clang::Token> tokens;
    const auto add = [&](tok::TokenKind kind) {
      clang::Token& token = tokens.emplace_back();
      token.startToken();
      token.setKind(kind);
      token.setFlag(clang::Token::IsReinjected);
      token.setLocation(pragma.getLocation());
      if (kind == tok::numeric_constant)
        preprocessor_.CreateString("1", token, pragma.getLocation(),
                                   pragma.getLocation());
    };
    const auto add_count = [&] {
      add(tok::l_paren);
      llvm::append_range(tokens, hint.Toks.drop_back());
      add(tok::r_paren);
    };
    add_count();
    for (const tok::TokenKind kind :
         {tok::greater, tok::numeric_constant, tok::question})
      add(kind);
    add_count();
    for (const tok::TokenKind kind : {tok::colon, tok::numeric_constant})
      add(kind);
    tokens.push_back(hint.Toks.back());
    hint.Toks = Keep(tokens);
  }

  llvm::ArrayRef<clang::Token> Keep(llvm::ArrayRef<clang::Token> tokens) {
    return tokens.copy(preprocessor_.getPreprocessorAllocator());
  }

  clang::Preprocessor& preprocessor_;
  clang::LangOptions& options_;
  clang::Token previous_{};
  Assembly assembly_ = Assembly::kOutside;
};

}  // namespace

void RegisterAttributes() {
  Attribute<kHost, MarkHost>::Register();
  Attribute<kDevice, MarkDevice>::Register();
  Attribute<kShared, MarkShared>::Register();
}

void SettleSharedVariable(clang::VarDecl& variable) {
  if (!IsUnsettledShared(variable)) return;
  variable.dropAttr<clang::AnnotateAttr>();
  variable.addAttr(clang::CUDASharedAttr::Create(variable.getASTContext(),
                                                 variable.getLocation()));
  // An initialiser that is not written is where the name is.
  if (variable.hasInit() &&
      variable.getInit()->getEndLoc() != variable.getLocation())
    Refuse(variable, "a __shared__ variable cannot have an initialiser");
}

std::function<void(const clang::Token&)> RelaxClang(
    const LanguageRules& rules, clang::CompilerInstance& compiler) {
  if (!rules.follows_edg) return KernelExemption(compiler);
  for (const unsigned error : kHarmlessErrors)
    compiler.getDiagnostics().setSeverity(error, clang::diag::Severity::Ignored,
                                          {});
  RefuseExtensions(compiler.getDiagnostics());
  return [&preprocessor = compiler.getPreprocessor(),
          forgive = ForgiveErrors(compiler),
          kernels = KernelExemption(compiler),
          rewrite =
              TokenRewriter(compiler)](const clang::Token& token) mutable {
    forgive();
    kernels(token);
    RefuseForeignKeyword(token, preprocessor);
    rewrite(const_cast<clang::Token&>(token));  // It is the parser's own token.
  };
}

}  // namespace gpurtc
