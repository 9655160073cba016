#include "driver/handle_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gpurtc::driver {
namespace {

TEST(HandleTableTest, NullStaleAndForeignHandlesAreErrors) {
  HandleTable<int> numbers("number", ErrorKind::kInvalidProgram);
  HandleTable<int> others("other");
  const Handle first = numbers.Add(std::make_shared<int>(1));
  const std::shared_ptr<int> in_use = *numbers.Find(first);
  EXPECT_EQ(KindOf(others.Find(first).status()), ErrorKind::kInvalidHandle);
  EXPECT_EQ(numbers.Find(0).status().message(), "The number is null.");

  ASSERT_TRUE(numbers.Remove(first).ok());
  EXPECT_NE(numbers.Add(std::make_shared<int>(2)), first);
  EXPECT_EQ(KindOf(numbers.Remove(first).status()), ErrorKind::kInvalidProgram);
  EXPECT_EQ(*in_use, 1);
}

TEST(HandleTableTest, RemovesWhatMatches) {
  using testing::ElementsAre;
  using testing::Pointee;
  HandleTable<int> numbers("number");
  numbers.Add(std::make_shared<int>(1));
  numbers.Add(std::make_shared<int>(2));
  EXPECT_THAT(numbers.RemoveIf([](int n) { return n == 2; }),
              ElementsAre(Pointee(2)));
  EXPECT_THAT(numbers.All(), ElementsAre(Pointee(1)));
}

}  // namespace
}  // namespace gpurtc::driver
