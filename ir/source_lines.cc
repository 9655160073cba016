#include "ir/source_lines.h"

#include <cstdlib>
#include <set>

#include "absl/strings/str_split.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpurtc {
namespace {

using llvm::DICompileUnit;

// Each entry is a path, its text and its compilation unit.
// Only the unit tells apart two linked programs of one name.
constexpr char kSources[] = "gpurtc.sources.v1";

std::string PathOf(const llvm::DIScope& scope) {
  const llvm::StringRef folder = scope.getDirectory();
  const llvm::StringRef name = scope.getFilename();
  return folder.empty() || folder == "." || name.starts_with('/')
             ? name.str()
             : (folder + "/" + name).str();
}

bool IsOurHeader(llvm::StringRef path) {
  return path.starts_with("/gpurtc/") || path.contains("/gpurtc/headers/");
}

bool HasUnit(const llvm::Module& module,
             DICompileUnit::DebugEmissionKind kind) {
  return llvm::any_of(module.debug_compile_units(), [&](const auto* unit) {
    return unit->getEmissionKind() == kind;
  });
}

void DropText(llvm::Module& module) {
  if (llvm::NamedMDNode* sources = module.getNamedMetadata(kSources))
    sources->eraseFromParent();
}

std::optional<std::string_view> FindText(const llvm::Module& module,
                                         const DICompileUnit* unit,
                                         llvm::StringRef path) {
  const llvm::NamedMDNode* sources = module.getNamedMetadata(kSources);
  if (sources == nullptr) return std::nullopt;
  for (const llvm::MDNode* entry : sources->operands()) {
    if (entry->getNumOperands() != 3 || entry->getOperand(2) != unit ||
        !entry->getOperand(0).equalsStr(path))
      continue;
    if (const auto* text = llvm::dyn_cast<llvm::MDString>(entry->getOperand(1)))
      return text->getString();
  }
  return std::nullopt;
}

std::optional<std::string> ReadText(const llvm::Module& module,
                                    const DICompileUnit* unit,
                                    const std::string& path) {
  if (const auto text = FindText(module, unit, path)) return std::string(*text);
  if (!llvm::sys::fs::is_regular_file(path)) return std::nullopt;
  const auto file = llvm::MemoryBuffer::getFile(path);
  return file ? std::optional((*file)->getBuffer().str()) : std::nullopt;
}

}  // namespace

bool KeepsSourceLines() {
  return llvm::any_of(
      std::array{"GPURTC_CHECK", "GPURTC_RECORD", "GPURTC_REVIEW"},
      [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
      });
}

void EmbedSources(
    llvm::Module& module,
    absl::FunctionRef<std::optional<std::string>(const std::string&)> text_of) {
  llvm::LLVMContext& context = module.getContext();
  std::set<std::string> seen;
  for (const llvm::Function& function : module) {
    const llvm::DISubprogram* definition = function.getSubprogram();
    if (definition == nullptr || function.isDeclaration()) continue;
    const std::string path = PathOf(*definition);
    if (!seen.insert(path).second) continue;
    if (const std::optional<std::string> text = text_of(path)) {
      module.getOrInsertNamedMetadata(kSources)->addOperand(llvm::MDNode::get(
          context,
          {llvm::MDString::get(context, path),
           llvm::MDString::get(context, *text), definition->getUnit()}));
    }
  }
}

void DropSourceLines(llvm::Module& module) {
  DropText(module);
  llvm::StripDebugInfo(module);
}

void KeepLineDirectives(llvm::Module& module) {
  if (!HasUnit(module, DICompileUnit::DebugDirectivesOnly) &&
      !DescribesVariables(module))
    return DropSourceLines(module);
  DropText(module);
  llvm::stripNonLineTableDebugInfo(module);
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  llvm::NamedMDNode& units = *module.getOrInsertNamedMetadata("llvm.dbg.cu");
  llvm::DIFile* file = (*finder.compile_units().begin())->getFile();
  units.clearOperands();
  // Any other kind of unit would add sections of DWARF.
  DICompileUnit* unit = llvm::DIBuilder(module).createCompileUnit(
      llvm::dwarf::DW_LANG_C_plus_plus, file, "", /*isOptimized=*/true, "", 0,
      "", DICompileUnit::DebugDirectivesOnly);
  for (llvm::DISubprogram* function : finder.subprograms()) {
    if (function->isDefinition()) function->replaceUnit(unit);
  }
}

bool DescribesVariables(const llvm::Module& module) {
  return HasUnit(module, DICompileUnit::FullDebug);
}

std::optional<std::string_view> EmbeddedSourceOf(
    const llvm::DISubprogram& function, const llvm::Module& module) {
  return FindText(module, function.getUnit(), PathOf(function));
}

std::string ProgramFileOf(const llvm::DIScope& scope) {
  std::string path = PathOf(scope);
  return IsOurHeader(path) ? "" : path;
}

std::map<std::string, std::string> ProgramSourcesOf(
    const llvm::Module& module) {
  std::map<std::string, std::string> sources;
  for (const llvm::Function& function : module) {
    const llvm::DISubprogram* definition = function.getSubprogram();
    const std::string path = definition ? ProgramFileOf(*definition) : "";
    if (path.empty() || sources.contains(path)) continue;
    sources[path] = ReadText(module, definition->getUnit(), path).value_or("");
  }
  return sources;
}

std::vector<SourcePlace> SourceLines::CallPath(
    const llvm::DILocation* location) {
  std::vector<SourcePlace> path;
  for (; location != nullptr; location = location->getInlinedAt()) {
    const std::string file = ProgramFileOf(*location->getScope());
    const uint32_t line = location->getLine();
    if (line == 0 || file.empty()) continue;
    const std::vector<std::string>& lines = LinesOf(*location);
    path.push_back({.file = file,
                    .line = line,
                    .text = line <= lines.size() ? lines[line - 1] : ""});
  }
  return path;
}

const std::vector<std::string>& SourceLines::LinesOf(
    const llvm::DILocation& location) {
  const DICompileUnit* unit = location.getScope()->getSubprogram()->getUnit();
  const std::string path = PathOf(*location.getScope());
  const auto [entry, is_new] = files_.try_emplace({unit, path});
  if (!is_new) return entry->second;
  if (const auto text = ReadText(module_, unit, path))
    entry->second = absl::StrSplit(*text, '\n');
  return entry->second;
}

}  // namespace gpurtc
