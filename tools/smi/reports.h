// A command's fixed reports, as text, JSON or CSV.
#ifndef GPURTC_TOOLS_SMI_REPORTS_H_
#define GPURTC_TOOLS_SMI_REPORTS_H_

#include <span>
#include <string>

#include "tools/smi/request.h"

namespace gpurtc::smi {

// Those that the request names, or else the one called `summary`.
absl::StatusOr<std::string> Reports(const Command& command,
                                    const Request& request,
                                    std::span<const int> devices);

}  // namespace gpurtc::smi

#endif  // GPURTC_TOOLS_SMI_REPORTS_H_
