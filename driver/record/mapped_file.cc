#include "driver/record/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace gpurtc::journal {

MappedFile::MappedFile(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  const off_t size = lseek(file, 0, SEEK_END);
  void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  if (start != MAP_FAILED)
    bytes_ = {static_cast<char*>(start), static_cast<size_t>(size)};
  close(file);
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace gpurtc::journal
