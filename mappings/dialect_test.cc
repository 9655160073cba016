#include "mappings/dialect.h"

#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace gpurtc {
namespace {

TEST(DialectTest, EachOptionNameHasOneMeaning) {
  for (const char* api : {"cuda", "hip", "musa", "hggc"}) {
    const absl::StatusOr<const Dialect*> dialect = LoadDialect(api);
    ASSERT_TRUE(dialect.ok()) << dialect.status();
    std::set<std::string> names;
    for (const CompilerOption& option : (*dialect)->options) {
      for (const std::string& name : option.names)
        EXPECT_TRUE(names.insert(name).second) << api << " " << name;
    }
    EXPECT_EQ(*LoadDialect(api), *dialect);
  }
}

TEST(DialectTest, AGenerationKeepsItsApiAndHasItsOwnVersion) {
  const absl::StatusOr<const Dialect*> dialect = LoadDialect("cuda-12");
  ASSERT_TRUE(dialect.ok()) << dialect.status();
  EXPECT_EQ((*dialect)->api, "cuda");
  EXPECT_THAT((*dialect)->macros,
              testing::IsSupersetOf({"__CUDACC__", "CUDART_VERSION=12090"}));
  EXPECT_THAT((*dialect)->macros,
              testing::Not(testing::Contains("CUDART_VERSION=13000")));
}

TEST(DialectTest, OnlyHip7HasGfx950) {
  for (const auto& [sdk, count] : {std::pair{"rocm-6", 0},
                                   {"dtk-26.04", 0},
                                   {"rocm-7", 1},
                                   {"dtk-26.10", 1}}) {
    EXPECT_EQ(std::ranges::count((*LoadDialect(sdk))->architectures, "gfx950",
                                 &TargetArchitecture::name),
              count)
        << sdk;
  }
}

TEST(DialectTest, AnUnknownNameGetsTheChoices) {
  EXPECT_THAT(LoadDialect("../cuda").status().ToString(),
              testing::HasSubstr("cuda hggc hip musa"));
}

}  // namespace
}  // namespace gpurtc
