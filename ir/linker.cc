#include "ir/linker.h"

#include <set>
#include <utility>
#include <vector>

#include "ir/kernel_memory.h"
#include "ir/llvm_guard.h"
#include "ir/module_tools.h"
#include "ir/ptx/reconcile_calls.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "support/error.h"

namespace gpurtc {
namespace {

bool IsStrong(const llvm::GlobalValue* value) {
  return value != nullptr && value->hasExternalLinkage() &&
         !value->isDeclaration();
}

absl::Status Blame(const char* fault, const std::vector<std::string>& symbols) {
  std::vector<std::string> lines;
  lines.reserve(symbols.size());
  for (const std::string& name : symbols) {
    lines.push_back(
        absl::StrFormat("%s '%s' (%s)", fault, llvm::demangle(name), name));
  }
  return lines.empty() ? absl::OkStatus()
                       : MakeError(ErrorKind::kLink, llvm::join(lines, "\n"));
}

// Keeps one entry for each name that `module` defines.
template <typename Info>
void KeepDefined(const llvm::Module& module, std::vector<Info>& entries) {
  std::set<std::string> seen;
  std::erase_if(entries, [&](const Info& entry) {
    const llvm::GlobalValue* value = module.getNamedValue(entry.name);
    return value == nullptr || value->isDeclaration() ||
           !seen.insert(entry.name).second;
  });
}

template <typename T>
void Append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

struct ImageLinker::State {
  absl::Status AddManifest(const Image& unit);
  absl::Status AddCode(const Image& unit);
  absl::StatusOr<Image> Finish() const;

  std::string errors;
  std::unique_ptr<llvm::LLVMContext> context = MakeContext(errors);
  std::unique_ptr<llvm::Module> module =
      std::make_unique<llvm::Module>("linked", *context);
  Image manifest;
};

absl::Status ImageLinker::State::AddManifest(const Image& unit) {
  const bool is_first = manifest.api.empty();
  if (!is_first && unit.api != manifest.api) {
    return MakeError(ErrorKind::kLink,
                     "Code in the %s and %s dialects cannot be linked.",
                     manifest.api, unit.api);
  }
  if (unit.assumed_warp_size != 0) {
    if (manifest.assumed_warp_size != 0 &&
        manifest.assumed_warp_size != unit.assumed_warp_size) {
      return MakeError(ErrorKind::kLink,
                       "The units assume warps of %d and %d lanes.",
                       manifest.assumed_warp_size, unit.assumed_warp_size);
    }
    manifest.assumed_warp_size = unit.assumed_warp_size;
  }
  manifest.chosen_warp_size =
      std::max(manifest.chosen_warp_size, unit.chosen_warp_size);
  if (manifest.chosen_warp_size != 0 && manifest.assumed_warp_size != 0 &&
      manifest.chosen_warp_size != manifest.assumed_warp_size) {
    return MakeError(
        ErrorKind::kLink,
        "One unit was compiled for warps of %d lanes, and another assumes %d.",
        manifest.chosen_warp_size, manifest.assumed_warp_size);
  }
  RETURN_IF_ERROR(CheckSupported(unit));
  if (!unit.assembler_error.empty()) {
    return MakeError(ErrorKind::kInvalidPtx, "The PTX cannot be linked: %s.",
                     unit.assembler_error);
  }
  manifest.api = unit.api;
  manifest.is_virtual = unit.is_virtual && (is_first || manifest.is_virtual);
  if (IsOlderArchitecture(manifest.arch, unit.arch)) manifest.arch = unit.arch;
  Append(manifest.kernels, unit.kernels);
  Append(manifest.variables, unit.variables);
  Append(manifest.undefined_symbols, unit.undefined_symbols);
  return absl::OkStatus();
}

absl::Status ImageLinker::State::AddCode(const Image& unit) {
  ASSIGN_OR_RETURN(std::unique_ptr<llvm::Module> code,
                   ReadBitcode(unit.bitcode, *context));
  std::vector<std::string> duplicates;
  for (const llvm::GlobalValue& value : code->global_values()) {
    if (IsStrong(&value) && IsStrong(module->getNamedValue(value.getName()))) {
      duplicates.emplace_back(value.getName());
    }
  }
  RETURN_IF_ERROR(Blame("duplicate symbol", duplicates));
  if (!llvm::Linker::linkModules(*module, std::move(code)))
    return absl::OkStatus();
  return MakeError(ErrorKind::kLink, errors);
}

absl::StatusOr<Image> ImageLinker::State::Finish() const {
  const std::unique_ptr<llvm::Module> linked = llvm::CloneModule(*module);
  RETURN_IF_ERROR(ptx::ReconcileCalls(*linked));
  for (llvm::Function& function : *linked) {
    if (!function.isDeclaration() && !IsKernel(function)) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
  DropUnused(*linked);

  Image image = manifest;
  image.linkage = Linkage::kWholeProgram;
  const std::set<std::string> wanted(image.undefined_symbols.begin(),
                                     image.undefined_symbols.end());
  image.undefined_symbols.clear();
  for (const std::string& name : wanted) {
    const llvm::GlobalValue* value = linked->getNamedValue(name);
    if (value != nullptr && value->isDeclaration())
      image.undefined_symbols.push_back(name);
  }
  RETURN_IF_ERROR(Blame("undefined symbol", image.undefined_symbols));

  KeepDefined(*linked, image.kernels);
  KeepDefined(*linked, image.variables);
  for (KernelInfo& kernel : image.kernels) {
    MeasureMemory(*linked->getFunction(kernel.name), kernel);
  }
  image.bitcode = WriteBitcode(*linked);
  return image;
}

ImageLinker::ImageLinker() : state_(std::make_unique<State>()) {}

ImageLinker::~ImageLinker() = default;

absl::Status ImageLinker::Add(const Image& unit) {
  RETURN_IF_ERROR(failure_);
  failure_ = RunGuarded(ErrorKind::kLink, [&]() -> absl::Status {
    RETURN_IF_ERROR(state_->AddManifest(unit));
    return state_->AddCode(unit);
  });
  return failure_;
}

absl::StatusOr<Image> ImageLinker::Finish() {
  RETURN_IF_ERROR(failure_);
  Image image;
  RETURN_IF_ERROR(RunGuarded(ErrorKind::kLink, [&]() -> absl::Status {
    ASSIGN_OR_RETURN(image, state_->Finish());
    return absl::OkStatus();
  }));
  return image;
}

bool IsOlderArchitecture(const std::string& first, const std::string& second) {
  return llvm::StringRef(first).compare_numeric(second) < 0;
}

}  // namespace gpurtc
