#include "rtc/compiler.h"

#include <functional>
#include <optional>
#include <utility>

#include "ir/llvm_guard.h"
#include "ir/module_tools.h"
#include "ir/source_lines.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "rtc/budget.h"
#include "rtc/description.h"
#include "rtc/frontend/frontend.h"
#include "rtc/lowering.h"
#include "rtc/pch.h"
#include "support/cache/disk_reads.h"
#include "support/error.h"

namespace gpurtc {
namespace {

absl::StatusOr<TranslationUnit> Translate(CompileJob& job,
                                          llvm::LLVMContext& context,
                                          std::string& log) {
  absl::StatusOr<TranslationUnit> unit = RunFrontEnd(job, context, log);
  if (unit.ok() || job.budget.exceeded()) return unit;
  if (job.precompiled) {
    // A PCH must never be why a program fails. It instantiates templates early,
    // for one thing.
    job.precompiled.reset();
  } else if (job.target.architecture.warp_size != 0 &&
             !job.warp_size_is_constant) {
    // Where warpSize may be a constant, it is one only for source that needs
    // it, so that other images run at any warp size.
    job.warp_size_is_constant = true;
  } else {
    return unit;
  }
  log.clear();
  return Translate(job, context, log);
}

std::optional<std::string> TextInMemory(const Source& source,
                                        const std::string& path) {
  if (path == source.name) return source.text;
  for (const Header& header : llvm::reverse(source.headers)) {
    if (path == header.name) return header.text;
  }
  return std::nullopt;
}

absl::StatusOr<Image> Finish(const CompileJob& job, const TranslationUnit& unit,
                             llvm::Module& module) {
  std::string assembler_error;
  RETURN_IF_ERROR(LowerModule(job, module, assembler_error));
  if (job.pass == Pass::kRunTime &&
      (job.settings.keeps_lines || job.settings.debug_info))
    EmbedSources(module, std::bind_front(TextInMemory, std::cref(job.source)));

  ASSIGN_OR_RETURN(Image image, MakeImage(job, module, unit.symbols.variables));
  if (job.warp_size_is_constant || unit.used_warp_size_macro)
    image.assumed_warp_size = job.target.warp_size;
  image.chosen_warp_size = job.settings.warp_size;
  image.assembler_error = assembler_error;
  return image;
}

void SetBuildRecord(llvm::Module& module, const std::string& record) {
  constexpr unsigned kFlagsOperand = 2;
  for (llvm::DICompileUnit* unit : module.debug_compile_units()) {
    unit->replaceOperandWith(kFlagsOperand,
                             llvm::MDString::get(module.getContext(), record));
  }
}

absl::StatusOr<Compilation> RunStages(CompileJob& job, std::string& log) {
  const std::unique_ptr<llvm::LLVMContext> context = MakeContext(log);
  ASSIGN_OR_RETURN(TranslationUnit unit, Translate(job, *context, log));
  absl::StatusOr<Image> image = Finish(job, unit, *unit.module);
  if (KindOf(image.status()) == ErrorKind::kNotSupported)
    return MakeError(ErrorKind::kCompilation,
                     std::string(image.status().message()));
  RETURN_IF_ERROR(image.status());
  return Compilation{*std::move(image), std::move(unit.symbols.lowered_names)};
}

}  // namespace

absl::StatusOr<Compilation> CompileToImage(CompileJob job, std::string& log) {
  Compilation compilation;
  const auto compile = [&]() -> absl::Status {
    ASSIGN_OR_RETURN(compilation, RunStages(job, log));
    return absl::OkStatus();
  };
  if (job.pass == Pass::kRunTime && !job.precompiled)
    job.precompiled = PrecompileBuiltinHeaders(job);
  if (job.precompiled && job.disk_reads != nullptr)
    job.disk_reads->Adopt(job.precompiled->disk_reads);
  PrepareFrontEnd();
  RETURN_IF_ERROR(job.pass == Pass::kRunTime
                      ? job.budget.Run(compile)
                      : RunGuarded(ErrorKind::kCompilation, compile));
  return compilation;
}

struct ParsedSource::State {
  std::string errors;
  std::unique_ptr<llvm::LLVMContext> context = MakeContext(errors);
  TranslationUnit unit;
};

// Each step holds the state on the guarded stack, so that a crash leaks it
// instead of destroying what may be broken.
absl::StatusOr<ParsedSource> ParsedSource::Parse(CompileJob& job,
                                                 std::string& log) {
  ParsedSource parsed;
  PrepareFrontEnd();
  RETURN_IF_ERROR(RunGuarded(ErrorKind::kCompilation, [&]() -> absl::Status {
    auto state = std::make_shared<State>();
    ASSIGN_OR_RETURN(state->unit, Translate(job, *state->context, log));
    parsed.state_ = std::move(state);
    return absl::OkStatus();
  }));
  return parsed;
}

absl::StatusOr<Image> ParsedSource::Lower(const CompileJob& job,
                                          std::string& log) const {
  absl::StatusOr<Image> image;
  const absl::Status status = RunGuarded(ErrorKind::kCompilation, [&] {
    const std::shared_ptr<State> state = state_;
    const auto module = llvm::CloneModule(*state->unit.module);
    if (!job.build_record.empty()) SetBuildRecord(*module, job.build_record);
    image = Finish(job, state->unit, *module);
    return absl::OkStatus();
  });
  log += std::exchange(state_->errors, "");
  RETURN_IF_ERROR(status);
  return image;
}

}  // namespace gpurtc
