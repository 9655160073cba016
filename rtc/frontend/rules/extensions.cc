// The extensions of C++ that only one of Clang and EDG has.
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Lexer.h"
#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

namespace diag = clang::diag;
namespace tok = clang::tok;

// Each has a probe in tests/language. EDG takes some other extensions, so
// Clang's groups of warnings would refuse too much.
constexpr unsigned kExtensionsNotInGcc[] = {
    diag::compat_pre_cxx20_constexpr_local_var_no_init,
    diag::compat_pre_cxx20_implicit_typename,
    diag::ext_designated_init_reordered,
    diag::ext_explicit_specialization_storage_class,
    diag::ext_return_has_expr,
    diag::ext_using_enum_declaration,
    diag::warn_duplicate_declspec,
};

// NVRTC refuses these as well. nvcc imitates GCC, which has them.
constexpr unsigned kExtensionsOfGcc[] = {
    // From GNU and C.
    diag::ext_c99_compound_literal,
    diag::ext_c99_flexible_array_member,
    diag::ext_designated_init_array,
    diag::ext_designated_init_nested,
    diag::ext_dollar_in_identifier,
    diag::ext_gnu_address_of_label,
    diag::ext_gnu_case_range,
    diag::ext_gnu_conditional_expr,
    diag::ext_gnu_imaginary_constant,
    diag::ext_gnu_statement_expr,
    diag::ext_gnu_statement_expr_macro,
    diag::ext_in_class_initializer_float_type_cxx11,
    diag::ext_nullability,
    diag::ext_pp_line_zero,
    diag::ext_typecheck_zero_array_size,
    // From a later standard than the one chosen.
    diag::compat_pre_cxx14_cxx14_constexpr_body_invalid_stmt,
    diag::compat_pre_cxx14_variable_template,
    diag::compat_pre_cxx17_decomp_decl,
    diag::compat_pre_cxx17_inline_variable,
    diag::compat_pre_cxx20_constexpr_ctor_missing_init,
    diag::compat_pre_cxx20_cxx20_constexpr_body_invalid_stmt,
    diag::compat_pre_cxx20_decomp_decl_spec,
    diag::compat_pre_cxx23_constexpr_static_var,
    diag::compat_pre_cxx23_cxx23_constexpr_body_invalid_stmt,
    diag::ext_alias_in_init_statement,
    diag::ext_auto_type_specifier,
    diag::ext_binary_literal_cxx14,
    diag::ext_bitfield_member_init,
    diag::ext_capture_binding,
    diag::ext_consteval_if,
    diag::ext_constexpr_if,
    diag::ext_cxx23_size_t_suffix,
    diag::ext_cxx_designated_init,
    diag::ext_delete_with_message,
    diag::ext_delimited_escape_sequence,
    diag::ext_explicit_bool,
    diag::ext_fold_expression,
    diag::ext_for_range_init_stmt,
    diag::ext_hex_literal_invalid,
    diag::ext_init_statement,
    diag::ext_lambda_missing_parens,
    diag::ext_lambda_template_parameter_list,
    diag::ext_nested_namespace_definition,
    diag::ext_operator_overload_static,
    diag::ext_pack_indexing,
    diag::ext_placeholder_var_definition,
    diag::err_static_lambda,  // Despite its name, an extension.
    // Mistakes that Clang only warns of, once its warnings are turned off.
    diag::ext_cce_narrowing,
    diag::ext_dynamic_exception_spec,
    diag::ext_increment_bool,
    diag::ext_many_braces_around_init,
    diag::ext_register_storage_class,
    diag::ext_reserved_user_defined_literal,
    diag::ext_typecheck_addrof_temporary,
    diag::missing_template_arg_list_after_template_kw,
    diag::warn_float_overflow,
    diag::warn_float_underflow,
};

void MakeErrors(const RuleHooks& hooks, llvm::ArrayRef<unsigned> diagnostics) {
  for (const unsigned each : diagnostics)
    hooks.compiler.getDiagnostics().setSeverity(each, diag::Severity::Error,
                                                {});
}

// EDG does not know GNU's vectors, so to it such a type is its element.
class VectorEraser {
 public:
  explicit VectorEraser(const RuleHooks& hooks) : hooks_(hooks) {}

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
               !hooks_.IsInLibrary(token.getLocation())) {
      token.setIdentifierInfo(
          hooks_.compiler.getPreprocessor().getIdentifierInfo("ignored"));
    }
  }

 private:
  const RuleHooks& hooks_;
  int depth_ = -1;  // Of parentheses; negative outside an attribute.
};

bool IsOnlyForHost(llvm::StringRef builtin) {
  return builtin.starts_with("__atomic_") || builtin.starts_with("__sync_") ||
         builtin.ends_with("_overflow") || builtin == "__builtin_trap";
}

// The starts of the names of Clang's builtins that GCC lacks. Apart from the
// host's, each of the others works in nvcc's device code, or is rare.
constexpr llvm::StringLiteral kBuiltinsNotInNvcc[] = {
    "__builtin_addc",
    "__builtin_align_",
    "__builtin_bitreverse",
    "__builtin_canonicalize",
    "__builtin_clzg",
    "__builtin_ctzg",
    "__builtin_debugtrap",
    "__builtin_elementwise_",
    "__builtin_is_aligned",
    "__builtin_isfpclass",
    "__builtin_masked_",
    "__builtin_memcpy_inline",
    "__builtin_memset_inline",
    "__builtin_nondeterministic_value",
    "__builtin_nontemporal_",
    "__builtin_popcountg",
    "__builtin_readcyclecounter",
    "__builtin_readsteadycounter",
    "__builtin_reduce_",
    "__builtin_rotate",
    "__builtin_subc",
    "__builtin_unpredictable",
    "__builtin_verbose_trap",
    "__c11_atomic_",
    "__hip_atomic_",
    "__scoped_atomic_"};

// NVRTC has few, and the prelude defines __GPURTC_HAS_NAME for each. Those of
// NVVM are refused later, by their names.
bool VendorHas(const RuleHooks& hooks, llvm::StringRef builtin) {
  if (hooks.job.pass != Pass::kRunTime) {
    return !IsOnlyForHost(builtin) &&
           llvm::none_of(kBuiltinsNotInNvcc, [&](llvm::StringRef start) {
             return builtin.starts_with(start);
           });
  }
  return builtin.starts_with("__nvvm_") ||
         hooks.compiler.getPreprocessor().isMacroDefined(
             ("__GPURTC_HAS_" + builtin).str());
}

// Empty unless the statement names a function that is built into Clang.
llvm::StringRef BuiltinNamedBy(const clang::Stmt& statement) {
  if (const auto* atomic = llvm::dyn_cast<clang::AtomicExpr>(&statement))
    return atomic->getOpAsString();
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
  const auto* function =
      name != nullptr ? llvm::dyn_cast<clang::FunctionDecl>(name->getDecl())
                      : nullptr;
  const bool is_builtin = function != nullptr && function->isImplicit() &&
                          function->getIdentifier() != nullptr &&
                          function->getBuiltinID() != 0;
  return is_builtin ? function->getName() : "";
}

// Whether the token at `place` is written as a statement of its own.
bool IsWholeStatement(const clang::CompilerInstance& compiler,
                      clang::SourceLocation place) {
  const clang::SourceManager& sources = compiler.getSourceManager();
  place = sources.getSpellingLoc(place);
  const auto before = clang::Lexer::findPreviousToken(
      place, sources, compiler.getLangOpts(), /*IncludeComments=*/false);
  const auto after =
      clang::Lexer::findNextToken(place, sources, compiler.getLangOpts());
  return before && after && after->is(tok::semi) &&
         before->isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::l_paren);
}

}  // namespace

bool GccLacks(unsigned extension) {
  return llvm::is_contained(kExtensionsNotInGcc, extension);
}

void RefuseWhatGccLacks(RuleHooks& hooks) {
  MakeErrors(hooks, kExtensionsNotInGcc);
}

void RefuseExtensions(RuleHooks& hooks) {
  RefuseWhatGccLacks(hooks);
  MakeErrors(hooks, kExtensionsOfGcc);
}

void RefuseClangBuiltins(RuleHooks& hooks) {
  hooks.device_statement.emplace_back(
      [&hooks](const clang::Stmt& statement,
               const clang::FunctionDecl& function) {
        const llvm::StringRef name = BuiltinNamedBy(statement);
        if (name.empty() || VendorHas(hooks, name)) return;
        // nvcc only warns when a function for both sides calls one of the
        // host's.
        if (hooks.job.pass != Pass::kRunTime && IsOnlyForHost(name) &&
            function.hasAttr<clang::CUDAHostAttr>())
          return;
        const clang::SourceLocation place = statement.getBeginLoc();
        if (!hooks.IsInLibrary(place))
          hooks.Refuse(place, "identifier \"" + name + "\" is undefined");
      });
}

void IgnoreVectorAttributes(RuleHooks& hooks) {
  hooks.token.emplace_back(VectorEraser(hooks));
}

void RefuseExceptions(RuleHooks& hooks) {
  hooks.device_statement.emplace_back(
      [&hooks](const clang::Stmt& statement, const clang::FunctionDecl&) {
        if (llvm::isa<clang::CXXThrowExpr, clang::CXXTryStmt>(statement))
          hooks.Refuse(statement.getBeginLoc(),
                       "device code does not support exception handling");
      });
}

// After these, Clang carries on with the meaning that EDG gives the code.
void AllowHarmlessErrors(RuleHooks& hooks) {
  hooks.Ignore({diag::err_friend_decl_with_def_arg_must_be_def,
                diag::err_integer_literal_too_large,
                diag::err_member_extra_qualification,
                diag::err_non_c_like_anon_struct_in_typedef,
                diag::err_parameter_shadow_capture, diag::err_pp_bad_paste,
                diag::err_template_param_shadow});
  // EDG does not know #pragma GCC error. The tails use it, through macros.
  hooks.withdraw_diagnostic.emplace_back(
      [&hooks](clang::DiagnosticsEngine::Level, const clang::Diagnostic& each) {
        return each.getID() == diag::err_pragma_message &&
               each.getLocation().isFileID() &&
               !hooks.IsInLibrary(each.getLocation());
      });
  // `__syncthreads;` does nothing, and Clang drops the statement.
  hooks.withdraw_diagnostic.emplace_back(
      [&hooks](clang::DiagnosticsEngine::Level, const clang::Diagnostic& each) {
        return each.getID() == diag::err_builtin_fn_use &&
               IsWholeStatement(hooks.compiler, each.getLocation());
      });
}

// `0 < x < 5` is an error only in a newer Clang than the vendors'.
void AllowChainedComparisons(RuleHooks& hooks) {
  hooks.Ignore({diag::warn_consecutive_comparison});
}

void RefuseUnicodeNames(RuleHooks& hooks) {
  hooks.declaration.emplace_back([&hooks](const clang::Decl& declaration) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(&declaration);
    if (named != nullptr && named->getIdentifier() != nullptr &&
        !llvm::isASCII(named->getName()))
      hooks.Refuse(named->getLocation(), "the identifier '" + named->getName() +
                                             "' has characters outside ASCII");
  });
}

}  // namespace gpurtc
