// EDG's rule for jumps into the scope of a variable, which is laxer than C++'s.
#ifndef GPURTC_RTC_FRONTEND_JUMPS_H_
#define GPURTC_RTC_FRONTEND_JUMPS_H_

namespace clang {
class DiagnosticsEngine;
class Stmt;
}  // namespace clang

namespace gpurtc {

// Turns off Clang's own rule.
void AllowJumps(clang::DiagnosticsEngine& diagnostics);

// Reports each goto that skips the initialiser of an object of a class, and
// each case that skips an object with a destructor.
void CheckJumps(const clang::Stmt& body, clang::DiagnosticsEngine& diagnostics);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_JUMPS_H_
