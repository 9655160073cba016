#include "backends/cpu/check/reporter.h"

#include <utility>

#include "absl/strings/str_join.h"
#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/engine/block_runtime.h"
#include "backends/cpu/engine/scheduling/deadlock.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

std::string Coordinates(uint64_t index, const std::array<uint32_t, 3>& sizes) {
  return absl::StrFormat("(%s)",
                         absl::StrJoin(CoordinatesOf(index, sizes), ", "));
}

}  // namespace

Reporter::~Reporter() {
  for (auto& [key, finding] : findings_) {
    const auto [kind, site, other_site] = key;
    if (kind == Kind::kUninitialized) {
      launch_.HoldUninitialized(site, std::move(finding));
    } else if (finding.count != 0) {
      FindingLog::Get().Add(finding);
    }
  }
}

void Reporter::Report(Kind kind, uint32_t thread, uint32_t site,
                      uint32_t other_site,
                      absl::FunctionRef<void(Finding&)> describe) {
  const CheckedKernelInfo& kernel = launch_.kernel();
  if (!kernel.kinds.Has(kind)) return;
  const auto [entry, is_new] = findings_.try_emplace({kind, site, other_site});
  Finding& finding = entry->second;
  if (!is_new) {
    ++finding.count;
    return;
  }
  finding = NewFinding(kind, thread);
  finding.place = Place(site, "");
  describe(finding);
  const Sites::Path& path = kernel.sites.At(site);
  for (size_t i = 1; i < path.size(); ++i)
    finding.related.emplace_back(path[i]).note = "called from here";
  if (path.empty()) NoteMissingLines();
  launch_.NoteFinding(kind);
  if (kind == Kind::kUninitialized)
    return FindingLog::Get().AddUnconfirmed(finding);
  FindingLog::Get().Add(finding);
  finding.count = 0;
}

void Reporter::ReportDeadlock(const Deadlock& deadlock) {
  if (!launch_.kernel().kinds.Has(Kind::kDeadlock)) return;
  const std::vector<WaitingGroup>& groups = deadlock.groups.list();
  block_ = groups.front().block;
  Finding finding = NewFinding(Kind::kDeadlock, groups.front().thread);
  finding.message = absl::StrFormat(
      "No thread can go on: %s. The launch was stopped.", deadlock.cause);
  for (const WaitingGroup& group : groups) {
    SourcePlace& place = &group == &groups.front()
                             ? finding.place
                             : finding.related.emplace_back();
    place = *group.place;
    place.note = group.Describe(launch_.launch().shape);
  }
  if (finding.place.line == 0) NoteMissingLines();
  launch_.NoteFinding(Kind::kDeadlock);
  FindingLog::Get().Add(finding);
}

Finding Reporter::NewFinding(Kind kind, uint32_t thread) const {
  return {.kind = NameOf(kind),
          .kernel = launch_.kernel().name,
          .profile = launch_.kernel().profile,
          .details = {{"block", BlockIndex(block_)},
                      {"thread", ThreadIndex(thread)}}};
}

void Reporter::NoteMissingLines() const {
  Note(
      "has no source lines. Compile it under the checker, past any cache of "
      "the program's own.");
}

void Reporter::Note(const std::string& text) const {
  FindingLog::Get().Add(
      {.kind = kNoteEntry,
       .message = "The kernel " + launch_.kernel().name + " " + text});
}

SourcePlace Reporter::Place(uint32_t site, std::string note) const {
  const Sites::Path& path = launch_.kernel().sites.At(site);
  SourcePlace place = path.empty() ? SourcePlace() : path.front();
  place.note = std::move(note);
  return place;
}

std::string Reporter::ThreadIndex(uint32_t thread) const {
  return Coordinates(thread, launch_.launch().shape.block);
}

std::string Reporter::BlockIndex(uint64_t block) const {
  return Coordinates(block, launch_.launch().shape.grid);
}

std::string Reporter::Name(uint32_t thread, uint64_t block) const {
  return "thread " + ThreadIndex(thread) + " of block " + BlockIndex(block);
}

std::string Reporter::Subject(uint32_t thread) const {
  return Name(thread, block_).replace(0, 1, "T");
}

}  // namespace gpurtc::cpu::check
