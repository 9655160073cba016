// The journal that a run left, with its processes' events one after another.
#ifndef GPURTC_TOOLS_DIFF_RECORDING_H_
#define GPURTC_TOOLS_DIFF_RECORDING_H_

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "driver/record/events.h"
#include "driver/record/mapped_file.h"

namespace gpurtc::diff {

// A function's name, and the error that it returned.
using FailureKey = std::pair<std::string, std::string>;

// Totals over all of a run's processes.
struct JournalSummary {
  size_t processes = 0;  // That called gpurtc.
  // `has_exited` holds only if it does for all that launched anything.
  journal::Status totals = {};
  bool is_incomplete = false;  // Some of it could not be written.
  std::map<FailureKey, uint64_t> failures;
  std::map<ErrorKind, std::string> first_failures;  // Their messages.
  std::map<std::string, uint64_t> launches;  // By Recording::IdentifierOf.
};

class Recording {
 public:
  // Hashes by which an event is paired with one of another run, the most
  // specific first. A key of 0 matches nothing.
  using Keys = std::array<uint64_t, 7>;
  // The key that a launch shares with those that do exactly the same work.
  static constexpr size_t kContentsKey = 2;

  // An allocation's number within its process is in the low bits.
  static constexpr int kAllocationBits = 40;

  struct Entry {
    const char* encoded;
    Keys keys;
    uint32_t process;
    bool is_launch;
    bool is_final;  // As in journal::Copy.
  };

  // No process may still be writing to `folder`.
  explicit Recording(const std::string& folder);
  // Of a journal that is still being written.
  static uint64_t LaunchesSoFar(const std::string& folder);

  const JournalSummary& summary() const { return summary_; }
  const std::vector<Entry>& entries() const { return entries_; }
  // Its numbers of allocations and events count through all processes.
  void Read(size_t index, journal::Event& event) const;

  // One with no name if `id` is 0.
  const journal::Kernel& kernel(uint64_t id) const { return Known(id).kernel; }
  // "reduce<float>", without the parameters.
  const std::string& NameOf(uint64_t kernel) const {
    return Known(kernel).name;
  }
  // The same for all instances of a template, and for all vendors' names for a
  // library's function.
  const std::string& IdentifierOf(uint64_t kernel) const {
    return Known(kernel).identifier;
  }
  // The text of its kernels' files, by name.
  std::map<std::string, std::string> Sources() const;

  // Memory with this hash, if it was kept.
  std::optional<std::string_view> FindMemory(uint64_t hash) const;
  // The contents of kEarlierRunFile, for a run that will be compared with this
  // one.
  std::string DescribeForLaterRun() const;

 private:
  struct KnownKernel {
    journal::Kernel kernel;
    std::string name;
    std::string identifier;
    uint64_t name_hash = 0;
    uint64_t identifier_hash = 0;
    uint64_t launches = 0;
  };

  struct Process {
    journal::MappedFile events;
    journal::MappedFile memory;
    std::string memory_path;
    size_t first_event;
  };

  struct Kept {
    std::string_view bytes;
    uint32_t process;
  };

  const KnownKernel& Known(uint64_t id) const;
  void AddProcess(const std::string& folder);
  void AddKernels(const std::string& path);
  void AddMemory(const journal::Snapshot& snapshot, uint64_t size);
  void Describe(const journal::Launch& launch, Entry& entry);
  void Describe(const journal::Copy& copy, Entry& entry);
  void Describe(const journal::Failure& failure, Entry& entry);

  JournalSummary summary_;
  std::deque<Process> processes_;
  std::vector<Entry> entries_;
  std::map<uint64_t, KnownKernel> kernels_ = {{0, {}}};
  absl::flat_hash_map<uint64_t, Kept> memory_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_RECORDING_H_
