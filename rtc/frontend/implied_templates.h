// EDG reads a template's tokens again for each instance, so in device code
// `T::f<1>(x)` needs no `template` keyword. Clang has by then parsed it as two
// comparisons, and fails when `f` turns out to be a function template. Such an
// error tells where the keyword belongs, and the source is parsed again with
// it.
#ifndef GPURTC_RTC_FRONTEND_IMPLIED_TEMPLATES_H_
#define GPURTC_RTC_FRONTEND_IMPLIED_TEMPLATES_H_

#include <functional>
#include <map>
#include <set>
#include <string>

#include "rtc/frontend/rules/hooks.h"

namespace gpurtc {

class ImpliedTemplates {
 public:
  // Calls `parse` until it finds no more keywords to add, and returns its last
  // result. Only that call's part of the log is kept.
  template <typename Parse>
  auto Repeat(std::string& log, Parse parse) {
    for (const size_t size = log.size();; log.resize(size)) {
      auto result = parse();
      if (!InsertKeywords()) return result;
    }
  }

  // Each parse calls these: before it opens a file, and with its rules.
  void ReplaceFiles(clang::CompilerInstance& compiler) const;
  void WatchErrors(RuleHooks& hooks);

 private:
  struct File {
    std::string text;
    // Of the names that the latest parse found to lack the keyword.
    std::set<size_t, std::greater<>> offsets;
  };

  void Note(clang::SourceLocation name, const clang::Sema& sema);
  bool InsertKeywords();

  std::map<std::string, File> files_;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_IMPLIED_TEMPLATES_H_
