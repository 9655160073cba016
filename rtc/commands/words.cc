#include "rtc/commands/words.h"

#include <algorithm>
#include <string_view>

namespace gpurtc {

void Append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

bool Contains(const Words& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

bool MatchesAny(const Words& patterns, const std::string& word) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    return pattern.ends_with('*')
               ? word.starts_with(pattern.substr(0, pattern.size() - 1))
               : word == pattern;
  });
}

bool AsksForOpenMp(const Words& arguments) {
  return std::ranges::any_of(arguments, [](const std::string& word) {
    return MatchesAny({"-fopenmp", "-fopenmp=*"}, word);
  });
}

}  // namespace gpurtc
