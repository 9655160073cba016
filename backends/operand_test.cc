#include "backends/operand.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <vector>

namespace gpurtc {
namespace {

using ::testing::ElementsAre;

constexpr uintptr_t kBase = uintptr_t{1} << 40;

const void* At(uintptr_t address) {
  return reinterpret_cast<const void*>(address);
}

// The address of each element, straight from the definition.
std::multiset<uintptr_t> ElementsOf(const Operand& operand) {
  std::multiset<uintptr_t> elements;
  const auto& [a, b, c, d] = operand.axes;
  const auto add_plane = [&](int64_t plane) {
    for (int64_t i = 0; i < a.count; ++i) {
      for (int64_t e = 0; e < operand.length; ++e) {
        const auto& band = operand.band;
        if (band && (e < band->begin + i * band->slope ||
                     e >= band->end + i * band->slope))
          continue;
        elements.insert(kBase +
                        (plane + i * a.stride + e) * SizeOf(operand.type));
      }
    }
  };
  for (int64_t l = 0; l < d.count; ++l) {
    for (int64_t k = 0; k < c.count; ++k) {
      for (int64_t j = 0; j < b.count; ++j)
        add_plane(l * d.stride + k * c.stride + j * b.stride);
    }
  }
  return elements;
}

std::vector<AddressRange> RunsOf(const Operand& operand) {
  std::vector<AddressRange> runs;
  ForEachRun(operand, [&](AddressRange run) { runs.push_back(run); });
  return runs;
}

TEST(OperandTest, RunsAndExtentsAgreeWithTheDefinition) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto pick = [&](int low, int high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  for (int round = 0; round < 20000; ++round) {
    SCOPED_TRACE(round);
    Operand operand = {.address = At(kBase),
                       .type = static_cast<ElementType>(pick(0, 9)),
                       .length = pick(-1, 6)};
    for (int axis = pick(0, 4); axis-- > 0;)
      operand.axes[axis] = {pick(0, axis == 0 ? 8 : 3), pick(-9, 12)};
    if (pick(0, 1) == 1) operand.band = {pick(-6, 6), pick(-3, 9), pick(-1, 1)};

    const size_t size = SizeOf(operand.type);
    const std::multiset<uintptr_t> all = ElementsOf(operand);
    const std::set<uintptr_t> expected(all.begin(), all.end());
    ASSERT_EQ(HasRepeats({&operand, 1}), all.size() > expected.size());
    std::set<uintptr_t> visited;
    for (const AddressRange run : RunsOf(operand)) {
      ASSERT_LT(run.begin, run.end);
      for (uintptr_t at = run.begin; at < run.end; at += size)
        visited.insert(at);
    }
    ASSERT_EQ(visited, expected);
    ASSERT_EQ(ExtentOf(operand),
              expected.empty() ? AddressRange()
                               : (AddressRange{*expected.begin(),
                                               *expected.rbegin() + size}));
  }
}

TEST(OperandTest, AdjacentAndRepeatedElementsAreOneRunHoweverMany) {
  constexpr int64_t kMany = int64_t{1} << 18;
  EXPECT_THAT(RunsOf({.address = At(kBase + kMany - 1),
                      .axes = {{{INT64_MAX, 0}, {kMany, kMany}, {kMany, -1}}}}),
              ElementsAre(AddressRange{kBase, kBase + kMany * kMany}));
}

TEST(OperandTest, ABandMayBeOpenOnOneSide) {
  const Operand lower = {.address = At(kBase),
                         .length = 2,
                         .axes = {{{INT64_MAX, 4}}},
                         .band = {{0, INT64_MAX, 1}}};
  EXPECT_EQ(ExtentOf(lower), (AddressRange{kBase, kBase + 6}));
  EXPECT_THAT(RunsOf(lower), ElementsAre(AddressRange{kBase, kBase + 2},
                                         AddressRange{kBase + 5, kBase + 6}));
}

TEST(OperandTest, APackedTriangleMayLackItsDiagonal) {
  const Operand upper = {.address = At(kBase),
                         .length = 4,
                         .axes = {{{4, 1}}},
                         .band = {{-4, 0, 1, 1}}};
  EXPECT_EQ(ExtentOf(upper), (AddressRange{kBase + 1, kBase + 9}));
  EXPECT_THAT(RunsOf(upper), ElementsAre(AddressRange{kBase + 1, kBase + 2},
                                         AddressRange{kBase + 3, kBase + 5},
                                         AddressRange{kBase + 6, kBase + 9}));
  const Operand lower = {.address = At(kBase),
                         .length = 4,
                         .axes = {{{4, 3}}},
                         .band = {{1, 4, 1, -1}}};
  EXPECT_EQ(ExtentOf(lower), (AddressRange{kBase + 1, kBase + 9}));
  EXPECT_THAT(RunsOf(lower), ElementsAre(AddressRange{kBase + 1, kBase + 4},
                                         AddressRange{kBase + 5, kBase + 7},
                                         AddressRange{kBase + 8, kBase + 9}));
}

TEST(OperandTest, InterleavedOperandsRepeatNothing) {
  const auto matrix = [](uintptr_t offset) {
    return Operand{
        .address = At(kBase + offset), .length = 2, .axes = {{{3, 4}}}};
  };
  EXPECT_FALSE(HasRepeats(std::array{matrix(2), matrix(0)}));
  EXPECT_TRUE(HasRepeats(std::array{matrix(9), matrix(0)}));
}

TEST(OperandTest, NoExtentLeavesTheAddressSpace) {
  constexpr Operand::Axis kVast = {INT64_MAX, INT64_MAX};
  const void* const base = At(kBase);
  for (const Operand& operand : std::vector<Operand>{
           {.address = base, .length = INT64_MAX},
           {.address = base, .type = ElementType::kDouble, .length = 1L << 61},
           {.address = base, .axes = {{{2, INT64_MIN}}}},
           {.address = base, .axes = {kVast, kVast, kVast, kVast}},
           {.address = nullptr, .axes = {{{2, -1}}}},
           {.address = At(UINTPTR_MAX)}})
    EXPECT_EQ(ExtentOf(operand), std::nullopt);
}

TEST(OperandTest, ASearchStopsAtTheFirstMatch) {
  const Operand vector = {.address = At(kBase), .axes = {{{1L << 50, 2}}}};
  EXPECT_EQ(FindRun(vector, [](AddressRange run) { return run.begin > kBase; }),
            (AddressRange{kBase + 2, kBase + 3}));
}

}  // namespace
}  // namespace gpurtc
