// What `gpurtc diff` tells libexec/same_input.so, which it preloads into each
// run so that they all get the same random bytes and clock readings. A program
// that seeds its input from those could not be compared otherwise.
#ifndef GPURTC_TOOLS_DIFF_SAME_INPUT_SAME_INPUT_H_
#define GPURTC_TOOLS_DIFF_SAME_INPUT_SAME_INPUT_H_

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace gpurtc::same_input {

// The path of a SharedFile, which serves all runs.
inline constexpr char kFileVariable[] = "GPURTC_SAME_INPUT";
// Any text that is different for each run.
inline constexpr char kRunVariable[] = "GPURTC_SAME_INPUT_RUN";

struct SharedFile {
  // Free while its key is 0.
  struct Slot {
    std::atomic<uint64_t> key;
    std::atomic<uint64_t> value;
  };
  template <size_t kSlots>
  using Table = std::array<Slot, kSlots>;

  uint64_t seed;  // The rest starts as zeros.
  // Each call site's first few results have a table of their own. They are
  // often random seeds, and a loop that polls a clock may fill the other table.
  Table<size_t{1} << 15> first_readings;
  Table<size_t{1} << 17> later_readings;
};

}  // namespace gpurtc::same_input

#endif  // GPURTC_TOOLS_DIFF_SAME_INPUT_SAME_INPUT_H_
