#include "backends/cpu/engine/executable.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/engine/module_compiler.h"
#include "ir/llvm_guard.h"
#include "support/log.h"
#include "support/mutex.h"
#include "support/reachable_memory.h"
#include "support/refusal.h"

namespace gpurtc::cpu {
namespace {

// Further compilations of a kernel assume nothing of its arguments, and read
// the block's shape at run time.
constexpr size_t kMostSpecializations = 8;

using BlockShape = std::array<uint32_t, 3>;
using Arguments = std::span<const std::byte>;

// Whether each of `pointers` is null, or aligned and reachable by kernels.
bool CanBeTrusted(Arguments arguments,
                  std::span<const TrustedPointer> pointers) {
  return std::ranges::all_of(pointers, [&](const TrustedPointer& pointer) {
    uintptr_t address = 0;
    if (pointer.offset + sizeof address > arguments.size()) return false;
    std::memcpy(&address, &arguments[pointer.offset], sizeof address);
    return address == 0 ||
           (address % pointer.alignment == 0 && IsReachable(address));
  });
}

class LazyExecutable : public Executable {
 public:
  LazyExecutable(const Image& image, WarpModel warps, EngineChoice engine)
      : warps_(warps),
        engine_(engine),
        choices_(image.kernels.size()),
        kernels_(image.kernels.size()) {
    for (size_t i = 0; i < kernels_.size(); ++i)
      kernels_[i].info = image.kernels[i];
  }

  ~LazyExecutable() override {
    if (!compiler_failure_.ok()) std::ignore = compiler_.release();
  }

  absl::Status Open(const Image& image, const check::Request* checks) {
    const MutexLock compiling(compile_mutex_);
    ASSIGN_OR_RETURN(compiler_,
                     ModuleCompiler::Create(image, warps_, engine_, checks));
    for (const VariableInfo& variable : image.variables) {
      ASSIGN_OR_RETURN(variables_.emplace_back(),
                       compiler_->AddressOf(variable));
    }
    return absl::OkStatus();
  }

  void* VariableAddress(size_t variable) const override {
    return variables_[variable];
  }

  absl::StatusOr<const KernelCode*> CodeFor(
      size_t index, const LaunchShape& shape, Arguments arguments,
      absl::FunctionRef<ExclusivePointers()> find_exclusive) override {
    std::optional<ExclusivePointers> exclusive;
    {
      const MutexLock lock(lookup_mutex_);
      for (const Choice& choice : choices_[index][shape.block]) {
        if (!CanBeTrusted(arguments, choice.trusted)) continue;
        if (choice.assumed_exclusive == 0) return choice.code;
        if (!exclusive) exclusive = find_exclusive();
        if (choice.Suits(*exclusive)) return choice.code;
      }
    }
    if (!exclusive) exclusive = find_exclusive();
    const MutexLock compiling(compile_mutex_);
    RETURN_IF_ERROR(compiler_failure_);
    Kernel& kernel = kernels_[index];
    absl::StatusOr<Choice> chosen;
    const absl::Status guarded = RunGuarded(ErrorKind::kInternal, [&] {
      compile_mutex_.AssertHeld();
      chosen = Choose(kernel, shape.block, arguments, *exclusive);
      return absl::OkStatus();
    });
    if (!guarded.ok()) {
      compiler_failure_ = MakeRefusal(
          KindOf(guarded),
          "%s could not be compiled, and nothing more of its module can be "
          "until that is loaded again. %s",
          kernel.info.name, guarded.message());
      return compiler_failure_;
    }
    ASSIGN_OR_RETURN(const Choice choice, std::move(chosen));
    const MutexLock lock(lookup_mutex_);
    return choices_[index][shape.block].emplace_back(choice).code;
  }

 private:
  struct Choice {
    bool Suits(ExclusivePointers exclusive) const {
      return (assumed_exclusive & ~exclusive) == 0;
    }

    const KernelCode* code = nullptr;
    ExclusivePointers assumed_exclusive = 0;
    std::vector<TrustedPointer> trusted = {};
  };

  struct Kernel {
    KernelInfo info;
    std::vector<std::pair<Variant, VectorCode>> vector_code;
    std::unique_ptr<KernelCode> fiber_code;
  };

  absl::StatusOr<Choice> Choose(Kernel& kernel, const BlockShape& block,
                                Arguments arguments,
                                ExclusivePointers exclusive)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(compile_mutex_) {
    if (kernel.fiber_code != nullptr) return Choice{kernel.fiber_code.get()};
    std::string reason = "GPURTC_ENGINE asks for it";
    if (const char* need = compiler_->WhyFibersAreNeeded()) {
      reason = need;
    } else if (engine_ != EngineChoice::kReference) {
      absl::StatusOr<Choice> choice =
          ChooseVectorCode(kernel, block, arguments, exclusive);
      if (choice.ok()) return choice;
      reason = std::string(choice.status().message());
      if (engine_ == EngineChoice::kVector) {
        return MakeError(KindOf(choice.status()),
                         "GPURTC_ENGINE=vector cannot run %s: %s.",
                         kernel.info.name, reason);
      }
    }
    Log(LogLevel::kInfo, "%s runs on the reference engine: %s.",
        kernel.info.name, reason);
    ASSIGN_OR_RETURN(kernel.fiber_code,
                     compiler_->CompileForFibers(kernel.info));
    return Choice{kernel.fiber_code.get()};
  }

  absl::StatusOr<Choice> ChooseVectorCode(Kernel& kernel,
                                          const BlockShape& block,
                                          Arguments arguments,
                                          ExclusivePointers exclusive)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(compile_mutex_) {
    const bool specialize = kernel.vector_code.size() < kMostSpecializations;
    const Variant variant(block, warps_, specialize,
                          specialize ? exclusive : 0);
    // Only compiling shows which arguments are trusted. If this launch's cannot
    // be, the second round compiles code that trusts none.
    while (true) {
      bool trusts_arguments = true;
      for (const auto& [served, compiled] : kernel.vector_code) {
        Choice choice = {compiled.code.get(), compiled.assumed_exclusive,
                         compiled.trusted};
        if (!served.HasSameBlocks(variant) || !choice.Suits(exclusive))
          continue;
        if (CanBeTrusted(arguments, choice.trusted)) return choice;
        trusts_arguments = false;
      }
      ASSIGN_OR_RETURN(
          VectorCode compiled,
          compiler_->CompileForVectors(kernel.info, variant, trusts_arguments));
      kernel.vector_code.emplace_back(variant, std::move(compiled));
    }
  }

  WarpModel warps_;
  EngineChoice engine_;
  std::vector<void*> variables_;

  // Two mutexes, so that compiling one kernel does not delay launching another.
  Mutex lookup_mutex_ ABSL_ACQUIRED_AFTER(compile_mutex_);
  // For each kernel, the code chosen so far for each shape of block.
  std::vector<absl::flat_hash_map<BlockShape, std::vector<Choice>>> choices_
      ABSL_GUARDED_BY(lookup_mutex_);

  Mutex compile_mutex_;
  std::unique_ptr<ModuleCompiler> compiler_ ABSL_GUARDED_BY(compile_mutex_);
  // Set if LLVM was left in the middle of its work. The compiler's IR is then
  // unfit to use or destroy, though the code that it has loaded still runs.
  absl::Status compiler_failure_ ABSL_GUARDED_BY(compile_mutex_);
  std::vector<Kernel> kernels_ ABSL_GUARDED_BY(compile_mutex_);
};

}  // namespace

absl::StatusOr<std::unique_ptr<Executable>> Executable::Load(
    const Image& image, WarpModel warps, EngineChoice engine,
    const check::Request* checks) {
  auto executable = std::make_unique<LazyExecutable>(image, warps, engine);
  RETURN_IF_ERROR(RunGuarded(ErrorKind::kInvalidImage,
                             [&] { return executable->Open(image, checks); }));
  return executable;
}

}  // namespace gpurtc::cpu
