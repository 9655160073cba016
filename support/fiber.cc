#include "support/fiber.h"

#include <memory>

namespace gpurtc {
namespace {

// Boost's StackAllocator, for a stack that the caller owns.
struct BorrowedStack {
  boost::context::stack_context allocate() const {
    boost::context::stack_context context;
    context.size = stack.size();
    context.sp = stack.data() + stack.size();
    return context;
  }
  void deallocate(boost::context::stack_context& /*context*/) const {}

  std::span<std::byte> stack;
};

}  // namespace

void Fiber::Prepare(std::span<std::byte> stack, void (*body)(void*),
                    void* argument) {
  new (&other_side_) boost::context::fiber(
      std::allocator_arg, BorrowedStack{stack},
      [this, body, argument](boost::context::fiber&& caller) {
        other_side_ = std::move(caller);
        body(argument);
        return std::move(other_side_);
      });
}

}  // namespace gpurtc
