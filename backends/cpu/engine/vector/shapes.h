// How each value differs between the threads that compute it together.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SHAPES_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SHAPES_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet_plan.h"
#include "backends/cpu/engine/vector/regions.h"
#include "backends/cpu/engine/vector/schedule.h"

namespace gpurtc::cpu {

// A linear value is base + stride * lane in the active lanes, wrapping as its
// type does; a uniform one has stride 0. Anything else is varying.
struct Shape {
  static constexpr unsigned kMostZeros = 16;

  bool is_linear = false;
  int64_t stride = 0;
  unsigned zeros = 0;  // Low bits of the base that are known to be zero.

  static Shape Varying() { return {}; }
  static Shape Linear(int64_t stride, unsigned zeros = 0);
  static Shape Uniform(unsigned zeros = 0) { return Linear(0, zeros); }

  bool IsUniform() const { return is_linear && stride == 0; }
  Shape Join(const Shape& other) const;
  bool operator==(const Shape&) const = default;
};

// Marks a load to be taken as varying whatever its address.
inline constexpr char kVaryingMetadata[] = "cpu.varying";

// Which threads are compared.
enum class Scope : uint8_t {
  kPacket,
  kBlock,
  // As kBlock, supposing that all plain reads of one address see one value.
  kRaceFreeBlock,
};

class Shapes {
 public:
  Shapes(const Regions& regions, const PacketPlan& plan, Scope scope);

  const PacketPlan& plan() const { return plan_; }

  Shape Of(const llvm::Value* value) const;
  Shape OfSlot(size_t slot) const { return slots_.at(slot); }
  const Schedule& ScheduleOf(size_t region) const { return schedules_[region]; }

  // Whether the lanes of a linear value differ only in bits that are zero in
  // its base, so that nothing carries or wraps between them.
  bool IsConfined(const llvm::Value* value) const;

  // Whether a linear value stays linear when extended: it is uniform or
  // confined, or is made from such values by arithmetic that cannot wrap.
  bool CanExtend(const llvm::Value* value, bool is_signed,
                 unsigned depth = 0) const;

 private:
  bool Refine(const Regions& regions, size_t region);
  Shape OfPhi(const llvm::PHINode& phi, const Schedule& schedule) const;
  Shape OfInstruction(const llvm::Instruction& instruction) const;
  Shape OfCall(const llvm::CallInst& call) const;
  Shape OfArithmetic(const llvm::Instruction& instruction) const;
  Shape OfBitSelection(const llvm::Instruction& instruction,
                       uint64_t constant) const;
  Shape OfComparison(const llvm::ICmpInst& comparison) const;
  Shape OfAddress(const llvm::GEPOperator& address,
                  const llvm::DataLayout& layout) const;
  unsigned LaneBits(const Shape& shape) const;

  PacketPlan plan_;
  Scope scope_;
  std::vector<Schedule> schedules_;
  absl::flat_hash_map<const llvm::Value*, Shape> values_;
  absl::flat_hash_map<size_t, Shape> slots_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SHAPES_H_
