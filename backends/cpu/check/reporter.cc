#include "backends/cpu/check/reporter.h"

#include <utility>

#include "backends/cpu/check/journal.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

std::string Coordinates(uint64_t index, const std::array<uint32_t, 3>& sizes) {
  const uint64_t row = index / sizes[0];
  return absl::StrFormat("(%d, %d, %d)", index % sizes[0], row % sizes[1],
                         row / sizes[1]);
}

}  // namespace

Reporter::~Reporter() {
  for (auto& [key, finding] : findings_) {
    const auto [kind, site, other_site] = key;
    if (kind == Kind::kUninitialized) {
      launch_.HoldUninitialized(site, std::move(finding));
    } else if (finding.count != 0) {
      Journal::Get().Add(finding);
    }
  }
}

void Reporter::Report(Kind kind, uint32_t thread, uint32_t site,
                      uint32_t other_site,
                      absl::FunctionRef<void(Finding&)> describe) {
  const KernelFacts& kernel = launch_.kernel();
  if (!kernel.kinds.Has(kind)) return;
  const auto [entry, is_new] = findings_.try_emplace({kind, site, other_site});
  Finding& finding = entry->second;
  if (!is_new) {
    ++finding.count;
    return;
  }
  finding = {.kind = NameOf(kind),
             .kernel = kernel.name,
             .profile = kernel.profile,
             .place = Place(site, ""),
             .details = {{"block", BlockIndex(block_)},
                         {"thread", ThreadIndex(thread)}}};
  describe(finding);
  const Sites::Path& path = kernel.sites.At(site);
  for (size_t i = 1; i < path.size(); ++i)
    finding.related.emplace_back(path[i]).note = "called from here";
  if (path.empty())
    Note(
        "has no source lines. Compile it under the checker, past any cache of "
        "the program's own.");
  launch_.NoteFinding(kind);
  if (kind == Kind::kUninitialized) return Journal::Get().Suspect(finding);
  Journal::Get().Add(finding);
  finding.count = 0;
}

void Reporter::Note(const std::string& text) const {
  Journal::Get().Add(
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
