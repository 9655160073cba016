// How a dialect spells inline assembly.
#ifndef GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_
#define GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_

#include <cstdint>
#include <map>
#include <string>

namespace gpurtc {

struct AssemblySpelling {
  using Table = std::map<std::string, std::string>;

  // With kUnknown, only empty statements are accepted.
  enum class Language : uint8_t { kUnknown, kPtx, kGcn };

  Language language = Language::kUnknown;

  // How it differs from PTX.
  std::string prefix;  // Before every opcode.
  // Words of an opcode or special register, or runs of them, to PTX's. The
  // longest match wins.
  Table modifiers;
  Table constraints;  // To what Clang takes for NVPTX.
};

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_ASSEMBLY_SPELLING_H_
