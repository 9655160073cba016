#include "support/own_stack.h"

#include "support/fiber.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace gpurtc {
namespace {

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

void Call(void* work) { (*static_cast<absl::FunctionRef<void()>*>(work))(); }

}  // namespace

std::optional<Crash> RunOnStack(const FencedMemory& stack,
                                absl::FunctionRef<void()> work) {
  const DefaultFloatMode mode;
  return CatchCrash([&] {
    Fiber fiber;
    fiber.Prepare({stack.begin(), stack.size()}, Call, &work);
    fiber.Resume();
  });
}

}  // namespace gpurtc
