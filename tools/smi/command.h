// One vendor's command, as the YAML of the SDK that it was started in describes
// it. docs/internals/management.md explains the keys.
#ifndef GPURTC_TOOLS_SMI_COMMAND_H_
#define GPURTC_TOOLS_SMI_COMMAND_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/yaml.h"

namespace gpurtc::smi {

// As a device's index, for text that concerns none.
inline constexpr int kNoDevice = -1;

struct Command {
  static absl::StatusOr<Command> Load(const std::string& name);

  // Fills in a pattern with `words`, the command's phrases, and the facts about
  // the host, the SDK and a device.
  absl::StatusOr<std::string> Expand(
      const std::string& pattern, int device,
      const std::map<std::string, std::string>& words = {}) const;

  std::string name;
  std::string sdk;
  std::string default_profile;
  YamlNode root;
};

// These read an absent key as empty text or an empty map.
absl::StatusOr<std::string> TextOf(const YamlNode& map, const std::string& key);
absl::StatusOr<std::vector<YamlNode::Entry>> EntriesOf(const YamlNode& map,
                                                       const std::string& key);

// An extended glob, as in `@(a|b)`, in which case does not matter.
bool Matches(const std::string& glob, const std::string& text);

}  // namespace gpurtc::smi

#endif  // GPURTC_TOOLS_SMI_COMMAND_H_
