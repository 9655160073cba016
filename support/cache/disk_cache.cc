#include "support/cache/disk_cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <ctime>

#include "absl/strings/str_cat.h"
#include "support/cache/digest.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

// In the name of each entry, and of each that is still being written.
constexpr char kEntryMark[] = ".entry";
constexpr char kSizeTotalName[] = "ledger";

// A running total of the entries' sizes, kept in a file, so that storing need
// not list the folder.
struct SizeTotal {
  uint64_t bytes = 0;
  int64_t last_eviction = 0;
};

class File {
 public:
  File(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(),
                         flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  int descriptor() const { return descriptor_; }
  bool Read(void* to, size_t size) const {
    return pread(descriptor_, to, size, 0) == static_cast<ssize_t>(size);
  }
  bool Write(const void* from, size_t size) const {
    // Exceeding the process's limit on file size would raise a fatal signal.
    rlimit limit = {};
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur &&
           pwrite(descriptor_, from, size, 0) == static_cast<ssize_t>(size);
  }

 private:
  int descriptor_;
};

std::string Pack(const CacheFields& fields) {
  std::string bytes;
  for (const std::string& field : fields) {
    const uint64_t size = field.size();
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size)
        .append(field);
  }
  return bytes;
}

std::optional<CacheFields> Unpack(std::string_view bytes) {
  CacheFields fields;
  while (!bytes.empty()) {
    uint64_t size = 0;
    if (bytes.size() < sizeof size) return std::nullopt;
    std::memcpy(&size, bytes.data(), sizeof size);
    if (size > bytes.size() - sizeof size) return std::nullopt;
    fields.emplace_back(bytes.substr(sizeof size, size));
    bytes.remove_prefix(sizeof size + size);
  }
  return fields;
}

std::string EntryName(const CacheFields& key) {
  return Digest(absl::StrCat(BuildId(), geteuid(), " ", Pack(key))) +
         kEntryMark;
}

std::string Checksum(const std::string& name, std::string_view payload) {
  return Digest(name + Digest(payload));
}

struct Entry {
  fs::file_time_type used;
  uint64_t size;
  fs::path path;
};

std::vector<Entry> ListEntries(const fs::path& folder) {
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder, error);
       !error && file != fs::directory_iterator(); file.increment(error)) {
    if (file->path().filename().string().find(kEntryMark) == std::string::npos)
      continue;
    std::error_code vanished;
    const uint64_t size = file->file_size(vanished);
    if (!vanished)
      entries.push_back({file->last_write_time(vanished), size, file->path()});
  }
  return entries;
}

}  // namespace

std::string SealFields(const std::string& name, const CacheFields& fields) {
  const std::string payload = Pack(fields);
  return Checksum(name, payload) + payload;
}

std::optional<CacheFields> UnsealFields(const std::string& name,
                                        std::string_view bytes) {
  const std::string_view payload =
      bytes.substr(std::min(bytes.size(), Digest("").size()));
  if (!bytes.starts_with(Checksum(name, payload))) return std::nullopt;
  return Unpack(payload);
}

bool DiskCache::enabled() const {
  return settings_.enabled && !BuildId().empty();
}

std::optional<CacheFields> DiskCache::Find(const CacheFields& key) const {
  if (!enabled()) return std::nullopt;
  const std::string name = EntryName(key);
  const File file(settings_.folder / name, O_RDONLY);
  struct stat status = {};
  // Entries hold machine code, so another user's are not trusted.
  if (fstat(file.descriptor(), &status) != 0 || status.st_uid != geteuid() ||
      std::cmp_greater(status.st_size, settings_.capacity)) {
    return std::nullopt;
  }
  std::string bytes(status.st_size, '\0');
  if (!file.Read(bytes.data(), bytes.size())) return std::nullopt;
  futimens(file.descriptor(), nullptr);
  return UnsealFields(name, bytes);
}

void DiskCache::Store(const CacheFields& key, const CacheFields& value) const {
  if (!enabled()) return;
  const std::string name = EntryName(key);
  const std::string bytes = SealFields(name, value);
  if (bytes.size() > settings_.capacity) return;

  std::error_code ignored;
  fs::create_directories(settings_.folder, ignored);
  // Renaming makes the entry appear whole or not at all.
  const fs::path draft = settings_.folder / absl::StrCat(name, ".", gettid());
  if (!File(draft, O_WRONLY | O_CREAT | O_TRUNC)
           .Write(bytes.data(), bytes.size()) ||
      rename(draft.c_str(), (settings_.folder / name).c_str()) != 0) {
    Log(LogLevel::kInfo, "Cannot write to the cache in %s.",
        settings_.folder.string());
    unlink(draft.c_str());
    return;
  }
  Account(bytes.size());
}

void DiskCache::Account(uint64_t added) const {
  const File file(settings_.folder / kSizeTotalName, O_RDWR | O_CREAT);
  // A stopped process that holds the lock must not hold up this one for long.
  constexpr int kAttempts = 50;
  for (int attempt = 0;
       file.descriptor() >= 0 &&
       flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && attempt < kAttempts;
       ++attempt) {
    usleep(1000);
  }
  SizeTotal total;
  total.bytes =
      file.Read(&total, sizeof total) ? total.bytes + added : Usage().bytes;
  const int64_t now = std::time(nullptr);
  const bool too_soon =
      total.last_eviction <= now &&
      total.last_eviction > now - settings_.prune_interval.count();
  if (total.bytes > settings_.capacity && !too_soon)
    total = {.bytes = Evict(), .last_eviction = now};
  file.Write(&total, sizeof total);
  // Closing is not enough if a forked child shares the descriptor.
  flock(file.descriptor(), LOCK_UN);
}

// Returns the bytes that remain. It frees an eighth of the capacity, so that
// the very next store need not evict again.
uint64_t DiskCache::Evict() const {
  std::vector<Entry> entries = ListEntries(settings_.folder);
  std::ranges::sort(entries, std::greater(), &Entry::used);
  uint64_t seen = 0;
  uint64_t kept = 0;
  for (const Entry& entry : entries) {
    seen += entry.size;
    const uint64_t room = kept == 0
                              ? settings_.capacity
                              : settings_.capacity - settings_.capacity / 8;
    if (seen <= room || unlink(entry.path.c_str()) != 0) kept += entry.size;
  }
  return kept;
}

CacheUsage DiskCache::Usage() const {
  CacheUsage usage;
  for (const Entry& entry : ListEntries(settings_.folder)) {
    ++usage.entries;
    usage.bytes += entry.size;
  }
  return usage;
}

absl::Status DiskCache::Clear() const {
  for (const Entry& entry : ListEntries(settings_.folder)) {
    if (unlink(entry.path.c_str()) != 0 && errno != ENOENT) {
      return MakeError(ErrorKind::kInvalidValue, "Cannot remove %s: %s.",
                       entry.path.string(), std::strerror(errno));
    }
  }
  if (!settings_.folder.empty())
    unlink((settings_.folder / kSizeTotalName).c_str());
  return absl::OkStatus();
}

}  // namespace gpurtc
