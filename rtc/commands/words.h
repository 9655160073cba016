// The words of a command line.
#ifndef GPURTC_RTC_COMMANDS_WORDS_H_
#define GPURTC_RTC_COMMANDS_WORDS_H_

#include <string>
#include <vector>

namespace gpurtc {

using Words = std::vector<std::string>;

void Append(Words& words, const Words& more);

bool Contains(const Words& words, const std::string& word);

// A pattern is a word, or its start and then a "*".
bool MatchesAny(const Words& patterns, const std::string& word);

bool AsksForOpenMp(const Words& arguments);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_WORDS_H_
