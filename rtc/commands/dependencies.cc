#include "rtc/commands/dependencies.h"

#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "rtc/commands/passes.h"

namespace gpurtc {

Words PrerequisitesIn(const std::string& rules) {
  // A NUL, which no path holds, keeps an escaped space from splitting a word.
  const std::string space(1, '\0');
  const std::string text =
      absl::StrReplaceAll(rules, {{"\\\n", " "}, {"\\ ", space}});
  const std::string rule = text.substr(0, text.find('\n'));
  Words words =
      absl::StrSplit(rule.substr(rule.find(": ") + 1), ' ', absl::SkipEmpty());
  for (std::string& word : words) absl::StrReplaceAll({{space, "\\ "}}, &word);
  return words;
}

std::string UnescapeForMake(const std::string& path) {
  return absl::StrReplaceAll(path, {{"\\ ", " "}, {"\\#", "#"}, {"$$", "$"}});
}

std::string EscapeForMake(const std::string& path) {
  return absl::StrReplaceAll(path, {{" ", "\\ "}, {"#", "\\#"}, {"$", "$$"}});
}

void Dependencies::Track(Words& pass) {
  if (!request_.dependencies.wanted) return;
  Append(pass,
         {absl::StrCat(request_.dependencies.system_headers ? "-M" : "-MM",
                       request_.phase == Phase::kDependencies ? "" : "D"),
          "-MF", files_.emplace_back(runner_.Temporary(".d"))});
}

bool Dependencies::IsListed(const std::string& escaped) const {
  return !escaped.starts_with(EscapeForMake(runner_.scratch())) &&
         (request_.dependencies.system_headers ||
          !escaped.starts_with(EscapeForMake(OurHeaders())));
}

std::string Dependencies::TakeRule(const std::string& product) {
  const DependencyRequest& wanted = request_.dependencies;
  std::string rule = wanted.targets.empty()
                         ? EscapeForMake(product)
                         : absl::StrJoin(wanted.targets, " ");
  rule += ':';
  std::string phony_rules;
  std::set<std::string> seen;
  for (const std::string& file : std::exchange(files_, {})) {
    const Words paths = PrerequisitesIn(ContentsOf(file));
    for (const std::string& path : paths) {
      if (!IsListed(path) || !seen.insert(path).second) continue;
      absl::StrAppend(&rule, seen.size() == 1 ? " " : " \\\n  ", path);
      if (wanted.phony_targets && path != paths[0])
        absl::StrAppend(&phony_rules, path, ":\n");
    }
  }
  return absl::StrCat(rule, "\n", phony_rules);
}

}  // namespace gpurtc
