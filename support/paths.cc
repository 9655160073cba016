#include "support/paths.h"

#include <filesystem>

#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "support/error.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

bool IsRegularFile(const std::string& path) {
  std::error_code error;
  return path != "-" && fs::is_regular_file(path, error);
}

// Without links, as far as it exists.
fs::path Resolved(const std::string& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

bool HasSuffix(const std::string& path, const llvm::Regex& suffixes) {
  return IsRegularFile(path) &&
         (suffixes.match(path) || suffixes.match(Resolved(path).string()));
}

// Empty if `path` lies elsewhere.
std::string Within(const fs::path& folder, const fs::path& path) {
  const fs::path relative = path.lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." ? "" : relative.string();
}

fs::path RepositoryRoot() {
  fs::path here = Resolved(".");
  std::error_code error;
  for (fs::path folder = here; folder.has_relative_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", error)) return folder;
  }
  return here;
}

}  // namespace

std::string ShortPath(const std::string& path) {
  if (!path.starts_with('/')) return path;
  const std::string inside = Within(Resolved("."), Resolved(path));
  return inside.empty() ? path : inside;
}

std::string PathInRepository(const std::string& path) {
  if (!path.starts_with('/') && !IsRegularFile(path)) return path;
  const fs::path whole = Resolved(path);
  const std::string inside = Within(RepositoryRoot(), whole);
  return inside.empty() ? whole.string() : inside;
}

std::vector<std::string> FilesNamedBy(const std::vector<std::string>& words) {
  std::vector<std::string> files = {"/dev/stdin"};
  for (const std::string& word : words) {
    if (word.empty()) continue;
    files.insert(files.end(), {word, word.substr(word.find('=') + 1),
                               word.substr(0, word.rfind(':'))});
    if (const auto program = llvm::sys::findProgramByName(word))
      files.push_back(*program);
  }
  return files;
}

bool IsSourceFile(const std::string& path) {
  static const llvm::Regex kSuffixes(
      "\\.(c|cc|cpp|cxx|cu|cuh|h|hh|hpp|hxx|inc|inl|hip|mu|muh|hg|py|sh)$");
  return HasSuffix(path, kSuffixes);
}

absl::Status CheckSpares(const std::string& output,
                         const std::vector<std::string>& inputs) {
  if (!IsRegularFile(output)) return absl::OkStatus();
  for (const std::string& input : inputs) {
    if (std::error_code error; fs::equivalent(output, input, error)) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The output %s would overwrite the input %s.", output,
                       input);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckIsNotSource(const std::string& output, bool may_be_yaml) {
  static const llvm::Regex kLibrary("\\.so[.0-9]*$");
  static const llvm::Regex kYaml("\\.ya?ml$");
  if (!IsSourceFile(output) && !HasSuffix(output, kLibrary) &&
      (may_be_yaml || !HasSuffix(output, kYaml)))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "The output would overwrite %s, which may be an input. "
                   "Choose another name, or remove the file first.",
                   output);
}

absl::Status CheckDistinct(const std::string& output,
                           const std::string& other_output) {
  if (output.empty() || other_output.empty() ||
      Resolved(output) != Resolved(other_output))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "Two outputs would overwrite each other in %s.", output);
}

}  // namespace gpurtc
