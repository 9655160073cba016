#include "tools/diff/results.h"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tools/diff/mismatch.h"

namespace gpurtc::diff {
namespace {

using journal::Buffer;
using journal::Launch;
using journal::Use;

constexpr char kByOrder[] = "it depends on timing or on the order of atomics";
constexpr char kByShape[] = "its layout follows the launch's shape";
constexpr char kByRounding[] =
    "by no more than the order of a sum over its input can explain";
constexpr char kByInput[] = "so does the input that the host gave it";

// Whether the launches were given the two values, which a kernel then stored.
bool EchoesConfiguration(const Launch& ours, const Launch& theirs,
                         const Difference& difference) {
  const auto words = [](const Launch& launch) {
    std::vector<uint32_t> all(launch.arguments.size() / sizeof(uint32_t));
    std::memcpy(all.data(), launch.arguments.data(),
                all.size() * sizeof(all[0]));
    all.insert(all.begin(), launch.grid.begin(), launch.grid.end());
    all.insert(all.begin(), launch.block.begin(), launch.block.end());
    return all;
  };
  const std::vector<uint32_t> expected = words(ours);
  const std::vector<uint32_t> actual = words(theirs);
  for (size_t i = 0; i < std::min(expected.size(), actual.size()); ++i) {
    if (expected[i] == difference.expected && actual[i] == difference.actual) {
      return true;
    }
  }
  return false;
}

}  // namespace

Results::Results(Cursor& expected, Cursor& actual, Control& control,
                 const Tolerance& tolerance, Ledger& ledger)
    : expected_(expected),
      actual_(actual),
      control_(control),
      tolerance_(tolerance),
      ledger_(ledger) {}

absl::Status Results::CompareLaunches() {
  ++launches_;
  const Launch& ours = *expected_.At<Launch>();
  const Launch& theirs = *actual_.At<Launch>();
  const Setting setting = marks_.SettingOf(
      {expected_.run(), ours}, {actual_.run(), theirs}, !is_out_of_step_);
  ledger_.Record(setting.kernel, Fate::kSame);
  if (ours.faulted || theirs.faulted) return absl::OkStatus();

  std::optional<Ledger::Entry> followed;
  bool is_reported = false;
  for (size_t i = 0; i < ours.buffers.size(); ++i) {
    const Buffer& buffer = ours.buffers[i];
    const auto index = setting.Counterpart(buffer);
    Use use = buffer.TotalUse();
    if (index) use.Merge(theirs.buffers[*index].TotalUse());
    if (!use.written()) continue;
    const Buffer* const other = index ? &theirs.buffers[*index] : nullptr;

    Mark mark;
    if (other == nullptr || buffer.skipped || other->skipped) {
      mark = marks_.Of(buffer.allocation);
      mark.standing = std::max(mark.standing, Standing::kUnseen);
      if (buffer.skipped) {
        ledger_.Note(
            "Large buffers were not hashed at every launch, so a "
            "difference in one may be reported late.");
      }
    } else if (buffer.after.hash == other->after.hash) {
      mark = {};
    } else if (buffer.after.hash == buffer.before.hash &&
               other->after.hash == other->before.hash) {
      continue;
    } else if (const auto cause = CauseFollowed(setting)) {
      mark = *cause;
      followed = mark.entry;
    } else {
      ASSIGN_OR_RETURN(mark, Judge(setting, i, *index));
      is_reported |= mark.standing == Standing::kWrong;
    }
    if (mark.standing != Standing::kClose) mark.use = use;
    mark.kernel = setting.kernel;
    mark.is_skipped = false;
    mark.host_visible = buffer.host_visible;
    marks_.Set(buffer.allocation, std::move(mark));
  }
  if (ours.printed != theirs.printed || ours.is_print_lost ||
      theirs.is_print_lost) {
    ASSIGN_OR_RETURN(const auto cause, JudgePrinted(setting));
    if (cause.has_value() && !is_reported) followed = cause;
  }
  if (followed.has_value()) ledger_.Fold(*followed, setting.kernel);
  return absl::OkStatus();
}

std::optional<Mark> Results::CauseFollowed(const Setting& setting) const {
  if (setting.origin.standing == Standing::kWrong) return setting.origin;
  std::optional<Ledger::Entry> entry = ledger_.Find("result", setting.kernel);
  if (!entry.has_value() || !ledger_.IsConfirmed(*entry)) {
    // A wrong result may have come back by way of the host.
    const bool is_fed_otherwise =
        setting.inputs_differ && setting.origin.standing == Standing::kSame &&
        setting.expected.launch.grid == setting.actual.launch.grid;
    entry = is_fed_otherwise ? ledger_.latest_cause() : std::nullopt;
  }
  if (!entry.has_value()) return std::nullopt;
  return Mark{.standing = Standing::kWrong, .entry = *entry};
}

absl::StatusOr<Mark> Results::Judge(const Setting& setting, size_t ours,
                                    size_t theirs) {
  const Buffer& buffer = setting.expected.launch.buffers[ours];
  const Buffer& other = setting.actual.launch.buffers[theirs];
  const std::string& kernel = setting.kernel;
  const Mark& origin = setting.origin;
  Use use = buffer.TotalUse();
  use.Merge(other.TotalUse());
  if (const auto excuse = ExcuseBeforeLooking(setting, use)) return *excuse;
  if (origin.standing == Standing::kClose && (use.types & Use::kCopied) != 0) {
    use.types = origin.use.types;
  }
  use.accumulated |= origin.use.accumulated;

  ASSIGN_OR_RETURN(const auto expected, expected_.ContentsOf(ours));
  ASSIGN_OR_RETURN(const auto actual, actual_.ContentsOf(theirs));
  if (!expected || !actual) return Random(kernel);
  const Elements elements(use, tolerance_);
  Comparison seen = {.ours = elements.Summarize(*expected)};
  const Difference& difference = seen.difference =
      elements.Compare(*expected, *actual, seen.ours);
  if (difference.count == 0) {
    if (buffer.size != other.size)
      return Mark{.standing = Standing::kRegrouped};
    const Mark mark = marks_.Of(buffer.allocation);
    return difference.unwritten_count > 0 && mark.standing > Standing::kClose
               ? mark
               : Mark{.standing = Standing::kClose, .use = use};
  }
  if (origin.standing == Standing::kSuspect) return origin;

  seen.theirs = elements.Summarize(*actual);
  seen.cause = CauseOfResult(setting.expected, setting.actual);
  if (!seen.cause.is_telling &&
      difference.largest_gap <=
          elements.RoundingOfSums(setting.expected.launch, seen.ours.count)) {
    return NotComparable(Standing::kErratic, kernel, kByRounding);
  }
  if (use.ordered || origin.standing >= Standing::kErratic) {
    if (const auto excuse = ExcuseByOrder(setting, seen)) return *excuse;
  }
  const bool is_alike = setting.is_configured_alike &&
                        buffer.size == other.size &&
                        !FollowsWarps(setting, seen);
  if (!is_alike) {
    if (const auto excuse = ExcuseByShape(setting, elements, seen))
      return *excuse;
  }
  if (!ledger_.Find("result", kernel)) {
    ASSIGN_OR_RETURN(const bool is_noise,
                     control_.IsNoise(expected_, ours, elements, difference));
    if (is_noise || (setting.inputs_differ && IsAdrift())) {
      ledger_.MarkRandom(kernel);
      return Random(kernel, seen.cause);
    }
  }

  Finding finding = DescribeBuffer(
      {expected_.run(), actual_.run(), launches_, elements, difference},
      setting.expected.kernel(), buffer);
  seen.cause.Explain(actual_.run(), finding);
  const Ledger::Entry entry = ledger_.Suspect(std::move(finding));
  if (!is_alike) return Mark{.standing = Standing::kSuspect, .entry = entry};
  ledger_.Confirm(entry);
  return Mark{.standing = Standing::kWrong, .entry = entry};
}

std::optional<Mark> Results::ExcuseBeforeLooking(const Setting& setting,
                                                 const Use& use) {
  if (use.timed) return Mark{.standing = Standing::kErratic};
  // Looking may cost another run, and could only show the same again.
  if (ledger_.IsRandom(setting.kernel) ||
      (setting.origin.standing == Standing::kRandom &&
       !CauseOfResult(setting.expected, setting.actual).is_telling)) {
    return Random(setting.kernel);
  }
  const Launch& ours = setting.expected.launch;
  const Launch& theirs = setting.actual.launch;
  const bool only_input_differs =
      setting.inputs_differ && setting.origin.standing == Standing::kSame &&
      ours.block == theirs.block && ours.grid == theirs.grid;
  // Unset padding comes back from a copy. A warp operation may have moved it.
  const bool is_passed_on = (use.types & Use::kCopied) != 0 &&
                            ours.arguments == theirs.arguments &&
                            setting.actual.kernel().habits.empty();
  if (!only_input_differs || !(is_passed_on || IsThreaded()))
    return std::nullopt;
  return NotComparable(Standing::kErratic, setting.kernel, kByInput);
}

std::optional<Mark> Results::ExcuseByOrder(const Setting& setting,
                                           const Comparison& seen) {
  if (seen.difference.is_reordering)
    return Mark{.standing = Standing::kErratic};
  if (seen.cause.is_telling) return std::nullopt;
  return NotComparable(Standing::kErratic, setting.kernel, kByOrder);
}

std::optional<Mark> Results::ExcuseByShape(const Setting& setting,
                                           const Elements& elements,
                                           const Comparison& seen) {
  const auto& [ours, theirs, difference, cause] = seen;
  if (elements.SumsAgree(ours, theirs) ||
      EchoesConfiguration(setting.expected.launch, setting.actual.launch,
                          difference)) {
    return Mark{.standing = Standing::kRegrouped};
  }
  const bool starts_alike =
      ours.size == theirs.size && ours.begin == theirs.begin;
  // A grid that is too small for a buffer gets right the part that it covers.
  const bool falls_short =
      ours.end == ours.size && difference.first_offset >= theirs.end;
  if (cause.is_telling ||
      (starts_alike && (ours.end == theirs.end || falls_short))) {
    return std::nullopt;
  }
  return NotComparable(Standing::kRegrouped, setting.kernel, kByShape);
}

absl::StatusOr<std::optional<Ledger::Entry>> Results::JudgePrinted(
    const Setting& setting) {
  const std::string& kernel = setting.kernel;
  const Elements floats({.types = Use::kFloat}, tolerance_);
  const bool is_lost = setting.expected.launch.is_print_lost ||
                       setting.actual.launch.is_print_lost;
  const PrintDifference difference =
      is_lost ? PrintDifference()
              : ComparePrinted(setting.expected, setting.actual, floats);
  if (is_lost || difference.has_stray_text) {
    ledger_.Note("Not all that " + kernel + " prints could be compared.");
  }
  if (difference.count == 0) return std::nullopt;
  if (const auto cause = CauseFollowed(setting)) return cause->entry;

  const Cause cause = CauseOfResult(setting.expected, setting.actual);
  if (const char* why = ExcusePrinted(setting, difference, floats, cause)) {
    NotComparable(Standing::kErratic, kernel, why, "prints");
    return std::nullopt;
  }
  ASSIGN_OR_RETURN(const bool is_noise,
                   control_.IsNoise(expected_, floats, difference));
  if (is_noise || (setting.inputs_differ && IsAdrift())) {
    Random(kernel, cause, "prints");
    return std::nullopt;
  }
  // The host now sees what a suspect buffer held.
  if (setting.origin.standing == Standing::kSuspect) {
    ledger_.Confirm(setting.origin.entry);
    return setting.origin.entry;
  }
  Finding finding =
      DescribePrinted(setting.expected, setting.actual, launches_, difference);
  cause.Explain(actual_.run(), finding);
  ledger_.Add(std::move(finding));
  return std::nullopt;
}

const char* Results::ExcusePrinted(const Setting& setting,
                                   const PrintDifference& difference,
                                   const Elements& floats,
                                   const Cause& cause) const {
  const Standing origin = setting.origin.standing;
  const bool is_alike =
      setting.is_configured_alike || origin == Standing::kSuspect;
  if (!is_alike && (difference.is_recount || !cause.is_telling) &&
      origin < Standing::kErratic) {
    return "so does the way that it is launched";
  }
  if (cause.is_telling) return nullptr;
  if (origin == Standing::kRandom) return "so does its input, from run to run";
  if (difference.is_ordered || origin == Standing::kErratic) return kByOrder;
  if (setting.inputs_differ && origin == Standing::kSame) return kByInput;
  if (difference.largest_gap <=
      floats.RoundingOfSums(setting.expected.launch, difference.total)) {
    return kByRounding;
  }
  const bool has_other_warps =
      expected_.run().device().lanes != actual_.run().device().lanes &&
      !setting.actual.kernel().habits.empty();
  return difference.is_recount && has_other_warps
             ? "it seems to print once for each warp"
             : nullptr;
}

// Whether it writes a value for each warp, for a host that knows how many.
bool Results::FollowsWarps(const Setting& setting,
                           const Comparison& seen) const {
  const Summary& ours = seen.ours;
  const Summary& theirs = seen.theirs;
  const uint32_t our_lanes = expected_.run().device().lanes;
  const uint32_t their_lanes = actual_.run().device().lanes;
  return our_lanes != their_lanes && !setting.actual.kernel().habits.empty() &&
         actual_.run().outcome().totals.asked_warp_size != 0 &&
         (ours.end - ours.begin) * our_lanes ==
             (theirs.end - theirs.begin) * their_lanes;
}

// The runs are out of step, as two under one profile would be.
bool Results::IsAdrift() const {
  return is_out_of_step_ && control_.varies_in_length();
}

// Threads may share out work differently each time.
bool Results::IsThreaded() const {
  const std::vector<Thread>& all = expected_.run().outcome().threads;
  return std::ranges::count_if(all, [&](const Thread& thread) {
           return thread.memory_path == all[*expected_.thread()].memory_path;
         }) > 1;
}

Mark Results::NotComparable(Standing standing, const std::string& kernel,
                            const std::string& why, const char* verb) {
  ledger_.Record(kernel, Fate::kNotComparable);
  ledger_.Note(absl::StrCat("Some of what ",
                            kernel.empty() ? "the device" : kernel, " ", verb,
                            " differs, but ", why, "."));
  return {.standing = standing};
}

Mark Results::Random(const std::string& kernel, const Cause& cause,
                     const char* verb) {
  if (cause.is_telling && !cause.places.empty()) {
    const SourcePlace& place = cause.places[0];
    ledger_.Note(absl::StrFormat(
        "Random input may hide a problem in %s on %s. %s:%d: %s.", kernel,
        actual_.run().name(), place.file, place.line, place.note));
  }
  return NotComparable(Standing::kRandom, kernel,
                       "so it does between two runs under " +
                           expected_.run().name() + "; seed any random input",
                       verb);
}

absl::Status Results::CompareCopies() {
  const journal::Copy& ours = *expected_.At<journal::Copy>();
  const journal::Copy& theirs = *actual_.At<journal::Copy>();
  const Mark mark = marks_.Of(ours.from);
  if (!ours.host_visible) {
    if (mark.standing > marks_.Of(ours.to).standing) marks_.Set(ours.to, mark);
    return absl::OkStatus();
  }
  // What a launch was seen to write is judged already. A stray write is not.
  const bool is_unexplained =
      mark.standing == Standing::kSame
          ? !is_out_of_step_ && !IsThreaded() && ours.uploads_hash != 0 &&
                std::tie(ours.from, ours.offset, ours.uploads_hash) ==
                    std::tie(theirs.from, theirs.offset, theirs.uploads_hash)
          : mark.standing == Standing::kUnseen && !mark.use.ordered &&
                !mark.use.timed;
  const bool is_open = mark.standing == Standing::kSuspect ||
                       (is_unexplained && ours.size == theirs.size);
  if (!is_open || ours.contents.hash == theirs.contents.hash) {
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const auto expected, expected_.ContentsOf(0));
  ASSIGN_OR_RETURN(const auto actual, actual_.ContentsOf(0));
  if (!expected || !actual) return absl::OkStatus();
  const Elements elements(mark.use, tolerance_);
  const Difference difference =
      elements.Compare(*expected, *actual, elements.Summarize(*expected));
  if (difference.count == 0) return absl::OkStatus();

  Ledger::Entry entry = mark.entry;
  if (mark.standing != Standing::kSuspect) {
    ASSIGN_OR_RETURN(const bool is_noise,
                     control_.IsNoise(expected_, 0, elements, difference));
    if (is_noise || IsAdrift()) {
      ledger_.MarkRandom(mark.kernel);
      marks_.Set(ours.from, Random(mark.kernel));
      return absl::OkStatus();
    }
    Finding finding = DescribeCopy(
        {expected_.run(), actual_.run(), launches_, elements, difference},
        mark.kernel, ours.size);
    if (mark.is_skipped) {
      Cause{.text = absl::StrCat("the host leaves out a launch of ",
                                 mark.kernel, " on ", actual_.run().name())}
          .Explain(actual_.run(), finding);
    }
    entry = ledger_.Suspect(std::move(finding));
  }
  ledger_.Confirm(entry);
  marks_.Set(ours.from, {.standing = Standing::kWrong, .entry = entry});
  return absl::OkStatus();
}

void Results::SkipExpectedLaunch(std::optional<Ledger::Entry> cause) {
  ++launches_;
  marks_.Skip({expected_.run(), *expected_.At<Launch>()}, cause);
}

// The host needs no copy to see these.
void Results::Finish() {
  for (const auto& [allocation, mark] : marks_.all()) {
    if (mark.standing == Standing::kSuspect && mark.host_visible) {
      ledger_.Confirm(mark.entry);
    }
  }
}

}  // namespace gpurtc::diff
