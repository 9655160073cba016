// The rule for make that -M and its kin ask for. Each pass of Clang sees its
// own headers, so the rule is merged from all of theirs.
#ifndef GPURTC_RTC_COMMANDS_DEPENDENCIES_H_
#define GPURTC_RTC_COMMANDS_DEPENDENCIES_H_

#include <string>

#include "rtc/commands/runner.h"

namespace gpurtc {

std::string EscapeForMake(const std::string& path);

// Those of the first rule, still escaped. The source comes first.
Words PrerequisitesIn(const std::string& rules);

std::string UnescapeForMake(const std::string& path);

class Dependencies {
 public:
  Dependencies(const Request& request, Runner& runner)
      : request_(request), runner_(runner) {}

  // Asks one more pass for its headers, if they are wanted.
  void Track(Words& pass);

  // The rule for the passes since the last call. `product` is its target,
  // unless the request names others.
  std::string TakeRule(const std::string& product);

 private:
  bool IsListed(const std::string& escaped) const;

  const Request& request_;
  Runner& runner_;
  Words files_;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_DEPENDENCIES_H_
