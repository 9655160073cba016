// How a dialect spells inline assembly.
#ifndef GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_
#define GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_

#include <map>
#include <string>

namespace gpurtc {

struct AssemblySpelling {
  // Whether it is PTX under these changes. Any other assembly must be empty.
  bool is_ptx = false;
  std::string prefix;                            // Before every opcode.
  std::map<std::string, std::string> modifiers;  // To their names in PTX.
};

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_
