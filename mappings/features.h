// What only some of a dialect's architectures have, as
// mappings/apis/<api>/features.yaml lists it.
#ifndef GPURTC_MAPPINGS_FEATURES_H_
#define GPURTC_MAPPINGS_FEATURES_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc {

class YamlNode;

// In the names of architectures, built-ins and functions, * is any text.
struct Feature {
  // `architecture` has its suffix, if any: "sm_90a".
  bool IsOn(std::string_view architecture) const;
  // Whether it is one that later architectures dropped.
  bool IsObsolete() const;
  // "sm_80 and later"
  std::string DescribeArchitectures() const;

  bool HasBuiltin(std::string_view name) const;
  bool HasFunction(std::string_view name) const;
  // `opcode` has its modifiers, or is the name of a special register.
  bool HasInstruction(std::string_view opcode, size_t operands) const;

  std::string name;
  // "sm_80+" covers later ones too, and "sm_62-" earlier ones.
  std::vector<std::string> architectures;
  uint32_t warp_size = 0;  // Set if it also needs warps of that size.

  // Without the feature, these are refused where code is generated for a call.
  std::vector<std::string> builtins;
  // These are refused wherever a function names them.
  std::vector<std::string> functions;
  // So are the overloads of these names whose first parameter has one of these
  // types, or points to it. The file lists one as "atomicAdd(double)".
  std::map<std::string, std::set<std::string>, std::less<>> overloads;
  // A mnemonic, and words that follow it in any order: "cvt.bf16.rn|rz.!f32".
  // A word with ! must be absent. "/4" at the end asks for four operands.
  std::vector<std::string> instructions;

  std::vector<std::string> macros;
  // If set, the feature is a switch, as in "gfx906:xnack+", and this macro
  // gives its position.
  std::string switch_macro;
};

// Reads a file's `features`.
absl::StatusOr<std::vector<Feature>> ReadFeatures(const YamlNode& file);

std::vector<const Feature*> FeaturesMissingFrom(std::span<const Feature> all,
                                                std::string_view architecture);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_FEATURES_H_
