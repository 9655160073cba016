// What a program's run leaves behind for `gpurtc diff` to compare.
//
// With GPURTC_RECORD naming a folder, each process makes a folder in it, with
// the files below. One build writes and reads them, so they have no version.
#ifndef GPURTC_DRIVER_RECORD_EVENTS_H_
#define GPURTC_DRIVER_RECORD_EVENTS_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "driver/record/mix.h"
#include "support/error.h"

namespace gpurtc::journal {

inline constexpr char kFolderVariable[] = "GPURTC_RECORD";

// In that folder. A process that cannot record removes kIntactFile, which works
// even on a full disk.
inline constexpr char kIntactFile[] = "intact";
inline constexpr char kEarlierRunFile[] = "earlier_run";

// In each process's folder.
inline constexpr char kStatusFile[] = "status";    // A StatusFile.
inline constexpr char kKernelsFile[] = "kernels";  // A Kernel for each in use.
inline constexpr char kMemoryFile[] = "memory";    // What snapshots point into.
inline constexpr char kEventsFile[] = "events";    // Those of all its threads.

struct Status {
  uint64_t launches;
  uint64_t running_kernel;     // A Kernel's id, or 0.
  uint64_t unobserved_copies;  // To the host, that could not be waited for.
  uint64_t asked_warp_size;
  std::array<char, 64> device_name;  // A real card has its own.
  uint64_t write_error;  // An errno. The journal is then incomplete.
  bool has_exited;       // Its events include the last state of its memory.
};

// Mapped, so that it is current even when the process is killed.
struct StatusFile {
  Status status;
  // Of the encoded events, kEventsFile has the bytes up to `flushed`, and
  // `tail` those from there to `end`.
  uint64_t flushed;
  uint64_t end;
  std::array<char, size_t{64} << 10> tail;
};

struct Line {
  std::string file{};
  uint32_t number = 0;
};

// How a kernel may use one piece of memory.
struct Use {
  // What it stores. kCopied is whatever it loaded, in units of an integer type.
  enum Type : uint16_t {
    kInt8 = 1,
    kInt16 = 2,
    kInt32 = 4,
    kInt64 = 8,
    kHalf = 16,
    kBfloat = 32,
    kFloat = 64,
    kDouble = 128,
    kPointer = 256,
    kCopied = 512,
    kAnyFloat = kHalf | kBfloat | kFloat | kDouble,
  };

  bool written() const { return types != 0; }
  void Merge(const Use& other);

  bool read = false;
  bool loaded = false;  // Other than by atomics whose results go unused.
  uint16_t types = 0;
  uint16_t floats_read = 0;
  uint16_t floats_computed = 0;  // Anywhere in the kernel.
  bool accumulated = false;      // By floating-point atomics.

  // What it holds may depend on the order of atomics. The next three say how.
  bool ordered = false;
  // An atomic counter chooses where each value goes, as in a list's append.
  bool appended = false;
  // The order may also decide which values are stored.
  bool values_vary = false;
  // An atomic counter distributes the work, so the result should not depend on
  // the order.
  bool scheduled = false;

  bool timed = false;   // It may hold readings of a clock.
  bool seeded = false;  // It may hold random numbers made from such readings.
  Line store{};         // The last place that writes it, other than a reading.
  std::string variable{};  // Its name, if it is a variable or an operand.
};

// A place where code depends on the warp size. Kinds are ordered by how likely
// they are to break on another warp size, the likeliest first.
struct WarpSizeUse {
  enum class Kind : uint8_t {
    kShuffleSteps,
    kNarrowResult,
    kNarrowMask,
    kLiteral,
    kWideShuffleSteps,
    // The rest are usual in portable code too.
    kWideLiteral,
    kWarpOperation,
    kReadsWarpSize,
  };

  Kind kind = Kind::kLiteral;
  Line line{};
};

// A call of printf, with one of the formats that it may be given.
struct Print {
  std::string format{};  // Empty if it is made at run time.
  Line line{};
  // A bit for each argument that is no result: an address, a time, an atomic's
  // ticket, a constant, or arithmetic on the number of lanes.
  uint64_t incidental = 0;
  bool ordered = false;    // The atomics' order may decide whether it is made.
  bool by_device = false;  // The number of lanes decides that.
};

// A kernel, or a function of a maths library.
struct Kernel {
  bool is_routine() const { return !neutral_name.empty(); }

  uint64_t id = 0;
  std::string name{};
  // What a library's function does, whichever vendor names it: "blas sgemm".
  std::string neutral_name{};
  std::string architecture{};  // That of its image.
  Line line{};
  std::vector<WarpSizeUse> warp_size_uses{};
  std::vector<Print> prints{};
  std::map<std::string, std::string> sources{};
  // For its launches' routes. The first is what it does through stored
  // pointers, which the others include.
  std::vector<Use> uses{};
};

struct Snapshot {
  static constexpr uint64_t kNotKept = ~uint64_t{0};

  bool kept() const { return offset != kNotKept; }

  uint64_t hash = 0;
  // In kMemoryFile. Of snapshots with one hash, only the first is kept.
  uint64_t offset = kNotKept;
};

// One of the ways in which a launch reaches an allocation. The same `argument`
// and `field` stand for the same way in another run.
struct Route {
  static constexpr int32_t kStoredPointer = -1;
  static constexpr int32_t kVariable = -2;
  static constexpr int32_t kOperand = -3;

  int32_t argument = kStoredPointer;
  // The pointer's offset in the argument, a hash of the variable's or
  // operand's name, or how many stored pointers were followed before this one.
  uint32_t field = 0;
  uint32_t buffer = 0;  // In the launch's buffers.
  uint32_t use = 0;     // In the kernel's uses.
  uint64_t offset = 0;  // Where in the allocation the pointer points.
};

// An event's place in its process's file.
using EventNumber = uint64_t;
inline constexpr EventNumber kNoEvent = ~EventNumber{0};

// Hashes that pair a launch or a copy with one of another run, whatever thread
// makes it and whenever. An allocation's *lineage* is a hash of what the host
// last put in it, and of the launches that have led from there to what it
// holds. Unlike its contents, that is the same on a device that computes
// something else.
struct Identity {
  uint64_t contents = 0;  // With the shape, the arguments and all input.
  uint64_t lineage = 0;   // With the arguments and the inputs' lineages.
  // The same without the inputs that it also writes, as a shared total is.
  uint64_t sources = 0;
  uint64_t uploads = 0;  // The same again, with no launch's arguments.
};

struct Buffer {
  // `hash` is empty if it was not hashed.
  void SetBefore(std::optional<uint64_t> hash) {
    skipped = !hash.has_value();
    left_hash = after.hash = before.hash = hash.value_or(0);
  }

  uint64_t allocation = 0;  // Counts from 1, in order of creation.
  uint64_t address = 0;
  uint64_t size = 0;
  EventNumber writer = kNoEvent;  // The last launch before that may have.
  Snapshot before{};
  Snapshot after{};
  uint64_t left_hash = 0;  // That of `after`, unless it was replayed.
  float magnitude = 0;     // The mean of some of the floats that are read.
  uint8_t float_size = 0;  // Of those.
  bool read = false;
  bool loaded = false;  // As in Use.
  bool written = false;
  bool host_visible = false;
  bool skipped = false;  // It was not hashed, so it has no snapshots.
};

struct Launch {
  uint64_t kernel = 0;
  Identity identity{};
  // The same for a launch of another run that has the same input, in any shape.
  // 0 unless its results may depend on the order of atomics.
  uint64_t replay_key = 0;
  std::array<uint32_t, 3> grid{};
  std::array<uint32_t, 3> block{};
  uint32_t dynamic_shared_size = 0;
  // Packed, with each pointer into an allocation replaced by its offset there,
  // and 0 for what the kernel never reads. For a library's call, a hash of how
  // its operands are laid out: its scalars are not known.
  std::string arguments{};
  std::string warning{};
  std::string printed{};
  bool is_print_lost = false;  // It was too long, or came too late.
  bool faulted = false;
  // Its stored pointers lead to more allocations than `buffers` has.
  bool writes_unlisted = false;
  std::vector<Buffer> buffers{};
  std::vector<Route> routes{};
};

// A copy out of an allocation.
struct Copy {
  uint64_t from = 0;
  uint64_t to = 0;  // 0 for the program's own memory.
  uint64_t offset = 0;
  uint64_t size = 0;
  uint64_t lineage = 0;  // The source's, as in Identity.
  uint64_t uploads = 0;
  EventNumber writer = kNoEvent;  // As in Buffer.
  // Of all that the host has put in the source; 0 if it can write there itself.
  uint64_t uploads_hash = 0;
  Snapshot contents{};  // Only if the host can see them.
  bool host_visible = false;
  bool is_whole = false;
  // No call made it: this is what kernels left in an allocation that is freed,
  // or outlasts the program, and that the host has not copied.
  bool is_final = false;
};

inline bool IsFault(ErrorKind kind) {
  return kind >= ErrorKind::kIllegalAddress;
}

struct Failure {
  std::string function{};
  std::string code{};
  ErrorKind kind = ErrorKind::kInternal;
  std::string message{};
  uint64_t kernel = 0;  // The one that it concerns, if any.
  bool is_launch = false;
  std::array<uint32_t, 3> block{};
  // Of a compilation or a load that failed.
  std::string log{};
  std::map<std::string, std::string> sources{};
};

using Event = std::variant<Launch, Copy, Failure>;

// All that a launch's routes do with one of its buffers.
Use UseOf(const Kernel& kernel, const Launch& launch, size_t buffer);

// These append to `out`.
void Encode(const Event& event, std::string& out);
void Encode(const Kernel& kernel, std::string& out);

// These take a record off the front of `in`. False at the end, which may be in
// the middle of a record.
bool Decode(std::string_view& in, Event& event);
bool Decode(std::string_view& in, Kernel& kernel);

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_EVENTS_H_
