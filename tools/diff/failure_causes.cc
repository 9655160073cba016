#include "tools/diff/failure_causes.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "support/source_names.h"
#include "tools/conform/resources.h"
#include "tools/conform/source_places.h"

namespace gpurtc::diff {
namespace {

using conform::Resource;
using Sources = std::map<std::string, std::string>;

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
    {"threads along",
     "a grid over the device's limit",
     {"max_threads_per_axis"}},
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
  if (const auto host_cause = HostWarpSize(run)) {
    absl::StrAppend(&cause.text, "; ", host_cause->text);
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

// The error has a line for each group of threads: "FILE:LINE: spinning: ...".
Cause CauseOfDeadlock(const journal::Kernel& kernel, llvm::StringRef message) {
  static const llvm::Regex kGroup("^  (.*):([0-9]+): ([a-z ]+): thread ");
  Cause cause;
  if (message.contains("lock step")) {
    cause = {.text = "a lane waits for another lane of its own wave",
             .profile_keys = {"lane_scheduling"}};
  } else if (message.contains("cannot start")) {
    cause = {
        .text = "a grid sized for another device",
        .profile_keys = {"multiprocessors", "max_threads_per_multiprocessor",
                         "max_blocks_per_multiprocessor"}};
  }
  for (const llvm::StringRef text : llvm::split(message, '\n')) {
    llvm::SmallVector<llvm::StringRef> groups;
    journal::Line line;
    if (!kGroup.match(text, &groups) ||
        !llvm::to_integer(groups[2], line.number))
      continue;
    line.file = groups[1].str();
    cause.places.push_back(
        PlaceOf(kernel, InSourcesOf(kernel, line), groups[3].str()));
  }
  return cause;
}

Cause CauseOfFault(const Run& run, const journal::Failure& failure,
                   const Run& other) {
  const journal::Kernel& kernel = run.kernel(failure.kernel);
  if (llvm::StringRef(failure.message).contains(" is deadlocked: "))
    return CauseOfDeadlock(kernel, failure.message);
  Cause cause = CauseInKernel(run, kernel, other);
  const journal::Line& assertion = run.outcome().failed_assertion;
  if (failure.kind == ErrorKind::kAssert && assertion.number != 0) {
    cause.places.resize(std::min(cause.places.size(), Cause::kMaxPlaces - 1));
    cause.places.push_back(PlaceOf(kernel, InSourcesOf(kernel, assertion),
                                   "this assertion failed"));
  }
  return cause;
}

}  // namespace

std::string KernelNameIn(const Run& run, const journal::Failure& failure) {
  return SourceName(SymbolIn(run, failure));
}

Cause CauseOfFailure(const Run& run, const journal::Failure& failure,
                     const Run& other) {
  const journal::Kernel& kernel = run.kernel(failure.kernel);
  if (journal::IsFault(failure.kind)) return CauseOfFault(run, failure, other);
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
