// Compiles for the tests of this folder.
#ifndef GPURTC_RTC_PROGRAM_TESTING_H_
#define GPURTC_RTC_PROGRAM_TESTING_H_

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "mappings/profiles.h"
#include "rtc/program.h"
#include "support/error.h"

namespace gpurtc {

struct Built {
  ErrorKind error;
  std::string log;
  std::string image;
  uint64_t tokens;
  PchReport pch;
};

inline Built Build(Source source, std::vector<std::string> options = {},
                   const std::string& api = "cuda",
                   const std::vector<std::string>& name_expressions = {}) {
  if (api == "cuda") options.emplace_back("-arch=sm_90");
  const std::unique_ptr<Program> program =
      *Program::Create(**LoadDialect(api), std::move(source));
  for (const std::string& expression : name_expressions)
    program->AddNameExpression(expression).IgnoreError();
  const absl::Status status =
      program->Compile(options, **FindProfile("cuda"), false);
  return {KindOf(status), program->log(),
          std::string(*program->Output(OutputKind::kBinary)),
          program->tokens_read(), program->pch_report()};
}

// What `line` gives for 1 to `count`.
template <typename Line>
std::string Repeat(int count, Line line) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += line(i);
  return text;
}

class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() {
    if (old_) {
      setenv(name_, old_->c_str(), 1);
    } else {
      unsetenv(name_);
    }
  }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_PROGRAM_TESTING_H_
