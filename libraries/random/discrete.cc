// In the alias method, a column with less than the average probability is
// topped up from one with more. Any pairing gives the right distribution. Each
// family's is followed here, so that a seed gives the vendor's numbers.
#include "libraries/random/discrete.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "libraries/random/device_code.h"
#include "support/error.h"

namespace gpurtc::random {
namespace {

using Column = device::discrete_table::column;

class Builder {
 public:
  explicit Builder(std::vector<double> weights)
      : left_(std::move(weights)), average_(1.0 / left_.size()) {
    const double total = std::accumulate(left_.begin(), left_.end(), 0.0);
    double sum = 0;
    for (double& probability : left_) {
      probability /= total;
      sum += probability;
      const uint32_t index = columns_.size();
      columns_.push_back({.threshold = 2, .cumulative = sum, .alias = index});
    }
  }

  // Sweeps upward over the short columns, and draws on the last tall one.
  void PairInSweeps() {
    size_t tall = left_.size();
    for (bool paired = true; paired;) {
      paired = false;
      for (uint32_t i = 0; i < left_.size(); ++i) {
        if (!IsShort(i) || columns_[i].alias != i) continue;
        while (tall > 0 && IsShort(tall - 1)) --tall;
        if (tall == 0) return;
        TopUp(i, tall - 1);
        paired = true;
      }
    }
  }

  // M. Vose's two stacks.
  void PairFromStacks() {
    std::vector<uint32_t> short_ones, tall_ones;
    for (uint32_t i = 0; i < left_.size(); ++i)
      (IsShort(i) ? short_ones : tall_ones).push_back(i);
    while (!short_ones.empty() && !tall_ones.empty()) {
      TopUp(short_ones.back(), tall_ones.back());
      short_ones.pop_back();
      if (!IsShort(tall_ones.back())) continue;
      short_ones.push_back(tall_ones.back());
      tall_ones.pop_back();
    }
  }

  DiscreteTable Finish(uint32_t first) const {
    return Pack({first, static_cast<uint32_t>(columns_.size()), 0}, columns_);
  }

  static DiscreteTable Pack(device::discrete_table header,
                            std::span<const Column> columns) {
    DiscreteTable table(sizeof header + columns.size_bytes());
    std::memcpy(table.data(), &header, sizeof header);
    std::ranges::copy(std::as_bytes(columns), table.begin() + sizeof header);
    return table;
  }

 private:
  bool IsShort(size_t i) const { return left_[i] < average_; }

  void TopUp(uint32_t i, uint32_t from) {
    columns_[i].threshold = i * average_ + left_[i];
    columns_[i].alias = from;
    left_[from] = left_[from] + left_[i] - average_;
  }

  std::vector<double> left_;  // The probability that no other column gives.
  const double average_;
  std::vector<Column> columns_;
};

}  // namespace

absl::Status CheckPoissonMean(Family family, double mean) {
  const double largest = RulesOf(family).largest_mean;
  if (mean > 0 && mean <= largest) return absl::OkStatus();
  return MakeError(ErrorKind::kOutOfRange,
                   "The mean is %g; it must be above 0 and at most %.0f.", mean,
                   largest);
}

DiscreteTable PoissonTable(Family family, double mean) {
  const double least = RulesOf(family).least_probability;
  const double log_mean = std::log(mean);
  const auto probability = [&](double count) {
    int sign = 0;
    return std::exp(count * log_mean - lgamma_r(count + 1, &sign) - mean);
  };
  uint32_t first = mean;
  while (first > 0 && probability(first - 1) >= least) --first;
  std::vector<double> weights;
  for (uint64_t count = first; count <= UINT32_MAX; ++count) {
    const double weight = probability(count);
    if (weight < least) break;
    weights.push_back(weight);
  }
  Builder builder(std::move(weights));
  if (family == Family::kNvidia) {
    builder.PairInSweeps();
  } else {
    builder.PairFromStacks();
  }
  return builder.Finish(first);
}

DiscreteTable NormalPoissonTable(double mean) {
  return Builder::Pack({.first = 0, .size = 0, .mean = mean}, {});
}

absl::StatusOr<DiscreteTable> WeightedTable(std::span<const double> weights,
                                            uint32_t first) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!std::isfinite(total) || total <= 0 || std::ranges::min(weights) < 0) {
    return MakeError(ErrorKind::kOutOfRange,
                     "The probabilities must not be negative, and their sum "
                     "must be finite and above 0.");
  }
  Builder builder({weights.begin(), weights.end()});
  builder.PairFromStacks();
  return builder.Finish(first);
}

}  // namespace gpurtc::random
