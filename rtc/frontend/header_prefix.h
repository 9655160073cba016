// Finds the part of a source that can be precompiled.
#ifndef GPURTC_RTC_FRONTEND_HEADER_PREFIX_H_
#define GPURTC_RTC_FRONTEND_HEADER_PREFIX_H_

#include <cstddef>
#include <string>
#include <vector>

#include "mappings/dialect.h"

namespace gpurtc {

// The directives before the first line of code.
struct HeaderPrefix {
  // A directive, or a whole #if with its branches.
  struct Step {
    std::string tokens;  // Without comments or layout.
    size_t end;          // Where the rest of the source starts.
  };

  std::vector<Step> steps;
  bool forbids_pch = false;
};

HeaderPrefix FindHeaderPrefix(const std::string& source, const PchRules& rules);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_HEADER_PREFIX_H_
