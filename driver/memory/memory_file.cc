#include "driver/memory/memory_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

// A file that shrank would make its mappings fault.
constexpr int kSeals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;

absl::Status Refused(const char* what, int error) {
  return MakeError(ErrorKind::kOutOfMemory, "Cannot %s shareable memory: %s.",
                   what, std::generic_category().message(error));
}

}  // namespace

absl::StatusOr<std::shared_ptr<MemoryFile>> MemoryFile::Create(uint64_t size) {
  // Past this limit, the system would send a signal that kills the process.
  if (rlimit limit = {};
      getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
    return Refused("create", EFBIG);
  const int file = memfd_create("gpurtc", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (file < 0) return Refused("create", errno);
  if (ftruncate(file, size) == 0 && fcntl(file, F_ADD_SEALS, kSeals) == 0)
    return Adopt(file);
  const int error = errno;
  close(file);
  return Refused("create", error);
}

absl::StatusOr<std::shared_ptr<MemoryFile>> MemoryFile::Adopt(int descriptor) {
  struct stat status = {};
  const int seals = fcntl(descriptor, F_GET_SEALS);
  if (seals >= 0 && (seals & kSeals) == kSeals &&
      fstat(descriptor, &status) == 0)
    return std::make_shared<MemoryFile>(descriptor, status.st_size,
                                        status.st_ino);
  close(descriptor);
  return MakeError(ErrorKind::kInternal,
                   "The file is not memory that gpurtc has exported.");
}

MemoryFile::~MemoryFile() { close(descriptor_); }

absl::StatusOr<void*> MemoryFile::Map(void* address, uint64_t offset,
                                      size_t size) const {
  void* const mapped = mmap(address, size, PROT_READ | PROT_WRITE,
                            MAP_SHARED | (address != nullptr ? MAP_FIXED : 0),
                            descriptor_, offset);
  if (mapped == MAP_FAILED) return Refused("map", errno);
  return mapped;
}

void MemoryFile::Clear(uint64_t offset, size_t size) const {
  fallocate(descriptor_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset,
            size);
}

void ReplaceWithAnonymousPages(void* address, size_t size, int protection) {
  // If the system refuses, the old pages are still usable.
  [[maybe_unused]] const void* const mapped =
      mmap(address, size, protection,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
}

}  // namespace gpurtc::driver
