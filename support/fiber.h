// A function that runs on a stack of its own, and can be suspended.
#ifndef GPURTC_SUPPORT_FIBER_H_
#define GPURTC_SUPPORT_FIBER_H_

#include <boost/context/fiber.hpp>
#include <cstddef>
#include <span>
#include <utility>

namespace gpurtc {

// It differs from Boost's fiber in that it may be abandoned while it runs or is
// suspended. Boost would unwind its stack, which generated code does not allow.
class Fiber {
 public:
  Fiber() : other_side_() {}
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber() {}

  // Abandons any earlier work. The next Resume calls `body(argument)`.
  void Prepare(std::span<std::byte> stack, void (*body)(void*), void* argument);

  // Runs the body until it calls Suspend or returns.
  void Resume() { Switch(); }
  // Called from the body. Returns at the next Resume.
  void Suspend() { Switch(); }

 private:
  void Switch() { other_side_ = std::move(other_side_).resume(); }

  // The body while the caller runs, and the caller while the body runs. The
  // union keeps its destructor from running.
  union {
    boost::context::fiber other_side_;
  };
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_FIBER_H_
