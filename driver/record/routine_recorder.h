// Records a call of a maths library as a launch. Its buffers are the
// allocations of its operands, which are learnt only as it runs.
#ifndef GPURTC_DRIVER_RECORD_ROUTINE_RECORDER_H_
#define GPURTC_DRIVER_RECORD_ROUTINE_RECORDER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "backends/routine.h"
#include "driver/record/recorder.h"

namespace gpurtc::journal {

// It has `recorder` to itself while it lives. Not thread-safe.
class RoutineRecorder {
 public:
  // Starts the recorder's launch.
  RoutineRecorder(Recorder& recorder, Device& device,
                  std::shared_ptr<const Routine> routine);

  // Each gives what to submit in the routine's place. The first must have ended
  // before End(). The second is for a queue that cannot be waited for.
  std::shared_ptr<const Routine> Observed();
  std::shared_ptr<const Routine> Unobserved();

  void End();

 private:
  class Observer;

  struct HostResult {
    Operand operand;
    std::vector<char> bytes;
  };

  void NoteOperand(const Operand& operand);
  uint32_t UseFor(const Operand& operand);
  void AddRoute(Allocation& allocation, uint32_t use, uint64_t offset);
  void ListHostResult(HostResult& result);
  // Puts kernel_ in the journal, unless it is there.
  void WriteKernel();

  Recorder& recorder_;
  Launch& launch_;
  const std::shared_ptr<const Routine> routine_;
  Kernel kernel_;
  uint64_t layout_ = 0;  // A hash of the operands' shapes and offsets.
  std::vector<HostResult> host_results_;

  // For each buffer: its allocation, and what it held if it is written.
  std::vector<Allocation*> listed_;
  std::vector<std::optional<std::string>> earlier_contents_;
  absl::flat_hash_map<const Allocation*, uint32_t> buffer_of_;
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> routed_;  // Use, buffer.
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_ROUTINE_RECORDER_H_
