#include "tools/diff/causes.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "mappings/profiles.h"
#include "tools/conform/resources.h"
#include "tools/conform/source_places.h"

namespace gpurtc::diff {
namespace {

using conform::Resource;
using journal::LaneHabit;
using Sources = std::map<std::string, std::string>;

constexpr size_t kMaxPlaces = 4;

// A limit of a device, known by the words that a refusal uses for it.
struct Limit {
  const char* pattern;
  const char* cause;
  std::vector<std::string> profile_keys;
  std::optional<Resource> resource{};
};

const Limit kLimits[] = {
    {"dynamic shared memory",
     "shared memory over the device's limit",
     {"shared_memory_per_block", "shared_memory_per_block_optin"},
     Resource::kDynamicShared},
    {"shared (data|memory)",
     "shared memory over the device's limit",
     {"shared_memory_per_block"},
     Resource::kShared},
    {"constant data",
     "constant memory over the device's limit",
     {"constant_memory"},
     Resource::kConstant},
    {"local memory|A stack of",
     "local memory over the device's limit",
     {"max_local_memory_per_thread"},
     Resource::kLocal},
    {"parameter space",
     "parameters over the device's limit",
     {"max_parameter_size"},
     Resource::kParameters},
    {"is bounded at", "a block over the kernel's launch bound", {}},
    {"The block has",
     "a block over the device's limit",
     {"max_threads_per_block"}},
    {"The block's", "a block over the device's limit", {"max_block_dim"}},
    {"The grid's", "a grid over the device's limit", {"max_grid_dim"}},
    {"cooperative grid",
     "a grid sized for another device",
     {"multiprocessors", "max_threads_per_multiprocessor"}},
    {"Cannot allocate", "the device has less memory", {"total_memory"}},
    {"warpSize as the constant", "a warp size fixed at build time", {"lanes"}},
};

std::string SymbolIn(const Run& run, const journal::Failure& failure) {
  static const llvm::Regex kSubject(
      "([A-Za-z_][A-Za-z_0-9$]*)'? uses too much "
      "(shared|param|local)");
  const std::string text = failure.message + "\n" + failure.log;
  llvm::SmallVector<llvm::StringRef> groups;
  return failure.kernel == 0 && kSubject.match(text, &groups)
             ? groups[1].str()
             : run.kernel(failure.kernel).name;
}

const char* Describe(LaneHabit::Kind kind) {
  switch (kind) {
    case LaneHabit::Kind::kShuffleSteps:
      return "these shuffles cover 32 lanes; take the count from warpSize";
    case LaneHabit::Kind::kNarrowResult:
      return "a 32-bit mask, which loses lanes 32 to 63";
    case LaneHabit::Kind::kNarrowMask:
      return "a 32-bit mask, which cannot tell 64 lanes apart";
    case LaneHabit::Kind::kLiteral:
      return "a literal for 32 lanes; use warpSize";
    case LaneHabit::Kind::kWideShuffleSteps:
      return "these shuffles need 64 lanes; take the count from warpSize";
    case LaneHabit::Kind::kWideLiteral:
      return "a literal for 64 lanes; use warpSize";
    case LaneHabit::Kind::kWarpOperation:
      return "this spans the whole warp";
    case LaneHabit::Kind::kReadsWarpSize:
      break;
  }
  return "this depends on the warp's size";
}

bool IsTelling(const LaneHabit& habit) {
  return habit.kind <= LaneHabit::Kind::kWideShuffleSteps;
}

void AddHabits(const Run& run, const journal::Kernel& kernel, Cause& cause) {
  for (const LaneHabit& habit : kernel.habits) {
    const bool is_harmless =
        habit.kind == LaneHabit::Kind::kWideLiteral && run.device().lanes == 64;
    if (habit.line.number == 0 || is_harmless) continue;
    if (!cause.places.empty() && !IsTelling(habit)) break;
    cause.places.push_back(PlaceOf(kernel, habit.line, Describe(habit.kind)));
  }
}

// If the program may have sized a block from a warp size that kernels lack.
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

// An assertion names its file as the compiler's command line did.
journal::Line InSourcesOf(const journal::Kernel& kernel, journal::Line line) {
  llvm::StringRef tail = line.file;
  while (tail.consume_front("./") || tail.consume_front("../")) {
  }
  for (const auto& [file, text] : kernel.sources) {
    if (("/" + file).ends_with("/" + tail.str())) return {file, line.number};
  }
  return line;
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

// Whether the request would fit, but for the bytes that the device adds.
bool IsOverByHiddenBytes(const DeviceProfile& device, const std::string& text) {
  static const llvm::Regex kSizes("([0-9]+) bytes.*(allows|may use) ([0-9]+)");
  llvm::SmallVector<llvm::StringRef> groups;
  uint64_t used = 0;
  uint64_t limit = 0;
  return !kSizes.match(text, &groups) || !llvm::to_integer(groups[1], used) ||
         !llvm::to_integer(groups[3], limit) ||
         used <= limit + device.hidden_shared_memory;
}

// If a block that is refused may have been sized from the host's warp size.
void AddWarpSize(const Run& run, const journal::Failure& failure,
                 const Run& other, Cause& cause) {
  const uint32_t warp_size = run.device().warp_size;
  const uint64_t threads =
      uint64_t{failure.block[0]} * failure.block[1] * failure.block[2];
  if (threads == 0 || threads % warp_size != 0 ||
      run.outcome().totals.asked_warp_size == 0) {
    return;
  }
  if (const auto told = HostWarpSize(run)) {
    absl::StrAppend(&cause.text, "; ", told->text);
  } else if (warp_size > other.device().warp_size) {
    absl::StrAppendFormat(
        &cause.text, "; the host's warp size is %d on %s, and %d on %s",
        warp_size, run.name(), other.device().warp_size, other.name());
  } else {
    return;
  }
  cause.profile_keys.emplace_back("warp_size");
}

// Of the kernel's own file first.
std::vector<SourcePlace> DeclarationsIn(const Sources& sources,
                                        Resource resource,
                                        const std::string& kernel) {
  std::vector<SourcePlace> places;
  for (const auto& [file, text] : sources) {
    const std::vector<SourcePlace> found =
        conform::DeclarationsOf(resource, kernel, {file, text});
    const bool has_kernel = !kernel.empty() && text.find(kernel) != text.npos;
    places.insert(has_kernel ? places.begin() : places.end(), found.begin(),
                  found.end());
  }
  for (SourcePlace& place : places) place.note = "declared here";
  return places;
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
  return conform::SourceName(kernel.name);
}

std::string WithSourceNames(std::string_view text) {
  static const llvm::Regex kLowered("(^|[^[:alnum:]_])(_Z[[:alnum:]_$]+)");
  std::string named;
  llvm::StringRef rest = text;
  for (llvm::SmallVector<llvm::StringRef> groups;
       kLowered.match(rest, &groups);) {
    named.append(rest.begin(), groups[2].begin());
    named += conform::SourceName(groups[2].str());
    rest = rest.drop_front(groups[2].end() - rest.begin());
  }
  return named + rest.str();
}

bool AreKin(const journal::Kernel& a, const journal::Kernel& b) {
  return a.name == b.name ||
         conform::IdentifierOf(a.name) == conform::IdentifierOf(b.name);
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
  if (!route.variable.empty())
    return "variable " + conform::SourceName(route.variable);
  if (route.argument < 0) {
    return absl::StrCat("allocation ", allocation,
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

Cause CauseInKernel(const Run& run, const journal::Kernel& kernel,
                    const Run& other) {
  Cause cause;
  const uint32_t lanes = run.device().lanes;
  const bool lanes_matter =
      lanes != other.device().lanes && !kernel.habits.empty();
  cause.is_telling = lanes_matter && IsTelling(kernel.habits[0]);
  if (!cause.is_telling) cause.places = ArchitectureTests(kernel);
  if (!cause.places.empty()) {
    cause.text = "the code that is compiled for " + kernel.architecture;
  } else if (lanes_matter) {
    cause.text =
        absl::StrFormat("a warp has %d lanes on %s, and %d on %s", lanes,
                        run.name(), other.device().lanes, other.name());
    cause.profile_keys = {"lanes"};
    AddHabits(run, kernel, cause);
  }
  return cause;
}

Cause CauseOfResult(const Launched& expected, const Launched& actual) {
  const journal::Kernel& kernel = actual.kernel();
  Cause cause = CauseInKernel(actual.run, kernel, expected.run);
  const std::string ours = ShapeOf(expected.launch);
  const std::string theirs = ShapeOf(actual.launch);
  if (cause.is_telling || (ours == theirs && expected.launch.arguments ==
                                                 actual.launch.arguments)) {
    return cause;
  }
  std::optional<Cause> told = HostWarpSize(actual.run);
  if (!told.has_value()) told = HostWarpSize(expected.run);
  const std::string launches =
      ours == theirs ? "the arguments differ"
                     : absl::StrCat("the launch is ", theirs, ", not ", ours);
  if (told.has_value()) {
    absl::StrAppend(&told->text, "; ", launches);
    told->is_telling =
        !kernel.habits.empty() && expected.launch.block != actual.launch.block;
    AddHabits(actual.run, kernel, *told);
    return *told;
  }
  absl::StrAppend(&cause.text, cause.text.empty() ? "" : "; also, ", launches);
  return cause;
}

Cause CauseOfWarning(const Launched& warned) {
  return {.places = {PlaceOf(warned.kernel(), warned.kernel().line,
                             "it has no __launch_bounds__")},
          .profile_keys = {"default_launch_bound"}};
}

std::string KernelNameIn(const Run& run, const journal::Failure& failure) {
  return conform::SourceName(SymbolIn(run, failure));
}

Cause CauseOfFailure(const Run& run, const journal::Failure& failure,
                     const Run& other) {
  const journal::Kernel& kernel = run.kernel(failure.kernel);
  if (journal::IsFault(failure.kind)) {
    Cause cause = CauseInKernel(run, kernel, other);
    const journal::Line& assertion = run.outcome().failed_assertion;
    if (failure.kind == ErrorKind::kAssert && assertion.number != 0) {
      cause.places.resize(std::min(cause.places.size(), kMaxPlaces - 1));
      cause.places.push_back(PlaceOf(kernel, InSourcesOf(kernel, assertion),
                                     "this assertion failed"));
    }
    return cause;
  }
  const Sources& sources =
      failure.kernel != 0 ? kernel.sources : failure.sources;

  Cause cause;
  const Limit* const limit = std::ranges::find_if(kLimits, [&](auto& limit) {
    return llvm::Regex(limit.pattern).match(failure.message + failure.log);
  });
  if (limit != std::end(kLimits)) {
    cause = {.text = limit->cause, .profile_keys = limit->profile_keys};
    if (limit->resource.has_value()) {
      cause.places =
          DeclarationsIn(sources, *limit->resource,
                         conform::IdentifierOf(SymbolIn(run, failure)));
    } else {
      AddWarpSize(run, failure, other, cause);
    }
    if ((limit->resource == Resource::kShared ||
         limit->resource == Resource::kDynamicShared) &&
        IsOverByHiddenBytes(run.device(), failure.message)) {
      cause.profile_keys.emplace_back("hidden_shared_memory");
    }
  }
  for (const auto& [file, text] : sources) {
    if (!cause.places.empty()) break;
    cause.places = conform::ErrorsIn(failure.log, {file, text});
    std::erase_if(cause.places, [](auto& place) { return place.line == 0; });
  }
  if (cause.places.empty()) cause.places = {PlaceOf(kernel, kernel.line, "")};
  return cause;
}

}  // namespace gpurtc::diff
