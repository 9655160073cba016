#include "tools/diff/printed.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "llvm/ADT/StringExtras.h"
#include "tools/diff/printf_format.h"

namespace gpurtc::diff {
namespace {

using llvm::StringRef;

struct Float {
  // NaNs sort last.
  auto operator<=>(const Float& other) const {
    return std::strong_order(value, other.value);
  }

  double value;
  double last_digit;  // Printing may round two close values this far apart.
};

// The results that one call printed.
struct Call {
  std::string_view text;
  // With their lengths, so that numbers sort as numbers.
  std::vector<std::pair<size_t, std::string_view>> exact{};
  std::vector<Float> floats{};
};

bool Precedes(const Call& a, const Call& b) {
  return std::tie(a.exact, a.floats) < std::tie(b.exact, b.floats);
}

// The calls with one format. Each array has the expected run first.
struct Site {
  journal::Print print;
  PrintfFormat format;
  std::array<bool, 2> is_compiled{};
  std::array<std::vector<Call>, 2> calls{};
};

using Sites = std::map<std::string, Site>;

Float ReadFloat(const PrintfFormat::Value& printed) {
  const std::string text = StringRef(printed.text).lower();
  const auto [digits, exponent] = StringRef(text).split('e');
  const int decimals = digits.split('.').second.size();
  const double power = std::strtod(exponent.str().c_str(), nullptr);
  const double value = std::strtod(text.c_str(), nullptr);
  const bool is_fixed =
      decimals > 0 && StringRef("eEfF").contains(printed.type);
  return {std::isnan(value) ? NAN : value + 0.0,
          is_fixed ? std::pow(10, power - decimals) : 0};
}

Call ReadCall(const PrintfFormat::Match& match, uint64_t incidental) {
  Call call = {match.text};
  for (const PrintfFormat::Value& value : match.values) {
    if (value.type == 'p' || (incidental >> value.argument % 64 & 1) != 0) {
      continue;
    }
    if (StringRef("aAeEfFgG").contains(value.type)) {
      call.floats.push_back(ReadFloat(value));
      continue;
    }
    const uint64_t number =
        std::strtoull(std::string(value.text).c_str(), nullptr,
                      llvm::toLower(value.type) == 'x' ? 16 : 10);
    const std::string_view text = IsAddress(number) ? "" : value.text;
    call.exact.emplace_back(text.size(), text);
  }
  return call;
}

// Gives each call to the most specific format that fits. Returns the rest.
std::string Split(std::string_view text, size_t side, Sites& sites) {
  std::string stray;
  while (!text.empty()) {
    Site* best = nullptr;
    PrintfFormat::Match longest;
    for (auto& [format, site] : sites) {
      std::optional<PrintfFormat::Match> match = site.format.MatchStart(text);
      if (match.has_value() &&
          (best == nullptr ||
           std::pair(site.format.literal_size(), match->text.size()) >
               std::pair(best->format.literal_size(), longest.text.size()))) {
        best = &site;
        longest = *std::move(match);
      }
    }
    if (best != nullptr) {
      best->calls[side].push_back(ReadCall(longest, best->print.incidental));
    } else {
      longest.text = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
      stray += longest.text;
    }
    text.remove_prefix(longest.text.size());
  }
  return stray;
}

std::string Sorted(std::string text) {
  std::ranges::sort(text);
  return text;
}

// 0 if they agree.
double GapBetween(const Call& a, const Call& b, const Elements& floats) {
  if (a.exact != b.exact) return INFINITY;
  double largest = 0;
  for (const auto& [x, y] : llvm::zip(a.floats, b.floats)) {
    const double gap = std::abs(x.value - y.value);
    if (floats.AreClose(x.value, y.value) || gap < 1.5 * x.last_digit) continue;
    largest = std::isnan(gap) ? INFINITY : std::max(largest, gap);
  }
  return largest;
}

// Leaves only the calls that have no like on the other side, in order.
void DropAlike(std::array<std::vector<Call>, 2>& calls,
               const Elements& floats) {
  auto [ours, theirs] = std::exchange(calls, {});
  std::ranges::sort(ours, Precedes);
  std::ranges::sort(theirs, Precedes);
  for (auto a = ours.begin(), b = theirs.begin();
       a != ours.end() || b != theirs.end();) {
    const bool has_both = a != ours.end() && b != theirs.end();
    if (has_both && GapBetween(*a, *b, floats) == 0) {
      ++a;
      ++b;
    } else if (has_both ? Precedes(*a, *b) : a != ours.end()) {
      calls[0].push_back(std::move(*a++));
    } else {
      calls[1].push_back(std::move(*b++));
    }
  }
}

void AddSite(Site& site, const Elements& floats, PrintDifference& difference) {
  auto& [ours, theirs] = site.calls;
  const bool is_recount =
      !ours.empty() && !theirs.empty() && ours.size() != theirs.size();
  difference.total += std::max(ours.size(), theirs.size());
  DropAlike(site.calls, floats);
  if (ours.empty() && theirs.empty()) return;
  if (difference.count == 0) {
    difference.is_recount = difference.is_ordered = true;
  }
  // Show the first difference, preferring one that is more than a changed
  // count.
  if (difference.count == 0 || (difference.is_recount && !is_recount)) {
    difference.expected = ours.empty() ? "" : ours[0].text;
    difference.actual = theirs.empty() ? "" : theirs[0].text;
    difference.line = site.print.line;
  }
  difference.count += std::max(ours.size(), theirs.size());
  difference.is_recount &= is_recount;
  difference.is_ordered &= site.print.ordered;
  if (ours.size() != theirs.size()) difference.largest_gap = INFINITY;
  for (const auto& [a, b] : llvm::zip(ours, theirs)) {
    difference.largest_gap =
        std::max(difference.largest_gap, GapBetween(a, b, floats));
  }
}

}  // namespace

PrintDifference ComparePrinted(const Launched& expected, const Launched& actual,
                               const Elements& floats) {
  Sites sites;
  for (const size_t side : {0, 1}) {
    for (const auto& print : (side == 0 ? expected : actual).kernel().prints) {
      Site& site =
          sites.try_emplace(print.format, print, PrintfFormat(print.format))
              .first->second;
      site.is_compiled[side] = true;
      site.print.incidental |= print.incidental;
      site.print.ordered |= print.ordered;
      site.print.by_device |= print.by_device;
    }
  }
  // Where one call ends is a guess unless each prints whole lines.
  const bool is_by_line = std::ranges::all_of(
      sites, [](const auto& site) { return site.first.ends_with('\n'); });
  if (!is_by_line &&
      Sorted(expected.launch.printed) == Sorted(actual.launch.printed)) {
    return {};
  }
  PrintDifference difference;
  difference.has_stray_text =
      Sorted(Split(expected.launch.printed, 0, sites)) !=
      Sorted(Split(actual.launch.printed, 1, sites));
  std::vector<Site*> compared;
  for (auto& [format, site] : sites) {
    if (site.is_compiled[0] && site.is_compiled[1] && !site.print.by_device) {
      compared.push_back(&site);
    }
  }
  std::ranges::sort(compared, {}, [](const Site* site) {
    return std::tie(site->print.line.number, site->print.format);
  });
  for (Site* site : compared) AddSite(*site, floats, difference);
  return difference;
}

}  // namespace gpurtc::diff
