#include "tools/report/suppressions.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "absl/strings/str_replace.h"

namespace gpurtc {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Finding At(uint32_t line, std::string text = "  a[i] = \"*\";",
           std::string kernel = "scale<int*>") {
  return {.kind = "out-of-bounds",
          .kernel = std::move(kernel),
          .profile = "cuda",
          .place = {"/home/me/project/src/k.cu", line, std::move(text)}};
}

absl::StatusOr<std::vector<Suppression>> Read(const std::string& text) {
  const std::string path = testing::TempDir() + "/known.yaml";
  std::ofstream(path) << text;
  return ReadSuppressions(path);
}

// The lines of the findings that are left.
std::vector<uint32_t> Left(const std::string& text,
                           std::vector<Finding> findings) {
  Report report = {.findings = std::move(findings)};
  Suppress(Read(text).value(), report);
  std::vector<uint32_t> lines;
  lines.reserve(report.findings.size());
  for (const Finding& finding : report.findings)
    lines.push_back(finding.place.line);
  return lines;
}

TEST(SuppressionsTest, EachKeyNarrowsAnEntry) {
  const auto left = [](const std::string& keys) {
    return Left("suppressions: [{" + keys + "}]", {At(3), At(9)}).size();
  };
  for (const char* keys :
       {"kind: out-of-bounds", "kernel: scale", "kernel: 'sca*'", "file: k.cu",
        "file: ./src/k.cu", "file: 'src/*'", "profile: cuda, reason: known"})
    EXPECT_EQ(left(keys), 0) << keys;
  EXPECT_EQ(left("file: k.cu, line: 9"), 1);
  for (const char* keys :
       {"kind: shared-race", "kernel: scal", "kernel: scale<int>",
        "file: rc/k.cu", "kernel: scale, profile: dcu", "file: k.cu, line: 4"})
    EXPECT_EQ(left(keys), 2) << keys;
}

TEST(SuppressionsTest, AWrittenFileAcceptsOnlyItsFindings) {
  const Finding unplaced = {.kind = "status", .message = "It fails.\nWhy."};
  const std::string text = SuppressionsFor({At(3), unplaced});
  EXPECT_THAT(Left(text, {At(3), unplaced}), IsEmpty());
  EXPECT_THAT(
      Left(text, {At(3),
                  At(8),
                  At(4, "b[i] = 1;"),
                  At(3, At(3).place.text, "scale<int**>"),
                  {.kind = "status", .message = "Another call fails."}}),
      ElementsAre(8, 4, 3, 0));
  EXPECT_THAT(Read("").value(), IsEmpty());
  EXPECT_THAT(Read(SuppressionsFor({})).value(), IsEmpty());
}

TEST(SuppressionsTest, EntriesFollowLinesThatMove) {
  EXPECT_THAT(Left(SuppressionsFor({At(10), At(12)}), {At(15), At(17)}),
              IsEmpty());
}

TEST(SuppressionsTest, EitherAccessOfARaceFits) {
  Finding race = At(3);
  race.kind = "shared-race";
  race.related = {At(7, "x = a[j];").place};
  const std::string text = SuppressionsFor({race});
  std::swap(race.place, race.related[0]);
  EXPECT_THAT(Left(text, {race}), IsEmpty());
}

TEST(SuppressionsTest, AnUnusedEntryIsMentioned) {
  Report report = {.findings = {At(3)}};
  Suppress(Read("suppressions:\n- kernel: scale\n- kernel: gone\n").value(),
           report);
  EXPECT_THAT(report.notes, ElementsAre(HasSubstr("known.yaml:3 no longer"),
                                        "1 finding is suppressed."));
}

TEST(SuppressionsTest, ReadsWhatWindowsSaves) {
  const std::string text =
      absl::StrReplaceAll(SuppressionsFor({At(3)}), {{"\n", "\r\n"}});
  EXPECT_THAT(Left("\xEF\xBB\xBF" + text, {At(3), At(8)}), ElementsAre(8));
}

TEST(SuppressionsTest, BadInputNamesItsLine) {
  for (const char* second_line :
       {"format: 2", "suppressions: [{kernal: k}]", "suppressions: [{line: 3}]",
        "suppressions: [{file: k.cu, line: x}]", "suppressions: [{kind: ''}]",
        "suppressions: [{reason: all}]", "suppressions: [k]", "other: 1"}) {
    EXPECT_THAT(
        Read(std::string("# Known.\n") + second_line).status().message(),
        HasSubstr("known.yaml:2: "))
        << second_line;
  }
}

}  // namespace
}  // namespace gpurtc
