// Reads from a caller's memory without crashing.
#ifndef GPURTC_IR_UNTRUSTED_BYTES_H_
#define GPURTC_IR_UNTRUSTED_BYTES_H_

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "support/crash_guard.h"

namespace gpurtc {

// A caller's memory, which may end before the data says that it does.
class UntrustedBytes {
 public:
  UntrustedBytes(const void* data, std::optional<size_t> size)
      : data_(static_cast<const char*>(data)),
        limit_(size.value_or(std::numeric_limits<size_t>::max())) {}

  bool has_size() const { return limit_ != std::numeric_limits<size_t>::max(); }

  // Copies the first `size` bytes, if there are that many.
  std::optional<std::string> First(size_t size) const {
    // Copy in steps, so that a corrupt size is never allocated whole.
    constexpr size_t kStep = 1 << 20;
    if (size > limit_) return std::nullopt;
    std::string copy;
    while (copy.size() < size) {
      const size_t done = copy.size();
      copy.resize(done + std::min(kStep, size - done));
      if (CatchCrash([&] {
            std::memcpy(&copy[done], data_ + done, copy.size() - done);
          }))
        return std::nullopt;
    }
    return copy;
  }

  // Reads no byte after the first that differs.
  bool StartsWith(std::string_view prefix) const {
    if (prefix.size() > limit_) return false;
    size_t same = 0;
    const auto compare = [&] {
      while (same < prefix.size() && data_[same] == prefix[same]) ++same;
    };
    return !CatchCrash(compare) && same == prefix.size();
  }

  // Empty if there is no NUL before the end of the mapping.
  std::string_view Text() const {
    size_t length = 0;
    CatchCrash([&] { length = strnlen(data_, limit_); });
    return {data_, length};
  }

 private:
  const char* data_;
  size_t limit_;
};

}  // namespace gpurtc

#endif  // GPURTC_IR_UNTRUSTED_BYTES_H_
