// Refuses the extensions of Clang, and the liberties in device code, that
// NVRTC's front end does not take.
#ifndef GPURTC_RTC_FRONTEND_STRICTNESS_H_
#define GPURTC_RTC_FRONTEND_STRICTNESS_H_

namespace clang {
class DiagnosticsEngine;
class FunctionDecl;
class Preprocessor;
class SourceLocation;
class Token;
}  // namespace clang

namespace llvm {
class Twine;
}  // namespace llvm

namespace gpurtc {

void Refuse(clang::DiagnosticsEngine& diagnostics, clang::SourceLocation place,
            const llvm::Twine& message);

// Whether the text comes from a precompiled or built-in header, even by way of
// a macro. The rules do not apply to it.
bool IsOurs(clang::SourceLocation place,
            const clang::Preprocessor& preprocessor);

// Makes errors of GNU's extensions and of features from a later standard.
void RefuseExtensions(clang::DiagnosticsEngine& diagnostics);

void RefuseForeignKeyword(const clang::Token& token,
                          clang::Preprocessor& preprocessor);

// `function` is no template's pattern.
void CheckStatements(const clang::FunctionDecl& function,
                     clang::Preprocessor& preprocessor);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_STRICTNESS_H_
