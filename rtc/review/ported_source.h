// Finds what breaks in a kernel's source when it is ported to another vendor's
// language, by preprocessing it under both vendors' macros.
#ifndef GPURTC_RTC_REVIEW_PORTED_SOURCE_H_
#define GPURTC_RTC_REVIEW_PORTED_SOURCE_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mappings/porting.h"
#include "rtc/frontend/preprocessing.h"

namespace gpurtc {

// The source that a kernel's code comes from, with all that it calls.
struct KernelLines {
  std::set<SourceLine> lines;
  // Each function's first line, and the number of its last.
  std::map<SourceLine, uint32_t> functions;
  // The lines where the compiler folded an integer to an undefined value.
  std::set<SourceLine> undefined_constants;
};

struct SourceProblem {
  SourceLine line;
  std::string message;
  bool is_certain = true;  // Otherwise it is only worth a note.
};

// One translation unit, before and after its port. Not thread-safe.
class PortedSource {
 public:
  // `port_macros` are NAME or NAME=VALUE, as the other compiler defines them.
  PortedSource(BuildRecord record, std::string folder, const Port& port,
               std::vector<std::string> port_macros);

  // False if the main file is not where it was compiled.
  bool is_readable() const { return original_.has_value(); }
  // Whether the line is the program's own, and the port still compiles it.
  bool Keeps(const SourceLine& line) const;

  // Inline assembly, conditionals that go another way, and missing built-ins.
  std::vector<SourceProblem> Problems(const KernelLines& kernel);
  // The lines that shift by a constant of the operand's width or more.
  std::vector<SourceLine> WideConstantShifts(const KernelLines& kernel) const;

 private:
  // Which macros of the source's vendor are defined.
  enum class Macros : uint8_t { kOriginal, kOldestArchitecture, kRenamed };

  const Preprocessed& Variant(Macros macros, bool with_port_macros);
  std::optional<Preprocessed> Run(Macros macros, bool with_port_macros) const;
  void FindChangedConditionals();
  std::optional<SourceProblem> JudgeConditional(const SourceLine& start,
                                                uint32_t end);
  bool Concerns(const KernelLines& kernel, const SourceLine& start) const;
  void AddAssembly(const SourceLine& line,
                   std::vector<SourceProblem>& problems) const;

  const BuildRecord record_;
  const std::string folder_;
  const Port& port_;
  std::vector<std::string> port_macros_;
  std::optional<Preprocessed> original_;
  const Preprocessed* ported_ = nullptr;
  std::map<std::pair<Macros, bool>, Preprocessed> variants_;
  // For each #if that the port decides otherwise, the lines that only one of
  // the two compiles.
  std::map<SourceLine, std::vector<SourceLine>> changed_;
  // The tokens of the lines that only the port compiles.
  std::set<std::string> added_tokens_;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_REVIEW_PORTED_SOURCE_H_
