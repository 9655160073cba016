// The lanes of XORWOW and MRG32k3a.
#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "libraries/random/device_code.h"
#include "libraries/random/lanes.h"

namespace gpurtc::random {
namespace {

struct XorwowState {
  using Engine = device::xorwow;
  uint32_t d, v[5];
};

struct MrgState {
  using Engine = device::mrg32k3a;
  uint32_t s1[3], s2[3];
};

void SkipSubsequence(MrgState& state) {
  device::mrg32k3a::skip(1, device::subsequences, &state);
}

// A jump takes 160 steps, and there are up to 131072 lanes. But it is linear,
// so the result is the sum of the results for each group of four bits.
void SkipSubsequence(XorwowState& state) {
  using Words = std::array<uint32_t, 5>;
  static const auto* const kSums = [] {
    auto* sums = new std::array<std::array<Words, 16>, 40>();
    for (int group = 0; group < 40; ++group) {
      for (uint32_t bits = 0; bits < 16; ++bits) {
        XorwowState alone = {};
        alone.v[group / 8] = bits << group % 8 * 4;
        device::xorwow::skip(1, device::subsequences, &alone);
        std::ranges::copy(alone.v, (*sums)[group][bits].begin());
      }
    }
    return sums;
  }();
  Words sum = {};
  for (int group = 0; group < 40; ++group) {
    const Words& part =
        (*kSums)[group][state.v[group / 8] >> group % 8 * 4 & 15];
    for (int i = 0; i < 5; ++i) sum[i] ^= part[i];
  }
  std::ranges::copy(sum, state.v);
}

template <typename State>
class RecurrenceLanes final : public Lanes {
 public:
  RecurrenceLanes(const Settings& settings, uint32_t count)
      : Lanes(count), settings_(settings) {}

 private:
  using Engine = State::Engine;

  struct Pair {
    uint32_t words[2];
    bool is_fresh = false;  // Only its first turn has had it.
  };

  State Seeded(uint64_t seed, uint64_t subsequence, uint64_t steps) const {
    State state;
    if (settings_.family == Family::kNvidia) {
      Engine::template seed<device::nvidia>(seed, &state);
    } else {
      Engine::template seed<device::amd>(seed, &state);
    }
    Engine::skip(subsequence, device::subsequences, &state);
    Engine::skip(steps, device::steps, &state);
    return state;
  }

  // The offset counts turns of one word each.
  void Prepare(size_t lanes, const Turns& turns) override {
    const uint64_t spacing = settings_.ordering == Ordering::kSeeded
                                 ? RulesOf(settings_.family).seed_spacing
                                 : 0;
    while (states_.size() < lanes) {
      const uint64_t turn = settings_.offset % count() + states_.size();
      const uint64_t subsequence = turn % count();
      const uint64_t steps = settings_.offset / count() + turn / count();
      if (spacing != 0) {
        newest_ = Seeded(settings_.seed + subsequence * spacing, 0, steps);
      } else if (states_.empty() || subsequence == 0) {
        newest_ = Seeded(settings_.seed, subsequence, steps);
      } else {
        SkipSubsequence(newest_);
      }
      states_.push_back(newest_);
    }
    if (turns.reuses_pairs) pairs_.resize(states_.size());
  }

  template <int kWords>
  static void TakeWords(State* __restrict states, size_t lanes,
                        uint32_t* __restrict words) {
    for (size_t lane = 0; lane < lanes; ++lane) {
      for (int i = 0; i < kWords; ++i) *words++ = Engine::next(&states[lane]);
    }
  }

  void Take(size_t first, size_t lanes, const Turns& turns,
            uint32_t* words) override {
    State* const states = &states_[first];
    if (turns.words == 1) return TakeWords<1>(states, lanes, words);
    if (turns.words == 2) return TakeWords<2>(states, lanes, words);
    if (!turns.reuses_pairs) return TakeWords<4>(states, lanes, words);
    for (size_t lane = 0; lane < lanes; ++lane) {
      Pair& pair = pairs_[first + lane];
      pair.is_fresh = !pair.is_fresh;
      if (pair.is_fresh) TakeWords<2>(&states[lane], 1, pair.words);
      words = std::ranges::copy(pair.words, words).out;
      *words++ = pair.is_fresh ? 0 : 1;
    }
  }

  const Settings settings_;
  State newest_ = {};  // The first state of the last lane.
  std::vector<State> states_;
  std::vector<Pair> pairs_;
};

}  // namespace

std::shared_ptr<Source> MakeXorwow(const Settings& settings) {
  return std::make_shared<RecurrenceLanes<XorwowState>>(
      settings, RulesOf(settings.family).xorwow_lanes);
}

std::shared_ptr<Source> MakeMrg32k3a(const Settings& settings) {
  const Rules& rules = RulesOf(settings.family);
  return std::make_shared<RecurrenceLanes<MrgState>>(
      settings, settings.ordering == Ordering::kLegacy ? rules.legacy_mrg_lanes
                                                       : rules.mrg_lanes);
}

}  // namespace gpurtc::random
