// The HTML form of a report.
#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "support/paths.h"
#include "tools/report/formats.h"

namespace gpurtc {
namespace {

constexpr char kHead[] = R"html(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --rule: #8884; --faint: #8881; --good: #2a3b;
        --warning: #e903; --bad: #e334; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h1, h3, code, pre, .source { font-family: ui-monospace, monospace; }
h1 { font-size: 1.3rem; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin-top: 2rem; }
h3 { font-size: .95rem; margin: .4rem 0; overflow-wrap: anywhere; }
p { white-space: pre-wrap; overflow-wrap: anywhere; margin: .4rem 0; }
pre { background: var(--faint); padding: .4rem .6rem; margin: .2rem 0; }
pre, .wide { overflow-x: auto; }
table { border-collapse: collapse; }
.matrix th, .matrix td { border: 1px solid var(--rule); padding: .3rem .7rem; text-align: left; }
.good { background: color-mix(in srgb, var(--good) 25%, transparent); }
.warning { background: var(--warning); }
.bad { background: var(--bad); }
.verdict { font-weight: 600; padding: .5rem .8rem; margin: 1rem 0; }
.remark { border-left: 4px solid var(--warning); padding: .1rem 1rem; margin: 1rem 0; }
article { border-left: 4px solid var(--bad); padding: .1rem 1rem; margin: 1rem 0; }
.source { width: 100%; font-size: .85rem; background: var(--faint); }
.source td { white-space: pre; tab-size: 4; padding: 0 .6rem; }
.source th { width: 1%; font-weight: normal; text-align: right; padding: 0 .6rem; opacity: .6; user-select: none; }
.source .note { white-space: pre-wrap; font-family: system-ui, sans-serif; }
:target { outline: 2px solid Highlight; }
</style>
)html";

// A longer file is shown only around its marks.
constexpr size_t kMaxWholeLines = 400;
constexpr uint32_t kContextLines = 12;

struct Mark {
  size_t finding;
  const SourcePlace* place;
};

struct MarkedFile {
  size_t number = 0;
  std::map<uint32_t, std::vector<Mark>> lines;
};

const char* ClassOf(Cell::Tone tone) {
  switch (tone) {
    case Cell::Tone::kGood:
      return "good";
    case Cell::Tone::kWarning:
      return "warning";
    case Cell::Tone::kBad:
      return "bad";
    case Cell::Tone::kPlain:
      break;
  }
  return "";
}

class Page {
 public:
  explicit Page(const Report& report) : report_(report) {}

  std::string Write() && {
    const std::string title = EscapeMarkup(report_.title);
    Add("%s<title>%s</title>\n<h1>%s</h1>\n<p class=\"verdict %s\">%s</p>\n",
        kHead, title, title,
        report_.findings.empty() && report_.error.empty() ? "good" : "bad",
        EscapeMarkup(Verdict(report_)));
    for (const Table& table : report_.tables) AddTable(WithShortNames(table));
    for (const std::string& note : NotesToShow(report_)) {
      Add("<p class=remark>Note: %s</p>\n", EscapeMarkup(note));
    }
    if (!report_.findings.empty()) Add("<h2>Findings</h2>\n");
    for (size_t i = 0; i < report_.findings.size(); ++i) AddFinding(i);
    for (const auto& [name, file] : files_) AddSource(name, file);
    return std::move(html_) + "</html>\n";
  }

 private:
  template <typename... Args>
  void Add(const absl::FormatSpec<Args...>& format, const Args&... args) {
    absl::StrAppendFormat(&html_, format, args...);
  }

  void AddTable(const Table& table) {
    if (!table.title.empty()) Add("<h2>%s</h2>\n", EscapeMarkup(table.title));
    Add("<div class=wide><table class=matrix>\n<tr>");
    for (const std::string& name : table.header) {
      Add("<th>%s</th>", EscapeMarkup(name));
    }
    for (const std::vector<Cell>& row : table.rows) {
      Add("\n<tr>");
      for (const Cell& cell : row) {
        Add("<td class=\"%s\">%s</td>", ClassOf(cell.tone),
            EscapeMarkup(cell.text));
      }
    }
    Add("\n</table></div>\n");
  }

  void AddFinding(size_t index) {
    const Finding& finding = report_.findings[index];
    Add("<article id=finding%d><h3>%d. %s</h3>\n<p>%s</p>\n", index + 1,
        index + 1, EscapeMarkup(Headline(finding)),
        EscapeMarkup(finding.message));
    AddPlace(index, finding.place);
    for (const SourcePlace& place : finding.related) AddPlace(index, place);
    Add("</article>\n");
  }

  void AddPlace(size_t finding, const SourcePlace& place) {
    if (place.file.empty() && place.note.empty()) return;
    const std::string name = EscapeMarkup(ShortPath(place.file));
    if (place.line == 0) {
      Add("<p>%s %s</p>\n", name, EscapeMarkup(place.note));
      return;
    }
    MarkedFile& file =
        files_.try_emplace(place.file, files_.size()).first->second;
    file.lines[place.line].push_back({finding, &place});
    Add("<p><a href=\"#file%d-%d\">%s:%d</a> %s</p>\n", file.number, place.line,
        name, place.line, EscapeMarkup(place.note));
    if (!place.text.empty()) {
      Add("<pre>%s</pre>\n",
          EscapeMarkup(std::string(absl::StripAsciiWhitespace(place.text))));
    }
  }

  // Where the file is gone or has changed, only the marked lines are known.
  std::map<uint32_t, std::string> LinesOf(const std::string& name,
                                          const MarkedFile& file) const {
    std::string text;
    if (report_.sources.contains(name)) {
      text = report_.sources.at(name);
    } else if (llvm::sys::fs::is_regular_file(name)) {
      if (const auto read = llvm::MemoryBuffer::getFile(name)) {
        text = (*read)->getBuffer();
      }
    }
    std::map<uint32_t, std::string> lines;
    for (const absl::string_view line : absl::StrSplit(text, '\n')) {
      lines.emplace(lines.size() + 1, line);
    }
    std::map<uint32_t, std::string> marked;
    bool changed = text.empty();
    for (const auto& [line, marks] : file.lines) {
      const std::string& quoted = marked[line] = marks[0].place->text;
      changed |= Printable(lines[line]).find(Printable(quoted)) == text.npos;
    }
    return changed ? marked : lines;
  }

  void AddSource(const std::string& name, const MarkedFile& file) {
    Add("<h2>%s</h2>\n<div class=wide><table class=source>\n",
        EscapeMarkup(ShortPath(name)));
    const std::map<uint32_t, std::string> lines = LinesOf(name, file);
    uint32_t previous = 0;
    for (const auto& [line, text] : lines) {
      const auto near =
          file.lines.lower_bound(line - std::min(line, kContextLines));
      if (lines.size() > kMaxWholeLines &&
          (near == file.lines.end() || near->first > line + kContextLines)) {
        continue;
      }
      if (std::exchange(previous, line) + 1 != line) Add("<tr><th>&#8942;\n");
      const auto marks = file.lines.find(line);
      if (marks == file.lines.end()) {
        Add("<tr><th>%d<td>%s\n", line, EscapeMarkup(text));
        continue;
      }
      Add("<tr class=bad id=file%d-%d><th>%d<td>%s\n", file.number, line, line,
          EscapeMarkup(text));
      for (const auto& [finding, place] : marks->second) {
        Add("<tr class=warning><th><td class=note><a href=\"#finding%d\">%s</a>"
            " %s\n",
            finding + 1, EscapeMarkup(Headline(report_.findings[finding])),
            EscapeMarkup(place->note));
      }
    }
    Add("</table></div>\n");
  }

  const Report& report_;
  std::map<std::string, MarkedFile> files_;
  std::string html_;
};

}  // namespace

std::string ReportAsPage(const Report& report) { return Page(report).Write(); }

}  // namespace gpurtc
