#include "tools/smi/fields.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace gpurtc::smi {
namespace {

struct Field {
  std::string heading;
  std::string unit;
  std::string pattern;  // Empty if the device has no such reading.
};

absl::StatusOr<Field> FindField(const Command& command,
                                const std::string& table,
                                const std::string& name) {
  ASSIGN_OR_RETURN(const auto rows, EntriesOf(command.root, table));
  for (const auto& [key, value] : rows) {
    Words names = absl::StrSplit(key, ' ');
    Field field;
    if (const std::string last = names.back(); last.starts_with('[')) {
      field.unit = last.substr(1, last.size() - 2);
      names.pop_back();
    }
    if (std::ranges::none_of(
            names, [&](const auto& glob) { return Matches(glob, name); }))
      continue;
    const bool is_glob = names[0].find_first_of("(*") != std::string::npos;
    field.heading = is_glob ? name : names[0];
    if (!field.unit.empty()) field.heading += " [" + field.unit + "]";
    ASSIGN_OR_RETURN(field.pattern, value.As<std::string>());
    return field;
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "gpurtc does not know \"%s\" as a field to query.", name);
}

}  // namespace

absl::StatusOr<std::string> FieldTable(const Command& command,
                                       const Request& request,
                                       const std::string& table,
                                       std::span<const int> devices) {
  const Words format = request.ValuesOf("format");
  const bool has_units = std::ranges::count(format, "nounits") == 0;
  Words headings;
  Words cells;
  for (const std::string& name : request.ValuesOf(table)) {
    ASSIGN_OR_RETURN(const Field field, FindField(command, table, name));
    headings.push_back(field.heading);
    cells.push_back(field.pattern.empty() ? "[N/A]" : field.pattern);
    if (has_units && !field.unit.empty() && !field.pattern.empty())
      cells.back() += " " + field.unit;
  }
  std::string text;
  if (std::ranges::count(format, "noheader") == 0)
    text = absl::StrJoin(headings, ", ") + "\n";
  for (const int device : devices) {
    ASSIGN_OR_RETURN(const std::string row,
                     command.Expand(absl::StrJoin(cells, ", "), device));
    absl::StrAppend(&text, row, "\n");
  }
  return text;
}

}  // namespace gpurtc::smi
