#include "support/cache/disk_reads.h"

#include <optional>

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "support/cache/digest.h"

namespace gpurtc {
namespace {

constexpr size_t kFieldsPerPath = 3;

// Paths that lead to one file have one identity. Empty if nothing is there.
std::string IdentityOf(const std::string& path) {
  llvm::sys::fs::UniqueID id;
  if (llvm::sys::fs::getUniqueID(path, id)) return "";
  return std::to_string(id.getDevice()) + ":" + std::to_string(id.getFile());
}

// Finds which paths of a list lead to the same file. Storing the identities
// would not do, since a fresh copy of the whole tree changes them all.
class Aliases {
 public:
  // The first path that had this identity, or nothing if that is `path`.
  std::string EarlierPath(const std::string& path,
                          const std::string& identity) {
    if (identity.empty()) return "";
    const auto [first, is_new] = first_paths_.try_emplace(identity, path);
    return is_new ? "" : first->second;
  }

 private:
  std::map<std::string, std::string> first_paths_;
};

// Describes what is at `path`. Returns nothing if that could compile
// differently each time, as a pipe or a use of __TIME__ does.
std::optional<std::string> Fingerprint(const std::string& path) {
  namespace fs = llvm::sys::fs;
  fs::file_status status;
  if (fs::status(path, status)) return "absent";
  if (fs::is_directory(status)) return "folder";
  if (!fs::is_regular_file(status)) return std::nullopt;
  const auto contents = llvm::MemoryBuffer::getFile(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
      /*IsVolatile=*/true);
  if (!contents || MentionsTheClock((*contents)->getBuffer()))
    return std::nullopt;
  return Digest((*contents)->getBuffer());
}

}  // namespace

bool MentionsTheClock(std::string_view text) {
  const llvm::StringRef source(text);
  return source.contains("__DATE__") || source.contains("__TIME__") ||
         source.contains("__TIMESTAMP__");
}

void DiskReads::Note(const std::string& path) {
  if (files_.contains(path)) return;
  const std::optional<std::string> fingerprint = Fingerprint(path);
  repeatable_ &= fingerprint.has_value();
  files_[path] = {fingerprint.value_or(""), IdentityOf(path)};
}

void DiskReads::Adopt(std::span<const std::string> fields) {
  for (size_t i = 0; i + kFieldsPerPath <= fields.size(); i += kFieldsPerPath)
    files_[fields[i]] = {fields[i + 1], IdentityOf(fields[i])};
}

CacheFields DiskReads::fields() const {
  CacheFields fields;
  Aliases aliases;
  for (const auto& [path, file] : files_) {
    fields.insert(fields.end(), {path, file.fingerprint,
                                 aliases.EarlierPath(path, file.identity)});
  }
  return fields;
}

bool DiskReads::StillHold(std::span<const std::string> fields) {
  Aliases aliases;
  for (size_t i = 0; i + kFieldsPerPath <= fields.size(); i += kFieldsPerPath) {
    const std::string& path = fields[i];
    if (Fingerprint(path) != fields[i + 1] ||
        aliases.EarlierPath(path, IdentityOf(path)) != fields[i + 2])
      return false;
  }
  return true;
}

}  // namespace gpurtc
