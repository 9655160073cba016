// What a run is told of the earlier run that it will be compared with.
//
// Memory that is the same in both is never looked at, so the later run keeps
// only what differs. And where the order of atomics makes a launch's results
// differ harmlessly, it goes on with the earlier run's, so that the launches
// that follow have the same input in both.
#ifndef GPURTC_DRIVER_RECORD_EARLIER_RUN_H_
#define GPURTC_DRIVER_RECORD_EARLIER_RUN_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/record/events.h"
#include "driver/record/mapped_file.h"

namespace gpurtc::journal {

// A hash that identifies one snapshot of one event, the same in each run.
inline uint64_t SnapshotKey(const Launch& launch, size_t buffer,
                            uint64_t hash) {
  return Mix(Mix(launch.identity.lineage, buffer), hash);
}
inline uint64_t SnapshotKey(const Copy& copy) {
  return Mix(copy.lineage, copy.contents.hash);
}

// A hash that identifies what a launch with a replay key writes to a buffer.
inline uint64_t ResultKey(const Launch& launch, size_t buffer) {
  return Mix(Mix(launch.replay_key, buffer),
             launch.buffers[buffer].before.hash);
}

struct EarlierResult {
  static constexpr uint64_t kNotKept = ~uint64_t{0};

  uint64_t key = 0;
  uint64_t hash = 0;
  uint64_t file = kNotKept;  // An index into `memory_files`.
  uint64_t offset = 0;
};

struct EarlierRunContents {
  // Snapshot keys, and the hashes of memory that is kept.
  std::vector<uint64_t> known{};
  std::vector<EarlierResult> results{};
  std::vector<std::string> memory_files{};
};

std::string EncodeEarlierRun(EarlierRunContents contents);

// Not thread-safe.
class EarlierRun {
 public:
  // It is empty if there is no such file.
  explicit EarlierRun(const std::string& path);

  bool exists() const { return !file_.bytes().empty(); }
  bool Contains(uint64_t key_or_hash) const;
  // Null if the earlier run has none.
  const EarlierResult* FindResult(uint64_t key) const;
  // Empty if it was not kept.
  std::string_view BytesOf(const EarlierResult& result, size_t size);

 private:
  const MappedFile file_;
  std::span<const uint64_t> known_;
  std::span<const EarlierResult> results_;
  std::vector<std::string> memory_paths_;
  std::map<uint64_t, MappedFile> memory_files_;
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_EARLIER_RUN_H_
