#include "tools/gpurtc/profile_report.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mappings/defects.h"
#include "mappings/profiles.h"
#include "mappings/sdks.h"
#include "tools/report/formats.h"

namespace gpurtc {
namespace {

using Row = std::vector<std::string>;

std::string Columns(const std::vector<Row>& rows) {
  Table table;
  for (const Row& row : rows) {
    std::vector<Cell>& cells = table.rows.emplace_back();
    for (const std::string& text : row) cells.push_back({.text = text});
  }
  return TableAsText(table);
}

Row Summary(const DeviceProfile& device, bool is_default) {
  const std::vector<ProfileValue>& values = ValuesOf(device);
  Row row = {
      absl::StrCat(device.name, ":", device.arch, is_default ? " *" : "")};
  if (device.backend == "gpu") {
    row.emplace_back("(this machine's card)");
    return row;
  }
  for (const char* key :
       {"device_name", "warp_size", "lanes", "shared_memory_per_block",
        "shared_memory_per_block_optin", "total_memory"}) {
    row.push_back(std::ranges::find(values, key, &ProfileValue::key)->text);
  }
  return row;
}

absl::StatusOr<std::string> SdkTable() {
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  std::vector<Row> rows = {{"SDK", "API", "IMITATES"}};
  for (const Sdk& sdk : sdks)
    rows.push_back(
        {sdk.name + (sdk.is_default ? " *" : ""), sdk.api, sdk.title});
  return Columns(rows);
}

}  // namespace

absl::StatusOr<std::string> ListProfiles() {
  // This says what is wrong if there are no profiles at all.
  RETURN_IF_ERROR(FindProfile("cuda").status());
  std::vector<Row> rows = {
      {"PROFILE", "DEVICE", "WARP", "LANES", "SHARED", "OPT-IN", "MEMORY"}};
  for (const std::string& name : BuiltinProfileNames()) {
    ASSIGN_OR_RETURN(const DeviceProfile* preferred, FindProfile(name));
    for (const std::string& arch : preferred->architectures) {
      rows.push_back(Summary(*FindArchitecture(*preferred, arch),
                             arch == preferred->arch));
    }
  }
  ASSIGN_OR_RETURN(const std::string sdks, SdkTable());
  return absl::StrCat(
      Columns(rows),
      "\n* is what the name alone means. `gpurtc profiles NAME[:ARCH]` "
      "shows one in full.\n\n",
      sdks,
      "\n* is the API's default. `gpurtc env --sdk NAME` chooses another.\n");
}

absl::StatusOr<std::string> DescribeProfile(const std::string& spec) {
  ASSIGN_OR_RETURN(const DeviceProfile* device, FindProfile(spec));
  std::vector<Row> rows = {{"FIELD", "VALUE", "STATUS", "SET IN"}};
  std::string defects;
  for (const ProfileValue& value : ValuesOf(*device)) {
    const bool is_defect = value.key.starts_with(kDefectPrefix);
    if (is_defect)
      absl::StrAppend(&defects, "\n", value.key, ": ", value.text, "\n");
    rows.push_back({value.key, is_defect ? "see below" : value.text,
                    EvidenceName(value.evidence),
                    std::filesystem::path(value.location).filename()});
  }
  return absl::StrCat(
      Columns({{"Profile", absl::StrCat(device->name, ":", device->arch)},
               {"Vendor", device->vendor},
               {"Backend", device->backend},
               {"Native API", device->api},
               {"Architectures", absl::StrJoin(device->architectures, ", ")}}),
      "\n", Columns(rows), defects);
}

}  // namespace gpurtc
