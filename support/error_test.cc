#include "support/error.h"

#include <gtest/gtest.h>

namespace gpurtc {
namespace {

absl::StatusOr<int> Half(int value) {
  if (value % 2 == 0) return value / 2;
  return MakeError(ErrorKind::kInvalidValue, "%d is odd.", value);
}

absl::StatusOr<int> Quarter(int value) {
  ASSIGN_OR_RETURN(const int half, Half(value));
  return Half(half);
}

TEST(ErrorTest, KindAndMessageSurvivePropagation) {
  EXPECT_EQ(*Quarter(12), 3);
  EXPECT_EQ(KindOf(Quarter(7).status()), ErrorKind::kInvalidValue);
  EXPECT_EQ(Quarter(7).status().message(), "7 is odd.");
}

TEST(ErrorTest, ForeignStatusesHaveAKind) {
  EXPECT_EQ(KindOf(absl::OkStatus()), ErrorKind::kSuccess);
  EXPECT_EQ(KindOf(absl::AbortedError("x")), ErrorKind::kInternal);
}

}  // namespace
}  // namespace gpurtc
