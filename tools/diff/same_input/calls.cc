#include "tools/diff/same_input/calls.h"

#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <span>
#include <string_view>

#include "driver/record/mix.h"
#include "tools/diff/same_input/same_input.h"

namespace gpurtc::same_input {
namespace {

using journal::Mix;

enum class Stage : uint8_t { kUnopened, kOff, kOn };

std::atomic<Stage> stage = Stage::kUnopened;
SharedFile* shared = nullptr;
uint64_t process_identity = 0;
__attribute__((tls_model("initial-exec"))) thread_local Thread this_thread;

uint64_t HashOf(std::string_view text) {
  uint64_t hash = 1;
  for (const char letter : text) hash = hash * 257 + letter;
  return Mix(hash, 0);
}

std::string_view FileNameIn(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path;
}

// Null if that part of the table is full.
std::atomic<uint64_t>* ValueFor(std::span<SharedFile::Slot> table,
                                uint64_t key) {
  constexpr size_t kMostProbes = 32;
  for (size_t i = 0; i < kMostProbes; ++i) {
    SharedFile::Slot& slot = table[((key >> 32) + i) % table.size()];
    uint64_t found = 0;
    if (slot.key.compare_exchange_strong(found, key) || found == key)
      return &slot.value;
  }
  return nullptr;
}

// Paths are left out, since a temporary one is different in each run.
uint64_t HashOfCommand() {
  std::array<char, 4096> text = {};
  const int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
  const ssize_t size = pread(file, text.data(), text.size() - 1, 0);
  close(file);
  uint64_t hash = 0;
  for (ssize_t at = 0; at < size;) {
    const std::string_view word = &text[at];
    if (at == 0 || word.find('/') == word.npos)
      hash = Mix(hash, HashOf(FileNameIn(word)));
    at += word.size() + 1;
  }
  return hash;
}

uint64_t IdentityOfChild() {
  return Mix(ThisThread().identity, ThisThread().children);
}

bool Open() {
  const char* const path = std::getenv(kFileVariable);
  const char* const run = std::getenv(kRunVariable);
  const int file =
      path != nullptr && run != nullptr ? open(path, O_RDWR | O_CLOEXEC) : -1;
  if (file < 0) return false;
  void* const mapped = mmap(nullptr, sizeof(SharedFile), PROT_READ | PROT_WRITE,
                            MAP_SHARED, file, 0);
  close(file);
  if (mapped == MAP_FAILED) return false;
  shared = static_cast<SharedFile*>(mapped);

  // Processes with one command line are told apart by the order they start in.
  const uint64_t command = Mix(shared->seed, HashOfCommand());
  std::atomic<uint64_t>* const earlier =
      ValueFor(shared->first_readings, Mix(command, HashOf(run)));
  process_identity = Mix(command, earlier != nullptr ? (*earlier)++ : 0);
  return true;
}

// Another library's constructor may call before ours has run.
bool IsOn() {
  Stage seen = stage;
  if (seen == Stage::kUnopened && environ != nullptr &&
      stage.compare_exchange_strong(seen, Stage::kOff)) {
    const int error = errno;
    if (Open()) stage = Stage::kOn;
    errno = error;
  }
  return stage == Stage::kOn;
}

__attribute__((constructor)) void Start() {
  if (!IsOn()) return;
  pthread_atfork(
      [] { ++ThisThread().children; }, nullptr,
      [] { process_identity = ThisThread().identity = IdentityOfChild(); });
}

struct Code {
  bool is_program = false;
  std::string_view file{};
  uintptr_t offset = 0;
};

Code CodeAt(void* address) {
  dl_find_object found;
  if (!IsOn() || _dl_find_object(address, &found) != 0) return {};
  const std::string_view file = FileNameIn(found.dlfo_link_map->l_name);
  const bool is_driver = file.starts_with("libgpurtc") ||
                         file.starts_with("libcuda.") ||
                         file.starts_with("libabsl");
  return {!is_driver, file,
          reinterpret_cast<uintptr_t>(address) - found.dlfo_link_map->l_addr};
}

struct ThreadStart {
  void* (*function)(void*);
  void* argument;
  Thread state;
};

void* RunThread(void* argument) {
  const auto* const start = static_cast<ThreadStart*>(argument);
  this_thread = start->state;
  auto* const function = start->function;
  void* const passed = start->argument;
  std::free(argument);
  return function(passed);
}

// A std::thread starts in the C++ library, with an object whose table of
// virtual functions lies in the code that made it.
bool IsProgramsThread(void* (*function)(void*), void* argument) {
  const Code code = CodeAt(reinterpret_cast<void*>(function));
  return code.file.starts_with("libstdc++")
             ? IsProgram(*static_cast<void**>(argument))
             : code.is_program;
}

}  // namespace

Thread& ThisThread() {
  if (this_thread.identity == 0) this_thread.identity = process_identity;
  return this_thread;
}

bool IsProgram(void* return_address) {
  return CodeAt(return_address).is_program;
}

Call CallFrom(void* return_address, uint64_t subject) {
  const Code code = CodeAt(return_address);
  if (!code.is_program) return {};
  Thread& thread = ThisThread();
  const uint64_t site =
      Mix(Mix(Mix(HashOf(code.file), code.offset), subject), 0);
  Place& place = thread.places[(site >> 32) % thread.places.size()];
  return {Mix(Mix(Mix(thread.identity, site), place.visits++), 0) | 1, &place};
}

uint64_t Agree(const Call& call, uint64_t value) {
  constexpr uint32_t kFirstVisits = 32;
  constexpr uint32_t kMostVisits = 1 << 16;
  if (call.place->visits > kMostVisits) return value;
  std::atomic<uint64_t>* const slot =
      call.place->visits <= kFirstVisits
          ? ValueFor(shared->first_readings, call.key)
          : ValueFor(shared->later_readings, call.key);
  uint64_t earlier = 0;
  return slot == nullptr || slot->compare_exchange_strong(earlier, value)
             ? value
             : earlier;
}

}  // namespace gpurtc::same_input

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
GPURTC_INTERPOSE int pthread_create(pthread_t* thread,
                                    const pthread_attr_t* attributes,
                                    void* (*function)(void*),
                                    void* argument) noexcept {
  namespace same = gpurtc::same_input;
  auto* const start = same::IsProgramsThread(function, argument)
                          ? static_cast<same::ThreadStart*>(
                                std::malloc(sizeof(same::ThreadStart)))
                          : nullptr;
  if (start == nullptr)
    return GPURTC_NEXT(pthread_create)(thread, attributes, function, argument);
  same::Thread& parent = same::ThisThread();
  ++parent.children;
  *start = {function, argument, {}};
  start->state.identity = same::IdentityOfChild();
  start->state.clocks = parent.clocks;
  for (size_t i = 0; i < parent.deadline_bases.size(); ++i) {
    start->state.deadline_bases[i].lag = parent.deadline_bases[i].lag;
  }
  const int error =
      GPURTC_NEXT(pthread_create)(thread, attributes, same::RunThread, start);
  if (error != 0) std::free(start);
  return error;
}
