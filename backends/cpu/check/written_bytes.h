// Which bytes of an object have been written.
#ifndef GPURTC_BACKENDS_CPU_CHECK_WRITTEN_BYTES_H_
#define GPURTC_BACKENDS_CPU_CHECK_WRITTEN_BYTES_H_

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>

namespace gpurtc::cpu::check {

struct Freer {
  void operator()(void* array) const { std::free(array); }
};

// Zeroed elements that take no memory until they are touched, if they are many.
template <typename T>
using LazyArray = std::unique_ptr<T[], Freer>;

template <typename T>
LazyArray<T> MakeLazyArray(size_t count) {
  return LazyArray<T>(static_cast<T*>(std::calloc(count, sizeof(T))));
}

// The bytes that one word of a bitmap covers.
inline constexpr uint64_t kLineSize = 64;

// Calls `visit` with the number of each line that holds some of the `size`
// bytes from `offset`, and a bit for each of them. `size` is not 0.
template <typename Visit>
[[gnu::always_inline]] void ForEachLine(uint64_t offset, uint64_t size,
                                        Visit visit) {
  do {
    const uint64_t first = offset % kLineSize;
    const uint64_t count = std::min(size, kLineSize - first);
    visit(offset / kLineSize, ~uint64_t{0} >> (kLineSize - count) << first);
    offset += count;
    size -= count;
  } while (size != 0);
}

// Thread-safe, but for the methods that say otherwise.
class WrittenBytes {
 public:
  explicit WrittenBytes(uint64_t size)
      : count_(size / kLineSize + 1), words_(MakeLazyArray<Word>(count_)) {}

  bool ok() const { return words_ != nullptr; }
  std::span<std::byte> storage() {
    return std::as_writable_bytes(std::span(words_.get(), count_));
  }

  bool All(uint64_t offset, uint64_t size) const {
    bool all = true;
    ForEachWord(offset, size, [&](const Word& word, uint64_t bits) {
      all &= (word.load(kRelaxed) & bits) == bits;
    });
    return all;
  }

  void Set(uint64_t offset, uint64_t size) {
    ForEachWord(offset, size, [](Word& word, uint64_t bits) {
      if (bits == kAllBits) return word.store(bits, kRelaxed);
      if ((word.load(kRelaxed) & bits) != bits) word.fetch_or(bits, kRelaxed);
    });
  }

  // For memory that only this thread can reach.
  void SetUnshared(uint64_t offset, uint64_t size) {
    ForEachWord(offset, size, [](Word& word, uint64_t bits) {
      word.store(word.load(kRelaxed) | bits, kRelaxed);
    });
  }

  void ClearUnshared() {
    std::ranges::fill(storage(), std::byte{});
    prefix_.store(0, kRelaxed);
  }

  // How many bytes are written before the first that is not.
  uint64_t Prefix(uint64_t size) {
    uint64_t prefix = prefix_.load(kRelaxed);
    if (prefix < size && All(prefix, 1))
      prefix_.store(prefix += RunLength(prefix, size - prefix), kRelaxed);
    return prefix;
  }

  void Clear(uint64_t offset, uint64_t size) {
    if (offset < prefix_.load(kRelaxed)) prefix_.store(0, kRelaxed);
    ForEachWord(offset, size, [](Word& word, uint64_t bits) {
      if (bits == kAllBits) return word.store(0, kRelaxed);
      word.fetch_and(~bits, kRelaxed);
    });
  }

  // How many of the `size` bytes from `offset` are in the first one's state.
  uint64_t RunLength(uint64_t offset, uint64_t size) const {
    const uint64_t flip = All(offset, 1) ? kAllBits : 0;
    for (uint64_t at = offset; at - offset < size;
         at += kLineSize - at % kLineSize) {
      const uint64_t others =
          (words_[at / kLineSize].load(kRelaxed) ^ flip) >> at % kLineSize;
      if (others != 0)
        return std::min(size, at - offset + __builtin_ctzll(others));
    }
    return size;
  }

 private:
  using Word = std::atomic<uint64_t>;
  static constexpr uint64_t kAllBits = ~uint64_t{0};
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  // `size` is not 0.
  template <typename Visit>
  [[gnu::always_inline]] void ForEachWord(uint64_t offset, uint64_t size,
                                          Visit visit) const {
    ForEachLine(offset, size, [&](uint64_t line, uint64_t bits) {
      visit(words_[line], bits);
    });
  }

  const uint64_t count_;
  const LazyArray<Word> words_;
  std::atomic<uint64_t> prefix_ = 0;  // At most the true one.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_WRITTEN_BYTES_H_
