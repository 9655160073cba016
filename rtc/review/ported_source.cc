// A conditional may go another way in a port for two reasons. The source
// vendor's macros are gone, which is the fault to find; or the other vendor's
// are defined, which shows that the author has provided for the port. To tell
// them apart, even through the project's own macros, the unit is preprocessed
// with each set on and off. If turning on the port's macros changes nothing in
// the conditional, then nobody wrote it with that vendor in mind.
#include "rtc/review/ported_source.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace gpurtc {
namespace {

using Tokens = std::vector<std::string>;

llvm::Regex WholeWord(const std::string& pattern) {
  return {"^(" + (pattern.empty() ? " " : pattern) + ")$"};
}

std::string NameOfMacro(llvm::StringRef macro) {
  return macro.split('=').first.str();
}

auto LinesBetween(const Preprocessed& source, const SourceLine& start,
                  uint32_t end) {
  end = std::max(end, start.number);  // A #line may have turned the count back.
  return std::ranges::subrange(source.lines.lower_bound(start),
                               source.lines.upper_bound({start.file, end}));
}

bool CompilesSameLines(const Preprocessed& a, const Preprocessed& b,
                       const SourceLine& start, uint32_t end) {
  return std::ranges::equal(
      LinesBetween(a, start, end), LinesBetween(b, start, end),
      [](const auto& x, const auto& y) { return x.first == y.first; });
}

// The instructions of a template on one line; empty for a mere compiler
// barrier.
std::string InstructionsIn(const std::string& assembly) {
  static const llvm::Regex kComment("//[^\n]*|/\\*[^*]*\\*/");
  std::string text =
      absl::StrReplaceAll(assembly, {{"\\n", "\n"}, {"\\t", " "}});
  while (kComment.match(text)) text = kComment.sub("", text);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  constexpr size_t kLongest = 60;
  text = llvm::join(words, " ");
  return text.size() > kLongest ? text.substr(0, kLongest) + "..." : text;
}

// Whether a line does work, instead of refusing to or silencing a warning.
bool DoesWork(const Tokens& tokens) {
  static const llvm::Regex kIdle(
      "^(#define [^ ]+)?([{}; ]|return ;|\\( void \\)[^;]*;|"
      "(printf|assert|static_assert|__trap|__builtin_trap|abort)[^;]*;?)*$");
  return !kIdle.match(llvm::join(tokens, " "));
}

bool DefinesAssembly(const Tokens& tokens) {
  return tokens[0] == "#define" && std::ranges::count(tokens, "asm") != 0;
}

// As in "1u << 32". A literal with a long suffix has 64 bits.
bool ShiftsLiteralTooFar(const Tokens& tokens) {
  const auto number = [](llvm::StringRef text) -> std::optional<uint64_t> {
    uint64_t value = 0;
    if (text.rtrim("uUlL").getAsInteger(0, value)) return std::nullopt;
    return value;
  };
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i] != "<<" && tokens[i] != ">>") continue;
    const std::optional<uint64_t> value = number(tokens[i - 1]);
    const std::optional<uint64_t> amount = number(tokens[i + 1]);
    // A cast or a tighter operator may change either operand.
    const auto is_any_of = [&](size_t at, const char* operators) {
      return at < tokens.size() && tokens[at].size() == 1 &&
             llvm::StringRef(operators).contains(tokens[at][0]);
    };
    if (!value || !amount || is_any_of(i - 2, ")+-*/%") ||
        is_any_of(i + 2, "-/%"))
      continue;
    const bool is_long = *value > UINT32_MAX ||
                         tokens[i - 1].find_first_of("lL") != std::string::npos;
    if (*amount >= (is_long ? 64 : 32)) return true;
  }
  return false;
}

}  // namespace

PortedSource::PortedSource(BuildRecord record, std::string folder,
                           const Port& port,
                           std::vector<std::string> port_macros)
    : record_(std::move(record)),
      folder_(std::move(folder)),
      port_(port),
      port_macros_(std::move(port_macros)),
      original_(Run(Macros::kOriginal, false)) {
  if (!original_) return;
  const llvm::Regex is_build_macro = WholeWord(port_.build_macros);
  for (const Preprocessed* source :
       {&std::as_const(*original_), &Variant(Macros::kRenamed, false)}) {
    for (const std::string& name : source->names) {
      if (is_build_macro.match(name)) port_macros_.push_back(name);
    }
  }
  ported_ = &Variant(Macros::kRenamed, true);
  FindChangedConditionals();
}

std::optional<Preprocessed> PortedSource::Run(Macros macros,
                                              bool with_port_macros) const {
  BuildRecord record = record_;
  std::vector<std::string>& arguments = record.preprocessor_arguments;
  for (const std::string& macro : port_.header_macros)
    arguments.insert(arguments.begin(), "-D" + macro);
  if (macros == Macros::kOldestArchitecture)
    arguments.push_back(absl::StrCat("-D", port_.architecture_macro, "=100"));
  if (macros == Macros::kRenamed) {
    const llvm::Regex is_vendors = WholeWord("-D(" + port_.vendor_macros + ")");
    std::erase_if(arguments, [&](const std::string& argument) {
      return is_vendors.match(NameOfMacro(argument));
    });
  }
  for (const std::string& macro : port_macros_) {
    const std::string name = NameOfMacro(macro);
    if (with_port_macros) arguments.push_back("-D" + macro);
    for (const auto& [old_name, new_name] : port_.renames) {
      if (macros == Macros::kRenamed && name == new_name)
        arguments.push_back("-D" + old_name + macro.substr(name.size()));
    }
  }
  const llvm::Regex is_replaced = WholeWord(port_.replaced_headers);
  return Preprocess(record, folder_, [&](const std::string& spelling) {
    return is_replaced.match(spelling);
  });
}

const Preprocessed& PortedSource::Variant(Macros macros,
                                          bool with_port_macros) {
  const auto [variant, is_new] =
      variants_.try_emplace({macros, with_port_macros});
  if (is_new)
    variant->second = Run(macros, with_port_macros).value_or(Preprocessed());
  return variant->second;
}

// A line that only one side compiles is put down to the innermost conditional
// around it that both sides evaluate.
void PortedSource::FindChangedConditionals() {
  const auto blame = [&](const SourceLine& line) {
    const auto& all = original_->conditionals;
    for (const auto& [start, end] : llvm::reverse(llvm::make_range(
             all.lower_bound({line.file, 0}), all.lower_bound(line)))) {
      if (end > line.number && ported_->conditionals.contains(start))
        return changed_[start].push_back(line);
    }
  };
  for (const auto& [line, tokens] : original_->lines) {
    if (!ported_->lines.contains(line)) blame(line);
  }
  for (const auto& [line, tokens] : ported_->lines) {
    if (original_->lines.contains(line)) continue;
    blame(line);
    added_tokens_.insert(tokens.begin(), tokens.end());
  }
}

bool PortedSource::Keeps(const SourceLine& line) const {
  return original_ && original_->lines.contains(line) &&
         ported_->lines.contains(line);
}

std::optional<SourceProblem> PortedSource::JudgeConditional(
    const SourceLine& start, uint32_t end) {
  if (!CompilesSameLines(*ported_, Variant(Macros::kRenamed, false), start,
                         end) ||
      !CompilesSameLines(*original_, Variant(Macros::kOriginal, true), start,
                         end))
    return std::nullopt;
  bool loses_work = false;
  bool loses_assembly = false;
  bool gains_work = false;
  for (const SourceLine& line : changed_.at(start)) {
    const auto lost = original_->lines.find(line);
    if (lost == original_->lines.end()) {
      gains_work |= DoesWork(ported_->lines.at(line));
    } else {
      loses_work |= DoesWork(lost->second);
      loses_assembly |=
          original_->assembly.contains(line) || DefinesAssembly(lost->second);
    }
  }
  // A specialisation or an overload may go, and leave the general function.
  bool loses_function = false;
  bool has_substitutes = true;
  for (const auto& [name, body] : original_->functions) {
    if (body.first < start || SourceLine{start.file, end} < body.first)
      continue;
    loses_function = true;
    has_substitutes &= ported_->functions.contains(name);
  }
  gains_work |= loses_function && has_substitutes;
  const auto renamed = port_.renames.find(port_.architecture_macro);
  const std::string why =
      renamed == port_.renames.end()
          ? absl::StrFormat("%s defines neither %s nor CUDA's other macros",
                            port_.language, port_.architecture_macro)
          : absl::StrFormat(
                "%s numbers its architectures otherwise, in %s, and lacks "
                "CUDA's other macros",
                port_.language, renamed->second);
  if (!gains_work) {
    if (!loses_work) return std::nullopt;
    return SourceProblem{
        start, "A port leaves out the code under this test: " + why + "."};
  }
  // The branch that replaces inline assembly is taken to be its portable
  // version.
  if (loses_assembly) return std::nullopt;
  if (CompilesSameLines(*ported_, Variant(Macros::kOldestArchitecture, false),
                        start, end)) {
    return SourceProblem{
        start,
        "A port takes this test's branch for older GPUs, which did not run "
        "here: " +
            why + ".",
        /*is_certain=*/false};
  }
  return SourceProblem{
      start,
      "A port takes this test's branch for the host, or for other "
      "compilers, in device code: " +
          why + "."};
}

void PortedSource::AddAssembly(const SourceLine& line,
                               std::vector<SourceProblem>& problems) const {
  const auto ported = ported_->assembly.find(line);
  const auto original = original_->assembly.find(line);
  if (ported == ported_->assembly.end() ||
      original == original_->assembly.end() || *original != *ported)
    return;
  const std::string instructions = InstructionsIn(ported->second);
  if (instructions.empty()) return;
  problems.push_back(
      {line, absl::StrFormat("%s refuses inline PTX: \"%s\". Write it in C++, "
                             "or give the port a branch of its own.",
                             port_.language, instructions)});
}

std::vector<SourceProblem> PortedSource::Problems(const KernelLines& kernel) {
  std::vector<SourceProblem> problems;
  if (!original_) return problems;
  const llvm::Regex is_lacking = WholeWord(port_.lacks);
  const llvm::Regex is_respelled = WholeWord(port_.spells_otherwise);
  // Each word of the kernel in the port, with its first line.
  std::map<std::string, SourceLine> words;
  for (const SourceLine& line : kernel.lines) {
    if (!Keeps(line)) continue;
    AddAssembly(line, problems);
    for (const std::string& token : ported_->lines.at(line))
      words.try_emplace(token, line);
  }
  for (const auto& [word, line] : words) {
    // The port's own lines may define it.
    if (added_tokens_.contains(word)) continue;
    if (is_lacking.match(word)) {
      problems.push_back(
          {line, absl::StrFormat("%s has no %s.", port_.language, word)});
    } else if (is_respelled.match(word)) {
      problems.push_back(
          {line,
           absl::StrFormat("%s spells %s otherwise, and its porting tool "
                           "does not rename it.",
                           port_.language, word),
           /*is_certain=*/false});
    }
  }
  // A call that the compiler has folded to a constant leaves no line behind.
  KernelLines with_callees = kernel;
  for (const auto& [name, body] : original_->functions) {
    if (words.contains(name) && original_->functions.count(name) == 1)
      with_callees.functions.insert(body);
  }
  for (const auto& [start, lines] : changed_) {
    if (!Concerns(with_callees, start)) continue;
    if (auto problem =
            JudgeConditional(start, original_->conditionals.at(start)))
      problems.push_back(*std::move(problem));
  }
  return problems;
}

// It lies in one of the kernel's functions, holds one, or defines a macro that
// the kernel uses.
bool PortedSource::Concerns(const KernelLines& kernel,
                            const SourceLine& start) const {
  if (std::ranges::any_of(kernel.functions, [&](const auto& function) {
        const auto& [first, last] = function;
        return first.file == start.file && first.number <= start.number &&
               start.number <= last;
      }))
    return true;
  return std::ranges::any_of(changed_.at(start), [&](const SourceLine& line) {
    const auto uses = original_->macro_uses.find(line);
    return kernel.lines.contains(line) ||
           (uses != original_->macro_uses.end() &&
            std::ranges::any_of(uses->second, [&](const SourceLine& use) {
              return kernel.lines.contains(use) && Keeps(use);
            }));
  });
}

std::vector<SourceLine> PortedSource::WideConstantShifts(
    const KernelLines& kernel) const {
  std::vector<SourceLine> lines;
  if (!original_) return lines;
  // Not only the lines that have code: an undefined value may leave none.
  std::set<SourceLine> candidates;
  for (const auto& [first, last] : kernel.functions) {
    for (const auto& [line, tokens] : LinesBetween(*original_, first, last))
      candidates.insert(line);
  }
  for (const SourceLine& line : candidates) {
    if (!Keeps(line)) continue;
    const Tokens& tokens = ported_->lines.at(line);
    const bool shifts =
        std::ranges::any_of(tokens, [](const std::string& token) {
          return token == "<<" || token == ">>";
        });
    // A test such as "N == 32 ? ~0u : (1u << N) - 1" may go round the shift.
    if (!shifts || std::ranges::count(tokens, "?") != 0) continue;
    if (kernel.undefined_constants.contains(line) ||
        ShiftsLiteralTooFar(tokens))
      lines.push_back(line);
  }
  return lines;
}

}  // namespace gpurtc
