#include "support/own_stack.h"

#include <gtest/gtest.h>

#include <cfenv>
#include <csignal>

namespace gpurtc {
namespace {

class OwnStackTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(stack_.Reserve(1 << 20).ok()); }
  FencedMemory stack_;
};

int Recurse(const volatile int* parent) {
  const volatile int depth = *parent + 1;
  return depth == 0 ? 0 : Recurse(&depth) + depth;
}

TEST_F(OwnStackTest, ReportsTheAddressOfEachFault) {
  for (std::byte* fence : {stack_.end(), stack_.begin() - 1}) {
    const Crash crash = RunOnStack(stack_, [&] {
                          *static_cast<volatile std::byte*>(fence) =
                              std::byte{1};
                        }).value_or(Crash{});
    EXPECT_EQ(crash.signal, SIGSEGV);
    EXPECT_EQ(crash.address, fence);
  }
}

TEST_F(OwnStackTest, SurvivesStackOverflow) {
  const int depth = 0;
  EXPECT_TRUE(RunOnStack(stack_, [&] { Recurse(&depth); }).has_value());
  EXPECT_FALSE(RunOnStack(stack_, [] {}).has_value());
}

TEST_F(OwnStackTest, AbandonsOnlyTheInnermostWork) {
  bool inner_abandoned = false;
  EXPECT_FALSE(RunOnStack(stack_, [&] {
                 inner_abandoned =
                     CatchCrash([] { AbandonGuardedWork(); }).has_value();
               }).has_value());
  EXPECT_TRUE(inner_abandoned);
  EXPECT_FALSE(InGuardedWork());
}

TEST_F(OwnStackTest, KeepsRoundingModesApart) {
  const volatile float tiny = 1e-20F;
  std::fesetround(FE_UPWARD);
  volatile float inside = 0;
  RunOnStack(stack_, [&] {
    inside = 1 + tiny;
    std::raise(SIGILL);
  });
  const volatile float outside = 1 + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(inside, 1);
  EXPECT_GT(outside, 1);
}

TEST_F(OwnStackTest, LeavesOtherSignalsToThePreviousHandler) {
  RunOnStack(stack_, [] {});
  EXPECT_EXIT(std::raise(SIGSEGV), testing::KilledBySignal(SIGSEGV), "");
}

}  // namespace
}  // namespace gpurtc
