// The text is a header line, and then a line "KEY VALUE" for each item, with
// C's escapes in the value. A reader skips the keys that it does not know.
#include "rtc/build_record.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace gpurtc {
namespace {

constexpr char kHeader[] = "gpurtc build record 1\n";

}  // namespace

std::string WriteBuildRecord(const BuildRecord& record) {
  std::string text = kHeader;
  const auto add = [&](const char* key, const std::string& value) {
    absl::StrAppend(&text, key, " ", absl::CEscape(value), "\n");
  };
  add("main", record.main_file);
  for (const std::string& argument : record.preprocessor_arguments)
    add("argument", argument);
  for (const std::string& option : record.options) add("option", option);
  for (const auto& [name, contents] : record.files) {
    add("file", name);
    add("text", contents);
  }
  return text;
}

std::optional<BuildRecord> ReadBuildRecord(std::string_view text) {
  if (!text.starts_with(kHeader)) return std::nullopt;
  BuildRecord record;
  std::string file;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(text.data(), text.size()), '\n')) {
    const absl::string_view key = line.substr(0, line.find(' '));
    std::string value;
    if (!absl::CUnescape(line.substr(line.find(' ') + 1), &value))
      return std::nullopt;
    if (key == "main") record.main_file = value;
    if (key == "argument") record.preprocessor_arguments.push_back(value);
    if (key == "option") record.options.push_back(value);
    if (key == "file") file = value;
    if (key == "text") record.files[file] = value;
  }
  return record;
}

}  // namespace gpurtc
