// What compiled code takes of a device, against the device's limits.
#ifndef GPURTC_TOOLS_CONFORM_RESOURCES_H_
#define GPURTC_TOOLS_CONFORM_RESOURCES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "mappings/device_profile.h"
#include "support/finding.h"
#include "tools/conform/source_places.h"
#include "tools/conform/vendor_compiler.h"

namespace gpurtc::conform {

struct Usage {
  bool exceeded() const { return used > limit; }

  Resource resource = Resource::kShared;
  std::string kernel;  // Lowered. Constant memory belongs to none.
  uint64_t used = 0;
  uint64_t limit = 0;
};

// If a limit failed the compilation, only those that were exceeded are known.
std::vector<Usage> UsageOf(const Compiled& compiled,
                           const DeviceProfile& device);

// "shared memory"
const char* NameOf(Resource resource);

// All but its profile.
Finding ExplainExcess(const Usage& usage, const DeviceProfile& device,
                      const SourceText& source);

// "scale"
std::string IdentifierOf(const std::string& name);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_RESOURCES_H_
