#include "tools/report/formats.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

namespace gpurtc {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kHostile[] = "</pre><script>\"&\033[2J\xff";

Finding Example() {
  return {.kind = "result",
          .kernel = "sum",
          .profile = "dcu",
          .message = "It differs.",
          .place = {"k.cu", 2, "  x = 32;", "a literal 32"},
          .related = {{"k.cu", 1, "int x;", "declared here"}},
          .details = {{"index", "7"}},
          .count = 3};
}

TEST(FormatsTest, TextShowsEachPlace) {
  EXPECT_EQ(ReportAsText({.findings = {Example()}}),
            "result in sum on dcu (3 times)\n  It differs.\n"
            "  k.cu:2: a literal 32\n    | x = 32;\n"
            "  k.cu:1: declared here\n    | int x;\n\n1 finding.\n");
}

TEST(FormatsTest, TextNamesFilesFromTheWorkingFolder) {
  Finding finding = Example();
  finding.place.file = std::filesystem::current_path() / "src/k.cu";
  EXPECT_THAT(ReportAsText({.findings = {finding}}), HasSubstr("  src/k.cu:2"));
}

TEST(FormatsTest, ColumnsLineUpByWidthOnScreen) {
  EXPECT_EQ(TableAsText({.header = {"A", "B"}, .rows = {{{"归约"}, {"x"}}}}),
            "A     B\n归约  x\n");
}

TEST(FormatsTest, ShortNamesTellInstancesApart) {
  const std::string start = "gemm<" + std::string(70, 'A') + ", ";
  const std::string middle = ", " + std::string(70, 'B') + ", ";
  const Table table = WithShortNames({.rows = {{{start + "16" + middle + "0>"}},
                                               {{start + "16" + middle + "1>"}},
                                               {{start + "18" + middle + "1>"}},
                                               {{"plain<int>"}}}});
  const std::string shown = "gemm<" + std::string(35, 'A') + "...";
  const std::string rest = ", " + std::string(17, 'B') + "...";
  EXPECT_EQ(table.rows[0][0].text, shown + "16" + rest + "0>");
  EXPECT_EQ(table.rows[1][0].text, shown + "16" + rest + "1>");
  EXPECT_EQ(table.rows[2][0].text, shown + "18" + rest);
  EXPECT_EQ(table.rows[3][0].text, "plain<int>");
}

TEST(FormatsTest, AnErrorPassesInNoFormat) {
  const Report report = {.subjects = {"dcu"}, .error = "No room."};
  EXPECT_THAT(ReportAsJUnit(report),
              HasSubstr(R"(tests="1" failures="0" errors="1")"));
  EXPECT_THAT(ReportAsJson(report), HasSubstr(R"("error": "No room.")"));
  EXPECT_THAT(ReportAsSarif(report),
              HasSubstr(R"("executionSuccessful": false)"));
  EXPECT_THAT(ReportAsPage(report), Not(HasSubstr("No findings")));
}

TEST(FormatsTest, SarifFingerprintsSurviveAMovedLine) {
  const auto fingerprint = [](const Finding& finding) {
    const std::string sarif = ReportAsSarif({.findings = {finding}});
    return sarif.substr(sarif.find("primaryLocationLineHash"), 46);
  };
  Finding moved = Example();
  moved.place.line += 5;
  moved.count = 9;
  EXPECT_EQ(fingerprint(moved), fingerprint(Example()));
  moved.place.text = "y = 32;";
  EXPECT_NE(fingerprint(moved), fingerprint(Example()));
}

TEST(FormatsTest, AFindingSurvivesJson) {
  const std::string json = FindingAsJson(Example());
  EXPECT_THAT(json, HasSubstr(R"("index":"7")"));
  EXPECT_EQ(FindingAsJson(FindingFromJson(json).value()), json);
  EXPECT_FALSE(FindingFromJson(json.substr(0, json.size() - 1)));
}

TEST(FormatsTest, WhatDoesNotApplyIsNull) {
  const std::string json = ReportAsJson({.findings = {{.kind = "status"}}});
  for (const std::string key : {"kernel", "file", "line", "profile"}) {
    EXPECT_THAT(json, HasSubstr('"' + key + "\":null"));
  }
}

TEST(FormatsTest, JUnitPassesTheSubjectsWithoutFindings) {
  const std::string xml =
      ReportAsJUnit({.findings = {Example()}, .subjects = {"dcu", "ppu"}});
  EXPECT_THAT(xml, HasSubstr(R"(tests="2" failures="1")"));
  EXPECT_THAT(xml, HasSubstr(R"(classname="ppu" name="no findings")"));
}

TEST(FormatsTest, ThePageMarksOnlySourceThatStillMatches) {
  Report report = {.findings = {Example()}};
  report.sources["k.cu"] = "int x;\n  x = 32;\nthe_end();";
  EXPECT_THAT(ReportAsPage(report), HasSubstr("<th>3<td>the_end();"));
  report.sources["k.cu"] = "other();\ntext();\nthe_end();";
  EXPECT_THAT(ReportAsPage(report), Not(HasSubstr("the_end")));
}

TEST(FormatsTest, QuotedTextStaysText) {
  const SourcePlace place = {kHostile, 1, kHostile, kHostile};
  const Report report = {
      .title = kHostile,
      .tables = {{kHostile, {kHostile}, {{{kHostile}}}}},
      .findings = {{kHostile, kHostile, kHostile, kHostile, place, {place}}},
      .subjects = {std::string(kHostile) + "2"},
      .notes = {kHostile},
      .sources = {{kHostile, kHostile}}};
  for (const auto write : {ReportAsText, ReportAsJson, ReportAsJUnit,
                           ReportAsSarif, ReportAsPage}) {
    EXPECT_EQ(write(report).find_first_of("\033\xff"), std::string::npos);
  }
  EXPECT_THAT(ReportAsJUnit(report), Not(HasSubstr("<script")));
  EXPECT_THAT(ReportAsPage(report), Not(HasSubstr("<script")));
}

}  // namespace
}  // namespace gpurtc
