// The table of --query-gpu and its kin: chosen fields, with commas between.
#ifndef GPURTC_TOOLS_SMI_FIELDS_H_
#define GPURTC_TOOLS_SMI_FIELDS_H_

#include <span>
#include <string>

#include "tools/smi/request.h"

namespace gpurtc::smi {

// `table` names both the request's setting and the command's fields.
absl::StatusOr<std::string> FieldTable(const Command& command,
                                       const Request& request,
                                       const std::string& table,
                                       std::span<const int> devices);

}  // namespace gpurtc::smi

#endif  // GPURTC_TOOLS_SMI_FIELDS_H_
