// Hands over to the vendor's own command, which knows more about a real card.
#ifndef GPURTC_TOOLS_SMI_REAL_COMMAND_H_
#define GPURTC_TOOLS_SMI_REAL_COMMAND_H_

#include <string>

namespace gpurtc::smi {

// Replaces this process with the first program of that name on PATH that is not
// gpurtc's, and hides gpurtc's libraries from it. Returns if there is none.
void StartRealCommand(const std::string& name, char** arguments);

}  // namespace gpurtc::smi

#endif  // GPURTC_TOOLS_SMI_REAL_COMMAND_H_
