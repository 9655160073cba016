#include "support/own_stack.h"

#include <boost/context/detail/fcontext.hpp>

#ifdef __x86_64__
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace gpurtc {
namespace {

namespace context = boost::context::detail;

class DefaultFloatMode {
#ifdef __x86_64__
  // fesetenv would also reload the x87 state, which is slow and unused.
 public:
  DefaultFloatMode() { _mm_setcsr(_MM_MASK_MASK); }
  ~DefaultFloatMode() { _mm_setcsr(saved_); }

 private:
  unsigned saved_ = _mm_getcsr();
#else
 public:
  DefaultFloatMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_;
#endif
};

// It never returns, which would unbalance a sanitizer's record of calls.
__attribute__((disable_sanitizer_instrumentation)) void Enter(
    context::transfer_t caller) {
  (*static_cast<absl::FunctionRef<void()>*>(caller.data))();
  context::jump_fcontext(caller.fctx, nullptr);
}

}  // namespace

std::optional<Crash> RunOnStack(const FencedMemory& stack,
                                absl::FunctionRef<void()> work) {
  const DefaultFloatMode mode;
  return CatchCrash([&] {
    context::jump_fcontext(
        context::make_fcontext(stack.end(), stack.size(), Enter), &work);
  });
}

}  // namespace gpurtc
