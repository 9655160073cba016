#include "tools/diff/ledger.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace gpurtc::diff {
namespace {

bool IsAbout(const Finding& finding, const std::string& kind,
             const std::string& kernel) {
  return !kernel.empty() && finding.kernel == kernel && finding.kind == kind;
}

std::string CauseOf(const Finding& finding) {
  for (const auto& [key, value] : finding.details) {
    if (key == "cause") return value;
  }
  return "";
}

}  // namespace

Ledger::Entry Ledger::Add(Finding finding) {
  const Entry entry = Suspect(std::move(finding));
  Confirm(entry);
  return entry;
}

Ledger::Entry Ledger::Suspect(Finding finding) {
  for (Entry entry = 0; entry < entries_.size(); ++entry) {
    Finding& known = entries_[entry].finding;
    if (!IsAbout(known, finding.kind, finding.kernel) ||
        (finding.kind == "status" && CauseOf(known) != CauseOf(finding))) {
      continue;
    }
    ++known.count;
    return entry;
  }
  entries_.push_back({.finding = std::move(finding)});
  return entries_.size() - 1;
}

void Ledger::Confirm(Entry entry) {
  entries_[entry].is_confirmed = true;
  const Finding& finding = entries_[entry].finding;
  if (finding.kind == "warning") return Record(finding.kernel, Fate::kWarns);
  latest_cause_ = entry;
  Record(finding.kernel,
         finding.kind == "result" ? Fate::kDiffers : Fate::kFails);
}

std::optional<Ledger::Entry> Ledger::Find(const std::string& kind,
                                          const std::string& kernel) const {
  const auto found = std::ranges::find_if(entries_, [&](const Item& item) {
    return IsAbout(item.finding, kind, kernel);
  });
  if (found == entries_.end()) return std::nullopt;
  return found - entries_.begin();
}

void Ledger::Fold(Entry cause, const std::string& kernel) {
  ++entries_[cause].followers;
  if (IsConfirmed(cause)) Record(kernel, Fate::kFollows);
}

void Ledger::Record(const std::string& kernel, Fate fate) {
  if (!kernel.empty()) fates_[kernel] = std::max(fates_[kernel], fate);
}

std::vector<Finding> Ledger::Findings() const {
  std::vector<Finding> findings;
  for (const auto& [finding, is_confirmed, followers] : entries_) {
    if (!is_confirmed) continue;
    Finding& added = findings.emplace_back(finding);
    if (followers == 0) continue;
    added.details.emplace_back("folded", absl::StrCat(followers));
    absl::StrAppend(&added.message, "\n", followers,
                    followers == 1 ? " later difference follows"
                                   : " later differences follow",
                    " from this one.");
  }
  return findings;
}

}  // namespace gpurtc::diff
