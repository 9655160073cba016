#include "tools/diff/mismatch.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "tools/diff/causes.h"

namespace gpurtc::diff {
namespace {

// Of the routes that write, the one that points nearest below `offset`.
const journal::Route& RouteTo(const Launched& launched, size_t buffer,
                              uint64_t offset) {
  return *std::ranges::max_element(
      launched.launch.routes, {}, [&](const auto& route) {
        return std::tuple(route.buffer == buffer,
                          launched.kernel().uses[route.use].written(),
                          route.offset <= offset, route.offset);
      });
}

// Index 0 is at `start`.
Finding Describe(const Mismatch& mismatch, const std::string& kernel,
                 const std::string& subject, uint64_t start, uint64_t size) {
  const Elements& elements = mismatch.elements;
  const Difference& difference = mismatch.difference;
  const int64_t index = static_cast<int64_t>(difference.first_offset - start) /
                        int64_t{elements.width()};
  const std::string unit =
      elements.is_mixed()
          ? absl::StrFormat(
                " It holds several types, so these count %d-byte words.",
                elements.width())
          : "";
  if (difference.count == 0) {
    return {.kernel = kernel,
            .profile = mismatch.actual.name(),
            .message = absl::StrFormat(
                "%s has %d bytes on %s, and another size on %s.", subject, size,
                mismatch.expected.name(), mismatch.actual.name())};
  }
  const std::string expected = elements.Show(difference.expected);
  const std::string actual = elements.Show(difference.actual);
  return {.kind = "result",
          .kernel = kernel,
          .profile = mismatch.actual.name(),
          .message = absl::StrFormat(
              "%s, index %d, is %s on %s and %s on %s.\n"
              "Elements that differ: %d of %d.%s",
              subject, index, expected, mismatch.expected.name(), actual,
              mismatch.actual.name(), difference.count,
              (size + elements.width() - 1) / elements.width(), unit),
          .details = {{"launch", absl::StrCat(mismatch.launch)},
                      {"index", absl::StrCat(index)},
                      {"expected", expected},
                      {"actual", actual},
                      {"differing", absl::StrCat(difference.count)}}};
}

std::string Quoted(absl::string_view printed) {
  constexpr size_t kMostBytes = 200;
  if (printed.empty()) return "nothing like it";
  printed = absl::StripSuffix(printed, "\n");
  return absl::StrCat("\"",
                      absl::Utf8SafeCEscape(printed.substr(0, kMostBytes)),
                      printed.size() > kMostBytes ? "\"..." : "\"");
}

}  // namespace

Finding DescribeBuffer(const Mismatch& mismatch, const Launched& expected,
                       size_t index) {
  const journal::Kernel& kernel = expected.kernel();
  const journal::Buffer& buffer = expected.launch.buffers[index];
  const journal::Route& route =
      RouteTo(expected, index, mismatch.difference.first_offset);
  Finding finding =
      Describe(mismatch, expected.name(),
               absl::StrCat("After launch ", mismatch.launch, ", ",
                            NameOf(kernel, route, buffer.allocation)),
               route.offset, buffer.size);
  if (route.argument >= 0) {
    finding.details.emplace_back("argument", absl::StrCat(route.argument));
  } else if (route.argument == journal::Route::kOperand) {
    finding.details.emplace_back("argument", kernel.uses[route.use].variable);
  }
  finding.place = PlaceOf(kernel, kernel.uses[route.use].store, "written here");
  return finding;
}

Finding DescribeCopy(const Mismatch& mismatch, const std::string& kernel,
                     const journal::Copy& copy) {
  return Describe(mismatch, kernel,
                  absl::StrCat(copy.is_final ? "What is left in memory"
                                             : "What is copied back",
                               " after launch ", mismatch.launch),
                  0, copy.size);
}

Finding DescribePrinted(const Launched& expected, const Launched& actual,
                        uint64_t launch, const PrintDifference& difference) {
  const bool is_new = difference.expected.empty();
  return {.kind = "result",
          .kernel = NameOf(expected.kernel()),
          .profile = actual.run.name(),
          .message = absl::StrFormat(
              "Launch %d prints %s on %s and %s on %s.\n"
              "Calls of printf that differ: %d of %d.",
              launch, Quoted(is_new ? difference.actual : difference.expected),
              (is_new ? actual : expected).run.name(),
              Quoted(is_new ? difference.expected : difference.actual),
              (is_new ? expected : actual).run.name(), difference.count,
              difference.total),
          .place = PlaceOf(expected.kernel(), difference.line, "printed here"),
          .details = {{"launch", absl::StrCat(launch)},
                      {"expected", difference.expected},
                      {"actual", difference.actual},
                      {"differing", absl::StrCat(difference.count)}}};
}

}  // namespace gpurtc::diff
