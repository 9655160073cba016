#include "tools/diff/causes.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "mappings/profiles.h"
#include "support/source_names.h"
#include "tools/conform/resources.h"
#include "tools/conform/source_places.h"

namespace gpurtc::diff {
namespace {

using journal::WarpSizeUse;

const char* Describe(WarpSizeUse::Kind kind) {
  switch (kind) {
    case WarpSizeUse::Kind::kShuffleSteps:
      return "these shuffles cover 32 lanes; take the count from warpSize";
    case WarpSizeUse::Kind::kNarrowResult:
      return "a 32-bit mask, which loses lanes 32 to 63";
    case WarpSizeUse::Kind::kNarrowMask:
      return "a 32-bit mask, which cannot tell 64 lanes apart";
    case WarpSizeUse::Kind::kLiteral:
      return "a literal for 32 lanes; use warpSize";
    case WarpSizeUse::Kind::kWideShuffleSteps:
      return "these shuffles need 64 lanes; take the count from warpSize";
    case WarpSizeUse::Kind::kWideLiteral:
      return "a literal for 64 lanes; use warpSize";
    case WarpSizeUse::Kind::kWarpOperation:
      return "this spans the whole warp";
    case WarpSizeUse::Kind::kReadsWarpSize:
      break;
  }
  return "this depends on the warp's size";
}

bool IsLikelyCause(const WarpSizeUse& use) {
  return use.kind <= WarpSizeUse::Kind::kWideShuffleSteps;
}

void AddWarpSizeUses(const Run& run, const journal::Kernel& kernel,
                     Cause& cause) {
  for (const WarpSizeUse& use : kernel.warp_size_uses) {
    const bool is_harmless =
        use.kind == WarpSizeUse::Kind::kWideLiteral && run.device().lanes == 64;
    if (use.line.number == 0 || is_harmless) continue;
    if (!cause.places.empty() && !IsLikelyCause(use)) break;
    cause.places.push_back(PlaceOf(kernel, use.line, Describe(use.kind)));
  }
}

std::vector<SourcePlace> ArchitectureTests(const journal::Kernel& kernel) {
  static const llvm::Regex kTest(
      "^[[:space:]]*#[[:space:]]*(el)?if.*(_ARCH__|__gfx|WAVEFRONT_SIZE)");
  std::vector<SourcePlace> places;
  for (const auto& [file, text] : kernel.sources) {
    uint32_t number = 0;
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      ++number;
      if (!kTest.match(line)) continue;
      places.push_back({file, number, line.str(), "tests the architecture"});
    }
  }
  return places;
}

std::string ShapeOf(const journal::Launch& launch) {
  const auto volume = [](const std::array<uint32_t, 3>& size) {
    return absl::StrJoin(size.begin(),
                         size.begin() + (size[2] > 1   ? 3
                                         : size[1] > 1 ? 2
                                                       : 1),
                         "x");
  };
  return absl::StrCat("<<<", volume(launch.grid), ", ", volume(launch.block),
                      ">>>");
}

// Its arithmetic does not depend on the device.
Cause CauseInRoutine(const Launched& expected, const Launched& actual) {
  Cause cause = {.text = expected.launch.arguments != actual.launch.arguments
                             ? "the call is given other sizes or offsets"
                             : "the call is given other scalars or input"};
  if (expected.name() != actual.name())
    absl::StrAppend(&cause.text, ", or ", actual.name(), " works otherwise");
  return cause;
}

}  // namespace

void Cause::Explain(const Run& run, Finding& finding) const {
  if (!text.empty()) {
    absl::StrAppend(&finding.message, "\nLikely cause: ", text, ".");
    finding.details.emplace_back("cause", text);
  }
  std::vector<std::string> assumed;
  for (const ProfileValue& value : ValuesOf(run.device())) {
    if (value.evidence == Evidence::kAssumed &&
        std::ranges::count(profile_keys, value.key) > 0) {
      assumed.push_back(value.key + " = " + value.text);
    }
  }
  if (!assumed.empty()) {
    finding.details.emplace_back("assumed", absl::StrJoin(assumed, ", "));
    absl::StrAppend(&finding.message, "\nThis rests on what is assumed of ",
                    run.name(), ": ", absl::StrJoin(assumed, ", "), ".");
  }
  if (places.empty() || places[0].line == 0) return;
  if (finding.place.line != 0 && finding.place.line != places[0].line)
    finding.related.push_back(finding.place);
  finding.place = places[0];
  finding.related.insert(finding.related.begin(), places.begin() + 1,
                         places.begin() + std::min(places.size(), kMaxPlaces));
}

std::string NameOf(const journal::Kernel& kernel) {
  return SourceName(kernel.name);
}

SourcePlace PlaceOf(const journal::Kernel& kernel, const journal::Line& line,
                    std::string note) {
  if (line.number == 0) return {};
  const auto source = kernel.sources.find(line.file);
  return {.file = line.file,
          .line = line.number,
          .text = source != kernel.sources.end()
                      ? conform::LineOf(source->second, line.number)
                      : "",
          .note = std::move(note)};
}

std::string NameOf(const journal::Kernel& kernel, const journal::Route& route,
                   uint64_t allocation) {
  if (route.argument == journal::Route::kVariable)
    return "variable " + SourceName(kernel.uses[route.use].variable);
  if (route.argument == journal::Route::kOperand)
    return "operand " + kernel.uses[route.use].variable;
  if (route.argument < 0) {
    return absl::StrCat(
        "allocation ", allocation % (uint64_t{1} << Recording::kAllocationBits),
        " (through a stored pointer)");
  }
  const auto source = kernel.sources.find(kernel.line.file);
  const std::string name =
      source == kernel.sources.end()
          ? ""
          : conform::ParameterName(conform::IdentifierOf(kernel.name),
                                   route.argument, source->second);
  return absl::StrCat("argument ", route.argument,
                      name.empty() ? "" : " (" + name + ")");
}

std::optional<Cause> HostWarpSize(const Run& run) {
  const DeviceProfile& device = run.device();
  if (device.warp_size == device.lanes ||
      run.outcome().totals.asked_warp_size == 0) {
    return std::nullopt;
  }
  return Cause{.text = absl::StrFormat(
                   "%s tells the host that its warp size is %d, while kernels "
                   "see %d lanes",
                   run.name(), device.warp_size, device.lanes),
               .profile_keys = {"warp_size", "lanes"}};
}

Cause CauseInKernel(const Run& run, const journal::Kernel& kernel,
                    const Run& other) {
  Cause cause;
  const uint32_t lanes = run.device().lanes;
  const bool lanes_matter =
      lanes != other.device().lanes && !kernel.warp_size_uses.empty();
  cause.is_strong_evidence =
      lanes_matter && IsLikelyCause(kernel.warp_size_uses[0]);
  if (!cause.is_strong_evidence) cause.places = ArchitectureTests(kernel);
  if (!cause.places.empty()) {
    cause.text = "the code that is compiled for " + kernel.architecture;
  } else if (lanes_matter) {
    cause.text =
        absl::StrFormat("a warp has %d lanes on %s, and %d on %s", lanes,
                        run.name(), other.device().lanes, other.name());
    cause.profile_keys = {"lanes"};
    AddWarpSizeUses(run, kernel, cause);
  }
  return cause;
}

Cause CauseOfResult(const Launched& expected, const Launched& actual) {
  const journal::Kernel& kernel = actual.kernel();
  if (kernel.is_routine()) return CauseInRoutine(expected, actual);
  Cause cause = CauseInKernel(actual.run, kernel, expected.run);
  const std::string ours = ShapeOf(expected.launch);
  const std::string theirs = ShapeOf(actual.launch);
  if (cause.is_strong_evidence ||
      (ours == theirs &&
       expected.launch.arguments == actual.launch.arguments)) {
    return cause;
  }
  std::optional<Cause> host_cause = HostWarpSize(actual.run);
  if (!host_cause.has_value()) host_cause = HostWarpSize(expected.run);
  const std::string launches =
      ours == theirs ? "the arguments differ"
                     : absl::StrCat("the launch is ", theirs, ", not ", ours);
  if (host_cause.has_value()) {
    absl::StrAppend(&host_cause->text, "; ", launches);
    host_cause->is_strong_evidence =
        !kernel.warp_size_uses.empty() &&
        expected.launch.block != actual.launch.block;
    AddWarpSizeUses(actual.run, kernel, *host_cause);
    return *host_cause;
  }
  absl::StrAppend(&cause.text, cause.text.empty() ? "" : "; also, ", launches);
  return cause;
}

Cause CauseOfWarning(const Launched& warned) {
  return {.places = {PlaceOf(warned.kernel(), warned.kernel().line,
                             "it has no __launch_bounds__")},
          .profile_keys = {"default_launch_bound"}};
}

}  // namespace gpurtc::diff
