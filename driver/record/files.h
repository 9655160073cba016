// One process's journal on disk.
#ifndef GPURTC_DRIVER_RECORD_FILES_H_
#define GPURTC_DRIVER_RECORD_FILES_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "driver/record/earlier_run.h"
#include "driver/record/events.h"

namespace gpurtc::journal {

using BlockVisitor = absl::FunctionRef<void(std::string_view block)>;

// A crash loses nothing that was written. A write that fails is noted in the
// status. Not thread-safe.
class Files {
 public:
  // Calls its argument with each block of some memory, in order.
  using Reader = absl::FunctionRef<void(BlockVisitor)>;

  // Each has a budget, so that launches leave room for what the host reads.
  enum class Purpose : uint8_t { kLaunch, kCopy };

  // Makes this process's folder in `parent`.
  explicit Files(const std::string& parent);

  const std::string& folder() const { return folder_; }
  Status& status() { return state_->status; }
  EarlierRun& earlier_run() { return earlier_run_; }
  EventNumber next_event() const { return events_; }

  void Write(const Kernel& kernel);
  void Write(const Event& event);

  // Saves the memory that gave `snapshot`, unless it is saved already, the
  // earlier run has `snapshot_key`, or the budget is spent.
  void Keep(Snapshot& snapshot, uint64_t size, uint64_t snapshot_key,
            Purpose purpose, Reader read);

 private:
  int Open(const char* name);
  void WriteAt(int file, std::string_view bytes, uint64_t offset);
  void NoteError(int error);

  const std::string parent_;
  const std::string folder_;
  EarlierRun earlier_run_;
  const std::unique_ptr<StatusFile> unmapped_state_ =
      std::make_unique<StatusFile>();
  StatusFile* state_ = unmapped_state_.get();
  uint64_t file_size_limit_;
  int kernels_file_;
  int events_file_;
  int memory_file_;
  uint64_t kernels_size_ = 0;
  uint64_t memory_size_ = 0;
  EventNumber events_ = 0;
  std::string encoded_;
  uint64_t memory_limit_;
  std::array<uint64_t, 2> budgets_;     // What is left, by Purpose.
  absl::flat_hash_set<uint64_t> kept_;  // The hashes.
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_FILES_H_
