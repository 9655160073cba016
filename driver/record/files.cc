#include "driver/record/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>

#include "absl/strings/str_format.h"

namespace gpurtc::journal {
namespace {

// The first run cannot tell which memory will be compared, so it keeps little.
// A later one keeps only what differs from an earlier one.
constexpr uint64_t kFirstRunBudget = uint64_t{128} << 20;
constexpr uint64_t kLaterRunBudget = uint64_t{2} << 30;
// Keeping a snapshot at all takes about as long as writing this much.
constexpr uint64_t kSnapshotCost = uint64_t{16} << 10;

// Folders sort in the order in which they were made.
std::string TimeStamp() {
  return absl::StrFormat(
      "%020d", std::chrono::steady_clock::now().time_since_epoch().count());
}

bool IsZero(std::string_view bytes) {
  return bytes[0] == 0 &&
         std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
}

// Writing past it would end the program with a signal.
uint64_t FileSizeLimit() {
  rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &limit);
  return limit.rlim_cur;
}

}  // namespace

Files::Files(const std::string& parent)
    : parent_(parent + "/"),
      folder_(absl::StrFormat("%s%s-%d/", parent_, TimeStamp(), getpid())),
      earlier_run_(parent_ + kEarlierRunFile),
      file_size_limit_(FileSizeLimit()) {
  mkdir(folder_.c_str(), 0700);
  const int status = Open(kStatusFile);
  void* mapped = MAP_FAILED;
  if (sizeof(StatusFile) <= file_size_limit_ &&
      posix_fallocate(status, 0, sizeof(StatusFile)) == 0) {
    mapped = mmap(nullptr, sizeof(StatusFile), PROT_READ | PROT_WRITE,
                  MAP_SHARED, status, 0);
  }
  if (mapped != MAP_FAILED) {
    state_ = static_cast<StatusFile*>(mapped);
  } else {
    NoteError(ENOSPC);
  }
  close(status);
  kernels_file_ = Open(kKernelsFile);
  events_file_ = Open(kEventsFile);
  memory_file_ = Open(kMemoryFile);

  std::error_code error;
  const uint64_t room = std::filesystem::space(folder_, error).available;
  memory_limit_ = std::min(room / 4, file_size_limit_);
  budgets_ = {
      std::min(earlier_run_.exists() ? kLaterRunBudget : kFirstRunBudget,
               memory_limit_ / 2),
      earlier_run_.exists() ? memory_limit_ : kFirstRunBudget};
}

void Files::NoteError(int error) {
  if (status().write_error == 0) unlink((parent_ + kIntactFile).c_str());
  status().write_error = error;
}

int Files::Open(const char* name) {
  const int file =
      open((folder_ + name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0) NoteError(errno);
  return file;
}

void Files::WriteAt(int file, std::string_view bytes, uint64_t offset) {
  if (offset + bytes.size() > file_size_limit_) return NoteError(EFBIG);
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(file, &bytes[done], bytes.size() - done, offset + done);
    if (count < 0 && errno != EINTR) return NoteError(errno);
    done += std::max<ssize_t>(count, 0);
  }
}

void Files::Write(const Kernel& kernel) {
  encoded_.clear();
  Encode(kernel, encoded_);
  WriteAt(kernels_file_, encoded_, kernels_size_);
  kernels_size_ += encoded_.size();
}

void Files::Write(const Event& event) {
  ++events_;
  if (status().write_error != 0) return;
  encoded_.clear();
  Encode(event, encoded_);
  auto& [status, flushed, end, tail] = *state_;
  const size_t used = end - flushed;
  if (used + encoded_.size() <= tail.size()) {
    std::ranges::copy(encoded_, tail.begin() + used);
  } else {
    WriteAt(events_file_, {tail.data(), used}, flushed);
    WriteAt(events_file_, encoded_, end);
    if (status.write_error != 0) return;
    flushed = end + encoded_.size();
  }
  end += encoded_.size();
}

void Files::Keep(Snapshot& snapshot, uint64_t size, uint64_t snapshot_key,
                 Purpose purpose, Reader read) {
  uint64_t& budget = budgets_[static_cast<size_t>(purpose)];
  const uint64_t cost = size + kSnapshotCost;
  // What differs is worth going over the budget once.
  const bool is_affordable =
      earlier_run_.exists() ? budget > 0 : cost <= budget;
  if (!is_affordable || memory_size_ + size > memory_limit_ ||
      kept_.contains(snapshot.hash) || earlier_run_.Contains(snapshot_key) ||
      earlier_run_.Contains(snapshot.hash)) {
    return;
  }
  uint64_t offset = snapshot.offset = memory_size_;
  kept_.insert(snapshot.hash);
  memory_size_ += size;
  uint64_t written = 0;
  read([&](std::string_view block) {
    offset += block.size();
    // A block of zeros stays a hole, unless the file has to reach its end.
    if (IsZero(block)) {
      if (offset != memory_size_) return;
      block = block.substr(block.size() - 1);
    }
    WriteAt(memory_file_, block, offset - block.size());
    written += block.size();
  });
  budget -= std::min(budget, written + kSnapshotCost);
}

}  // namespace gpurtc::journal
