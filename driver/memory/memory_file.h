// Memory that can be mapped at several addresses, and by several processes.
#ifndef GPURTC_DRIVER_MEMORY_MEMORY_FILE_H_
#define GPURTC_DRIVER_MEMORY_MEMORY_FILE_H_

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"

namespace gpurtc::driver {

// A sealed memfd. Its pages take memory only once they are touched.
class MemoryFile {
 public:
  static absl::StatusOr<std::shared_ptr<MemoryFile>> Create(uint64_t size);
  // Takes the descriptor, and refuses one that Create() did not make.
  static absl::StatusOr<std::shared_ptr<MemoryFile>> Adopt(int descriptor);

  MemoryFile(int descriptor, uint64_t size, uint64_t identity)
      : descriptor_(descriptor), size_(size), identity_(identity) {}
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  int descriptor() const { return descriptor_; }
  uint64_t size() const { return size_; }
  // The same in every process, and different from every other file's.
  uint64_t identity() const { return identity_; }

  // For reading and writing, in place of what is at `address`; or anywhere, if
  // that is null.
  absl::StatusOr<void*> Map(void* address, uint64_t offset, size_t size) const;
  // Gives the pages back to the system.
  void Clear(uint64_t offset, size_t size) const;

 private:
  const int descriptor_;
  const uint64_t size_;
  const uint64_t identity_;
};

// Puts fresh private pages in place of what is at `address`.
void ReplaceWithAnonymousPages(void* address, size_t size, int protection);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_MEMORY_FILE_H_
