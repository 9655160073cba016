// How a dialect spells inline assembly.
#ifndef GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_
#define GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_

#include <map>
#include <string>

namespace gpurtc {

struct AssemblySpelling {
  using Table = std::map<std::string, std::string>;

  // Whether it is PTX under the changes below.
  bool is_ptx = false;
  std::string prefix;  // Before every opcode.
  // Words of an opcode or special register, or runs of them, to PTX's. The
  // longest match wins.
  Table modifiers;
  Table constraints;  // And clobbers, to what Clang takes for NVPTX.
  std::string refused_constraints;  // Letters that only NVPTX has.

  // Otherwise: the only mnemonics that it may have, each with PTX that does the
  // same whatever the operands.
  Table equivalents;
  // An extended regular expression for each one's operands. A mnemonic that is
  // not here has none.
  Table operands;
};

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_
