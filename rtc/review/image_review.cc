#include "rtc/review/image_review.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "ir/llvm_guard.h"
#include "ir/module_tools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "mappings/defects.h"
#include "mappings/dialect.h"
#include "mappings/profiles.h"
#include "rtc/review/kernel_code.h"
#include "rtc/review/kernel_patterns.h"
#include "rtc/review/ported_source.h"
#include "rtc/review/registers.h"
#include "rtc/review/review_file.h"
#include "rtc/review/wide_shifts.h"
#include "support/finding_file.h"
#include "support/source_names.h"

namespace gpurtc {
namespace {

using llvm::DICompileUnit;
using llvm::DILocation;
using llvm::Instruction;

// The macros of `device`'s own compiler.
std::vector<std::string> MacrosOf(const Dialect& dialect,
                                  const DeviceProfile& device) {
  std::vector<std::string> macros = dialect.macros;
  const auto architecture = std::ranges::find(
      dialect.architectures, device.arch, &TargetArchitecture::name);
  const TargetArchitecture& chosen = architecture != dialect.architectures.end()
                                         ? *architecture
                                         : dialect.architectures.back();
  llvm::append_range(macros, chosen.macros);
  for (const std::string& name : dialect.warp_size_macros)
    macros.push_back(absl::StrCat(name, "=", device.lanes));
  for (std::string& macro : macros) {
    absl::StrReplaceAll(
        {{"$NAME", chosen.name}, {"$NUMBER", std::to_string(chosen.number)}},
        &macro);
  }
  return macros;
}

std::optional<BuildRecord> RecordOf(const DICompileUnit* unit) {
  return unit != nullptr ? ReadBuildRecord(unit->getFlags()) : std::nullopt;
}

// The first group of `pattern` in the last of the kernel's options that has it.
std::optional<std::string> LastOption(const llvm::Function& kernel,
                                      const char* pattern) {
  const llvm::DISubprogram* const scope = kernel.getSubprogram();
  const auto record = RecordOf(scope != nullptr ? scope->getUnit() : nullptr);
  if (!record) return std::nullopt;
  const std::string options = llvm::join(record->options, " ");
  llvm::SmallVector<llvm::StringRef> groups;
  if (!llvm::Regex(absl::StrCat("^.*", pattern)).match(options, &groups))
    return std::nullopt;
  return groups[1].str();
}

class Reviewer final : public ImageReview {
 public:
  Reviewer(const Image& image, const DeviceProfile& device)
      : image_(image),
        device_(device),
        path_(std::getenv(kReviewVariable)),
        kernels_(image.kernels.size()) {
    // A vendor's own image runs as the architecture that it was built for.
    const DeviceProfile* const built_for =
        image.api == device.api ? FindArchitecture(device, image.arch)
                                : nullptr;
    values_ = &ValuesOf(built_for != nullptr ? *built_for : device);
    if (std::getenv(kReviewPortVariable) != nullptr) NoteFailure(LoadPort());
  }

  size_t WatchShifts(Image& image) override {
    if (!shifts_wrap_) return 0;
    WithModule([&](const llvm::Module& module) {
      const std::unique_ptr<llvm::Module> watched = llvm::CloneModule(module);
      for (const DILocation* place : WatchWideShifts(*watched))
        shifts_.push_back(LineOf(place));
      if (shifts_.empty()) return;
      image.bitcode = WriteBitcode(*watched);
      image.variables.push_back({.name = kWideShiftFlags});
    });
    return shifts_.size();
  }

  void ReadShiftFlags(std::span<const std::byte> flags) override {
    for (size_t i = 0; i < flags.size(); ++i) {
      if (flags[i] == std::byte{0} || !reported_shifts_.insert(i).second)
        continue;
      for (size_t kernel = 0; kernel < kernels_.size(); ++kernel) {
        if (kernels_[kernel].kept_lines.contains(shifts_[i]))
          ReportWideShift(kernel, shifts_[i]);
      }
    }
  }

  void ReviewKernel(size_t kernel) override {
    if (std::exchange(kernels_[kernel].is_reviewed, true) ||
        (!port_ && !HasCodeDefects()))
      return;
    WithKernel(kernel, [&](const llvm::Function& function) {
      const Functions functions = FunctionsOf(function);
      if (port_) ReviewPort(kernel, functions);
      ReviewDefects(kernel, function, functions);
    });
  }

  void ReviewBlock(size_t kernel, uint32_t threads, bool is_launch) override {
    // Registers are given out to whole warps, in steps of 8 for each thread.
    constexpr uint32_t kStep = 8;
    const auto registers_for = [&](uint32_t block) {
      return device_.registers_per_block / llvm::alignTo(block, device_.lanes) /
             kStep * kStep;
    };
    // Given a bound, the compiler keeps to what fits it.
    if (threads <= kernels_[kernel].largest_block ||
        image_.kernels[kernel].launch_bound != 0 ||
        registers_for(threads) >= kMostRegisters)
      return;
    kernels_[kernel].largest_block = threads;
    if (!Has(Defect::kRegisterLimit)) return;
    WithKernel(kernel, [&](const llvm::Function& function) {
      const uint32_t available = registers_for(threads);
      if (RegisterCap(function) <= available) return;
      const uint32_t needed =
          std::min(RegisterCap(function),
                   EstimateRegisters(*FlatKernel(function).kernel, available));
      if (needed <= available) return;
      uint32_t fitting = threads / device_.lanes * device_.lanes;
      while (fitting > device_.lanes && registers_for(fitting) < needed)
        fitting -= device_.lanes;
      ReportDefect(
          kNoteKind, kernel, LineOf(function), Defect::kRegisterLimit,
          absl::StrFormat(
              "%s needs about %d registers for each thread, so %s unlikely to "
              "fit the %d that there are. Use at most %d threads, or "
              "__launch_bounds__.",
              SourceName(image_.kernels[kernel].name), needed,
              is_launch ? absl::StrCat("its block of ", threads, " threads is")
                        : "the largest blocks are",
              device_.registers_per_block, fitting));
    });
  }

  void ReviewArguments(
      size_t kernel, std::span<const std::byte> arguments,
      absl::FunctionRef<bool(const void*)> is_fine_grained) override {
    std::erase_if(kernels_[kernel].unsafe_atomics, [&](const auto& atomic) {
      const auto& [line, offset] = atomic;
      const void* address = nullptr;
      if (offset + sizeof address > arguments.size()) return true;
      std::memcpy(static_cast<void*>(&address), &arguments[offset],
                  sizeof address);
      if (!is_fine_grained(address)) return false;
      ReportDefect(kPortabilityKind, kernel, line, Defect::kUnsafeFloatAtomics,
                   "With -munsafe-fp-atomics, this atomic is on fine-grained "
                   "memory. Use hipMalloc's, or drop the option.");
      return true;
    });
  }

 private:
  struct KernelState {
    bool is_reviewed = false;
    uint32_t largest_block = 0;  // That has been reviewed.
    // The program's own lines that a port still compiles.
    std::set<SourceLine> kept_lines;
    // Each line, with the offset of its pointer among the arguments.
    std::vector<std::pair<SourceLine, uint32_t>> unsafe_atomics;
  };

  absl::Status LoadPort() {
    ASSIGN_OR_RETURN(std::optional<Port> port,
                     FindPort(image_.api, device_.api));
    if (!port) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Dialect* from, LoadDialect(image_.api));
    ASSIGN_OR_RETURN(const Dialect* to, LoadDialect(device_.api));
    port_ = std::move(port);
    port_macros_ = MacrosOf(*to, device_);
    shifts_wrap_ = from->language.clamps_shifts && !to->language.clamps_shifts;
    return absl::OkStatus();
  }

  void NoteFailure(const absl::Status& status) {
    if (status.ok()) return;
    has_failed_ = true;
    AppendFinding(path_,
                  {.kind = kNoteKind,
                   .profile = ReviewedName(device_),
                   .message = absl::StrCat(
                       "Some kernels were not reviewed for portability: ",
                       status.message())});
  }

  void WithModule(absl::FunctionRef<void(const llvm::Module&)> use) {
    if (has_failed_) return;
    NoteFailure(RunGuarded(ErrorKind::kInvalidImage, [&]() -> absl::Status {
      if (module_ == nullptr) {
        context_ = MakeContext(errors_);
        ASSIGN_OR_RETURN(module_, ReadBitcode(image_.bitcode, *context_));
      }
      use(*module_);
      return absl::OkStatus();
    }));
    if (!has_failed_) return;
    // After a crash they may be in no state to destroy.
    std::ignore = module_.release();
    std::ignore = context_.release();
  }

  void WithKernel(size_t kernel,
                  absl::FunctionRef<void(const llvm::Function&)> use) {
    WithModule([&](const llvm::Module& module) {
      const llvm::Function* const function =
          module.getFunction(image_.kernels[kernel].name);
      if (function != nullptr && !function->isDeclaration()) use(*function);
    });
  }

  bool Has(Defect defect) const {
    return FindDefect(*values_, defect) != nullptr;
  }

  bool HasCodeDefects() const {
    return Has(Defect::kInt128Division) || Has(Defect::kInt128Shift) ||
           Has(Defect::kReturnBeforeBarrier) ||
           Has(Defect::kUnsafeFloatAtomics);
  }

  static uint32_t RegisterCap(const llvm::Function& kernel) {
    const uint32_t declared =
        kernel.getFnAttributeAsParsedInteger("nvvm.maxnreg", 0);
    uint32_t cap = declared;
    if (declared == 0) {
      llvm::to_integer(
          LastOption(kernel, "-maxrregcount[= ]([0-9]+)").value_or(""), cap);
    }
    return cap != 0 ? cap : UINT32_MAX;
  }

  // Null for a unit without a record: another compiler's, or an older image.
  PortedSource* SourceOf(const DICompileUnit* unit) {
    const auto [source, is_new] = sources_.try_emplace(unit);
    if (!is_new) return source->second.get();
    std::optional<BuildRecord> record = RecordOf(unit);
    if (!record) return nullptr;
    source->second = std::make_unique<PortedSource>(
        *std::move(record), unit->getDirectory().str(), *port_, port_macros_);
    return source->second.get();
  }

  void ReviewPort(size_t kernel, const Functions& functions) {
    const auto units = LinesOf(functions);
    if (units.empty()) NoteMissingSource(kernel);
    for (const auto& [unit, lines] : units) {
      PortedSource* const source = SourceOf(unit);
      std::set<SourceLine>& kept = kernels_[kernel].kept_lines;
      if (source == nullptr || !source->is_readable()) {
        NoteMissingSource(kernel);
        kept.insert(lines.lines.begin(), lines.lines.end());
        continue;
      }
      for (const SourceLine& line : lines.lines) {
        if (source->Keeps(line)) kept.insert(line);
      }
      for (const SourceProblem& problem : source->Problems(lines)) {
        Report(problem.is_certain ? kPortabilityKind : kNoteKind, kernel,
               problem.line, problem.message);
      }
      if (!shifts_wrap_) continue;
      for (const SourceLine& line : source->WideConstantShifts(lines))
        ReportWideShift(kernel, line);
    }
  }

  void ReviewDefects(size_t kernel, const llvm::Function& function,
                     const Functions& functions) {
    const bool has_unsafe_atomics =
        Has(Defect::kUnsafeFloatAtomics) &&
        LastOption(function, "-m((no-)?unsafe)-fp-atomics") == "unsafe";
    const bool has_barrier_defect = Has(Defect::kReturnBeforeBarrier);
    const auto is_suspect = [&](const Instruction& instruction) {
      return IsInt128Division(instruction) || IsInt128Shift(instruction) ||
             (has_barrier_defect && IsBlockBarrier(instruction)) ||
             (has_unsafe_atomics &&
              llvm::isa<llvm::AtomicRMWInst>(instruction));
    };
    if (llvm::none_of(functions, [&](const llvm::Function* each) {
          return llvm::any_of(llvm::instructions(*each), is_suspect);
        }))
      return;
    const FlatKernel flat(function);
    const auto line_of = [](const Instruction* instruction) {
      return LineOf(instruction->getDebugLoc().get());
    };
    const auto note = [&](Defect defect, const Instruction* instruction,
                          const std::string& text) {
      const SourceLine line = line_of(instruction);
      if (!port_ || line.file.empty() ||
          kernels_[kernel].kept_lines.contains(line))
        ReportDefect(kNoteKind, kernel, line, defect, text);
    };
    for (const Instruction& instruction : llvm::instructions(*flat.kernel)) {
      if (IsInt128Division(instruction)) {
        note(Defect::kInt128Division, &instruction,
             "This divides 128-bit integers.");
      } else if (IsInt128Shift(instruction)) {
        note(Defect::kInt128Shift, &instruction,
             "This shifts a 128-bit integer by a variable amount.");
      }
    }
    for (const auto& [branch, barrier] : FindEarlyReturns(*flat.kernel)) {
      note(Defect::kReturnBeforeBarrier, branch,
           absl::StrFormat("Some threads may return from here, and never reach "
                           "the barrier on line %d.",
                           line_of(barrier).number));
    }
    if (!has_unsafe_atomics) return;
    for (const auto& [atomic, offset] :
         FindFloatAtomics(*flat.kernel, image_.kernels[kernel]))
      kernels_[kernel].unsafe_atomics.emplace_back(line_of(atomic), offset);
  }

  void NoteMissingSource(size_t kernel) {
    Report(kNoteKind, kernel, {},
           "Some kernels' source is not at hand, so it was not checked for "
           "inline PTX or for tests of __CUDA_ARCH__. Build it with gpurtc's "
           "nvcc, or compile it past any cache of the program's own, and leave "
           "its files in place.");
  }

  void ReportWideShift(size_t kernel, const SourceLine& line) {
    Report(kPortabilityKind, kernel, line,
           absl::StrFormat(
               "This shifts by the operand's width or more. CUDA shifts every "
               "bit out, and %s takes the amount modulo the width, so 1u << 32 "
               "is 1. Shift a 64-bit value, or test the amount first.",
               port_->language));
  }

  void ReportDefect(const char* kind, size_t kernel, const SourceLine& line,
                    Defect defect, const std::string& text) {
    if (const ProfileValue* const row = FindDefect(*values_, defect)) {
      Report(kind, kernel, line,
             absl::StrCat(text, " ", row->text,
                          row->evidence == Evidence::kAssumed
                              ? " That it holds for this device is assumed."
                              : ""));
    }
  }

  std::string TextOf(const SourceLine& line) {
    const auto [file, is_new] = files_.try_emplace(line.file);
    std::string& text = file->second;
    if (is_new) {
      if (const auto read = llvm::MemoryBuffer::getFile(line.file))
        text = (*read)->getBuffer();
      for (const DICompileUnit* unit : module_->debug_compile_units()) {
        const BuildRecord record = RecordOf(unit).value_or(BuildRecord());
        for (const auto& [name, contents] : record.files) {
          if (NormalPath("", name) == line.file) text = contents;
        }
      }
    }
    llvm::StringRef rest = text;
    for (uint32_t i = 1; i < line.number; ++i) rest = rest.split('\n').second;
    return rest.split('\n').first.str();
  }

  void Report(const char* kind, size_t kernel, const SourceLine& line,
              const std::string& message) {
    if (has_failed_ || !reported_.emplace(kernel, line, message).second) return;
    AppendFinding(path_, {.kind = kind,
                          .kernel = SourceName(image_.kernels[kernel].name),
                          .profile = ReviewedName(device_),
                          .message = message,
                          .place = {line.file, line.number, TextOf(line)}});
  }

  const Image image_;
  const DeviceProfile& device_;
  const std::string path_;
  const std::vector<ProfileValue>* values_;
  std::optional<Port> port_;
  std::vector<std::string> port_macros_;
  bool shifts_wrap_ = false;
  bool has_failed_ = false;

  std::string errors_;
  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
  std::map<const DICompileUnit*, std::unique_ptr<PortedSource>> sources_;
  std::map<std::string, std::string> files_;
  std::vector<KernelState> kernels_;
  std::vector<SourceLine> shifts_;  // The line of each flag.
  std::set<size_t> reported_shifts_;
  std::set<std::tuple<size_t, SourceLine, std::string>> reported_;
};

}  // namespace

bool ReviewIsWanted() {
  const char* const path = std::getenv(kReviewVariable);
  return path != nullptr && *path != '\0';
}

std::unique_ptr<ImageReview> ImageReview::Create(const Image& image,
                                                 const DeviceProfile& device) {
  return std::make_unique<Reviewer>(image, device);
}

}  // namespace gpurtc
