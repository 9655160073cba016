// rocRAND's kernels store aligned vectors of numbers. An output that starts in
// the middle of one has three parts: the *head*, up to the first aligned
// address; the *body* of whole vectors; and the *tail*. Each part starts a turn
// of its own, so the numbers differ from those of an aligned output. The
// generator moves on as far as it would for an aligned one.
#include "libraries/random/generation.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "support/error.h"

namespace gpurtc::random {
namespace {

// rocRAND's Philox makes a vector of each block, and its threads take turns.
constexpr uint64_t kWordsInBlock = 4;
constexpr uint64_t kPhiloxThreads = 262144;

class Generation final : public Routine {
 public:
  Generation(const char* name, Work work)
      : Routine(name), work_(std::move(work)) {}

  absl::Status Run(Executor& executor) const override {
    ASSIGN_OR_RETURN(void* const mapped, executor.Map(work_.output));
    const std::span output(static_cast<char*>(mapped),
                           work_.output.length * SizeOf(work_.output.type));
    const size_t vector = work_.stores == Stores::kHeadFirst
                              ? turn_bytes() * kWordsInBlock / work_.turns.words
                              : turn_bytes();
    const auto address = reinterpret_cast<uintptr_t>(work_.output.address);
    const size_t head = std::min(
        output.size(),
        (vector - address / work_.size * work_.size % vector) % vector);
    if (head == 0 || work_.stores == Stores::kAnywhere) {
      Fill(executor, work_.turns, work_.skipped * work_.size, output);
    } else if (work_.stores == Stores::kHeadAfterBody) {
      FillHeadAfterBody(executor, output, head);
    } else if (work_.stores == Stores::kHeadFirst) {
      FillHeadFirst(executor, output, head, vector);
    } else {
      return MakeError(ErrorKind::kMisalignedAddress,
                       "The output of %s, at %#x, is not aligned to %d bytes.",
                       name(), address, vector);
    }
    return absl::OkStatus();
  }

 private:
  size_t turn_bytes() const {
    return work_.size * work_.steps_in_turn * work_.conversion->numbers;
  }
  uint64_t TurnsFor(size_t bytes) const {
    return (bytes + turn_bytes() - 1) / turn_bytes();
  }

  // The lane that follows the body's last one makes the head and then the tail.
  void FillHeadAfterBody(Executor& executor, std::span<char> output,
                         size_t head) const {
    const uint64_t turns = (output.size() - head) / turn_bytes();
    const size_t body = turns * turn_bytes();
    FillPart(executor, 0, output.subspan(head, body));
    FillPart(executor, turns, output.first(head));
    FillPart(executor, turns, output.subspan(head + body));
  }

  // The first thread makes the head, and goes on from there. The others skip
  // one word for each of its numbers, however many it took.
  void FillHeadFirst(Executor& executor, std::span<char> output, size_t head,
                     size_t vector) const {
    FillPart(executor, 0, output.first(head));
    const std::span rest = output.subspan(head);
    FillPart(executor, head / work_.size, rest);
    const uint64_t taken = TurnsFor(head) * work_.turns.words;
    for (uint64_t i = 0; i * vector < rest.size(); i += kPhiloxThreads) {
      FillPart(
          executor, taken + i * kWordsInBlock,
          rest.subspan(i * vector, std::min(vector, rest.size() - i * vector)));
    }
  }

  // `distance` is from the call's own position.
  void FillPart(Executor& executor, uint64_t distance,
                std::span<char> part) const {
    if (part.empty()) return;
    Turns turns = work_.turns;
    turns.position += distance;
    turns.count = TurnsFor(part.size());
    Fill(executor, turns, 0, part);
  }

  // Places are bytes from the start of the first turn. `begin` is the output's.
  void Fill(Executor& executor, const Turns& turns, uint64_t begin,
            std::span<char> output) const {
    const Conversion& conversion = *work_.conversion;
    const uint64_t end = begin + output.size();
    work_.source->Draw(
        executor, turns,
        [&](uint64_t first, size_t count, const uint32_t* words) {
          const uint64_t from = first * turn_bytes();
          const uint64_t to = from + count * turn_bytes();
          const size_t steps = count * work_.steps_in_turn;
          if (from >= begin && to <= end)
            return conversion.run(words, steps, &output[from - begin]);
          char numbers[kBatch * kMostWordsInTurn * sizeof(uint32_t)];
          conversion.run(words, steps, numbers);
          const uint64_t wanted = std::max(from, begin);
          std::memcpy(output.data() + (wanted - begin),
                      numbers + (wanted - from), std::min(to, end) - wanted);
        });
  }

  const Work work_;
};

}  // namespace

std::shared_ptr<const Routine> MakeGeneration(const char* name, Work work) {
  return std::make_shared<const Generation>(name, std::move(work));
}

}  // namespace gpurtc::random
