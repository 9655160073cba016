#include "rtc/ir/ptx/parser.h"

#include <bit>
#include <random>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace gpurtc::ptx {
namespace {

using testing::ElementsAre;

constexpr char kExample[] = R"({ .reg .b32 r<2>, t; /* two
  lines */ top: @!p ld.shared::cta.v2.u32 {r0, _}, [t+-4]; // comment
  add.f32 d|q, -1.5e-1, 0f3F800000, 0x10U; })";

TEST(ParserTest, ReadsEachKindOfStatementAndOperand) {
  const std::vector<Statement> all = *Parse(kExample);
  ASSERT_EQ(all.size(), 6);
  EXPECT_THAT(all[1].registers, ElementsAre("r0", "r1", "t"));
  EXPECT_EQ(all[2].kind, Statement::Kind::kLabel);

  const Statement& load = all[3];
  EXPECT_EQ(load.line, 2);
  EXPECT_EQ(load.text, "ld.shared::cta.v2.u32");
  EXPECT_TRUE(load.guard->is_negated);
  EXPECT_EQ(load.operands[0].kind, Operand::Kind::kVector);
  EXPECT_EQ(load.operands[1].atoms[1].bits, static_cast<uint64_t>(-4));

  const std::vector<Operand>& operands = all[4].operands;
  EXPECT_EQ(operands[0].kind, Operand::Kind::kPair);
  EXPECT_EQ(operands[1].atoms[0].bits, std::bit_cast<uint64_t>(-0.15));
  EXPECT_EQ(operands[2].atoms[0].kind, Atom::Kind::kFloat);
  EXPECT_EQ(operands[3].atoms[0].bits, 16);
}

TEST(ParserTest, DamagedTextParsesOrNamesALine) {
  std::seed_seq seed = {1};
  std::mt19937 random(seed);
  const std::string example = kExample;
  for (int round = 0; round < 20000; ++round) {
    std::string text = example;
    for (int i = 0; i <= round % 3; ++i)
      text[random() % text.size()] = example[random() % example.size()];
    const absl::Status status =
        Parse(text.substr(0, text.size() - round % 7)).status();
    if (!status.ok())
      ASSERT_THAT(std::string(status.message()), testing::StartsWith("line "))
          << text;
  }
}

}  // namespace
}  // namespace gpurtc::ptx
