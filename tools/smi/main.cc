// nvidia-smi, rocminfo and their kin: one program, which its name tells how to
// behave.
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/time/clock.h"
#include "mappings/profiles.h"
#include "tools/smi/fields.h"
#include "tools/smi/real_command.h"
#include "tools/smi/reports.h"

namespace gpurtc::smi {
namespace {

absl::StatusOr<std::string> Answer(const Command& command,
                                   const Request& request) {
  if (request.Has("help")) return Help(command);
  ASSIGN_OR_RETURN(const std::vector<int> devices,
                   ChooseDevices(command, request));
  if (request.Has("process_fields"))
    return FieldTable(command, request, "process_fields", {});
  return request.Has("fields") ? FieldTable(command, request, "fields", devices)
                               : Reports(command, request, devices);
}

// Zero unless the answer is to be repeated.
absl::Duration Period(const Request& request) {
  for (const auto& [setting, unit] :
       {std::pair{"seconds", absl::Seconds(1)},
        {"milliseconds", absl::Milliseconds(1)}}) {
    const Words values = request.ValuesOf(setting);
    if (uint32_t count = 0;
        !values.empty() && absl::SimpleAtoi(values.back(), &count))
      return unit * int64_t{count};
  }
  return absl::ZeroDuration();
}

absl::Status Run(const Command& command, int count, char** arguments) {
  ASSIGN_OR_RETURN(const DeviceProfile* const profile,
                   CurrentProfile(command.default_profile));
  if (profile->backend == "gpu" && command.root.Find("defers") != nullptr)
    StartRealCommand(command.name, arguments);
  ASSIGN_OR_RETURN(
      const Request request,
      ReadRequest(command, Words(arguments + 1, arguments + count)));
  for (const absl::Duration period = Period(request);; absl::SleepFor(period)) {
    ASSIGN_OR_RETURN(const std::string answer, Answer(command, request));
    if (!(std::cout << answer << std::flush))
      return MakeError(ErrorKind::kInternal, "The output cannot be written.");
    if (period == absl::ZeroDuration()) return absl::OkStatus();
  }
}

int ExitStatus(const Command& command, ErrorKind kind) {
  const char* const key = kind == ErrorKind::kInvalidOption   ? "option"
                          : kind == ErrorKind::kInvalidValue  ? "value"
                          : kind == ErrorKind::kInvalidDevice ? "device"
                                                              : "driver";
  const YamlNode* const statuses = command.root.Find("statuses");
  return statuses != nullptr ? statuses->Get<int>(key).value_or(1) : 1;
}

}  // namespace
}  // namespace gpurtc::smi

int main(int count, char** arguments) {
  const std::string name = std::filesystem::path(arguments[0]).filename();
  const auto command = gpurtc::smi::Command::Load(name);
  const absl::Status status = command.ok()
                                  ? gpurtc::smi::Run(*command, count, arguments)
                                  : command.status();
  if (status.ok()) return 0;
  std::cerr << name << ": error: " << status.message() << '\n';
  return command.ok()
             ? gpurtc::smi::ExitStatus(*command, gpurtc::KindOf(status))
             : 1;
}
