#include "mappings/extended_file.h"

#include <optional>
#include <vector>

#include "support/read_file.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxDepth = 8;

absl::StatusOr<YamlNode> Load(const fs::path& path, int depth,
                              std::string& all_text) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  all_text += text;
  ASSIGN_OR_RETURN(YamlNode file, YamlNode::Parse(text, path));
  ASSIGN_OR_RETURN(const YamlNode format, file.Get("format"));
  RETURN_IF_ERROR(format.OneOf({"1"}).status());
  const YamlNode* extends = file.Find("extends");
  if (extends == nullptr) return file;
  if (depth == kMaxDepth) return extends->Error("a file extends itself.");

  std::vector<YamlNode> parents = {*extends};
  if (extends->IsList()) RETURN_IF_ERROR(file.GetIfPresent("extends", parents));
  std::optional<YamlNode> inherited;
  for (const YamlNode& parent : parents) {
    ASSIGN_OR_RETURN(const std::string name, parent.As<std::string>());
    ASSIGN_OR_RETURN(
        const YamlNode base,
        Load(path.parent_path().parent_path() / name, depth + 1, all_text));
    ASSIGN_OR_RETURN(inherited, inherited ? base.Over(*inherited) : base);
  }
  return inherited ? file.Over(*inherited) : file;
}

}  // namespace

absl::StatusOr<ExtendedFile> LoadExtendedFile(const fs::path& path) {
  std::string text;
  ASSIGN_OR_RETURN(const YamlNode root, Load(path, 0, text));
  return ExtendedFile{root, text};
}

}  // namespace gpurtc
