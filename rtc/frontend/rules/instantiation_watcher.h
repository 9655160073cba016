// Clang's callback for template instantiation, without its unused parts.
#ifndef GPURTC_RTC_FRONTEND_RULES_INSTANTIATION_WATCHER_H_
#define GPURTC_RTC_FRONTEND_RULES_INSTANTIATION_WATCHER_H_

#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"

namespace gpurtc {

class InstantiationWatcher : public clang::TemplateInstantiationCallback {
 protected:
  using Step = clang::Sema::CodeSynthesisContext;

  // Null unless the step instantiates a function's body.
  static const clang::FunctionDecl* FunctionOf(const Step& step) {
    return step.Kind == Step::TemplateInstantiation
               ? llvm::dyn_cast_or_null<clang::FunctionDecl>(step.Entity)
               : nullptr;
  }

 private:
  void initialize(const clang::Sema&) override {}
  void finalize(const clang::Sema&) override {}
  void atTemplateEnd(const clang::Sema&, const Step&) override {}
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_RULES_INSTANTIATION_WATCHER_H_
