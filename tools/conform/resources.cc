#include "tools/conform/resources.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"
#include "mappings/profiles.h"
#include "support/source_names.h"

namespace gpurtc::conform {
namespace {

struct Rule {
  const char* name;
  const char* in_logs;  // How a compiler names it when there is too much.
  const char* key;
  uint64_t DeviceProfile::* limit;
};

#define LIMIT(field) #field, &DeviceProfile::field
// In the order of Resource.
constexpr Rule kRules[] = {
    {"shared memory", "shared data", LIMIT(shared_memory_per_block)},
    {"local memory", "local memory", LIMIT(max_local_memory_per_thread)},
    {"parameters", "parameter space", LIMIT(max_parameter_size)},
    {"constant memory", "global constant data", LIMIT(constant_memory)},
};
#undef LIMIT

const Rule& RuleFor(Resource resource) {
  return kRules[static_cast<size_t>(resource)];
}

Usage Measure(Resource resource, std::string kernel, uint64_t used,
              const DeviceProfile& device) {
  if (resource == Resource::kShared) used += device.hidden_shared_memory;
  return {resource, std::move(kernel), used, device.*RuleFor(resource).limit};
}

std::vector<Usage> ExcessesIn(const std::string& log,
                              const DeviceProfile& device) {
  static const llvm::Regex kExcess(
      "error: (Entry function '(.*)'|File) uses too much ([a-z ]+) "
      "\\((0x[0-9a-f]+) bytes");
  std::vector<Usage> usages;
  for (const llvm::StringRef line : llvm::split(log, '\n')) {
    llvm::SmallVector<llvm::StringRef> groups;
    uint64_t used = 0;
    if (!kExcess.match(line, &groups) || !llvm::to_integer(groups[4], used))
      continue;
    for (size_t i = 0; i < std::size(kRules); ++i) {
      if (groups[3] != kRules[i].in_logs) continue;
      usages.push_back(
          Measure(static_cast<Resource>(i), groups[2].str(), used, device));
    }
  }
  return usages;
}

}  // namespace

std::vector<Usage> UsageOf(const Compiled& compiled,
                           const DeviceProfile& device) {
  if (compiled.status != 0) return ExcessesIn(compiled.log, device);
  std::vector<Usage> usages;
  for (const KernelSizes& kernel : compiled.kernels) {
    for (const auto& [resource, used] :
         {std::pair(Resource::kShared, kernel.shared),
          {Resource::kLocal, kernel.local},
          {Resource::kParameters, kernel.parameters}}) {
      usages.push_back(Measure(resource, kernel.name, used, device));
    }
  }
  usages.push_back(
      Measure(Resource::kConstant, "", compiled.constant_size, device));
  return usages;
}

const char* NameOf(Resource resource) { return RuleFor(resource).name; }

Finding ExplainExcess(const Usage& usage, const DeviceProfile& device,
                      const SourceText& source) {
  const Rule& rule = RuleFor(usage.resource);
  Finding finding = {
      .kind = "compile",
      .kernel = SourceName(usage.kernel),
      .message = absl::StrFormat(
          "%s takes %d bytes of %s, and %s:%s allows %d.",
          usage.kernel.empty() ? "The file" : SourceName(usage.kernel),
          usage.used, rule.name, device.name, device.arch, usage.limit),
      .details = {{"limit", rule.key}}};
  if (usage.resource == Resource::kShared && device.hidden_shared_memory > 0) {
    absl::StrAppend(&finding.message, " The device itself adds ",
                    device.hidden_shared_memory, " of them.");
  }
  const std::vector<ProfileValue>& values = ValuesOf(device);
  const auto value = std::ranges::find(values, rule.key, &ProfileValue::key);
  if (value != values.end() && value->evidence == Evidence::kAssumed) {
    absl::StrAppend(&finding.message, " The profile's ", rule.key,
                    " is assumed, not known.");
  }
  finding.related =
      DeclarationsOf(usage.resource, IdentifierOf(usage.kernel), source);
  finding.place.file = source.file;
  if (!finding.related.empty()) {
    finding.place = finding.related.front();
    finding.related.erase(finding.related.begin());
  }
  return finding;
}

std::string IdentifierOf(const std::string& name) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(name.c_str()) || !demangler.isFunction())
    return name;
  char* const base = demangler.getFunctionBaseName(nullptr, nullptr);
  std::string identifier = base != nullptr ? base : name;
  std::free(base);
  return identifier;
}

}  // namespace gpurtc::conform
