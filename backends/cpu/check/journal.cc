#include "backends/cpu/check/journal.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "backends/cpu/check/kinds.h"
#include "support/finding_file.h"

namespace gpurtc::cpu::check {

Journal& Journal::Get() {
  static auto* const journal = new Journal;
  return *journal;
}

Journal::Journal() {
  if (const char* path = std::getenv(kJournalVariable)) path_ = path;
}

void Journal::Add(const Finding& finding) {
  const std::scoped_lock lock(mutex_);
  const auto [position, is_new] = entries_.try_emplace(FoldingKey(finding));
  Entry& entry = position->second;
  if (is_new) {
    entry.finding = finding;
  } else {
    entry.finding.count += finding.count;
  }
  if (entry.finding.count >= entry.written) Write(entry);
}

void Journal::Suspect(Finding finding) {
  const std::scoped_lock lock(mutex_);
  if (path_.empty() || !suspects_.insert(FoldingKey(finding)).second) return;
  finding.count = 0;
  AppendFinding(path_, finding);
}

void Journal::Flush() {
  const std::scoped_lock lock(mutex_);
  for (auto& [key, entry] : entries_) {
    if (entry.finding.count != 0) Write(entry);
  }
}

void Journal::Write(Entry& entry) {
  const Finding& finding = entry.finding;
  const bool is_filed = !path_.empty() && AppendFinding(path_, finding);
  if (!is_filed && entry.written == 0 && finding.kind != kLaunchEntry)
    std::fputs(("gpurtc: " + FindingAsText(finding)).c_str(), stderr);
  entry.written += std::exchange(entry.finding.count, 0);
}

}  // namespace gpurtc::cpu::check
