#include "rtc/program.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "ir/ptx_writer.h"
#include "rtc/budget.h"
#include "rtc/cached_compiler.h"
#include "rtc/pch.h"
#include "rtc/timing.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc {
namespace {

// The PTX target for dialects whose architectures are not NVIDIA's.
constexpr char kNeutralPtxTarget[] = "sm_80";

// What the last successful compilation produced.
struct Products {
  Image image;
  std::string file;  // The image, written out.
  bool has_binary = false;
  bool is_link_time_ir = false;
  std::string ptx_target;
  std::string ptx;  // Empty until it is asked for.
  std::map<std::string, const char*, std::less<>> lowered_names;
};

absl::StatusOr<std::string> MakePtx(const Products& products) {
  // Optimising takes far longer than parsing.
  constexpr size_t kExtraInput = size_t{12} << 20;
  Budget budget;
  budget.AddInput(
      std::min(products.file.size() + kExtraInput, budget.most_input()));
  std::string ptx;
  RETURN_IF_ERROR(budget.Run([&]() -> absl::Status {
    ASSIGN_OR_RETURN(ptx, WritePtx(products.image, products.ptx_target));
    return absl::OkStatus();
  }));
  return ptx;
}

absl::Status CheckSource(const ProgramRules& rules, const Source& source) {
  if (rules.refuses_empty_text && source.text.empty())
    return MakeError(ErrorKind::kInvalidValue, "The source is empty.");
  std::set<std::string_view> names;
  for (const Header& header : source.headers) {
    if (rules.refuses_empty_text &&
        (header.name.empty() || header.text.empty())) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The header '%s' has an empty name or text.",
                       header.name);
    }
    if (!names.insert(header.name).second &&
        !rules.last_duplicate_header_wins) {
      return MakeError(ErrorKind::kInvalidValue, "Two headers are named '%s'.",
                       header.name);
    }
  }
  return absl::OkStatus();
}

size_t InputSize(const CompileJob& job) {
  size_t size = job.source.text.size();
  for (const Header& header : job.source.headers) size += header.text.size();
  for (const std::string& expression : job.name_expressions)
    size += expression.size();
  return size;
}

// The string under which an expression's lowered name is found.
std::string_view KeyOf(const ProgramRules& rules, std::string_view expression) {
  if (rules.ampersand_is_optional && expression.starts_with('&'))
    expression.remove_prefix(1);
  return expression;
}

}  // namespace

struct Program::State {
  absl::Status CheckCancelled() const {
    if (cancelled && cancelled())
      return MakeError(ErrorKind::kCancelled, "the compilation was cancelled");
    return absl::OkStatus();
  }

  absl::Status Compile(const Dialect& dialect,
                       std::span<const std::string> options,
                       const DeviceProfile& device, bool device_was_chosen,
                       std::string& log) {
    const auto start = std::chrono::steady_clock::now();
    ASSIGN_OR_RETURN(const Settings settings, ParseOptions(dialect, options));
    ASSIGN_OR_RETURN(
        const Target target,
        ChooseTarget(dialect, settings, device, device_was_chosen));
    RETURN_IF_ERROR(CheckCancelled());
    Budget budget;
    CompileJob job = {dialect,  source, name_expressions,
                      settings, target, budget};
    for (const std::string& text : settings.complaints) job.Warn(text, log);
    // No option silences this one.
    if (target.architecture.is_deprecated && !settings.architecture.empty()) {
      absl::StrAppend(&log, source.name, ": warning: the architecture ",
                      target.Name(), " is deprecated\n");
    }
    budget.AddInput(InputSize(job));
    if (budget.exceeded())
      return MakeError(ErrorKind::kCompilation, budget.Explanation());
    ASSIGN_OR_RETURN(job.precompiled, PreparePch(job, pch_report, log));
    std::string diagnostics;
    absl::StatusOr<Compilation> compilation =
        CompileOrReuse(job, settings.arguments, diagnostics);
    log += diagnostics;
    tokens_read = budget.tokens();
    Log(LogLevel::kInfo, "Compiling %s read %d tokens.", source.name,
        tokens_read);
    RETURN_IF_ERROR(compilation.status());
    RETURN_IF_ERROR(CheckCancelled());
    RETURN_IF_ERROR(
        ReportTime(settings, source.name,
                   std::chrono::duration_cast<std::chrono::microseconds>(
                       std::chrono::steady_clock::now() - start),
                   log));
    Keep(job, *std::move(compilation));
    return absl::OkStatus();
  }

  void Keep(const CompileJob& job, Compilation compilation) {
    const ProgramRules& rules = job.dialect.program;
    Products& kept = products.emplace();
    kept.image = std::move(compilation.image);
    kept.file = WriteImage(kept.image);
    kept.is_link_time_ir =
        job.settings.link_time_ir ||
        (job.settings.relocatable && rules.relocatable_is_ir);
    kept.has_binary = !kept.is_link_time_ir && !job.target.is_virtual;
    kept.ptx_target = job.target.architecture.virtual_name.empty()
                          ? kNeutralPtxTarget
                          : job.target.Name();
    for (size_t i = 0; i < name_expressions.size(); ++i) {
      const std::string& name = compilation.lowered_names[i];
      if (!name.empty())
        kept.lowered_names.emplace(
            KeyOf(rules, name_expressions[i]),
            all_lowered_names.insert(name).first->c_str());
    }
  }

  Source source;
  std::vector<std::string> name_expressions;
  std::function<bool()> cancelled;
  bool was_compiled = false;  // Successfully or not.
  PchReport pch_report;
  uint64_t tokens_read = 0;
  std::optional<Products> products;
  // Callers may still point to those of earlier compilations.
  std::set<std::string> all_lowered_names;
};

Program::Program(const Dialect& dialect, Source source)
    : dialect_(dialect), state_(std::make_unique<State>()) {
  state_->source = std::move(source);
}

Program::~Program() = default;

absl::StatusOr<std::unique_ptr<Program>> Program::Create(const Dialect& dialect,
                                                         Source source) {
  RETURN_IF_ERROR(CheckSource(dialect.program, source));
  if (source.name.empty()) source.name = dialect.default_program_name;
  return std::unique_ptr<Program>(new Program(dialect, std::move(source)));
}

const Source& Program::source() const { return state_->source; }

absl::Status Program::AddNameExpression(std::string expression) {
  const ProgramRules& rules = dialect_.program;
  if (rules.refuses_empty_text && expression.empty())
    return MakeError(ErrorKind::kInvalidValue, "The name expression is empty.");
  if (state_->was_compiled && !rules.ignores_name_order) {
    return MakeError(
        ErrorKind::kNameExpressionAfterCompilation,
        "The name expression '%s' comes after the program was compiled.",
        expression);
  }
  state_->name_expressions.push_back(std::move(expression));
  return absl::OkStatus();
}

void Program::SetCancelCallback(std::function<bool()> cancelled) {
  state_->cancelled = std::move(cancelled);
}

absl::Status Program::Compile(std::span<const std::string> options,
                              const DeviceProfile& device,
                              bool device_was_chosen) {
  const ProgramRules& rules = dialect_.program;
  log_.clear();
  state_->was_compiled = true;
  state_->pch_report = {};
  state_->tokens_read = 0;
  if (rules.failure_clears_outputs) state_->products.reset();
  absl::Status status =
      state_->Compile(dialect_, options, device, device_was_chosen, log_);
  if (status.ok()) return status;

  for (const absl::string_view line :
       absl::StrSplit(status.message(), '\n', absl::SkipEmpty())) {
    absl::StrAppend(&log_, state_->source.name, ": error: ", line, "\n");
  }
  const bool is_late = KindOf(status) == ErrorKind::kInvalidOption &&
                       rules.bad_option_fails_compilation;
  return MakeError(is_late ? ErrorKind::kCompilation : KindOf(status),
                   std::string(absl::StripTrailingAsciiWhitespace(log_)));
}

const PchReport& Program::pch_report() const { return state_->pch_report; }

uint64_t Program::tokens_read() const { return state_->tokens_read; }

absl::StatusOr<std::string_view> Program::Output(OutputKind kind) {
  if (!state_->products) return "";
  Products& products = *state_->products;
  if (kind == OutputKind::kPtx) {
    if (products.ptx.empty() && !products.is_link_time_ir) {
      ASSIGN_OR_RETURN(products.ptx, MakePtx(products));
    }
    return products.ptx;
  }
  const bool exists = kind == OutputKind::kBinary ? products.has_binary
                                                  : products.is_link_time_ir;
  return exists ? std::string_view(products.file) : "";
}

absl::StatusOr<const char*> Program::LoweredName(
    std::string_view expression) const {
  const ProgramRules& rules = dialect_.program;
  if (!state_->products) {
    return MakeError(
        rules.ignores_name_order ? ErrorKind::kInvalidNameExpression
                                 : ErrorKind::kLoweredNameBeforeCompilation,
        "There are no lowered names until the program has compiled.");
  }
  const auto& names = state_->products->lowered_names;
  const auto found = names.find(KeyOf(rules, expression));
  if (found != names.end()) return found->second;
  return MakeError(
      ErrorKind::kInvalidNameExpression,
      "'%s' has no lowered name: add exactly this expression before compiling.",
      expression);
}

}  // namespace gpurtc
