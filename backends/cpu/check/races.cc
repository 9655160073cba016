#include "backends/cpu/check/races.h"

#include <mutex>
#include <optional>

#include "support/error.h"

namespace gpurtc::cpu::check {

namespace {

constexpr char kMissingLockFence[] =
    "They hold one lock, but no fence of a wide enough scope follows where it "
    "is taken";
constexpr char kMissingAcquire[] =
    "An atomic comes between them, but no fence of a wide enough scope follows "
    "its read";

const char* MissingOrderBetween(Stamp earlier, Stamp later,
                                const StampLayout& layout, uint32_t lanes) {
  if ((earlier & later & kAtomicBit) != 0)
    return "They are in different blocks, and an atomic of block scope is "
           "atomic only within its own";
  if (layout.Block(earlier) != layout.Block(later))
    return "They are in different blocks, and no fence and atomic come between "
           "them";
  return layout.Thread(earlier) / lanes != layout.Thread(later) / lanes
             ? "They are in different warps, and no barrier comes between them"
             : "They are in one warp, and no barrier or __syncwarp comes "
               "between them";
}

}  // namespace

bool Races::Log(Page& page, const Access& first, uint32_t lanes) {
  if (first.how.use > Use::kWrite) return false;
  if (!page.HasLog(phase_)) launch_.shadow().StartLog(page, phase_);
  if (page.log->IsFull() && !launch_.shadow().GrowLog(page)) return false;
  return page.log->Add(
      {.stamp = StampOf(ordering_.now(), first.thread, first.how),
       .offset = static_cast<uint16_t>(OffsetOf(first.object, first.address) %
                                       kPageSize),
       .size = static_cast<uint16_t>(first.size),
       .lanes = static_cast<uint16_t>(lanes)},
      launch_.layout());
}

void Races::StartSlots(Page& page, const Object& object, uintptr_t address) {
  // Logged accesses never conflict, so any thread will do for theirs.
  const Thread anyone;
  Access logged = {anyone, object, address, 0, {}};
  launch_.shadow().Renew(page, WordsIn(logged), phase_);
  if (!page.HasLog(phase_)) return;
  for (const PageLog::Entry& entry : page.log->entries()) {
    logged.how.use = UseOf(entry.stamp);
    for (uint64_t lane = 0; lane < entry.lanes; ++lane) {
      ForEachWord(entry.stamp + (lane << launch_.layout().thread_shift),
                  entry.offset + lane * entry.size, entry.size,
                  [&](uint64_t word, Stamp stamp) {
                    RecordInPage</*kIsCurrent=*/false>(page, word, stamp,
                                                       logged);
                  });
    }
  }
}

void Races::ForEachStamp(const Object& object, uintptr_t address,
                         absl::FunctionRef<void(Stamp)> visit) {
  const auto visit_word = [&](const Slot* slots, uint64_t word, size_t count) {
    for (const Slot& slot : std::span(slots + word * count, count))
      visit(slot.load(kRelaxed));
  };
  const uint64_t word = OffsetOf(object, address) / kWordSize;
  if (const SharedShadow* const shared = object.shared) {
    return shared->narrow[word].load(kRelaxed) == ordering_.barrier()
               ? visit_word(shared->wide.get(), word, kSlots)
               : visit_word(shared->narrow.get(), word, 1);
  }
  Page& page = PageOf(object, address);
  const std::scoped_lock lock(page);
  if (!HasSlots(page)) StartSlots(page, object, address);
  page.IsWide()
      ? visit_word(page.wide.load(kRelaxed), word % kPageWords, kSlots)
      : visit_word(page.narrow, word % kPageWords, 1);
}

bool Races::CheckConflict(Stamp earlier, Stamp later, Access access) {
  const StampLayout& layout = launch_.layout();
  const uint32_t thread = access.thread.index;
  const bool is_strict = launch_.kernel().kinds.is_strict();
  if ((earlier & later & kAtomicBit) != 0 &&
      layout.Block(earlier) == layout.Block(later))
    return false;

  // An acquire fence only empties caches, which some accesses go past.
  const bool is_coherent = access.how.IsCoherent();
  std::optional<uint32_t> lock_site;
  const char* missing_order = nullptr;
  if (ordering_.Precedes(earlier, thread)) {
    if (is_coherent && !is_strict) return true;
    lock_site = locks_.FindUnfenced(earlier, thread);
    if (!lock_site) return true;
  } else if (ordering_.WouldPrecede(earlier, thread)) {
    lock_site = locks_.FindUnfenced(earlier, thread);
    if (!lock_site && is_coherent) return true;
    missing_order = kMissingAcquire;
  } else {
    missing_order =
        MissingOrderBetween(earlier, later, layout, launch_.kernel().lanes);
  }
  // Threads that all store one value agree on the outcome.
  if ((is_strict && (access.how.flags & How::kIsEngines) == 0) ||
      UseOf(earlier) != Use::kWrite || access.value == nullptr ||
      std::memcmp(access.value, Pointer(access.address), access.size) != 0)
    Report(earlier, later, access.object, access.address,
           lock_site ? kMissingLockFence : missing_order,
           lock_site.value_or(0));
  return false;
}

void Races::Report(Stamp earlier, Stamp later, const Object& object,
                   uintptr_t address, const char* missing_order,
                   uint32_t lock_site) {
  const StampLayout& layout = launch_.layout();
  const uint32_t thread = layout.Thread(later);
  const uint32_t site = layout.Site(later);
  const uint32_t other_site = layout.Site(earlier);
  const Kind kind =
      object.space == Space::kShared ? Kind::kSharedRace : Kind::kGlobalRace;
  reporter_.Report(kind, thread, site, other_site, [&](Finding& finding) {
    launch_.NoteRace(site);
    launch_.NoteRace(other_site);
    const uint64_t other_block = layout.Block(earlier);
    const uint32_t other_thread = layout.Thread(earlier);
    const std::string other = reporter_.Name(other_thread, other_block);
    finding.message = absl::StrFormat(
        "%s %s offset %d of %s, which %s %s. %s.", reporter_.Subject(thread),
        VerbFor(UseOf(later)), address - object.begin, object.Describe(), other,
        VerbFor(UseOf(earlier)), missing_order);
    finding.place.note =
        reporter_.Name(thread, reporter_.block()) + " " + VerbFor(UseOf(later));
    finding.related.push_back(
        reporter_.Place(other_site, other + " " + VerbFor(UseOf(earlier))));
    if (lock_site != 0)
      finding.related.push_back(
          reporter_.Place(lock_site, "the lock is taken here"));
    finding.details.insert(
        finding.details.end(),
        {{"allocation", object.Describe()},
         {"other_block", reporter_.BlockIndex(other_block)},
         {"other_thread", reporter_.ThreadIndex(other_thread)}});
  });
}

}  // namespace gpurtc::cpu::check
