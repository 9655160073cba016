#include "tools/report/suppressions.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/YAMLParser.h"
#include "mappings/yaml.h"
#include "support/error.h"
#include "support/paths.h"

namespace gpurtc {
namespace {

constexpr int kFormat = 1;

constexpr std::pair<const char*, std::string Suppression::*> kTextKeys[] = {
    {"kind", &Suppression::kind},       {"kernel", &Suppression::kernel},
    {"profile", &Suppression::profile}, {"file", &Suppression::file},
    {"message", &Suppression::message}, {"source", &Suppression::source}};

std::string Trimmed(const std::string& text) {
  return Printable(std::string(absl::StripAsciiWhitespace(text)));
}

std::string FirstLine(const std::string& text) {
  return Trimmed(text.substr(0, text.find('\n')));
}

absl::StatusOr<Suppression> ReadEntry(const YamlNode& node) {
  RETURN_IF_ERROR(node.CheckKeys({"kind", "kernel", "profile", "file", "line",
                                  "source", "message", "reason"}));
  Suppression entry;
  entry.location = node.Location();
  bool is_empty = true;
  for (const auto& [key, member] : kTextKeys) {
    const YamlNode* const value = node.Find(key);
    if (value == nullptr) continue;
    ASSIGN_OR_RETURN(const std::string text, value->As<std::string>());
    entry.*member = Trimmed(text);
    if ((entry.*member).empty())
      return value->Error(absl::StrCat(key, " is empty; leave it out."));
    is_empty = false;
  }
  if (const YamlNode* const line = node.Find("line")) {
    ASSIGN_OR_RETURN(entry.line, line->As<uint32_t>());
    if (entry.line == 0) return line->Error("lines count from 1.");
    if (entry.file.empty()) return line->Error("a line needs a file.");
  }
  if (is_empty) {
    return node.Error(
        "this entry would accept every finding; give a kind, kernel or file.");
  }
  return entry;
}

bool Fits(const std::string& pattern, const std::string& text) {
  return pattern.empty() || pattern == text ||
         fnmatch(pattern.c_str(), Printable(text).c_str(), 0) == 0;
}

// A template's name stands for all its instances.
bool KernelFits(const std::string& pattern, const std::string& kernel) {
  return Fits(pattern, kernel) ||
         Fits(pattern, kernel.substr(0, kernel.find('<')));
}

// A relative pattern fits the end of a path, so a checkout may lie anywhere.
bool FileFits(const std::string& written, const std::string& file) {
  if (written.empty()) return true;
  if (file.empty()) return false;
  const std::string pattern = std::filesystem::path(written).lexically_normal();
  return std::ranges::any_of(
      std::array{file, PathInRepository(file)}, [&](const std::string& path) {
        return Fits(pattern, path) || Fits("*/" + pattern, path);
      });
}

// The lines at which `entry` fits `finding`, leaving aside the entry's number.
std::vector<uint32_t> FittingLines(const Suppression& entry,
                                   const Finding& finding) {
  std::vector<uint32_t> lines;
  if (!Fits(entry.kind, finding.kind) ||
      !KernelFits(entry.kernel, finding.kernel) ||
      !Fits(entry.profile, finding.profile) ||
      !Fits(entry.message, FirstLine(finding.message)))
    return lines;
  std::vector<const SourcePlace*> places = {&finding.place};
  // Either access of a race may come first.
  if (finding.kind.ends_with("-race") && !finding.related.empty())
    places.push_back(&finding.related.front());
  for (const SourcePlace* place : places) {
    if ((entry.source.empty() || entry.source == Trimmed(place->text)) &&
        FileFits(entry.file, place->file))
      lines.push_back(place->line);
  }
  return lines;
}

// Follows lines that have moved. Entries that differ only in their lines are
// paired with the fitting lines in order if there are as many of each, and
// otherwise each takes the nearest.
uint32_t PresentLine(const Suppression& entry,
                     const std::vector<Suppression>& entries,
                     const std::vector<Finding>& findings) {
  if (entry.line == 0 || entry.source.empty()) return entry.line;
  std::set<uint32_t> present;
  for (const Finding& finding : findings) {
    for (const uint32_t line : FittingLines(entry, finding))
      present.insert(line);
  }
  if (present.empty()) return entry.line;
  std::set<uint32_t> listed;
  for (const Suppression& other : entries) {
    if (std::ranges::all_of(kTextKeys, [&](const auto& key) {
          return other.*key.second == entry.*key.second;
        }))
      listed.insert(other.line);
  }
  if (listed.size() == present.size()) {
    return *std::next(present.begin(),
                      std::distance(listed.begin(), listed.find(entry.line)));
  }
  return std::ranges::min(present, {}, [&](uint32_t line) {
    return std::abs(int64_t{line} - entry.line);
  });
}

std::string Quoted(const std::string& text) {
  return '"' + llvm::yaml::escape(text, /*EscapePrintable=*/false) + '"';
}

// A pattern that fits only `text`.
std::string Literal(const std::string& text) {
  return Quoted(absl::StrReplaceAll(
      Printable(text),
      {{"\\", "\\\\"}, {"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}}));
}

std::string EntryFor(const Finding& finding) {
  std::string text = absl::StrCat("  - kind: ", finding.kind, "\n");
  const auto add = [&](const char* key, const std::string& value) {
    absl::StrAppend(&text, "    ", key, ": ", value, "\n");
  };
  const SourcePlace& place = finding.place;
  if (!finding.kernel.empty()) add("kernel", Literal(finding.kernel));
  if (!finding.profile.empty()) add("profile", Literal(finding.profile));
  if (!place.file.empty()) add("file", Literal(PathInRepository(place.file)));
  if (!place.file.empty() && place.line != 0) {
    add("line", std::to_string(place.line));
    if (!Trimmed(place.text).empty())
      add("source", Quoted(Trimmed(place.text)));
  } else if (finding.kernel.empty() && !FirstLine(finding.message).empty()) {
    add("message", Literal(FirstLine(finding.message)));
  }
  return text;
}

}  // namespace

absl::StatusOr<std::vector<Suppression>> ReadSuppressions(
    const std::string& path) {
  if (std::error_code error; std::filesystem::file_size(path, error) == 0)
    return std::vector<Suppression>();
  ASSIGN_OR_RETURN(const YamlNode file, YamlNode::Load(path));
  int format = kFormat;
  RETURN_IF_ERROR(file.GetIfPresent("format", format));
  if (format != kFormat) {
    return file.Find("format")->Error(absl::StrFormat(
        "this release of gpurtc reads format %d, not %d.", kFormat, format));
  }
  RETURN_IF_ERROR(file.CheckKeys({"format", "suppressions"}));
  std::vector<YamlNode> nodes;
  RETURN_IF_ERROR(file.GetIfPresent("suppressions", nodes));
  std::vector<Suppression> entries;
  for (const YamlNode& node : nodes) {
    ASSIGN_OR_RETURN(entries.emplace_back(), ReadEntry(node));
  }
  return entries;
}

absl::Status CheckHoldsOnlySuppressions(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error) ||
      ReadSuppressions(path).ok())
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "The output would overwrite %s, which is not a valid "
                   "suppression file. Choose another name, or remove it first.",
                   path);
}

std::string SuppressionsFor(const std::vector<Finding>& findings) {
  std::string text = absl::StrCat(
      "# Known findings, for gpurtc's --suppress.\nformat: ", kFormat,
      "\nsuppressions:\n");
  std::set<std::string> written;
  for (const Finding& finding : findings) {
    const std::string entry = EntryFor(finding);
    if (written.insert(entry).second) text += entry;
  }
  return text;
}

void Suppress(const std::vector<Suppression>& entries, Report& report) {
  const size_t first_consequence = report.findings.size();
  for (Finding& finding : std::exchange(report.consequences, {}))
    report.findings.push_back(std::move(finding));
  std::vector<bool> accepted(report.findings.size());
  for (const Suppression& entry : entries) {
    const uint32_t wanted = PresentLine(entry, entries, report.findings);
    bool is_used = false;
    for (size_t i = 0; i < accepted.size(); ++i) {
      for (const uint32_t line : FittingLines(entry, report.findings[i])) {
        if (wanted == 0 || line == wanted) accepted[i] = is_used = true;
      }
    }
    if (!is_used) {
      report.notes.push_back(absl::StrCat("The suppression at ", entry.location,
                                          " no longer matches a finding."));
    }
  }
  std::vector<Finding> all = std::exchange(report.findings, {});
  std::set<std::string> failing_profiles;
  for (size_t i = 0; i < all.size(); ++i) {
    if (accepted[i]) {
      report.suppressed.push_back(std::move(all[i]));
    } else if (i < first_consequence) {
      failing_profiles.insert(all[i].profile);
      report.findings.push_back(std::move(all[i]));
    } else if (!failing_profiles.contains(all[i].profile)) {
      report.findings.push_back(std::move(all[i]));
    }
  }
  if (const size_t count = report.suppressed.size(); count != 0) {
    report.notes.push_back(absl::StrCat(
        count, count == 1 ? " finding is" : " findings are", " suppressed."));
  }
}

}  // namespace gpurtc
