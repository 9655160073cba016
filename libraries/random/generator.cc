#include "libraries/random/generator.h"

#include <algorithm>
#include <utility>

#include "driver/warn_once.h"
#include "libraries/inline_executor.h"
#include "libraries/random/discrete.h"
#include "libraries/random/sobol.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::random {
namespace {

Operand OutputOperand(const Distribution& distribution, void* address,
                      uint64_t count) {
  using enum ElementType;
  const size_t size = distribution.size;
  const bool is_integer = distribution.kind == Distribution::kBits ||
                          distribution.kind == Distribution::kPoisson;
  const ElementType type = size < 4     ? kInt8
                           : is_integer ? (size == 4 ? kInt32 : kInt64)
                                        : (size == 4 ? kFloat : kDouble);
  return {.name = "outputPtr",
          .address = address,
          .access = Operand::kWrite,
          .type = type,
          .length = static_cast<int64_t>(count * size / SizeOf(type))};
}

absl::Status Lacks(const char* what) {
  return MakeError(ErrorKind::kInvalidType, "This kind of generator has no %s.",
                   what);
}

}  // namespace

Generator::Generator(Family family, Type type, Place place, Ordering ordering)
    : family_(family),
      type_(type),
      place_(place),
      settings_{family, type, IsQuasi(type) ? Ordering::kQuasi : ordering} {}

absl::Status Generator::SetSeed(uint64_t seed) {
  const bool keeps_position = RulesOf(family_).keeps_position;
  if (IsQuasi(type_)) return keeps_position ? Lacks("seed") : absl::OkStatus();
  const MutexLock lock(mutex_);
  if (keeps_position && seed == settings_.seed) return absl::OkStatus();
  Restart();
  settings_.seed = seed;
  return absl::OkStatus();
}

absl::Status Generator::SetOffset(uint64_t offset) {
  if (IsTwister(type_)) return Lacks("offset");
  const MutexLock lock(mutex_);
  Restart();
  settings_.offset = offset;
  given_ = 0;
  return absl::OkStatus();
}

bool Generator::Has(Ordering ordering) const {
  if (IsQuasi(type_) || ordering == Ordering::kQuasi)
    return IsQuasi(type_) && ordering == Ordering::kQuasi;
  if (ordering == Ordering::kSeeded) return type_ == Type::kXorwow;
  if (ordering == Ordering::kDynamic)
    return place_ == Place::kDevice && type_ != Type::kMt19937;
  return ordering != Ordering::kBest || type_ != Type::kMt19937 ||
         place_ == Place::kDevice || RulesOf(family_).host_twister_has_best;
}

absl::Status Generator::SetOrdering(Ordering ordering) {
  if (!Has(ordering))
    return MakeError(ErrorKind::kOutOfRange,
                     "This generator lacks that ordering.");
  // MTGP32's numbers are not the vendor's in any ordering.
  if (ordering == Ordering::kDynamic && type_ != Type::kMtgp32) {
    return MakeRefusal(
        ErrorKind::kOutOfRange,
        "gpurtc lacks the DYNAMIC ordering, whose numbers depend on how "
        "the vendor has tuned for each card. Use the default one.");
  }
  const MutexLock lock(mutex_);
  if (RulesOf(family_).keeps_position && ordering == settings_.ordering)
    return absl::OkStatus();
  Restart();
  settings_.ordering = ordering;
  return absl::OkStatus();
}

absl::Status Generator::SetDimensions(uint32_t dimensions) {
  if (!IsQuasi(type_)) return Lacks("dimensions");
  if (dimensions == 0 || dimensions > kMostDimensions) {
    return MakeError(ErrorKind::kOutOfRange,
                     "There are %d dimensions; there may be 1 to %d.",
                     dimensions, kMostDimensions);
  }
  const MutexLock lock(mutex_);
  Restart();
  settings_.dimensions = dimensions;
  return absl::OkStatus();
}

int Generator::FixedTurn() const {
  return type_ == Type::kPhilox && RulesOf(family_).philox_lanes != 0 ? 4 : 0;
}

// cuRAND adds turns to its offset, even where an offset counts numbers.
void Generator::Restart() {
  if (RulesOf(family_).keeps_position && !IsTwister(type_))
    settings_.offset += position_;
  position_ = 0;
  source_ = nullptr;
}

void Generator::Start() {
  Settings settings = settings_;
  if (FixedTurn() != 0 && settings.offset != 0) {
    given_ = settings.offset % FixedTurn();
    settings.offset /= FixedTurn();
  }
  WarnIfNumbersDiffer(family_, type_);
  source_ = IsQuasi(type_)             ? MakeSobol(settings)
            : type_ == Type::kXorwow   ? MakeXorwow(settings)
            : type_ == Type::kMrg32k3a ? MakeMrg32k3a(settings)
            : type_ == Type::kPhilox   ? MakePhilox(settings)
            : type_ == Type::kMt19937  ? MakeMt19937(settings)
                                       : MakeMtgp32(settings);
}

bool Generator::MakesPairs(const Distribution& distribution) const {
  return RulesOf(family_).needs_whole_pairs &&
         (distribution.kind == Distribution::kNormal ||
          distribution.kind == Distribution::kLogNormal) &&
         (type_ == Type::kXorwow || type_ == Type::kMrg32k3a);
}

Stores Generator::StoresOf(const Distribution& distribution) const {
  if (place_ == Place::kDevice && MakesPairs(distribution))
    return Stores::kAlignedTurns;
  if (!RulesOf(family_).aligns_vectors || IsQuasi(type_) || IsTwister(type_))
    return Stores::kAnywhere;
  return type_ == Type::kPhilox ? Stores::kHeadFirst : Stores::kHeadAfterBody;
}

absl::Status Generator::Check(const Distribution& distribution,
                              uint64_t count) const {
  if (distribution.kind == Distribution::kBits) {
    if (distribution.size == 8 && !Has64Bits(type_))
      return Lacks("64-bit integers");
    if (distribution.size < 8 && Has64Bits(type_) && family_ == Family::kNvidia)
      return Lacks("32-bit integers");
  }
  const uint32_t multiple = MakesPairs(distribution) ? 2 : settings_.dimensions;
  if (count % multiple != 0) {
    return MakeError(ErrorKind::kLengthNotMultiple,
                     "The count is %d, which is not a multiple of %d.", count,
                     multiple);
  }
  if (count > (uint64_t{1} << 48))
    return MakeError(ErrorKind::kInvalidSize, "No memory holds %d numbers.",
                     count);
  return absl::OkStatus();
}

absl::Status Generator::Generate(const char* function,
                                 const Distribution& distribution, void* output,
                                 uint64_t count, Submit submit) {
  if (distribution.kind == Distribution::kPoisson)
    RETURN_IF_ERROR(CheckPoissonMean(family_, distribution.mean));
  if (count == 0) return absl::OkStatus();
  const MutexLock lock(mutex_);
  RETURN_IF_ERROR(Check(distribution, count));
  if (output == nullptr) {
    if (RulesOf(family_).ignores_null_output) return absl::OkStatus();
    // On a device it is a fault, as any other bad address is.
    if (place_ != Place::kDevice)
      return MakeError(ErrorKind::kInvalidPointer, "The output is null.");
  }
  if (source_ == nullptr) Start();
  if (conversion_ == nullptr || distribution != distribution_) {
    conversion_ = std::make_shared<const Conversion>(
        MakeConversion(family_, type_, distribution));
    distribution_ = distribution;
  }
  const int steps = std::max(1, FixedTurn() / conversion_->numbers);
  const uint64_t in_turn = steps * conversion_->numbers;
  const uint64_t left_over = FixedTurn() != 0 ? (given_ + count) % in_turn : 0;
  const Turns turns = {.position = position_,
                       .count = (given_ + count + in_turn - 1) / in_turn,
                       .words = steps * conversion_->words,
                       .repeats_last = left_over != 0,
                       .reuses_pairs = conversion_->reuses_pairs};
  RETURN_IF_ERROR(submit(MakeGeneration(
      function, Work{source_, conversion_, turns, steps, given_,
                     distribution.size, StoresOf(distribution),
                     OutputOperand(distribution, output, count)})));
  position_ += source_->Distance(turns);
  given_ = left_over;
  return absl::OkStatus();
}

absl::Status RunOnHost(const Routine& routine) {
  InlineExecutor executor;
  return routine.Run(executor);
}

void WarnIfNumbersDiffer(Family family, Type type) {
  const char* which = type == Type::kMtgp32 ? "MTGP32"
                      : IsScrambled(type)   ? "scrambled Sobol"
                      : type == Type::kMt19937 && family == Family::kAmd
                          ? "AMD's MT19937"
                          : nullptr;
  if (which == nullptr) return;
  driver::WarnOnce(
      absl::StrFormat("The numbers of %s have the right distribution, but may "
                      "differ from the vendor's.",
                      which));
}

}  // namespace gpurtc::random
