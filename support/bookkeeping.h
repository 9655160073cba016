// Tells the driver's own use of a queue from the program's.
#ifndef GPURTC_SUPPORT_BOOKKEEPING_H_
#define GPURTC_SUPPORT_BOOKKEEPING_H_

#include <utility>

namespace gpurtc {

// While one lives, the program learns nothing from this thread's queries and
// waits, nor from the host functions that it queues. A queue that looks for
// races then counts as busy until the program has seen it finish, so that the
// driver orders its work as if it had been slow.
class Bookkeeping {
 public:
  Bookkeeping() : was_active_(std::exchange(active_, true)) {}
  Bookkeeping(const Bookkeeping&) = delete;
  Bookkeeping& operator=(const Bookkeeping&) = delete;
  ~Bookkeeping() { active_ = was_active_; }

  static bool IsActive() { return active_; }

 private:
  static inline thread_local bool active_ = false;
  const bool was_active_;
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_BOOKKEEPING_H_
