#include "tools/report/formats.h"

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include "support/paths.h"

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

Finding WithShortPaths(Finding finding) {
  finding.place.file = ShortPath(finding.place.file);
  for (SourcePlace& place : finding.related) place.file = ShortPath(place.file);
  return finding;
}

// Gives each of `names` the text `shown` and then a piece of itself from `from`
// on. Those that are still alike get another piece, from where they differ.
void Abbreviate(const std::vector<std::string*>& names,
                const std::string& shown, size_t from, size_t width) {
  constexpr size_t kPieceWidth = 20;
  std::map<std::string, std::vector<std::string*>> groups;
  for (std::string* name : names)
    groups[name->substr(from, width)].push_back(name);
  for (const auto& [piece, group] : groups) {
    const std::string first = *group.front();
    const size_t end = from + piece.size();
    size_t difference = std::string::npos;
    for (const std::string* name : group) {
      if (*name == first) continue;
      difference = std::min<size_t>(
          difference, std::ranges::mismatch(first, *name).in1 - first.begin());
    }
    if (difference == std::string::npos) {
      for (std::string* name : group)
        *name = shown + piece + (end < first.size() ? "..." : "");
      continue;
    }
    const size_t argument =
        std::max(end, first.find_last_of("<(, ", difference - 1) + 1);
    Abbreviate(group, shown + piece + (argument > end ? "..." : ""), argument,
               difference - argument + kPieceWidth);
  }
}

}  // namespace

Table WithShortNames(Table table) {
  constexpr size_t kLongest = 72;
  constexpr size_t kStartWidth = 40;
  std::vector<std::string*> names;
  for (std::vector<Cell>& row : table.rows) {
    if (!row.empty() && row[0].text.size() > kLongest &&
        row[0].text.find('<') != std::string::npos)
      names.push_back(&row[0].text);
  }
  Abbreviate(names, "", 0, kStartWidth);
  return table;
}

std::vector<std::string> NotesToShow(const Report& report) {
  std::vector<std::string> notes = report.notes;
  std::erase_if(notes, [&](const std::string& note) {
    return std::ranges::count(report.findings, note, &Finding::message) != 0;
  });
  return notes;
}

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
  if (!report.error.empty()) return "No verdict: " + Printable(report.error);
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
    text += TableAsText(WithShortNames(table)) + "\n";
  }
  for (const Finding& finding : report.findings) {
    if (!report.is_tabular)
      text += FindingAsText(WithShortPaths(finding)) + "\n";
  }
  for (const std::string& note : NotesToShow(report)) {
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
  std::string optional;
  if (!report.suppressed.empty()) {
    absl::StrAppend(&optional, "  \"suppressed\": [",
                    absl::StrJoin(report.suppressed, ",", append), "],\n");
  }
  if (!report.error.empty()) {
    optional += llvm::formatv("  \"error\": {0},\n",
                              json::Value(Printable(report.error)));
  }
  return llvm::formatv(
      "{{\n  \"format\": 1,\n  \"title\": {0},\n  \"findings\": [{1}],\n{2}"
      "  \"notes\": {3},\n  \"tables\": {4}\n}\n",
      json::Value(Printable(report.title)),
      absl::StrJoin(report.findings, ",", append), optional,
      json::Value(AsJson(report.notes)), json::Value(std::move(tables)));
}

std::string ReportAsJUnit(const Report& report) {
  std::string cases;
  size_t tests = report.findings.size();
  for (const Finding& finding : report.findings) cases += TestCase(finding);
  const bool has_error = !report.error.empty();
  if (has_error) {
    ++tests;
    absl::StrAppendFormat(&cases,
                          "    <testcase classname=\"gpurtc\" name=\"run\">\n"
                          "      <error message=\"%s\"/>\n    </testcase>\n",
                          EscapeMarkup(report.error));
  }
  for (const std::string& subject : report.subjects) {
    if (has_error ||
        std::ranges::any_of(report.findings, [&](const Finding& finding) {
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
      "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\">\n%s"
      "    <system-out>%s</system-out>\n  </testsuite>\n</testsuites>\n",
      EscapeMarkup(report.title), tests, report.findings.size(), has_error,
      cases, EscapeMarkup(absl::StrJoin(report.notes, "\n")));
}

}  // namespace gpurtc
