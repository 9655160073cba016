// Given `*(float4*)&tile[1]`, Clang keeps the alignment of the variable, and so
// makes narrow accesses. NVIDIA's compiler trusts the cast and makes a wide
// one, which faults.
#ifndef GPURTC_RTC_FRONTEND_POINTER_CASTS_H_
#define GPURTC_RTC_FRONTEND_POINTER_CASTS_H_

namespace clang {
class FunctionDecl;
}  // namespace clang

namespace gpurtc {

// Makes each cast of an address within a shared, device or constant variable
// promise the alignment of its new type, and gives the variable that alignment.
// Call it before code is generated for `function`.
void TrustPointerCasts(const clang::FunctionDecl& function);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_POINTER_CASTS_H_
