// The host API of the random-number libraries.
#include <memory>
#include <span>

#include "driver/compute.h"
#include "driver/memory/allocation_calls.h"
#include "driver/memory/transfer.h"
#include "libraries/random/discrete.h"
#include "libraries/random/generator.h"
#include "libraries/random/sobol.h"
#include "support/refusal.h"
#include "translate/generated/random_calls.h"

namespace gpurtc::calls {
namespace {

using random::Distribution;
using random::Generator;

driver::HandleTable<Generator>& Generators() {
  static auto* const table = new driver::HandleTable<Generator>("generator");
  return *table;
}

absl::StatusOr<std::shared_ptr<Generator>> Find(const void* generator) {
  return Generators().Find(FromC(generator));
}

// The core's enums have the private ones' members, counted from 0.
template <typename Enum>
Enum Decode(int value) {
  return static_cast<Enum>(value - 1);
}
static_assert(GPURTC_RANDOM_TYPE_SCRAMBLED_SOBOL64 - 1 ==
              static_cast<int>(random::Type::kScrambledSobol64));
static_assert(GPURTC_RANDOM_ORDERING_QUASI_DEFAULT - 1 ==
              static_cast<int>(random::Ordering::kQuasi));

absl::Status Submit(Call& call, const Generator& generator,
                    std::shared_ptr<const Routine> routine) {
  if (generator.place() == random::Place::kHost)
    return random::RunOnHost(*routine);
  ASSIGN_OR_RETURN(
      const driver::Stream stream,
      call.FindStream(reinterpret_cast<gpurtcStream>(generator.stream())));
  if (generator.place() == random::Place::kHostInStream)
    return stream.CallHost(
        [routine] { random::RunOnHost(*routine).IgnoreError(); });

  return driver::Compute(call.driver(), stream, std::move(routine));
}

absl::Status Generate(Call& call, const void* handle, void* output,
                      size_t count, const Distribution& distribution) {
  ASSIGN_OR_RETURN(const auto generator, Find(handle));
  return generator->Generate(call.function(), distribution, output, count,
                             [&](std::shared_ptr<const Routine> routine) {
                               return Submit(call, *generator,
                                             std::move(routine));
                             });
}

// A distribution's handle is its table's address on the device.
absl::Status Upload(Call& call, const random::DiscreteTable& table,
                    void** distribution) {
  ASSIGN_OR_RETURN(
      void* const address,
      driver::Allocate(call.driver(), call.context(),
                       driver::AllocationKind::kDevice, table.size(), 0));
  const driver::Stream stream = driver::Stream::Default(call.context());
  absl::Status status =
      driver::Copy(call.driver().memory(), stream, {address, table.size()},
                   {table.data(), table.size()}, {table.size()},
                   driver::Completion::kVisible);
  if (status.ok()) {
    *distribution = address;
  } else {
    driver::Free(call.driver(), address, driver::AllocationKind::kDevice)
        .IgnoreError();
  }
  return status;
}

}  // namespace

absl::Status RandomCreate(Call& call, void** generator, gpurtcRandomType type,
                          gpurtcRandomPlace place, gpurtcRandomFamily family,
                          gpurtcRandomOrdering ordering) {
  if (type == 0)
    return MakeError(ErrorKind::kInvalidType, "There is no such generator.");
  if (type == GPURTC_RANDOM_TYPE_OTHER) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "gpurtc's generators are XORWOW, MRG32k3a, Philox, "
                       "MT19937, MTGP32 and Sobol's.");
  }
  if (place == GPURTC_RANDOM_ON_DEVICE) RETURN_IF_ERROR(call.RequireContext());
  ToC(Generators().Add(std::make_shared<Generator>(
          Decode<random::Family>(family), Decode<random::Type>(type),
          Decode<random::Place>(place), Decode<random::Ordering>(ordering))),
      generator);
  return absl::OkStatus();
}

absl::Status RandomDestroy(Call& /*call*/, void* generator) {
  if (generator == nullptr)
    return MakeError(ErrorKind::kInvalidPointer, "The generator is null.");
  return Generators().Remove(FromC(generator)).status();
}

absl::Status RandomSetStream(Call& /*call*/, void* generator,
                             gpurtcStream stream) {
  ASSIGN_OR_RETURN(const auto found, Find(generator));
  found->SetStream(FromC(stream));
  return absl::OkStatus();
}

absl::Status RandomSetSeed(Call& /*call*/, void* generator, uint64_t seed) {
  ASSIGN_OR_RETURN(const auto found, Find(generator));
  return found->SetSeed(seed);
}

absl::Status RandomSetOffset(Call& /*call*/, void* generator, uint64_t offset) {
  ASSIGN_OR_RETURN(const auto found, Find(generator));
  return found->SetOffset(offset);
}

absl::Status RandomSetOrdering(Call& /*call*/, void* generator,
                               gpurtcRandomOrdering ordering) {
  ASSIGN_OR_RETURN(const auto found, Find(generator));
  if (ordering == 0)
    return MakeError(ErrorKind::kInvalidEnum, "There is no such ordering.");
  return found->SetOrdering(Decode<random::Ordering>(ordering));
}

absl::Status RandomSetDimensions(Call& /*call*/, void* generator,
                                 unsigned dimensions) {
  ASSIGN_OR_RETURN(const auto found, Find(generator));
  return found->SetDimensions(dimensions);
}

// Each lane is seeded when its turn comes.
absl::Status RandomPrepare(Call& /*call*/, void* generator) {
  return Find(generator).status();
}

absl::Status RandomBits(Call& call, void* generator, void* output, size_t count,
                        size_t size) {
  return Generate(call, generator, output, count, {Distribution::kBits, size});
}

absl::Status RandomUniform(Call& call, void* generator, void* output,
                           size_t count, size_t size) {
  return Generate(call, generator, output, count,
                  {Distribution::kUniform, size});
}

absl::Status RandomNormal(Call& call, void* generator, void* output,
                          size_t count, size_t size, double mean,
                          double deviation) {
  return Generate(call, generator, output, count,
                  {Distribution::kNormal, size, mean, deviation});
}

absl::Status RandomLogNormal(Call& call, void* generator, void* output,
                             size_t count, size_t size, double mean,
                             double deviation) {
  return Generate(call, generator, output, count,
                  {Distribution::kLogNormal, size, mean, deviation});
}

absl::Status RandomPoisson(Call& call, void* generator, void* output,
                           size_t count, double mean) {
  return Generate(call, generator, output, count,
                  {Distribution::kPoisson, sizeof(unsigned), mean});
}

absl::Status RandomCreatePoisson(Call& call, void** distribution, double mean,
                                 gpurtcRandomFamily family) {
  const auto decoded = Decode<random::Family>(family);
  RETURN_IF_ERROR(random::CheckPoissonMean(decoded, mean));
  const bool is_normal = decoded == random::Family::kNvidia &&
                         mean >= random::RulesOf(decoded).normal_mean;
  return Upload(call,
                is_normal ? random::NormalPoissonTable(mean)
                          : random::PoissonTable(decoded, mean),
                distribution);
}

absl::Status RandomCreateDiscrete(Call& call, void** distribution,
                                  const double* weights, unsigned count,
                                  unsigned first) {
  ASSIGN_OR_RETURN(const random::DiscreteTable table,
                   random::WeightedTable({weights, count}, first));
  return Upload(call, table, distribution);
}

absl::Status RandomDestroyDistribution(Call& call, void* distribution) {
  return driver::Free(call.driver(), distribution,
                      driver::AllocationKind::kDevice);
}

absl::Status RandomDirections(Call& /*call*/, const void** vectors,
                              gpurtcRandomType type, int bits) {
  const auto decoded = Decode<random::Type>(type);
  if (type == 0 || bits != (random::Has64Bits(decoded) ? 64 : 32)) {
    return MakeError(ErrorKind::kOutOfRange,
                     "That is no set of %d-bit direction vectors.", bits);
  }
  // Both families scramble in a way that gpurtc does not.
  random::WarnIfNumbersDiffer(random::Family::kNvidia, decoded);
  if (bits == 64) {
    *vectors = random::DirectionVectors<uint64_t>(random::IsScrambled(decoded));
  } else {
    *vectors = random::DirectionVectors<uint32_t>(random::IsScrambled(decoded));
  }
  return absl::OkStatus();
}

absl::Status RandomScrambleConstants(Call& /*call*/, const void** constants,
                                     int bits) {
  if (bits == 64) {
    *constants = random::ScrambleConstants<uint64_t>();
  } else {
    *constants = random::ScrambleConstants<uint32_t>();
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
