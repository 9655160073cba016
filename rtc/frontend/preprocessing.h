// Runs only Clang's preprocessor over a program's own files, to show what each
// line becomes under a given set of macros.
#ifndef GPURTC_RTC_FRONTEND_PREPROCESSING_H_
#define GPURTC_RTC_FRONTEND_PREPROCESSING_H_

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "rtc/build_record.h"

namespace gpurtc {

struct SourceLine {
  auto operator<=>(const SourceLine&) const = default;

  std::string file;
  uint32_t number = 0;
};

struct Preprocessed {
  // The tokens of each line that is not skipped. A macro's expansion belongs to
  // the line that uses it. A definition is "#define", its name and its body.
  std::map<SourceLine, std::vector<std::string>> lines;
  // The template of the inline assembly that starts on a line, as it is
  // spelled.
  std::map<SourceLine, std::string> assembly;
  // The line of each #if that was evaluated, and the number of its #endif's.
  std::map<SourceLine, uint32_t> conditionals;
  // The lines that hold the body of each __device__ function, by its bare name.
  std::multimap<std::string, std::pair<SourceLine, uint32_t>> functions;
  // The lines that expand each macro, by the line that defines it.
  std::map<SourceLine, std::set<SourceLine>> macro_uses;
  // Every name that was read, in directives too.
  std::set<std::string> names;
};

// Files are named as in line tables, with relative paths from `folder`. Headers
// that are missing, the system's, and those whose spelling `is_skipped` count
// as empty. Fails only without the main file. Call it inside RunGuarded.
std::optional<Preprocessed> Preprocess(
    const BuildRecord& record, const std::string& folder,
    absl::FunctionRef<bool(const std::string& spelling)> is_skipped);

// The one spelling of a file's name that the results use.
std::string NormalPath(const std::string& folder, const std::string& name);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_PREPROCESSING_H_
