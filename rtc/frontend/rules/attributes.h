// The execution and memory spaces, as EDG's front end treats them.
#ifndef GPURTC_RTC_FRONTEND_RULES_ATTRIBUTES_H_
#define GPURTC_RTC_FRONTEND_RULES_ATTRIBUTES_H_

namespace clang {
class VarDecl;
}  // namespace clang

namespace gpurtc {

// Adds gpurtc_host, gpurtc_device and gpurtc_shared, which are Clang's
// attributes without the rules that EDG lacks, and gpurtc_merge_spaces, which
// nvcc puts on every function. Clang reads its list of
// attributes once, so call this before it first runs. Thread-safe.
void RegisterAttributes();

// Clang refuses a __shared__ object that has a constructor, which EDG just does
// not run. So a local one becomes __shared__ only here: after Clang's checks,
// and before code is generated.
void SettleSharedVariable(clang::VarDecl& variable);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_RULES_ATTRIBUTES_H_
