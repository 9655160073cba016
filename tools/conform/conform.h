// `gpurtc conform`: where the APIs differ from each other, or ours from a
// vendor's own.
#ifndef GPURTC_TOOLS_CONFORM_CONFORM_H_
#define GPURTC_TOOLS_CONFORM_CONFORM_H_

#include <string>
#include <vector>

namespace gpurtc {

int ConformCommand(const std::vector<std::string>& arguments);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_CONFORM_CONFORM_H_
