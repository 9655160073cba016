// What a command line asks for.
#ifndef GPURTC_TOOLS_SMI_REQUEST_H_
#define GPURTC_TOOLS_SMI_REQUEST_H_

#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/smi/command.h"

namespace gpurtc::smi {

using Words = std::vector<std::string>;

struct Request {
  bool Has(const std::string& setting) const {
    return settings.contains(setting);
  }
  Words ValuesOf(const std::string& setting) const {
    return Has(setting) ? settings.at(setting) : Words();
  }

  Words reports;
  std::map<std::string, Words> settings;  // A flag's has no values.
};

// Fails with kInvalidOption for an unknown option, and with kInvalidValue for a
// bad value.
absl::StatusOr<Request> ReadRequest(const Command& command,
                                    std::span<const std::string> arguments);

// The indices of the devices that the request names by index, UUID or PCI
// address, or else of all. Fails with kInvalidDevice.
absl::StatusOr<std::vector<int>> ChooseDevices(const Command& command,
                                               const Request& request);

absl::StatusOr<std::string> Help(const Command& command);

}  // namespace gpurtc::smi

#endif  // GPURTC_TOOLS_SMI_REQUEST_H_
