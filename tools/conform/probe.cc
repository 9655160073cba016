// Runs scenarios on libraries that may crash, for `gpurtc conform`. It links
// nothing of gpurtc's, so that a vendor's library finds the process as usual.
//
// Usage: probe FOLDER LIBRARY...
//
// FOLDER/script has a step on each line (docs/internals/schemas.md), and "end"
// after each scenario. FOLDER/answers gets these lines, each as soon as it is
// known:
//   value TEXT              status FUNCTION CODE       failed FUNCTION CODE
//   missing FUNCTION        error TEXT                 end
#include <dlfcn.h>
#include <regex.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace gpurtc::conform {
namespace {

using absl::ConsumePrefix;
using absl::string_view;
// Every argument is an integer or a pointer, which takes one register or slot.
using Word = uintptr_t;

constexpr size_t kMaxArguments = 12;
constexpr size_t kVariableSize = size_t{4} << 20;

std::vector<void*> libraries;

void Answer(const std::string& line) {
  static std::ofstream answers("answers");
  answers << line << '\n' << std::flush;
}

[[noreturn]] void Fail(const std::string& why) {
  Answer("error " + absl::CEscape(why));
  std::_Exit(EXIT_FAILURE);
}

// A library that has only one version of a function gives it no suffix.
void* FindFunction(const std::string& name) {
  for (const string_view symbol :
       {string_view(name), absl::StripSuffix(name, "_v2")}) {
    for (void* library : libraries) {
      if (void* found = dlsym(library, std::string(symbol).c_str()))
        return found;
    }
  }
  return nullptr;
}

// Takes the next name or number.
std::string TakeName(string_view& text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  const string_view name = text.substr(0, text.find_first_of(" ,()]"));
  text.remove_prefix(name.size());
  return std::string(name);
}

std::string TakeString(string_view& text) {
  size_t end = 0;
  while (end < text.size() && text[end] != '"')
    end += text[end] == '\\' ? 2 : 1;
  std::string value;
  if (end >= text.size() || !absl::CUnescape(text.substr(0, end), &value))
    Fail(absl::StrCat("a bad string: ", text));
  text.remove_prefix(end + 1);
  return value;
}

// The first group, in the first of the buffer's strings that matches.
std::string Match(const char* buffer, const std::string& pattern) {
  constexpr size_t kSearched = 1 << 16;
  regex_t regex;
  if (regcomp(&regex, pattern.c_str(), REG_EXTENDED) != 0)
    Fail("a bad pattern: " + pattern);
  std::optional<std::string> found;
  for (const char* text = buffer; !found && text < buffer + kSearched;
       text += std::strlen(text) + 1) {
    std::array<regmatch_t, 2> groups;
    if (*text != '\0' && regexec(&regex, text, 2, groups.data(), 0) == 0)
      found.emplace(text + groups[1].rm_so, text + groups[1].rm_eo);
  }
  regfree(&regex);
  return found.value_or("no match");
}

class Scenario {
 public:
  // False if the scenario cannot go on.
  bool Run(string_view step) {
    if (ConsumePrefix(&step, "show ")) {
      Answer("value " + absl::Utf8SafeCEscape(Show(step)));
      return true;
    }
    const bool shown = ConsumePrefix(&step, "try ");
    const bool ignored = ConsumePrefix(&step, "ignore ");
    const std::string name = TakeName(step);
    if (!ConsumePrefix(&step, " = ")) return Check(name, step, shown, ignored);
    return Assign(name, step);
  }

 private:
  // A variable is zeroed memory, large enough for any of the outputs.
  char* Variable(const std::string& name) {
    auto& memory = variables_[name];
    if (!memory)
      memory.reset(static_cast<char*>(std::calloc(kVariableSize, 1)));
    return memory.get();
  }

  Word ValueOf(const std::string& name) {
    Word word = 0;
    std::memcpy(&word, Variable(name), sizeof word);
    return word;
  }

  std::vector<Word> TakeList(string_view& text, const char* close) {
    std::vector<Word> words;
    while (!ConsumePrefix(&text, close)) {
      if (!words.empty() && !ConsumePrefix(&text, ", "))
        Fail(absl::StrCat("expected a comma: ", text));
      words.push_back(TakeArgument(text));
    }
    return words;
  }

  Word TakeArgument(string_view& text) {
    if (ConsumePrefix(&text, "\""))
      return reinterpret_cast<Word>(
          strings_.emplace_back(TakeString(text)).data());
    if (ConsumePrefix(&text, "["))
      return reinterpret_cast<Word>(
          arrays_.emplace_back(TakeList(text, "]")).data());
    if (ConsumePrefix(&text, "&"))
      return reinterpret_cast<Word>(Variable(TakeName(text)));
    const std::string name = TakeName(text);
    if (int64_t number = 0; absl::SimpleAtoi(name, &number)) return number;
    if (name != "null" && !variables_.contains(name))
      Fail(absl::StrCat("nothing has set '", name, "'"));
    return ValueOf(name);
  }

  std::optional<Word> Call(const std::string& name, string_view list) {
    if (!ConsumePrefix(&list, "("))
      Fail("neither a call nor a routine: " + name);
    const std::vector<Word> given = TakeList(list, ")");
    if (given.size() > kMaxArguments) Fail("too many arguments for " + name);
    std::array<Word, kMaxArguments> words = {};
    std::ranges::copy(given, words.begin());
    void* const function = FindFunction(name);
    if (function == nullptr) {
      Answer("missing " + name);
      return std::nullopt;
    }
    return std::apply(
        [function](auto... each) {
          return reinterpret_cast<Word (*)(decltype(each)...)>(function)(
              each...);
        },
        words);
  }

  bool Check(const std::string& name, string_view list, bool shown,
             bool ignored) {
    const std::optional<Word> result = Call(name, list);
    if (!result) return false;
    const auto code = static_cast<int>(*result);
    const bool failed = code != 0 && !shown && !ignored;
    if (shown || failed)
      Answer(absl::StrCat(failed ? "failed " : "status ", name, " ", code));
    return !failed;
  }

  // The variable gets a string, a list, a number, or what a function returns.
  bool Assign(const std::string& name, string_view value) {
    const auto store = [&](const void* data, size_t size) {
      std::memcpy(Variable(name), data, std::min(size, kVariableSize - 1));
      return true;
    };
    if (ConsumePrefix(&value, "\"")) {
      const std::string text = TakeString(value);
      return store(text.data(), text.size());
    }
    if (ConsumePrefix(&value, "[")) {
      const std::vector<Word> words = TakeList(value, "]");
      return store(words.data(), words.size() * sizeof(Word));
    }
    std::optional<Word> word;
    if (absl::StrContains(value, '(')) {
      const std::string function = TakeName(value);
      word = Call(function, value);
    } else {
      word = TakeArgument(value);
    }
    return word && store(&*word, sizeof(Word));
  }

  std::string Show(string_view step) {
    const std::string how = TakeName(step);
    const std::string name = TakeName(step);
    if (how == "exists") return FindFunction(name) != nullptr ? "yes" : "no";
    const Word word = ValueOf(name);
    if (how == "number") return absl::StrCat(word);
    if (how == "zero") return word == 0 ? "0" : "not 0";
    if (how == "string")
      return word == 0 ? "null" : reinterpret_cast<const char*>(word);
    if (how != "match") Fail("cannot show " + how);
    return Match(Variable(name), std::string(absl::StripPrefix(step, " ")));
  }

  struct Free {
    void operator()(char* memory) const { std::free(memory); }
  };
  std::map<std::string, std::unique_ptr<char, Free>> variables_;
  std::deque<std::string> strings_;
  std::deque<std::vector<Word>> arrays_;
};

int Main(const std::vector<std::string>& arguments) {
  if (arguments.empty() || chdir(arguments[0].c_str()) != 0)
    return EXIT_FAILURE;
  const rlimit no_core_file = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  for (size_t i = 1; i < arguments.size(); ++i) {
    if (libraries.emplace_back(dlopen(arguments[i].c_str(), RTLD_LAZY)) ==
        nullptr)
      Fail(dlerror());
  }
  std::ifstream script("script");
  Scenario scenario;
  bool goes_on = true;
  for (std::string step; std::getline(script, step);) {
    if (step == "end") {
      Answer(step);
      scenario = {};
    }
    goes_on = step == "end" || (goes_on && scenario.Run(step));
  }
  std::_Exit(EXIT_SUCCESS);  // A driver can take seconds to shut down.
}

}  // namespace
}  // namespace gpurtc::conform

int main(int argc, char** argv) {
  return gpurtc::conform::Main({argv + 1, argv + argc});
}
