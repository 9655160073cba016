#include "ir/manifest.h"

#include <utility>

#include "llvm/Support/JSON.h"
#include "support/error.h"

namespace gpurtc {

namespace json = llvm::json;

// llvm::json finds these functions by argument-dependent look-up.

json::Value toJSON(const ParameterInfo& parameter) {
  return json::Object{{"offset", parameter.offset}, {"size", parameter.size}};
}

bool fromJSON(const json::Value& value, ParameterInfo& parameter,
              json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("offset", parameter.offset) &&
         in.map("size", parameter.size);
}

json::Value toJSON(const KernelInfo& kernel) {
  return json::Object{{"name", kernel.name},
                      {"parameters", kernel.parameters},
                      {"static_shared_size", kernel.static_shared_size},
                      {"local_size", kernel.local_size},
                      {"launch_bound", kernel.launch_bound},
                      {"required_block", json::Array(kernel.required_block)}};
}

bool fromJSON(const json::Value& value, KernelInfo& kernel, json::Path path) {
  json::ObjectMapper in(value, path);
  std::vector<uint32_t> block(kernel.required_block.size());
  if (!in || !in.mapOptional("required_block", block) ||
      block.size() != kernel.required_block.size())
    return false;
  llvm::copy(block, kernel.required_block.begin());
  return in.map("name", kernel.name) &&
         in.map("parameters", kernel.parameters) &&
         in.map("static_shared_size", kernel.static_shared_size) &&
         in.map("local_size", kernel.local_size) &&
         in.map("launch_bound", kernel.launch_bound);
}

json::Value toJSON(const VariableInfo& variable) {
  return json::Object{{"name", variable.name},
                      {"size", variable.size},
                      {"is_constant", variable.is_constant}};
}

bool fromJSON(const json::Value& value, VariableInfo& variable,
              json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("name", variable.name) && in.map("size", variable.size) &&
         in.map("is_constant", variable.is_constant);
}

bool fromJSON(const json::Value& value, Image& image, json::Path path) {
  json::ObjectMapper in(value, path);
  int linkage = 0;
  if (!in || !in.mapOptional("linkage", linkage)) return false;
  image.linkage = static_cast<Linkage>(linkage);
  return in.map("api", image.api) && in.map("arch", image.arch) &&
         in.map("assumed_warp_size", image.assumed_warp_size) &&
         in.mapOptional("chosen_warp_size", image.chosen_warp_size) &&
         in.mapOptional("assembler_error", image.assembler_error) &&
         in.mapOptional("unsupported", image.unsupported) &&
         in.map("kernels", image.kernels) &&
         in.map("variables", image.variables) &&
         in.map("undefined_symbols", image.undefined_symbols);
}

std::string WriteManifest(const Image& image) {
  const json::Value manifest =
      json::Object{{"api", image.api},
                   {"arch", image.arch},
                   {"linkage", static_cast<int>(image.linkage)},
                   {"assumed_warp_size", image.assumed_warp_size},
                   {"chosen_warp_size", image.chosen_warp_size},
                   {"assembler_error", image.assembler_error},
                   {"unsupported", image.unsupported},
                   {"kernels", image.kernels},
                   {"variables", image.variables},
                   {"undefined_symbols", image.undefined_symbols}};
  std::string text;
  llvm::raw_string_ostream(text) << manifest;
  return text;
}

absl::StatusOr<Image> ReadManifest(std::string_view text) {
  llvm::Expected<Image> image = json::parse<Image>(text, "manifest");
  if (!image) {
    return MakeError(ErrorKind::kInvalidImage,
                     "The image's manifest is malformed: %s.",
                     llvm::toString(image.takeError()));
  }
  return std::move(*image);
}

}  // namespace gpurtc
