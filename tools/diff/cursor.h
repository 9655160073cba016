// Reads one thread's events in order, holding only a few.
#ifndef GPURTC_TOOLS_DIFF_CURSOR_H_
#define GPURTC_TOOLS_DIFF_CURSOR_H_

#include <cstdint>
#include <deque>
#include <fstream>
#include <optional>
#include <variant>

#include "absl/status/statusor.h"
#include "tools/diff/contents.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

class Cursor {
 public:
  // With no thread, there are no events.
  Cursor(Run& run, std::optional<size_t> thread);

  Run& run() const { return run_; }
  std::optional<size_t> thread() const { return thread_; }
  uint64_t index() const { return index_; }

  // Null past the end. It lasts until Next().
  const journal::Event* Peek(size_t ahead = 0);
  template <typename Kind>
  const Kind* At() {
    return std::get_if<Kind>(Peek());
  }
  void Next();

  // A buffer of the current launch, or what the current copy copied. This may
  // run the program again. Empty if it then did something else.
  absl::StatusOr<std::optional<Contents>> ContentsOf(size_t buffer);

 private:
  void Open();

  Run& run_;
  const std::optional<size_t> thread_;
  uint64_t index_ = 0;
  std::ifstream events_;
  std::ifstream memory_;
  std::deque<journal::Event> window_;
  // The current event as a repeated run had it.
  std::optional<journal::Event> repeated_;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_CURSOR_H_
