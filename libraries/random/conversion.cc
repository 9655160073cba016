#include "libraries/random/conversion.h"

#include <array>
#include <cstring>
#include <type_traits>

#include "libraries/random/device_code.h"
#include "libraries/random/discrete.h"

namespace gpurtc::random {
namespace {

// As coordinates, but a double too lies in the middle of the word's interval.
template <typename Traits>
struct LoneWords : device::coordinates<Traits, uint32_t> {
  template <typename State, typename Real>
  static Real uniform(State* state, Real /*tag*/) {
    return (static_cast<Real>(device::next(state)) + Real{0.5}) * Real{0x1p-32};
  }
};

// `Draws` is one of the classes of device/library/random/distributions.h.
template <typename Draws>
class Converter {
 public:
  Converter(Family family, Type type, const Distribution& distribution)
      : family_(family), type_(type), distribution_(distribution) {}

  Conversion Make() const {
    if (distribution_.kind == Distribution::kBits) return Bits();
    if (distribution_.kind == Distribution::kPoisson) return Poisson();
    return distribution_.size == 4 ? Reals<float>() : Reals<double>();
  }

 private:
  using Words = device::replay<Draws>;
  using Word = Draws::word;

  // Repeats `step`, which takes words and returns one or more numbers.
  template <typename Step>
  Conversion Repeating(Step step) const {
    using Result = std::invoke_result_t<Step, Words*>;
    // A trial shows how many words it takes.
    static constexpr Word kTrial[4] = {1, 1, 1, 1};
    Words trial = {kTrial};
    step(&trial);
    return {
        .words = static_cast<int>((trial.at - kTrial) * sizeof(Word) / 4),
        .numbers = static_cast<int>(sizeof(Result) / distribution_.size),
        .run = [step = std::move(step)](const uint32_t* __restrict drawn,
                                        size_t steps, void* __restrict output) {
          Words words = {reinterpret_cast<const Word*>(drawn)};
          for (size_t i = 0; i < steps; ++i) {
            const Result result = step(&words);
            std::memcpy(static_cast<char*>(output) + i * sizeof result, &result,
                        sizeof result);
          }
        }};
  }

  // A pseudo-random word is split into narrower numbers. A coordinate is not.
  Conversion Bits() const {
    if constexpr (Draws::is_quasi) {
      if (distribution_.size == 1) return HighBits<uint8_t>();
      if (distribution_.size == 2) return HighBits<uint16_t>();
      if (distribution_.size == 4) return HighBits<uint32_t>();
    }
    return HighBits<Word>();
  }

  template <typename Integer>
  Conversion HighBits() const {
    return Repeating([](Words* words) -> Integer {
      return Draws::integer(device::next(words)) >>
             8 * (sizeof(Word) - sizeof(Integer));
    });
  }

  template <typename Real>
  Conversion Reals() const {
    const Real mean = distribution_.mean, deviation = distribution_.deviation;
    if (distribution_.kind == Distribution::kNormal)
      return OfNormal<Real>([=](Real z) { return mean + deviation * z; });
    if (distribution_.kind == Distribution::kLogNormal) {
      return OfNormal<Real>(
          [=](Real z) { return device::log_normal_of(z, mean, deviation); });
    }
    return Repeating([](Words* words) { return device::uniform<Real>(words); });
  }

  template <typename Real, typename Function>
  Conversion OfNormal(Function function) const {
    return Repeating([=](Words* words) {
      if constexpr (Draws::is_quasi) {
        return function(Draws::normal(words, Real()));
      } else {
        const device::two<Real> pair = device::normal2<Real>(words);
        return std::array{function(pair.x), function(pair.y)};
      }
    });
  }

  Conversion Poisson() const {
    const double mean = distribution_.mean;
    if (mean >= RulesOf(family_).normal_mean) {
      if (family_ == Family::kAmd) return PoissonByQuantile(mean);
      if (!IsQuasi(type_)) return PoissonByNormal(mean);
    }
    // Points stay evenly spread only by search, but cuRAND has an exception.
    const bool searches = IsQuasi(type_) && (family_ == Family::kAmd ||
                                             Has64Bits(type_) || mean >= 10);
    return Repeating(
        [searches, bytes = PoissonTable(family_, mean)](Words* words) {
          const auto& table =
              *reinterpret_cast<const device::discrete_table*>(bytes.data());
          const double u = device::for_table(words);
          return searches ? table.by_search(u) : table.by_alias(u);
        });
  }

  Conversion PoissonByQuantile(double mean) const {
    return Repeating([=](Words* words) {
      const double u = device::for_table(words) + 0x1p-32;
      return device::poisson_of(device::rough_normal_quantile(2 * u - 1), mean);
    });
  }

  Conversion PoissonByNormal(double mean) const {
    const auto count_of = [=](float z) { return device::poisson_of(z, mean); };
    if constexpr (!Draws::is_quasi) {
      if (type_ != Type::kPhilox) {
        Conversion conversion = Repeating([=](Words* words) {
          const device::two<float> pair = device::normal2<float>(words);
          return count_of(device::next(words) == 0 ? pair.x : pair.y);
        });
        conversion.reuses_pairs = true;
        return conversion;
      }
    }
    return OfNormal<float>(count_of);
  }

  const Family family_;
  const Type type_;
  const Distribution distribution_;
};

template <typename Traits>
Conversion MakeFor(Family family, Type type, const Distribution& distribution) {
  const auto make = [&]<typename Draws>(Draws /*tag*/) {
    return Converter<Draws>(family, type, distribution).Make();
  };
  if (Has64Bits(type)) return make(device::coordinates<Traits, uint64_t>());
  if (IsQuasi(type)) return make(device::coordinates<Traits, uint32_t>());
  if (IsTwister(type) && RulesOf(family).twisters_invert)
    return make(LoneWords<Traits>());
  if (type == Type::kMrg32k3a) return make(device::residues<Traits>());
  return make(device::words<Traits>());
}

}  // namespace

Conversion MakeConversion(Family family, Type type,
                          const Distribution& distribution) {
  return family == Family::kNvidia
             ? MakeFor<device::nvidia>(family, type, distribution)
             : MakeFor<device::amd>(family, type, distribution);
}

}  // namespace gpurtc::random
