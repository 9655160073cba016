// A generator of the host API: its options, and how far it has come.
#ifndef GPURTC_LIBRARIES_RANDOM_GENERATOR_H_
#define GPURTC_LIBRARIES_RANDOM_GENERATOR_H_

#include <atomic>
#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "backends/routine.h"
#include "driver/handle_table.h"
#include "libraries/random/conversion.h"
#include "libraries/random/generation.h"
#include "libraries/random/rules.h"
#include "libraries/random/source.h"
#include "support/mutex.h"

namespace gpurtc::random {

// Where the numbers go, and when.
enum class Place : uint8_t { kDevice, kHost, kHostInStream };

// Thread-safe.
class Generator {
 public:
  // Gets a routine to run, now or later. The routine outlives the generator.
  using Submit =
      absl::FunctionRef<absl::Status(std::shared_ptr<const Routine>)>;

  Generator(Family family, Type type, Place place, Ordering ordering);

  Place place() const { return place_; }
  driver::Handle stream() const { return stream_; }
  void SetStream(driver::Handle stream) { stream_ = stream; }

  absl::Status SetSeed(uint64_t seed);
  absl::Status SetOffset(uint64_t offset);
  absl::Status SetOrdering(Ordering ordering);
  absl::Status SetDimensions(uint32_t dimensions);

  // The generator moves on only if `submit` succeeds. `function` names the
  // routine.
  absl::Status Generate(const char* function, const Distribution& distribution,
                        void* output, uint64_t count, Submit submit);

 private:
  bool Has(Ordering ordering) const;
  bool MakesPairs(const Distribution& distribution) const;
  Stores StoresOf(const Distribution& distribution) const;
  absl::Status Check(const Distribution& distribution, uint64_t count) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // How many numbers a turn always makes, or 0 if one step is a turn.
  int FixedTurn() const;
  // Makes the next call seed anew.
  void Restart() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Start() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const Family family_;
  const Type type_;
  const Place place_;
  std::atomic<driver::Handle> stream_ = 0;

  Mutex mutex_;
  Settings settings_ ABSL_GUARDED_BY(mutex_);
  std::shared_ptr<Source> source_ ABSL_GUARDED_BY(mutex_);
  uint64_t position_ ABSL_GUARDED_BY(mutex_) = 0;
  // How many of the next turn's numbers have been given out.
  uint64_t given_ ABSL_GUARDED_BY(mutex_) = 0;
  // The last call's, since a Poisson table is slow to make.
  Distribution distribution_ ABSL_GUARDED_BY(mutex_);
  std::shared_ptr<const Conversion> conversion_ ABSL_GUARDED_BY(mutex_);
};

// Runs a routine on this thread, with operands in host memory.
absl::Status RunOnHost(const Routine& routine);

// Says once that a generator's numbers are not the vendor's, if that may be so.
void WarnIfNumbersDiffer(Family family, Type type);

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_GENERATOR_H_
