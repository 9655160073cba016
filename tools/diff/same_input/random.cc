// Each function lets the real one run, for its errors, and then replaces what
// that gave.
#undef _FORTIFY_SOURCE  // It would define some of them inline.
#include "tools/diff/same_input/random.h"

#include <sys/random.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "driver/record/mix.h"
#include "tools/diff/same_input/calls.h"

extern "C" ssize_t __read_chk(int file, void* bytes, size_t size, size_t room);

namespace gpurtc::same_input {

void ReplaceRandomBytes(void* return_address, void* bytes, size_t size) {
  const Call call = CallFrom(return_address, /*subject=*/~uint64_t{0});
  for (size_t at = 0; call && at < size; at += sizeof(uint64_t)) {
    uint64_t word = journal::Mix(journal::Mix(call.key + at, 0), 0);
    word ^= word >> 32;
    std::memcpy(static_cast<char*>(bytes) + at, &word,
                std::min(sizeof(word), size - at));
  }
}

namespace {

// It is /dev/random or /dev/urandom, by whatever name it was opened.
bool IsRandomDevice(int file) {
  struct stat status = {};
  return fstat(file, &status) == 0 && S_ISCHR(status.st_mode) &&
         (status.st_rdev == makedev(1, 8) || status.st_rdev == makedev(1, 9));
}

ssize_t AfterRead(void* caller, int file, void* bytes, ssize_t count) {
  if (count > 0 && IsRandomDevice(file))
    ReplaceRandomBytes(caller, bytes, count);
  return count;
}

// A stream reads by the C library's own means, so a random one is wrapped in
// another, which calls our `read`.
FILE* AfterOpen(void* caller, FILE* real) {
  if (real == nullptr || !IsRandomDevice(fileno(real)) || !IsProgram(caller))
    return real;
  const cookie_io_functions_t functions = {
      .read =
          [](void* file, char* bytes, size_t size) {
            return read(fileno(static_cast<FILE*>(file)), bytes, size);
          },
      .write =
          [](void* file, const char* bytes, size_t size) {
            return write(fileno(static_cast<FILE*>(file)), bytes, size);
          },
      .seek = nullptr,
      .close = [](void* file) { return fclose(static_cast<FILE*>(file)); }};
  FILE* const wrapper = fopencookie(real, "r+", functions);
  if (wrapper == nullptr) return real;
  wrapper->_fileno = fileno(real);  // A std::ifstream reads from that.
  return wrapper;
}

uint32_t RandomWord(void* caller) {
  uint32_t word = 0;
  GPURTC_NEXT(arc4random_buf)(&word, sizeof(word));
  ReplaceRandomBytes(caller, &word, sizeof(word));
  return word;
}

// A process's first seed may be made from its id, which cannot be the same in
// every run. It becomes the first run's, wherever it is used again.
uint32_t SameSeed(void* caller, uint32_t seed) {
  constexpr uint64_t kIsSet = uint64_t{1} << 32;
  static uint64_t first = 0;
  static uint32_t replacement = 0;
  if (gettid() != getpid()) return seed;
  if (first == 0) {
    const Call call = CallFrom(caller, /*subject=*/kIsSet);
    if (!call) return seed;
    first = kIsSet | seed;
    replacement = Agree(call, first);
  }
  return first == (kIsSet | seed) ? replacement : seed;
}

}  // namespace
}  // namespace gpurtc::same_input

namespace same = gpurtc::same_input;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

GPURTC_INTERPOSE ssize_t getrandom(void* bytes, size_t size, unsigned flags) {
  const ssize_t count = GPURTC_NEXT(getrandom)(bytes, size, flags);
  if (count > 0)
    same::ReplaceRandomBytes(__builtin_return_address(0), bytes, count);
  return count;
}

GPURTC_INTERPOSE int getentropy(void* bytes, size_t size) {
  const int result = GPURTC_NEXT(getentropy)(bytes, size);
  if (result == 0)
    same::ReplaceRandomBytes(__builtin_return_address(0), bytes, size);
  return result;
}

GPURTC_INTERPOSE void arc4random_buf(void* bytes, size_t size) noexcept {
  GPURTC_NEXT(arc4random_buf)(bytes, size);
  same::ReplaceRandomBytes(__builtin_return_address(0), bytes, size);
}

GPURTC_INTERPOSE uint32_t arc4random() noexcept {
  return same::RandomWord(__builtin_return_address(0));
}

GPURTC_INTERPOSE uint32_t arc4random_uniform(uint32_t bound) noexcept {
  return uint64_t{same::RandomWord(__builtin_return_address(0))} * bound >> 32;
}

// std::random_device::_M_getval(), which would use the CPU's generator.
GPURTC_INTERPOSE uint32_t _ZNSt13random_device9_M_getvalEv(void* /*device*/) {
  return same::RandomWord(__builtin_return_address(0));
}

GPURTC_INTERPOSE ssize_t read(int file, void* bytes, size_t size) {
  return same::AfterRead(__builtin_return_address(0), file, bytes,
                         GPURTC_NEXT(read)(file, bytes, size));
}

GPURTC_INTERPOSE ssize_t __read_chk(int file, void* bytes, size_t size,
                                    size_t room) {
  return same::AfterRead(__builtin_return_address(0), file, bytes,
                         GPURTC_NEXT(__read_chk)(file, bytes, size, room));
}

GPURTC_INTERPOSE FILE* fopen(const char* path, const char* mode) {
  return same::AfterOpen(__builtin_return_address(0),
                         GPURTC_NEXT(fopen)(path, mode));
}

GPURTC_INTERPOSE FILE* fopen64(const char* path, const char* mode) {
  return same::AfterOpen(__builtin_return_address(0),
                         GPURTC_NEXT(fopen64)(path, mode));
}

GPURTC_INTERPOSE void srand(unsigned seed) noexcept {
  GPURTC_NEXT(srand)(same::SameSeed(__builtin_return_address(0), seed));
}

GPURTC_INTERPOSE void srandom(unsigned seed) noexcept {
  GPURTC_NEXT(srandom)(same::SameSeed(__builtin_return_address(0), seed));
}

GPURTC_INTERPOSE void srand48(int64_t seed) noexcept {
  GPURTC_NEXT(srand48)(same::SameSeed(__builtin_return_address(0), seed));
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
