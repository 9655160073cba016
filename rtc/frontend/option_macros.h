// A command's -D options come before the prelude, where a macro such as N would
// break a template. So the preamble reads the prelude between
// `#pragma gpurtc hide_option_macros` and `#pragma gpurtc
// restore_option_macros`.
#ifndef GPURTC_RTC_FRONTEND_OPTION_MACROS_H_
#define GPURTC_RTC_FRONTEND_OPTION_MACROS_H_

namespace clang {
class Preprocessor;
}  // namespace clang

namespace gpurtc {

void AddOptionMacroPragmas(clang::Preprocessor& preprocessor);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_OPTION_MACROS_H_
