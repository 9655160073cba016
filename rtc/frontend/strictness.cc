#include "rtc/frontend/strictness.h"

#include <string>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "rtc/frontend/jumps.h"

namespace gpurtc {
namespace {

namespace diag = clang::diag;

// Each has a probe in tests/language. EDG takes some other extensions, so
// Clang's groups of warnings would refuse too much.
constexpr unsigned kRefusedExtensions[] = {
    // From GNU and C.
    diag::ext_c99_compound_literal,
    diag::ext_c99_flexible_array_member,
    diag::ext_designated_init_array,
    diag::ext_designated_init_nested,
    diag::ext_designated_init_reordered,
    diag::ext_dollar_in_identifier,
    diag::ext_gnu_address_of_label,
    diag::ext_gnu_case_range,
    diag::ext_gnu_conditional_expr,
    diag::ext_gnu_statement_expr,
    diag::ext_gnu_statement_expr_macro,
    diag::ext_in_class_initializer_float_type_cxx11,
    diag::ext_typecheck_zero_array_size,
    // From a later standard than the one chosen.
    diag::compat_pre_cxx14_cxx14_constexpr_body_invalid_stmt,
    diag::compat_pre_cxx14_variable_template,
    diag::compat_pre_cxx17_decomp_decl,
    diag::compat_pre_cxx17_inline_variable,
    diag::compat_pre_cxx20_constexpr_local_var_no_init,
    diag::compat_pre_cxx20_implicit_typename,
    diag::ext_auto_type_specifier,
    diag::ext_binary_literal_cxx14,
    diag::ext_bitfield_member_init,
    diag::ext_capture_binding,
    diag::ext_constexpr_if,
    diag::ext_cxx_designated_init,
    diag::ext_explicit_bool,
    diag::ext_fold_expression,
    diag::ext_for_range_init_stmt,
    diag::ext_hex_literal_invalid,
    diag::ext_init_statement,
    diag::ext_lambda_template_parameter_list,
    diag::ext_nested_namespace_definition,
    diag::ext_using_enum_declaration,
    // Mistakes that Clang only warns of, once its warnings are turned off.
    diag::ext_dynamic_exception_spec,
    diag::ext_explicit_specialization_storage_class,
    diag::ext_increment_bool,
    diag::ext_register_storage_class,
    diag::ext_reserved_user_defined_literal,
    diag::ext_return_has_expr,
    diag::ext_typecheck_addrof_temporary,
    diag::warn_duplicate_declspec,
};

// The variable that an expression such as `v` or `v.x` designates, if any.
const clang::VarDecl* VariableIn(const clang::Expr* expression) {
  expression = expression->IgnoreParens();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression))
    return member->isArrow() ? nullptr : VariableIn(member->getBase());
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expression);
  return name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl())
                         : nullptr;
}

// Whether an initialiser only calls constructors that are empty.
bool DoesNothing(const clang::Expr& initializer) {
  const auto* call =
      llvm::dyn_cast<clang::CXXConstructExpr>(initializer.IgnoreImplicit());
  if (call == nullptr) return false;
  const clang::CXXConstructorDecl& constructor = *call->getConstructor();
  if (constructor.isTrivial()) return call->getNumArgs() == 0;
  // One that is not yet defined gets the benefit of the doubt.
  const auto* definition = llvm::cast_or_null<clang::CXXConstructorDecl>(
      constructor.getDefinition());
  return definition == nullptr ||
         (definition->hasTrivialBody() &&
          llvm::all_of(definition->inits(),
                       [](const clang::CXXCtorInitializer* member) {
                         return DoesNothing(*member->getInit());
                       }));
}

class StatementChecker : public clang::ConstDynamicRecursiveASTVisitor {
 public:
  StatementChecker(const clang::ASTContext& context,
                   clang::Preprocessor& preprocessor)
      : context_(context), preprocessor_(preprocessor) {}

  // Types hold nothing that runs.
  bool TraverseTypeLoc(clang::TypeLoc, bool) override { return true; }

  bool VisitDeclRefExpr(const clang::DeclRefExpr* name) override {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(name->getDecl());
    if (function != nullptr && function->isImplicit() &&
        function->getIdentifier() != nullptr && function->getBuiltinID() != 0)
      CheckBuiltin(function->getName(), name->getLocation());
    return true;
  }

  bool VisitAtomicExpr(const clang::AtomicExpr* atomic) override {
    CheckBuiltin(atomic->getOpAsString(), atomic->getBeginLoc());
    return true;
  }

  bool VisitUnaryOperator(const clang::UnaryOperator* operation) override {
    const clang::VarDecl* variable = VariableIn(operation->getSubExpr());
    const auto* label = variable != nullptr
                            ? variable->getAttr<clang::AsmLabelAttr>()
                            : nullptr;
    if (operation->getOpcode() == clang::UO_AddrOf && label != nullptr &&
        label->getLabel().starts_with("gpurtc."))
      Report(
          operation->getOperatorLoc(),
          "the built-in variable '" + variable->getName() + "' has no address");
    return true;
  }

  // Of a local class.
  bool VisitCXXMethodDecl(const clang::CXXMethodDecl* method) override {
    if (method->doesThisDeclarationHaveABody() && method->getBody() != nullptr)
      CheckJumps(*method->getBody(), context_.getDiagnostics());
    return true;
  }

  bool VisitLambdaExpr(const clang::LambdaExpr* lambda) override {
    CheckJumps(*lambda->getBody(), context_.getDiagnostics());
    return true;
  }

  bool VisitStmt(const clang::Stmt* statement) override {
    if (llvm::isa<clang::CXXThrowExpr, clang::CXXTryStmt>(statement))
      Report(statement->getBeginLoc(),
             "device code does not support exception handling");
    return true;
  }

  bool VisitBinaryOperator(const clang::BinaryOperator* operation) override {
    if (operation->isComparisonOp()) {
      CheckComparand(*operation->getLHS());
      CheckComparand(*operation->getRHS());
    }
    const clang::VarDecl* variable =
        operation->isAssignmentOp() ? VariableIn(operation->getLHS()) : nullptr;
    if (variable != nullptr && variable->hasAttr<clang::CUDAConstantAttr>() &&
        llvm::isa<clang::DeclRefExpr>(operation->getLHS()))
      Report(operation->getOperatorLoc(),
             "device code cannot assign to the __constant__ variable '" +
                 variable->getName() + "'");
    return true;
  }

  bool VisitVarDecl(const clang::VarDecl* variable) override {
    if (variable->hasLocalStorage() &&
        variable->hasAttr<clang::CUDADeviceAttr>())
      Report(variable->getLocation(),
             "a local __device__ variable must be static");
    const clang::Expr* value =
        variable->isStaticLocal() ? variable->getInit() : nullptr;
    if (value != nullptr && !value->isValueDependent() &&
        !variable->hasConstantInitialization() &&
        !variable->hasAttr<clang::CUDASharedAttr>() && !DoesNothing(*value))
      Report(variable->getLocation(),
             "a static variable in device code needs a constant initialiser");
    return true;
  }

  bool VisitGCCAsmStmt(const clang::GCCAsmStmt* assembly) override {
    if (llvm::StringRef(assembly->getAsmString()).contains("%["))
      Report(assembly->getAsmLoc(),
             "assembly cannot refer to an operand by its name");
    for (unsigned i = 0; i < assembly->getNumOutputs(); ++i)
      CheckOperand(assembly->getOutputConstraint(i),
                   *assembly->getOutputExpr(i));
    for (unsigned i = 0; i < assembly->getNumInputs(); ++i)
      CheckOperand(assembly->getInputConstraint(i), *assembly->getInputExpr(i));
    return true;
  }

 private:
  // NVRTC has some __nvvm_* too, but gpurtc refuses all those by their names.
  void CheckBuiltin(llvm::StringRef name, clang::SourceLocation place) {
    if (!IsOurs(place, preprocessor_) && !name.starts_with("__nvvm_") &&
        !preprocessor_.isMacroDefined(("__GPURTC_HAS_" + name).str()))
      Report(place, "identifier \"" + name + "\" is undefined");
  }

  // The leniency that allows `pointer > 0` lets other integers through too.
  void CheckComparand(const clang::Expr& operand) {
    const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&operand);
    if (cast != nullptr && cast->getCastKind() == clang::CK_IntegralToPointer)
      Report(operand.getExprLoc(),
             "a pointer cannot be compared with an integer other than 0");
  }

  void CheckOperand(const std::string& constraint, const clang::Expr& operand) {
    struct Register {
      char letter;
      unsigned bits;
      bool is_floating;
    };
    constexpr Register kRegisters[] = {{'h', 16, false},
                                       {'r', 32, false},
                                       {'l', 64, false},
                                       {'f', 32, true},
                                       {'d', 64, true}};
    const clang::QualType type = operand.getType();
    if (constraint.empty() || type->isDependentType() || !type->isScalarType())
      return;
    for (const auto& [letter, bits, is_floating] : kRegisters) {
      if (letter == constraint.back() &&
          (context_.getTypeSize(type) != bits ||
           type->isFloatingType() != is_floating))
        Report(operand.getExprLoc(),
               "an operand of type '" + type.getAsString() +
                   "' does not match the constraint '" + constraint + "'");
    }
  }

  void Report(clang::SourceLocation place, const llvm::Twine& message) {
    Refuse(context_.getDiagnostics(), place, message);
  }

  const clang::ASTContext& context_;
  clang::Preprocessor& preprocessor_;
};

}  // namespace

void Refuse(clang::DiagnosticsEngine& diagnostics, clang::SourceLocation place,
            const llvm::Twine& message) {
  diagnostics.Report(
      place, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << message.str();
}

bool IsOurs(clang::SourceLocation place,
            const clang::Preprocessor& preprocessor) {
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  const clang::SourceLocation spelling = sources.getSpellingLoc(place);
  return sources.isLoadedSourceLocation(spelling) ||
         sources.isInSystemHeader(spelling);
}

void RefuseExtensions(clang::DiagnosticsEngine& diagnostics) {
  for (const unsigned extension : kRefusedExtensions)
    diagnostics.setSeverity(extension, diag::Severity::Error, {});
}

void RefuseForeignKeyword(const clang::Token& token,
                          clang::Preprocessor& preprocessor) {
  namespace tok = clang::tok;
  const bool is_foreign =
      token.isOneOf(tok::kw__Float16, tok::kw_half, tok::kw___bf16,
                    tok::kw__Complex, tok::kw_typeof, tok::kw___extension__,
                    tok::kw___builtin_offsetof, tok::kw_thread_local) ||
      (token.isOneOf(tok::kw_asm, tok::kw_decltype, tok::kw___alignof) &&
       llvm::is_contained({"__asm__", "__decltype", "__alignof"},
                          token.getIdentifierInfo()->getName()));
  if (is_foreign && !IsOurs(token.getLocation(), preprocessor))
    Refuse(preprocessor.getDiagnostics(), token.getLocation(),
           "'" + token.getIdentifierInfo()->getName() +
               "' is not available in this dialect's device code");
}

void CheckStatements(const clang::FunctionDecl& function,
                     clang::Preprocessor& preprocessor) {
  StatementChecker(function.getASTContext(), preprocessor)
      .TraverseStmt(function.getBody());
  CheckJumps(*function.getBody(), preprocessor.getDiagnostics());
}

}  // namespace gpurtc
