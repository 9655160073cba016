// What a piece of memory held in one run.
#ifndef GPURTC_TOOLS_DIFF_CONTENTS_H_
#define GPURTC_TOOLS_DIFF_CONTENTS_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "driver/record/events.h"
#include "driver/record/words.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

struct Contents {
  bool Changed(size_t offset, uint32_t width) const {
    return !before || journal::WordAt(*before, offset, width) !=
                          journal::WordAt(after, offset, width);
  }

  std::string_view after;
  std::optional<std::string_view> before{};      // Else all counts as written.
  std::shared_ptr<const std::string> storage{};  // If these lie in no file.
};

// Each is empty if the memory was not kept. A pointer into one of the launch's
// buffers is replaced by a PortablePointer.
std::optional<Contents> ContentsOf(const Run& run,
                                   const journal::Launch& launch,
                                   size_t buffer);
std::optional<Contents> ContentsOf(const Run& run, const journal::Copy& copy);

// The same wherever the allocations lie: a tag, a buffer's index and an offset.
struct PortablePointer {
  static constexpr uint64_t kTag = 0x7e57;
  static constexpr int kOffsetBits = 34;

  static bool Is(uint64_t word) { return word >> 48 == kTag; }
  static uint64_t Make(uint64_t buffer, uint64_t offset) {
    return kTag << 48 |
           ((buffer << kOffsetBits) + offset) % (uint64_t{1} << 48);
  }
  static uint64_t OffsetOf(uint64_t word) {
    return word % (uint64_t{1} << kOffsetBits);
  }
};

// Most mappings are near the top. A number that is lower may be anything,
// unless pointers are known to be stored.
inline bool IsAddress(uint64_t word, bool holds_pointers = false) {
  return word >= (holds_pointers ? 0x40'0000 : 0x5000'0000'0000) &&
         word < 0x8000'0000'0000;
}

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_CONTENTS_H_
