#include "libraries/random/generator.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "driver/warn_once.h"
#include "libraries/inline_executor.h"
#include "libraries/random/discrete.h"
#include "libraries/random/sobol.h"
#include "support/error.h"

namespace gpurtc::random {
namespace {

struct Work {
  std::shared_ptr<Source> source;
  std::shared_ptr<const Conversion> conversion;
  Turns turns;
  int steps_in_turn;
  uint64_t skipped;  // Numbers of the first turn that an earlier call gave.
  size_t size;       // Of one number.
  Operand output;
};

class Generation final : public Routine {
 public:
  Generation(const char* name, Work work)
      : Routine(name), work_(std::move(work)) {}

  absl::Status Run(Executor& executor) const override {
    ASSIGN_OR_RETURN(void* const output, executor.Map(work_.output));
    work_.source->Draw(
        executor, work_.turns,
        [&](uint64_t first, size_t count, const uint32_t* words) {
          Store(first, count, words, static_cast<char*>(output));
        });
    return absl::OkStatus();
  }

 private:
  // Places are bytes from the start of the first turn.
  void Store(uint64_t first, size_t count, const uint32_t* words,
             char* output) const {
    const Conversion& conversion = *work_.conversion;
    const uint64_t turn = work_.steps_in_turn * conversion.numbers * work_.size;
    const uint64_t begin = work_.skipped * work_.size;
    const uint64_t end =
        begin + work_.output.length * SizeOf(work_.output.type);
    const uint64_t from = first * turn, to = from + count * turn;
    const size_t steps = count * work_.steps_in_turn;
    if (from >= begin && to <= end)
      return conversion.run(words, steps, output + (from - begin));
    char numbers[kBatch * kMostWordsInTurn * sizeof(uint32_t)];
    conversion.run(words, steps, numbers);
    const uint64_t wanted = std::max(from, begin);
    std::memcpy(output + (wanted - begin), numbers + (wanted - from),
                std::min(to, end) - wanted);
  }

  const Work work_;
};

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
  WarnIfNumbersDiffer(type_, settings.dimensions);
  source_ = IsQuasi(type_)             ? MakeSobol(settings)
            : type_ == Type::kXorwow   ? MakeXorwow(settings)
            : type_ == Type::kMrg32k3a ? MakeMrg32k3a(settings)
            : type_ == Type::kPhilox   ? MakePhilox(settings)
            : type_ == Type::kMt19937  ? MakeMt19937(settings)
                                       : MakeMtgp32(settings);
}

absl::Status Generator::Check(const Distribution& distribution,
                              uint64_t count) const {
  const Distribution::Kind kind = distribution.kind;
  if (kind == Distribution::kBits) {
    if (distribution.size == 8 && !Has64Bits(type_))
      return Lacks("64-bit integers");
    if (distribution.size < 8 && Has64Bits(type_) && family_ == Family::kNvidia)
      return Lacks("32-bit integers");
  }
  const bool needs_pairs =
      RulesOf(family_).needs_whole_pairs &&
      (kind == Distribution::kNormal || kind == Distribution::kLogNormal) &&
      (type_ == Type::kXorwow || type_ == Type::kMrg32k3a);
  const uint32_t multiple = needs_pairs ? 2 : settings_.dimensions;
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
  RETURN_IF_ERROR(submit(std::make_shared<const Generation>(
      function,
      Work{source_, conversion_, turns, steps, given_, distribution.size,
           OutputOperand(distribution, output, count)})));
  position_ += source_->Distance(turns);
  given_ = left_over;
  return absl::OkStatus();
}

absl::Status RunOnHost(const Routine& routine) {
  InlineExecutor executor;
  return routine.Run(executor);
}

void WarnIfNumbersDiffer(Type type, uint32_t dimensions) {
  const char* which = type == Type::kMtgp32 ? "MTGP32"
                      : IsScrambled(type)   ? "scrambled Sobol"
                      : dimensions > kPublishedDimensions
                          ? "Sobol beyond 3667 dimensions"
                          : nullptr;
  if (which == nullptr) return;
  driver::WarnOnce(
      absl::StrFormat("The numbers of %s have the right distribution, but are "
                      "not the vendor's.",
                      which));
}

}  // namespace gpurtc::random
