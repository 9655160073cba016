#include "support/fiber.h"

#include <string>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "gtest/gtest.h"

namespace gpurtc {
namespace {

struct Trace {
  std::vector<std::byte> stack = std::vector<std::byte>(256 << 10);
  std::string steps;
  Fiber fiber;
};

void SuspendOnce(void* argument) {
  Trace& trace = *static_cast<Trace*>(argument);
  const absl::Cleanup leave = [&] { trace.steps += "left "; };
  trace.steps += "entered ";
  trace.fiber.Suspend();
}

TEST(FiberTest, RunsFromOneResumeToTheNextSuspend) {
  Trace trace;
  trace.fiber.Prepare(trace.stack, SuspendOnce, &trace);
  EXPECT_EQ(trace.steps, "");
  trace.fiber.Resume();
  EXPECT_EQ(trace.steps, "entered ");
  trace.fiber.Resume();
  EXPECT_EQ(trace.steps, "entered left ");
}

TEST(FiberTest, AbandonsSuspendedWorkWithoutUnwindingIt) {
  Trace trace;
  for (int round = 0; round < 2; ++round) {
    trace.fiber.Prepare(trace.stack, SuspendOnce, &trace);
    trace.fiber.Resume();
  }
  EXPECT_EQ(trace.steps, "entered entered ");
}

}  // namespace
}  // namespace gpurtc
