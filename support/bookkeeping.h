// Distinguishes the driver's own use of a queue from the program's, for the
// check of races between streams.
#ifndef GPURTC_SUPPORT_BOOKKEEPING_H_
#define GPURTC_SUPPORT_BOOKKEEPING_H_

#include <utility>

namespace gpurtc {

// While one lives, this thread's queries and waits, and the host functions that
// it queues, do not count as the program synchronising with a queue. A checked
// queue then counts as busy until the program itself has seen it finish, so
// that the driver orders its work as if it had been slow.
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
