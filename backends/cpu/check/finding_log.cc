#include "backends/cpu/check/finding_log.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "backends/cpu/check/kinds.h"
#include "support/finding_file.h"

namespace gpurtc::cpu::check {

FindingLog& FindingLog::Get() {
  static auto* const log = new FindingLog;
  return *log;
}

FindingLog::FindingLog() {
  if (const char* path = std::getenv(kLogVariable)) path_ = path;
}

void FindingLog::Add(const Finding& finding) {
  const MutexLock lock(mutex_);
  const auto [position, is_new] = entries_.try_emplace(FoldingKey(finding));
  Entry& entry = position->second;
  if (is_new) {
    entry.finding = finding;
  } else {
    entry.finding.count += finding.count;
  }
  if (entry.finding.count >= entry.written) Write(entry);
}

void FindingLog::AddUnconfirmed(Finding finding) {
  const MutexLock lock(mutex_);
  if (path_.empty() || !unconfirmed_.insert(FoldingKey(finding)).second) return;
  finding.count = 0;
  AppendFinding(path_, finding);
}

void FindingLog::Flush() {
  const MutexLock lock(mutex_);
  for (auto& [key, entry] : entries_) {
    if (entry.finding.count != 0) Write(entry);
  }
}

void FindingLog::Write(Entry& entry) {
  const Finding& finding = entry.finding;
  const bool is_filed = !path_.empty() && AppendFinding(path_, finding);
  if (!is_filed && entry.written == 0 && finding.kind != kLaunchEntry)
    std::fputs(("gpurtc: " + FindingAsText(finding)).c_str(), stderr);
  entry.written += std::exchange(entry.finding.count, 0);
}

}  // namespace gpurtc::cpu::check
