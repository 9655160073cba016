// Takes back errors that Clang has reported and EDG's front end would not.
#ifndef GPURTC_RTC_FRONTEND_FORGIVENESS_H_
#define GPURTC_RTC_FRONTEND_FORGIVENESS_H_

#include <functional>

namespace clang {
class CompilerInstance;
}  // namespace clang

namespace gpurtc {

// Lets a program redefine a predeclared function, and holds back the errors in
// a template's body until it is instantiated. The result must be called after
// each token that the parser reads.
std::function<void()> ForgiveErrors(clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_FORGIVENESS_H_
