#include "tools/smi/reports.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace gpurtc::smi {
namespace {

using Entries = std::vector<YamlNode::Entry>;

// A report's values that are in the request's sections, or else all of them.
absl::StatusOr<Entries> ChosenValues(const YamlNode& report,
                                     const Request& request) {
  ASSIGN_OR_RETURN(Entries values, EntriesOf(report, "values"));
  const YamlNode* const sections = report.Find("sections");
  if (sections == nullptr || !request.Has("sections")) return values;
  Words globs;
  for (const std::string& name : request.ValuesOf("sections")) {
    ASSIGN_OR_RETURN(const Words more,
                     sections->Get<Words>(absl::AsciiStrToUpper(name)));
    globs.insert(globs.end(), more.begin(), more.end());
  }
  std::erase_if(values, [&](const YamlNode::Entry& value) {
    return std::ranges::none_of(
        globs, [&](const auto& glob) { return Matches(glob, value.first); });
  });
  return values;
}

class Writer {
 public:
  Writer(const Command& command, const Request& request,
         std::span<const int> devices)
      : command_(command), request_(request), devices_(devices) {}

  absl::StatusOr<std::string> Text(const std::vector<YamlNode>& reports) const {
    const bool is_framed = reports.front().Find("alone") == nullptr;
    std::string text;
    if (is_framed) RETURN_IF_ERROR(Append(command_.root, "head", text));
    for (const YamlNode& report : reports) {
      ASSIGN_OR_RETURN(const std::string rule, Rule(report));
      ASSIGN_OR_RETURN(const std::string body, Body(report));
      ASSIGN_OR_RETURN(const std::string end, TextOf(command_.root, "rule"));
      text += is_framed && !end.empty()
                  ? absl::StrCat(rule, "\n", body, end, "\n")
                  : body;
    }
    if (is_framed) RETURN_IF_ERROR(Append(command_.root, "tail", text));
    return text;
  }

  absl::StatusOr<std::string> Json(const Entries& values,
                                   const Entries& system) const {
    ASSIGN_OR_RETURN(const YamlNode layout, command_.root.Get("json"));
    Words members;
    const auto add = [&](const char* key, const Entries& entries,
                         int device) -> absl::Status {
      if (entries.empty()) return absl::OkStatus();
      ASSIGN_OR_RETURN(const std::string object, Object(entries, device));
      return Append(layout, key, members.emplace_back(), device,
                    {{"values", object}});
    };
    for (const int device : devices_)
      RETURN_IF_ERROR(add("device", values, device));
    RETURN_IF_ERROR(add("system", system, kNoDevice));
    std::string text;
    RETURN_IF_ERROR(Append(layout, "head", text));
    text += absl::StrJoin(members, ", ");
    RETURN_IF_ERROR(Append(layout, "tail", text));
    return text;
  }

  absl::StatusOr<std::string> Csv(const Entries& values,
                                  const Entries& system) const {
    std::string text = system.empty() ? "" : "name, value\n";
    for (const auto& [label, node] : system) {
      ASSIGN_OR_RETURN(const std::string value, Value(node, kNoDevice));
      absl::StrAppend(&text, "\"", label, "\", \"", value, "\"\n");
    }
    if (values.empty()) return text;
    text += "device";
    for (const auto& [label, node] : values) text += "," + label;
    for (const int device : devices_) {
      RETURN_IF_ERROR(Append(command_.root, "row_name", text += "\n", device));
      for (const auto& [label, node] : values) {
        ASSIGN_OR_RETURN(const std::string value, Value(node, device));
        text += "," + absl::StrReplaceAll(value, {{",", ""}});
      }
    }
    return text + "\n";
  }

 private:
  absl::Status Append(
      const YamlNode& map, const char* key, std::string& text,
      int device = kNoDevice,
      const std::map<std::string, std::string>& words = {}) const {
    ASSIGN_OR_RETURN(const std::string pattern, TextOf(map, key));
    ASSIGN_OR_RETURN(const std::string expanded,
                     command_.Expand(pattern, device, words));
    text += expanded;
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> Value(const YamlNode& node, int device) const {
    ASSIGN_OR_RETURN(const std::string pattern, node.As<std::string>());
    return command_.Expand(pattern, device);
  }

  // The command's rule, with the report's title in its middle.
  absl::StatusOr<std::string> Rule(const YamlNode& report) const {
    ASSIGN_OR_RETURN(std::string rule, TextOf(command_.root, "rule"));
    ASSIGN_OR_RETURN(const std::string title, TextOf(report, "title"));
    const size_t size = title.size() + 2;
    if (title.empty() || size > rule.size()) return rule;
    return rule.replace((rule.size() - size) / 2, size, " " + title + " ");
  }

  absl::StatusOr<std::string> Body(const YamlNode& report) const {
    std::string text;
    RETURN_IF_ERROR(Append(report, "head", text));
    ASSIGN_OR_RETURN(const Entries system, EntriesOf(report, "system"));
    for (const auto& [label, node] : system) {
      ASSIGN_OR_RETURN(const std::string value, Value(node, kNoDevice));
      absl::StrAppend(&text, label, ": ", value, "\n");
    }
    ASSIGN_OR_RETURN(const Entries values, ChosenValues(report, request_));
    const size_t indent = report.Find("device") != nullptr ? kIndent : 0;
    for (const int device : devices_) {
      RETURN_IF_ERROR(Append(report, "device", text, device));
      RETURN_IF_ERROR(AppendLines(values, device, indent, text));
    }
    RETURN_IF_ERROR(Append(report, "tail", text));
    return text;
  }

  absl::Status AppendLines(const Entries& values, int device, size_t indent,
                           std::string& text) const {
    for (const auto& [key, node] : values) {
      const std::string label = std::string(indent, ' ') + key;
      if (node.IsScalar()) {
        ASSIGN_OR_RETURN(const std::string value, Value(node, device));
        RETURN_IF_ERROR(Append(command_.root, "line", text, device,
                               {{"label", label}, {"value", value}}));
        text += "\n";
      } else {
        ASSIGN_OR_RETURN(const Entries inner, node.Entries());
        text += label + "\n";
        RETURN_IF_ERROR(AppendLines(inner, device, indent + kIndent, text));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> Object(const Entries& values, int device) const {
    Words members;
    for (const auto& [label, node] : values) {
      std::string value;
      if (node.IsScalar()) {
        ASSIGN_OR_RETURN(value, Value(node, device));
        value = JsonString(value);
      } else {
        ASSIGN_OR_RETURN(const Entries inner, node.Entries());
        ASSIGN_OR_RETURN(value, Object(inner, device));
      }
      members.push_back(absl::StrCat(JsonString(label), ": ", value));
    }
    return "{" + absl::StrJoin(members, ", ") + "}";
  }

  static std::string JsonString(const std::string& text) {
    return '"' +
           absl::StrReplaceAll(
               text,
               {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\t", "\\t"}}) +
           '"';
  }

  static constexpr size_t kIndent = 4;

  const Command& command_;
  const Request& request_;
  const std::span<const int> devices_;
};

}  // namespace

absl::StatusOr<std::string> Reports(const Command& command,
                                    const Request& request,
                                    std::span<const int> devices) {
  ASSIGN_OR_RETURN(const YamlNode all, command.root.Get("reports"));
  std::vector<YamlNode> reports;
  Entries values;
  Entries system;
  for (const std::string& name :
       request.reports.empty() ? Words{"summary"} : request.reports) {
    ASSIGN_OR_RETURN(const YamlNode report, all.Get(name));
    RETURN_IF_ERROR(report.CheckKeys({"alone", "title", "head", "system",
                                      "device", "values", "sections", "tail"}));
    reports.push_back(report);
    ASSIGN_OR_RETURN(const Entries of_devices, ChosenValues(report, request));
    ASSIGN_OR_RETURN(const Entries of_system, EntriesOf(report, "system"));
    values.insert(values.end(), of_devices.begin(), of_devices.end());
    system.insert(system.end(), of_system.begin(), of_system.end());
  }
  const Writer writer(command, request, devices);
  if (!request.Has("json") && !request.Has("csv")) return writer.Text(reports);
  if (request.reports.empty()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The summary is only text. Name what to show.");
  }
  return request.Has("json") ? writer.Json(values, system)
                             : writer.Csv(values, system);
}

}  // namespace gpurtc::smi
