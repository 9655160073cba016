// The text that a program is made from.
#ifndef GPURTC_RTC_SOURCE_H_
#define GPURTC_RTC_SOURCE_H_

#include <string>
#include <vector>

namespace gpurtc {

struct Header {
  std::string name;  // As #include spells it.
  std::string text;
};

struct Source {
  std::string name;  // For the log and __FILE__.
  std::string text;
  std::vector<Header> headers;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_SOURCE_H_
