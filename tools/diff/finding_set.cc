#include "tools/diff/finding_set.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace gpurtc::diff {
namespace {

constexpr char kUnchecked[] = "unchecked";

std::string DetailOf(const Finding& finding, const char* name) {
  for (const auto& [key, value] : finding.details) {
    if (key == name) return value;
  }
  return "";
}

std::string CauseOf(const Finding& finding) {
  return DetailOf(finding, "cause");
}

bool IsRepeat(const Finding& a, const Finding& b) {
  const bool is_by_cause = a.kind == "status" || a.kind == kUnchecked;
  return a.kernel == b.kernel && a.kind == b.kind &&
         (!a.kernel.empty() || a.kind == kUnchecked) &&
         (!is_by_cause || CauseOf(a) == CauseOf(b));
}

Verdict VerdictOf(const Finding& finding) {
  if (finding.kind == "warning") return Verdict::kWarns;
  if (finding.kind == kUnchecked) return Verdict::kUnchecked;
  return finding.kind == "result" ? Verdict::kDiffers : Verdict::kFails;
}

std::string SubjectOf(const Finding& finding) {
  return absl::StrCat(finding.kernel.empty() ? "the device" : finding.kernel,
                      " gives on ", finding.profile);
}

}  // namespace

Finding Unchecked(Finding what, const Obstacle& obstacle) {
  what.kind = kUnchecked;
  if (!obstacle.sentence.empty())
    absl::StrAppend(&what.message, "\n", obstacle.sentence);
  std::erase_if(what.details,
                [](const auto& detail) { return detail.first == "cause"; });
  what.details.emplace_back("cause", obstacle.cause);
  return what;
}

FindingSet::Entry FindingSet::Add(Finding finding) {
  if (const auto known = FindConfirmed(finding)) {
    ++entries_[*known].finding.count;
    return *known;
  }
  entries_.push_back({.finding = std::move(finding)});
  Confirm(entries_.size() - 1);
  return entries_.size() - 1;
}

std::optional<FindingSet::Entry> FindingSet::FindConfirmed(
    const Finding& finding) const {
  const auto found = std::ranges::find_if(entries_, [&](const Item& item) {
    return item.is_confirmed && IsRepeat(item.finding, finding);
  });
  if (found == entries_.end()) return std::nullopt;
  return found - entries_.begin();
}

// One of a kernel's buffers may converge while another does not.
FindingSet::Entry FindingSet::Suspect(Finding finding) {
  for (Entry entry = 0; entry < entries_.size(); ++entry) {
    Finding& known = entries_[entry].finding;
    if (!IsRepeat(known, finding) ||
        DetailOf(known, "argument") != DetailOf(finding, "argument"))
      continue;
    ++known.count;
    return entry;
  }
  entries_.push_back({.finding = std::move(finding)});
  return entries_.size() - 1;
}

FindingSet::Entry FindingSet::Suspect(Finding what, const Obstacle& obstacle) {
  const size_t known = entries_.size();
  const Entry entry = Suspect(Unchecked(std::move(what), obstacle));
  bool& is_removable = entries_[entry].is_removable;
  is_removable = obstacle.is_removable && (entry == known || is_removable);
  return entry;
}

void FindingSet::Confirm(Entry entry) {
  entries_[entry].is_confirmed = true;
  if (VerdictOf(finding(entry)) >= Verdict::kDiffers) latest_cause_ = entry;
}

std::optional<FindingSet::Entry> FindingSet::Find(
    const std::string& kind, const std::string& kernel) const {
  return FindConfirmed({.kind = kind, .kernel = kernel});
}

void FindingSet::Fold(Entry cause, const std::string& kernel) {
  ++entries_[cause].followers;
  entries_[cause].following_kernels.insert(kernel);
}

bool FindingSet::HasRemovableObstacles() const {
  return std::ranges::any_of(entries_, [](const Item& item) {
    return item.is_confirmed && item.is_removable;
  });
}

void FindingSet::Revise(const FindingSet& rerun,
                        const std::string& conditions) {
  const auto is_found = [](const FindingSet& finding_set,
                           const Finding& finding) {
    return finding_set.FindConfirmed(finding).has_value();
  };
  latest_cause_.reset();
  std::erase_if(entries_, [&](const Item& item) {
    if (!item.is_confirmed || !item.is_removable ||
        is_found(rerun, item.finding))
      return false;
    Note(absl::StrCat("What ", SubjectOf(item.finding), " was compared ",
                      conditions, ", because of ", CauseOf(item.finding), "."));
    return true;
  });
  for (Item item : rerun.entries_) {
    if (!item.is_confirmed || item.finding.kind == "warning" ||
        is_found(*this, item.finding))
      continue;
    absl::StrAppend(&item.finding.message, "\nThis was seen ", conditions, ".");
    entries_.push_back(std::move(item));
  }
}

std::vector<Finding> FindingSet::Findings() const {
  std::vector<Finding> findings;
  for (const Item& item : entries_) {
    const auto is_repeat = [&](const Finding& other) {
      return IsRepeat(other, item.finding);
    };
    if (!item.is_confirmed || std::ranges::any_of(findings, is_repeat))
      continue;
    Finding& added = findings.emplace_back(item.finding);
    if (item.followers == 0) continue;
    added.details.emplace_back("folded", absl::StrCat(item.followers));
    absl::StrAppend(&added.message, "\n", item.followers,
                    item.followers == 1 ? " later difference follows"
                                        : " later differences follow",
                    " from this one.");
  }
  return findings;
}

std::set<std::string> FindingSet::Notes() const {
  std::set<std::string> notes = notes_;
  const auto verdicts = Verdicts();
  for (const Item& item : entries_) {
    const auto verdict = verdicts.find(item.finding.kernel);
    if (verdict == verdicts.end() || verdict->second != Verdict::kSame)
      continue;
    notes.insert(absl::StrCat(
        "Some of what ", SubjectOf(item.finding),
        " differs on the way, but nothing that the host gets does."));
  }
  return notes;
}

std::map<std::string, Verdict> FindingSet::Verdicts() const {
  std::map<std::string, Verdict> verdicts;
  const auto record = [&](const std::string& kernel, Verdict verdict) {
    if (!kernel.empty()) verdicts[kernel] = std::max(verdicts[kernel], verdict);
  };
  for (const std::string& kernel : kernels_) record(kernel, Verdict::kSame);
  for (const Item& item : entries_) {
    if (!item.is_confirmed) continue;
    record(item.finding.kernel, VerdictOf(item.finding));
    for (const std::string& kernel : item.following_kernels)
      record(kernel, Verdict::kFollows);
  }
  return verdicts;
}

}  // namespace gpurtc::diff
