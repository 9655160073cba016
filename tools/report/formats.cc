#include "tools/report/formats.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

namespace gpurtc {
namespace {

namespace json = llvm::json;

size_t Width(const std::string& text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width >= 0 ? width : text.size();
}

std::vector<std::string> TextsOf(const std::vector<Cell>& row) {
  std::vector<std::string> texts;
  texts.reserve(row.size());
  for (const Cell& cell : row) texts.push_back(cell.text);
  return texts;
}

json::Array AsJson(const std::vector<std::string>& texts) {
  json::Array array;
  for (const std::string& text : texts) array.push_back(Printable(text));
  return array;
}

json::Value AsJson(const Table& table) {
  json::Array rows;
  for (const auto& row : table.rows) rows.push_back(AsJson(TextsOf(row)));
  return json::Object{{"title", Printable(table.title)},
                      {"header", AsJson(table.header)},
                      {"rows", std::move(rows)}};
}

std::string TestCase(const Finding& finding) {
  const SourcePlace& place = finding.place;
  std::string name = Headline(finding);
  if (place.line != 0) absl::StrAppend(&name, " at line ", place.line);
  return absl::StrFormat(
      "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\">\n"
      "      <failure type=\"%s\" message=\"%s\">%s</failure>\n"
      "    </testcase>\n",
      EscapeMarkup(finding.profile.empty() ? place.file : finding.profile),
      EscapeMarkup(name), EscapeMarkup(place.file), EscapeMarkup(finding.kind),
      EscapeMarkup(finding.message), EscapeMarkup(FindingAsText(finding)));
}

// As seen from the working folder, if they lie in it.
Finding WithShortPaths(Finding finding) {
  std::error_code error;
  const std::string here = std::filesystem::current_path(error).string() + "/";
  const auto shorten = [&](SourcePlace& place) {
    if (!error && place.file.starts_with(here))
      place.file.erase(0, here.size());
  };
  shorten(finding.place);
  std::ranges::for_each(finding.related, shorten);
  return finding;
}

}  // namespace

std::string TableAsText(const Table& table) {
  std::vector<std::vector<std::string>> rows;
  if (!table.header.empty()) rows.push_back(table.header);
  for (const auto& row : table.rows) rows.push_back(TextsOf(row));
  std::vector<size_t> widths;
  for (std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] =
          absl::StrReplaceAll(Printable(row[i]), {{"\n", " "}, {"\t", " "}});
      widths[i] = std::max(widths[i], Width(row[i]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += row[i] + std::string(widths[i] - Width(row[i]) + 2, ' ');
    }
    absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return text;
}

std::string Verdict(const Report& report) {
  const size_t count = report.findings.size();
  if (count == 0) return "No findings.";
  return absl::StrCat(count, count == 1 ? " finding." : " findings.");
}

std::string EscapeMarkup(std::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               // XML has no such characters.
                                               {"\uFFFE", "\uFFFD"},
                                               {"\uFFFF", "\uFFFD"}});
}

std::string ReportAsText(const Report& report) {
  std::string text;
  for (const Table& table : report.tables) {
    if (!table.title.empty()) text += Printable(table.title) + "\n";
    text += TableAsText(table) + "\n";
  }
  for (const Finding& finding : report.findings) {
    if (!report.is_tabular)
      text += FindingAsText(WithShortPaths(finding)) + "\n";
  }
  for (const std::string& note : report.notes) {
    text += "Note: " + Printable(note) + "\n";
  }
  return text + Verdict(report) + "\n";
}

std::string ReportAsJson(const Report& report) {
  const auto append = [](std::string* text, const Finding& finding) {
    absl::StrAppend(text, "\n    ", FindingAsJson(finding));
  };
  json::Array tables;
  for (const Table& table : report.tables) tables.push_back(AsJson(table));
  return llvm::formatv(
      "{{\n  \"format\": 1,\n  \"title\": {0},\n  \"findings\": [{1}],\n"
      "  \"notes\": {2},\n  \"tables\": {3}\n}\n",
      json::Value(Printable(report.title)),
      absl::StrJoin(report.findings, ",", append),
      json::Value(AsJson(report.notes)), json::Value(std::move(tables)));
}

std::string ReportAsJUnit(const Report& report) {
  std::string cases;
  size_t tests = report.findings.size();
  for (const Finding& finding : report.findings) cases += TestCase(finding);
  for (const std::string& subject : report.subjects) {
    if (std::ranges::any_of(report.findings, [&](const Finding& finding) {
          return finding.profile == subject || finding.place.file == subject;
        })) {
      continue;
    }
    ++tests;
    absl::StrAppendFormat(
        &cases, "    <testcase classname=\"%s\" name=\"no findings\"/>\n",
        EscapeMarkup(subject));
  }
  return absl::StrFormat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"0\">\n%s"
      "    <system-out>%s</system-out>\n  </testsuite>\n</testsuites>\n",
      EscapeMarkup(report.title), tests, report.findings.size(), cases,
      EscapeMarkup(absl::StrJoin(report.notes, "\n")));
}

}  // namespace gpurtc
