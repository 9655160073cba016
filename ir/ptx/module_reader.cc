#include "ir/ptx/module_reader.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "ir/device_math.h"
#include "ir/device_runtime.h"
#include "ir/kernel_memory.h"
#include "ir/llvm_guard.h"
#include "ir/module_tools.h"
#include "ir/operation_signatures.h"
#include "ir/operations.h"
#include "ir/optimize.h"
#include "ir/ptx/calls.h"
#include "ir/ptx/line_table.h"
#include "ir/ptx/parser.h"
#include "ir/ptx/reconcile_calls.h"
#include "ir/ptx/requirements.h"
#include "ir/ptx/translator.h"
#include "ir/source_lines.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "support/refusal.h"

namespace gpurtc::ptx {
namespace {

constexpr size_t kMostReportedErrors = 10;

bool IsDefinition(const Function& function) {
  return function.body.has_value();
}
bool IsDefinition(const Declaration& variable) {
  return variable.visibility != Visibility::kExternal;
}

// For each name, its definition or else its first declaration.
template <typename Item>
absl::StatusOr<std::vector<const Item*>> Merge(const std::vector<Item>& items) {
  llvm::MapVector<llvm::StringRef, const Item*> merged;
  for (const Item& item : items) {
    const Item*& chosen = merged[item.name];
    if (chosen != nullptr && IsDefinition(*chosen) && IsDefinition(item))
      return Error("line %d: '%s' is defined twice", item.line, item.name);
    if (chosen == nullptr || IsDefinition(item)) chosen = &item;
  }
  const auto chosen = llvm::make_second_range(merged);
  return std::vector<const Item*>(chosen.begin(), chosen.end());
}

// The functions that NVIDIA's driver supplies.
llvm::Value* SystemCallNamed(llvm::StringRef name, llvm::Module& module) {
  constexpr std::pair<const char*, Operation> kOperations[] = {
      {"vprintf", Operation::kPrintf},
      {"malloc", Operation::kMalloc},
      {"free", Operation::kFree},
      {"__assertfail", Operation::kAssertFail}};
  for (const auto& [symbol, operation] : kOperations) {
    if (name == symbol) return DeclareOperation(module, operation);
  }
  if (name == llvm::StringRef(kSetConditional))
    return DefineSetConditional(module);
  return nullptr;
}

std::vector<ParameterInfo> ParametersOf(const Function& kernel) {
  std::vector<ParameterInfo> parameters;
  uint64_t end = 0;
  for (const Declaration& parameter : kernel.parameters) {
    // Saturated, so that a huge parameter still exceeds the limit.
    const uint64_t offset =
        std::min<uint64_t>(llvm::alignTo(end, parameter.alignment), INT32_MAX);
    end = std::min<uint64_t>(offset + parameter.Size(), INT32_MAX);
    parameters.push_back(
        {static_cast<uint32_t>(offset), static_cast<uint32_t>(end - offset)});
  }
  return parameters;
}

uint32_t LaunchBoundOf(const Function& kernel) {
  const std::vector<uint32_t>& sizes = kernel.required_block.empty()
                                           ? kernel.largest_block
                                           : kernel.required_block;
  if (sizes.empty()) return 0;
  return std::min<uint64_t>(std::reduce(sizes.begin(), sizes.end(), uint64_t{1},
                                        std::multiplies<uint64_t>()),
                            INT32_MAX);
}

class ModuleReader {
 public:
  ModuleReader(const Module& source, Purpose purpose)
      : source_(source), purpose_(purpose) {}

  absl::StatusOr<Image> Read(std::string_view text) {
    ASSIGN_OR_RETURN(functions_, Merge(source_.functions));
    ASSIGN_OR_RETURN(variables_, Merge(source_.variables));
    InstructionSet instructions(module_);
    RETURN_IF_ERROR(DeclareAll());
    std::unique_ptr<LineTable> lines;
    if (KeepsSourceLines())
      lines = std::make_unique<LineTable>(source_, module_);
    RETURN_IF_ERROR(TranslateWhatIsUsed(instructions, lines.get()));
    if (lines != nullptr) lines->Finish(text);
    RETURN_IF_ERROR(std::move(instructions).Link());
    BindSystemCalls();
    RETURN_IF_ERROR(ReconcileCalls(module_));
    ResolveExits(module_);
    DropUnused(module_);
    llvm::raw_string_ostream complaints(errors_);
    if (llvm::verifyModule(module_, &complaints))
      return Error("it becomes malformed IR: %s", errors_);
    RETURN_IF_ERROR(CheckKernelsCanRun());
    RETURN_IF_ERROR(LinkDeviceMath(module_, {}));
    RestoreNames();
    return Describe();
  }

 private:
  llvm::GlobalValue* Named(const std::string& name) const {
    return module_.getNamedValue(kSymbolPrefix.str() + name);
  }

  absl::Status Add(const std::string& name, int line, const Symbol& symbol) {
    if (symbols_.try_emplace(name, symbol).second) return absl::OkStatus();
    return Error("line %d: '%s' is declared as two different things", line,
                 name);
  }

  // When loading, only what the host can look up is external. When linking, the
  // declared visibility holds.
  llvm::GlobalValue::LinkageTypes LinkageFor(Visibility declared,
                                             bool host_finds_it) const {
    if (purpose_ == Purpose::kLoading)
      return host_finds_it ? llvm::GlobalValue::ExternalLinkage
                           : llvm::GlobalValue::InternalLinkage;
    if (declared == Visibility::kWeak) return llvm::GlobalValue::WeakODRLinkage;
    return declared == Visibility::kPrivate
               ? llvm::GlobalValue::InternalLinkage
               : llvm::GlobalValue::ExternalLinkage;
  }

  absl::Status DeclareAll() {
    for (const Function* function : functions_)
      RETURN_IF_ERROR(Add(function->name, function->line,
                          {.value = DeclareFunction(*function, module_)}));
    for (const Alias& alias : source_.aliases) {
      if (!symbols_.contains(alias.target))
        return Error("line %d: '%s' is not a function", alias.line,
                     alias.target);
      symbols_[alias.name] = Symbol(symbols_.at(alias.target));
    }
    for (const Declaration* variable : variables_) {
      if (!llvm::is_contained(
              {Space::kShared, Space::kGlobal, Space::kConstant},
              variable->space) ||
          variable->range)
        return Error("line %d: gpurtc supports '%s' only inside a function",
                     variable->line, variable->name);
      RETURN_IF_ERROR(Add(
          variable->name, variable->line,
          SymbolFor(*variable,
                    GenericAddressOf(*DeclareVariable(*variable, module_)))));
    }
    for (const Declaration* variable : variables_) {
      auto& global = *llvm::cast<llvm::GlobalVariable>(Named(variable->name));
      if (const absl::Status status = Initialize(global, *variable, symbols_);
          !status.ok())
        return Error("line %d: %s", variable->line, status.message());
      if (!global.isDeclaration())
        global.setLinkage(LinkageFor(variable->visibility,
                                     variable->space != Space::kShared));
    }
    return absl::OkStatus();
  }

  absl::Status TranslateWhatIsUsed(InstructionSet& instructions,
                                   LineTable* lines) {
    for (bool changed = true; std::exchange(changed, false);) {
      // Callers mostly come after what they call.
      for (const Function* source : llvm::reverse(functions_)) {
        auto& function = *llvm::cast<llvm::Function>(Named(source->name));
        const bool is_hidden_kernel =
            source->is_kernel && source->visibility == Visibility::kPrivate;
        const auto linkage = LinkageFor(
            is_hidden_kernel ? Visibility::kVisible : source->visibility,
            source->is_kernel);
        if (!source->body || !function.isDeclaration() ||
            (function.use_empty() &&
             llvm::GlobalValue::isLocalLinkage(linkage)))
          continue;
        if (source->needs_cluster)
          return Error(
              "line %d: gpurtc does not support the clusters of blocks that "
              "'%s' needs",
              source->line, source->name);
        llvm::BasicBlock::Create(*context_, "", &function);
        function.setLinkage(linkage);
        Frame frame(function, instructions, symbols_);
        RETURN_IF_ERROR(Translator(frame, lines).TranslateFunction(*source));
        changed = true;
      }
    }
    return absl::OkStatus();
  }

  void BindSystemCalls() {
    for (const Function* function : functions_) {
      if (llvm::Value* operation =
              function->body ? nullptr
                             : SystemCallNamed(function->name, module_))
        Named(function->name)->replaceAllUsesWith(operation);
    }
  }

  // The errors of the untranslated instructions that kernels can reach, in the
  // order of their lines.
  std::vector<llvm::StringRef> ReachableErrors() const {
    std::vector<const llvm::GlobalValue*> roots;
    for (const llvm::GlobalValue& value : module_.global_values()) {
      if (IsKernel(value) || (purpose_ == Purpose::kLoading &&
                              llvm::isa<llvm::GlobalVariable>(value)))
        roots.push_back(&value);
    }
    std::vector<llvm::StringRef> errors;
    for (const llvm::GlobalValue* value : Reachable(std::move(roots))) {
      if (llvm::StringRef name = value->getName();
          name.consume_front(kUntranslatedPrefix))
        errors.push_back(name);
    }
    std::ranges::sort(errors, [](llvm::StringRef a, llvm::StringRef b) {
      return a.compare_numeric(b) < 0;
    });
    return errors;
  }

  absl::Status CheckKernelsCanRun() {
    if (ReachableErrors().empty()) return absl::OkStatus();
    RemoveDeadCode(module_);
    const std::vector<llvm::StringRef> errors = ReachableErrors();
    if (errors.empty()) return absl::OkStatus();
    return Error(
        "%s", llvm::join(llvm::ArrayRef(errors).take_front(kMostReportedErrors),
                         "\n"));
  }

  void RestoreNames() {
    for (llvm::GlobalValue& value : module_.global_values()) {
      llvm::StringRef prefixed = value.getName();
      if (!prefixed.consume_front(kSymbolPrefix)) continue;
      const std::string name = prefixed.str();
      if (llvm::GlobalValue* ours = module_.getNamedValue(name))
        ours->setName(name + "_");
      value.setName(name);
    }
  }

  Image Describe() const {
    Image image;
    image.api = "cuda";
    image.arch = source_.target;
    image.is_virtual = true;
    for (const Function* function : functions_) {
      if (!function->is_kernel || !function->body) continue;
      KernelInfo& kernel = image.kernels.emplace_back();
      kernel.name = function->name;
      kernel.parameters = ParametersOf(*function);
      kernel.launch_bound = LaunchBoundOf(*function);
      if (!function->required_block.empty()) {
        kernel.required_block.fill(1);
        std::ranges::copy(function->required_block,
                          kernel.required_block.begin());
      }
      MeasureMemory(*module_.getFunction(kernel.name), kernel);
    }
    for (const Declaration* variable : variables_) {
      if (IsDefinition(*variable) && variable->space != Space::kShared &&
          module_.getNamedGlobal(variable->name) != nullptr)
        image.variables.push_back({variable->name, variable->Size(),
                                   variable->space == Space::kConstant});
    }
    image.undefined_symbols = UndefinedSymbolsOf(module_);
    image.bitcode = WriteBitcode(module_);
    return image;
  }

  const Module& source_;
  const Purpose purpose_;
  std::vector<const Function*> functions_;
  std::vector<const Declaration*> variables_;
  std::string errors_;
  std::unique_ptr<llvm::LLVMContext> context_ = MakeContext(errors_);
  llvm::Module module_{"ptx", *context_};
  SymbolTable symbols_;
};

}  // namespace

absl::StatusOr<Image> ReadModule(std::string_view text, Purpose purpose) {
  Image image;
  const absl::Status status =
      RunGuarded(ErrorKind::kInvalidPtx, [&]() -> absl::Status {
        ASSIGN_OR_RETURN(const Module source, ParseModule(text));
        RETURN_IF_ERROR(CheckRequirements(source));
        ASSIGN_OR_RETURN(image, ModuleReader(source, purpose).Read(text));
        return absl::OkStatus();
      });
  if (status.ok()) return image;
  static constexpr char kFormat[] = "The PTX cannot be loaded: %s.";
  if (KindOf(status) == ErrorKind::kUnsupportedPtxVersion)
    return MakeRefusal(KindOf(status), kFormat, status.message());
  // An instruction's error travels through the IR, as text.
  if (absl::StrContains(status.message(), "gpurtc does not support"))
    return MakeRefusal(ErrorKind::kInvalidPtx, kFormat, status.message());
  return MakeError(ErrorKind::kInvalidPtx, kFormat, status.message());
}

}  // namespace gpurtc::ptx
