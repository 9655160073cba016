#include "backends/cpu/check/races.h"

#include "support/error.h"

namespace gpurtc::cpu::check {

const char* VerbFor(Use use) {
  constexpr const char* kVerbs[] = {"reads", "writes", "atomically reads",
                                    "atomically updates"};
  return kVerbs[static_cast<size_t>(use)];
}

bool Races::Settle(Stamp earlier, Stamp later, Access access) {
  const uint32_t thread = access.thread.index;
  if (ordering_.Precedes(earlier, thread)) return true;
  // Threads that all store one value agree on the outcome.
  if (UseOf(earlier) == Use::kWrite && access.value != nullptr &&
      std::memcmp(access.value, Pointer(access.address), access.size) == 0)
    return false;

  const StampLayout& layout = launch_.layout();
  const Object& object = access.object;
  const uint32_t other_site = layout.Site(earlier);
  const Kind kind =
      object.space == Space::kShared ? Kind::kSharedRace : Kind::kGlobalRace;
  reporter_.Report(
      kind, thread, access.how.site, other_site, [&](Finding& finding) {
        launch_.NoteRace(access.how.site);
        launch_.NoteRace(other_site);
        const uint64_t other_block = layout.Block(earlier);
        const uint32_t other_thread = layout.Thread(earlier);
        const uint32_t lanes = launch_.kernel().lanes;
        const char* const lack = other_block != reporter_.block()
                                     ? "They are in different blocks, and no "
                                       "fence and atomic come between them"
                                 : other_thread / lanes != thread / lanes
                                     ? "They are in different warps, and no "
                                       "barrier comes between them"
                                     : "They are in one warp, and no barrier "
                                       "or __syncwarp comes between them";
        const std::string other = reporter_.Name(other_thread, other_block);
        finding.message =
            absl::StrFormat("%s %s offset %d of %s, which %s %s. %s.",
                            reporter_.Subject(thread), VerbFor(UseOf(later)),
                            access.address - object.begin, object.Describe(),
                            other, VerbFor(UseOf(earlier)), lack);
        finding.place.note = reporter_.Name(thread, reporter_.block()) + " " +
                             VerbFor(UseOf(later));
        finding.related.push_back(
            reporter_.Place(other_site, other + " " + VerbFor(UseOf(earlier))));
        finding.details.insert(
            finding.details.end(),
            {{"allocation", object.Describe()},
             {"other_block", reporter_.BlockIndex(other_block)},
             {"other_thread", reporter_.ThreadIndex(other_thread)}});
      });
  return false;
}

}  // namespace gpurtc::cpu::check
