#include "tools/smi/command.h"

#include <fnmatch.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <thread>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "libraries/management/pattern.h"
#include "mappings/extended_file.h"
#include "mappings/sdks.h"
#include "rtc/commands/sdk_folder.h"
#include "translate/generated/management_forward.h"

namespace gpurtc::smi {
namespace {

std::optional<std::string> HostFact(const std::string& name) {
  const auto now = [](const char* format) {
    return absl::FormatTime(format, absl::Now(), absl::LocalTimeZone());
  };
  if (name == "time") return now("%a %b %e %H:%M:%S %Y");
  if (name == "timestamp") return now("%Y/%m/%d %H:%M:%E3S");
  if (name == "host_threads")
    return std::to_string(std::thread::hardware_concurrency());
  if (name != "host_name") return std::nullopt;
  std::array<char, 256> host = {};
  gethostname(host.data(), host.size() - 1);
  return host.data();
}

absl::StatusOr<std::string> AskCore(const Command& command, int device,
                                    const std::string& name) {
  const gpurtcCallSite site = {GPURTC_LIBRARY_GPURTC, command.name.c_str(), 0,
                               nullptr};
  std::array<char, 4096> text = {};
  if (gpurtcForwardManagementDescribe(&site, command.sdk.c_str(),
                                      command.default_profile.c_str(), device,
                                      ("${" + name + "}").c_str(), text.data(),
                                      text.size()) != GPURTC_SUCCESS)
    return MakeError(ErrorKind::kNoDevice, "%s", gpurtcGetErrorDetail());
  return text.data();
}

}  // namespace

absl::StatusOr<Command> Command::Load(const std::string& name) {
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  const std::string folder = SdkFolder().filename();
  for (const Sdk& sdk : sdks) {
    if (folder == "sdk" ? !sdk.is_default : folder != InstalledFolderName(sdk))
      continue;
    ASSIGN_OR_RETURN(const ExtendedFile list,
                     LoadExtendedFile(sdk.folder / "management.yaml"));
    ASSIGN_OR_RETURN(const YamlNode commands, list.root.Get("commands"));
    ASSIGN_OR_RETURN(const std::string path, TextOf(commands, name));
    if (path.empty()) continue;
    ASSIGN_OR_RETURN(const std::string profile, TextOf(list.root, "profile"));
    ASSIGN_OR_RETURN(const ExtendedFile file,
                     LoadExtendedFile(ApisFolder() / path));
    RETURN_IF_ERROR(file.root.CheckKeys(
        {"format", "extends", "defers", "statuses", "options", "fields",
         "process_fields", "head", "tail", "rule", "line", "json", "row_name",
         "reports", "phrases"}));
    return Command{name, sdk.name, profile, file.root};
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "Start this program through a link in an SDK's bin/, such "
                   "as nvidia-smi.");
}

absl::StatusOr<std::string> Command::Expand(
    const std::string& pattern, int device,
    const std::map<std::string, std::string>& words) const {
  const YamlNode* const phrases = root.Find("phrases");
  return management::Expand(
      pattern, [&](const std::string& fact) -> absl::StatusOr<std::string> {
        if (words.contains(fact)) return words.at(fact);
        if (const auto of_host = HostFact(fact)) return *of_host;
        if (phrases == nullptr || phrases->Find(fact) == nullptr)
          return AskCore(*this, device, fact);
        ASSIGN_OR_RETURN(const std::string phrase, TextOf(*phrases, fact));
        return Expand(phrase, device);
      });
}

absl::StatusOr<std::string> TextOf(const YamlNode& map,
                                   const std::string& key) {
  std::string text;
  RETURN_IF_ERROR(map.GetIfPresent(key, text));
  return text;
}

absl::StatusOr<std::vector<YamlNode::Entry>> EntriesOf(const YamlNode& map,
                                                       const std::string& key) {
  const YamlNode* const found = map.Find(key);
  if (found == nullptr) return std::vector<YamlNode::Entry>();
  return found->Entries();
}

bool Matches(const std::string& glob, const std::string& text) {
  return fnmatch(glob.c_str(), text.c_str(), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

}  // namespace gpurtc::smi
