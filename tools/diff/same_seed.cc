// Preloaded into each run, so that `srand(time(0))` gives them all one input.
// Without it, nothing that follows from that input could be compared.
#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <ctime>

namespace {

// A seed near the clock's reading is counted from the first such reading, so
// equal seeds stay equal and others stay apart.
int64_t Steadied(int64_t seed) {
  constexpr int64_t kMargin = 1024;  // For `time(0) + rank`.
  constexpr int64_t kEpoch = 1'000'000'000;
  static std::atomic<int64_t> first = 0;
  const int64_t now = std::time(nullptr);
  int64_t start = first;
  if (seed < (start != 0 ? start : now) - kMargin || seed > now + kMargin) {
    return seed;
  }
  if (start == 0 && first.compare_exchange_strong(start, now)) start = now;
  return kEpoch + seed - start;
}

template <typename Seed>
void Forward(const char* function, Seed seed) {
  reinterpret_cast<void (*)(Seed)>(dlsym(RTLD_NEXT, function))(
      static_cast<Seed>(Steadied(seed)));
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void srand(unsigned seed) noexcept { Forward(__func__, seed); }
void srandom(unsigned seed) noexcept { Forward(__func__, seed); }
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void srand48(int64_t seed) noexcept { Forward(__func__, seed); }

}  // extern "C"
#pragma GCC visibility pop
