#include "tools/portability/review.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mappings/profiles.h"
#include "rtc/review/review_file.h"
#include "support/error.h"
#include "support/finding_file.h"
#include "support/paths.h"

namespace gpurtc {
namespace {

std::string SubjectFor(const std::string& reviewed, const Report& report) {
  for (const std::string& subject : report.subjects) {
    const absl::StatusOr<const DeviceProfile*> device = FindProfile(subject);
    if (device.ok() && ReviewedName(**device) == reviewed) return subject;
  }
  return reviewed.substr(0, reviewed.rfind(':'));
}

void MarkInTables(const Finding& finding, Report& report) {
  for (Table& table : report.tables) {
    const size_t column =
        std::ranges::find(table.header, finding.profile) - table.header.begin();
    for (std::vector<Cell>& row : table.rows) {
      if (column < row.size() && row[0].text == finding.kernel &&
          row[column].text == "same")
        row[column] = {"NOT PORTABLE", Cell::Tone::kBad};
    }
  }
}

// Only a template's instances differ in nothing else.
auto FoldingKey(const Finding& finding) {
  return std::tuple(finding.place.file, finding.place.line, finding.profile,
                    finding.kernel.substr(0, finding.kernel.find('<')),
                    finding.message);
}

}  // namespace

absl::StatusOr<PortabilityReview> PortabilityReview::Start(Scope scope) {
  ASSIGN_OR_RETURN(auto folder, TemporaryFolder::Create());
  PortabilityReview review(std::move(folder));
  RETURN_IF_ERROR(CreateFindingFile(review.path()));
  setenv(kReviewVariable, review.path().c_str(), /*replace=*/1);
  if (scope == Scope::kPort) setenv(kReviewPortVariable, "1", /*replace=*/1);
  return review;
}

void PortabilityReview::AddTo(Report& report) const {
  FindingFile file = ReadFindingFile(path());
  if (!file.loss.ok() && report.error.empty())
    report.error = std::string(file.loss.message());
  std::ranges::sort(file.entries, {}, &Finding::kernel);
  std::map<decltype(FoldingKey(Finding())), Finding> findings;
  // The profiles that each note is about, by its place and text.
  std::map<std::tuple<std::string, uint32_t, std::string>,
           std::set<std::string>>
      notes;
  for (Finding& entry : file.entries) {
    entry.profile = SubjectFor(entry.profile, report);
    if (entry.kind == kNoteKind) {
      notes[{entry.place.file, entry.place.line, entry.message}].insert(
          entry.profile);
      continue;
    }
    MarkInTables(entry, report);
    // A compiler that refuses the line has said it already.
    const bool is_told =
        std::ranges::any_of(report.findings, [&](const Finding& other) {
          return other.kind == "compile" && other.profile == entry.profile &&
                 other.place.line == entry.place.line;
        });
    if (!is_told) findings.try_emplace(FoldingKey(entry), entry);
  }
  for (auto& [key, finding] : findings)
    report.findings.push_back(std::move(finding));
  for (const auto& [note, profiles] : notes) {
    const auto& [name, line, message] = note;
    report.notes.push_back(absl::StrCat(
        "On ", absl::StrJoin(profiles, " and "),
        name.empty() ? "" : absl::StrCat(", ", ShortPath(name), ":", line),
        ": ", message));
  }
}

}  // namespace gpurtc
