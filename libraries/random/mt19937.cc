// M. Matsumoto and T. Nishimura's Mersenne twister, as GPUs run it: 8192 copies
// that are 2^k steps apart, each shared by eight lanes.
//
// The jump follows H. Haramoto and others, "Efficient jump ahead for F2-linear
// random number generators", 2008. With p the characteristic polynomial of a
// step, x^(2^k) mod p says which of the next states add up to the far one.
#include <algorithm>
#include <array>
#include <bitset>
#include <memory>
#include <vector>

#include "libraries/random/lanes.h"

namespace gpurtc::random {
namespace {

constexpr int kDegree = 19937;
constexpr int kWords = 624;
constexpr int kLanesOfCopy = 8;
constexpr int kWordsOfLane = kWords / kLanesOfCopy;
constexpr uint32_t kLanes = 8192 * kLanesOfCopy;

using State = std::array<uint32_t, kWords>;
using Polynomial = std::vector<uint64_t>;  // From x^0 upward.

// Continues the sequence whose last kWords words lie before `end`.
void Extend(uint32_t* end, size_t count) {
  for (const uint32_t* old = end - kWords; count > 0; --count, ++old) {
    const uint32_t joined = (old[0] & 0x80000000) | (old[1] & 0x7fffffff);
    *end++ = old[397] ^ joined >> 1 ^ (-(joined & 1) & 0x9908b0df);
  }
}

uint32_t Tempered(uint32_t x) {
  x ^= x >> 11;
  x ^= x << 7 & 0x9d2c5680;
  x ^= x << 15 & 0xefc60000;
  return x ^ x >> 18;
}

State Seeded(uint32_t seed) {
  State state = {seed};
  for (uint32_t i = 1; i < kWords; ++i)
    state[i] = 1812433253 * (state[i - 1] ^ state[i - 1] >> 30) + i;
  return state;
}

// The exponents of p but the highest, by Berlekamp and Massey's algorithm.
std::vector<int> LowerTerms() {
  std::vector<uint32_t> words(kWords + 2 * kDegree);
  std::ranges::copy(Seeded(1), words.begin());
  Extend(&words[kWords], 2 * kDegree);
  std::bitset<kDegree + 1> connection = 1, earlier = 1, recent;
  for (int i = 0, length = 0, changed_at = -1; i < 2 * kDegree; ++i) {
    (recent <<= 1)[0] = (words[kWords + i] & 1) != 0;
    if ((connection & recent).count() % 2 == 0) continue;
    const auto before = connection;
    connection ^= earlier << (i - changed_at);
    if (2 * length > i) continue;
    length = i + 1 - length;
    earlier = before;
    changed_at = i;
  }
  std::vector<int> terms;
  for (int i = 1; i <= kDegree; ++i) {
    if (connection[i]) terms.push_back(kDegree - i);
  }
  return terms;
}

// Puts a zero above each bit, which squares a polynomial.
uint64_t Spread(uint32_t bits) {
  uint64_t x = bits;
  x = (x | x << 16) & 0x0000ffff0000ffff;
  x = (x | x << 8) & 0x00ff00ff00ff00ff;
  x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
  x = (x | x << 2) & 0x3333333333333333;
  return (x | x << 1) & 0x5555555555555555;
}

Polynomial JumpPolynomial(int k) {
  constexpr int kTop = kDegree / 64;
  const std::vector<int> terms = LowerTerms();
  Polynomial power(2 * (kTop + 1));
  power[0] = 2;
  for (int round = 0; round < k; ++round) {
    for (int i = kTop; i >= 0; --i) {
      power[2 * i + 1] = Spread(power[i] >> 32);
      power[2 * i] = Spread(power[i]);
    }
    // The terms lie far below the degree, so a word never folds into itself.
    for (int i = 2 * kTop + 1; i >= kTop; --i) {
      const int kept = i == kTop ? kDegree % 64 : 0;
      const uint64_t excess = power[i] >> kept;
      power[i] ^= excess << kept;
      for (const int term : terms) {
        const unsigned at = 64 * i + kept - kDegree + term;
        power[at / 64] ^= excess << at % 64;
        power[at / 64 + 1] ^= excess >> 1 >> (63 - at % 64);
      }
    }
  }
  return power;
}

template <Family kFamily>
const Polynomial& JumpOf() {
  static const auto* const kJump =
      new Polynomial(JumpPolynomial(RulesOf(kFamily).log_twister_spacing));
  return *kJump;
}

// Horner's rule, a byte of the polynomial at a time.
class Jumper {
 public:
  State From(const State& state, Family family) {
    const Polynomial& jump = family == Family::kNvidia
                                 ? JumpOf<Family::kNvidia>()
                                 : JumpOf<Family::kAmd>();
    std::ranges::copy(state, sequence_.begin());
    Extend(&sequence_[kWords], 8);
    for (int bit = 0; bit < 8; ++bit) {
      for (int lower = 0; lower < 1 << bit; ++lower)
        Add(sums_[lower].data(), &sequence_[bit],
            sums_[lower | 1 << bit].data());
    }
    uint32_t* sum = sequence_.data();
    std::fill_n(sum, kWords, 0);
    for (int byte = kBytes - 1; byte >= 0; --byte) {
      Extend(sum + kWords, 8);
      sum += 8;
      const uint8_t terms = jump[byte / 8] >> byte % 8 * 8;
      Add(sum, sums_[terms].data(), sum);
    }
    State far;
    std::copy_n(sum, kWords, far.begin());
    return far;
  }

 private:
  static constexpr int kBytes = kDegree / 8 + 1;

  static void Add(const uint32_t* a, const uint32_t* __restrict b,
                  uint32_t* sum) {
    for (int i = 0; i < kWords; ++i) sum[i] = a[i] ^ b[i];
  }

  // For each byte, the sum of those of the next eight states that it names.
  std::vector<State> sums_ = std::vector<State>(256);
  std::vector<uint32_t> sequence_ = std::vector<uint32_t>(kWords + 8 * kBytes);
};

// Which of a copy's words each lane gives, in order. Each starts with one of
// eight scattered words. The rest go to the lanes in runs of seven.
constexpr auto kOrder = [] {
  constexpr std::array kFirst = {0, 113, 170, 283, 340, 397, 510, 567};
  std::array<std::array<uint16_t, kWordsOfLane>, kLanesOfCopy> order = {};
  for (int word = 0, first = 0, rest = 0; word < kWords; ++word) {
    if (first < kLanesOfCopy && word == kFirst[first]) {
      order[first++][0] = word;
    } else {
      order[rest / 7 % 8][1 + rest / 56 * 7 + rest % 7] = word;
      ++rest;
    }
  }
  return order;
}();

class TwisterLanes final : public Lanes {
 public:
  explicit TwisterLanes(const Settings& settings)
      : Lanes(kLanes),
        family_(settings.family),
        seed_(RulesOf(family_).twister_folds_seed
                  ? settings.seed ^ settings.seed >> 32
                  : settings.seed) {}

 private:
  struct Copy {
    void Twist() {
      uint32_t both[2 * kWords];
      std::ranges::copy(state, both);
      Extend(both + kWords, kWords);
      std::copy_n(both + kWords, kWords, state.begin());
      used = {};
    }

    State state;
    std::array<uint8_t, kLanesOfCopy> used = {};
  };

  void Prepare(size_t lanes, const Turns& /*turns*/) override {
    if (copies_.size() * kLanesOfCopy >= lanes) return;
    Jumper jumper;
    while (copies_.size() * kLanesOfCopy < lanes) {
      newest_ = copies_.empty() ? Seeded(seed_) : jumper.From(newest_, family_);
      copies_.emplace_back(newest_).Twist();
    }
  }

  void Take(size_t first, size_t lanes, const Turns& turns,
            uint32_t* words) override {
    for (size_t lane = first; lane < first + lanes; ++lane) {
      Copy& copy = copies_[lane / kLanesOfCopy];
      uint8_t& used = copy.used[lane % kLanesOfCopy];
      if (used + turns.words > kWordsOfLane) copy.Twist();
      for (int i = 0; i < turns.words; ++i)
        *words++ = Tempered(copy.state[kOrder[lane % kLanesOfCopy][used++]]);
    }
  }

  const Family family_;
  const uint32_t seed_;
  State newest_ = {};  // The first state of the last copy.
  std::vector<Copy> copies_;
};

}  // namespace

std::shared_ptr<Source> MakeMt19937(const Settings& settings) {
  return std::make_shared<TwisterLanes>(settings);
}

}  // namespace gpurtc::random
