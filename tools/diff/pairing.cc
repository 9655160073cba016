#include "tools/diff/pairing.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace gpurtc::diff {
namespace {

using journal::EventNumber;
using journal::kNoEvent;

// The key at `level` and the number of each event that has no partner yet.
std::vector<std::pair<uint64_t, EventNumber>> SortedKeys(
    const Recording& recording, const std::vector<EventNumber>& partners,
    size_t level) {
  std::vector<std::pair<uint64_t, EventNumber>> keys;
  for (EventNumber i = 0; i < partners.size(); ++i) {
    if (partners[i] != kNoEvent) continue;
    if (const uint64_t key = recording.entries()[i].keys[level]; key != 0)
      keys.emplace_back(key, i);
  }
  std::ranges::sort(keys);
  return keys;
}

}  // namespace

Pairing::Pairing(const Recording& expected, const Recording& actual)
    : of_expected(expected.entries().size(), kNoEvent),
      of_actual(actual.entries().size(), kNoEvent) {
  // Most runs are in step throughout.
  for (size_t i = 0;
       i < std::min(of_expected.size(), of_actual.size()) &&
       expected.entries()[i].keys[0] == actual.entries()[i].keys[0];
       ++i) {
    of_expected[i] = of_actual[i] = i;
  }
  for (size_t level = 0; level < Recording::Keys().size(); ++level) {
    const auto ours = SortedKeys(expected, of_expected, level);
    const auto theirs = SortedKeys(actual, of_actual, level);
    for (auto a = ours.begin(), b = theirs.begin();
         a != ours.end() && b != theirs.end();) {
      if (a->first != b->first) {
        ++(a->first < b->first ? a : b);
        continue;
      }
      of_expected[a->second] = b->second;
      of_actual[b++->second] = a++->second;
    }
  }
}

bool Pairing::Correspond(EventNumber expected, EventNumber actual) const {
  if (expected == kNoEvent || actual == kNoEvent) return expected == actual;
  return of_expected[expected] == actual;
}

std::vector<size_t> FindUncomparedLaunches(
    const Recording& recording, const std::vector<EventNumber>& partners) {
  if (std::ranges::count(partners, kNoEvent) == 0) return {};
  enum class Effect : uint8_t { kUnused, kOnlyCopiedHere, kUsed };
  std::vector<Effect> effects(partners.size(), Effect::kUnused);
  const auto note = [&](EventNumber writer, Effect effect) {
    if (writer != kNoEvent) effects[writer] = std::max(effects[writer], effect);
  };
  absl::flat_hash_set<uint64_t> paired;
  journal::Event event;
  for (size_t i = 0; i < partners.size(); ++i) {
    recording.Read(i, event);
    const bool is_paired = partners[i] != kNoEvent;
    if (is_paired)
      paired.insert(recording.entries()[i].keys[Recording::kContentsKey]);
    if (const auto* copy = std::get_if<journal::Copy>(&event)) {
      if (is_paired && copy->host_visible) note(copy->writer, Effect::kUsed);
      if (!is_paired && copy->host_visible)
        note(copy->writer, Effect::kOnlyCopiedHere);
    } else if (const auto* launch = std::get_if<journal::Launch>(&event)) {
      // A later unpaired launch is reported in place of those that lead to it.
      // One that only writes the buffer may be filling in the rest of it.
      for (const journal::Buffer& buffer : launch->buffers) {
        if (buffer.read || (buffer.written && buffer.writer != kNoEvent &&
                            effects[buffer.writer] == Effect::kUnused)) {
          note(buffer.writer, Effect::kUsed);
        }
      }
    }
  }
  std::vector<size_t> uncompared;
  for (size_t i = 0; i < partners.size(); ++i) {
    const Recording::Entry& entry = recording.entries()[i];
    if (entry.is_launch && effects[i] != Effect::kUsed &&
        !paired.contains(entry.keys[Recording::kContentsKey]))
      uncompared.push_back(i);
  }
  return uncompared;
}

}  // namespace gpurtc::diff
