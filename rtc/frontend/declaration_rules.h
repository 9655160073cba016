// What NVRTC's front end requires of a declaration, and Clang does not.
#ifndef GPURTC_RTC_FRONTEND_DECLARATION_RULES_H_
#define GPURTC_RTC_FRONTEND_DECLARATION_RULES_H_

namespace clang {
class Decl;
}  // namespace clang

namespace gpurtc {

// Checks a kernel's signature, and where qualifiers such as __managed__ stand.
void CheckDeclaration(const clang::Decl& declaration);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_DECLARATION_RULES_H_
