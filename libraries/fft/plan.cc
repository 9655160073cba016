#include "libraries/fft/plan.h"

#include <algorithm>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "driver/compute.h"
#include "driver/memory/allocation_calls.h"
#include "libraries/fft/host_memory.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::fft {
namespace {

constexpr size_t kMostCallbackSharedSize = 16 << 10;
// A plan that needs less host memory is not worth asking the system about.
constexpr uint64_t kLeastCheckedSize = 64 << 20;

size_t IndexOf(Side side) { return static_cast<size_t>(side); }

absl::Status CheckCallbackType(const CallbackType& type, const Shape& shape) {
  if (type == CallbackType{type.side, shape.precision,
                           shape.Dense(type.side).is_complex})
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidType,
                   "The callback's elements are not those of the plan's %s.",
                   type.side == Side::kInput ? "input" : "output");
}

absl::Status CheckHostMemory(const Transform& transform) {
  const uint64_t needed = transform.HostBytes();
  if (needed < kLeastCheckedSize) return absl::OkStatus();
  const uint64_t spare = SpareHostMemory();
  if (needed <= spare) return absl::OkStatus();
  return MakeRefusal(
      ErrorKind::kOutOfMemory,
      "The transform needs %d MiB of host memory, and there are %d.",
      needed >> 20, spare >> 20);
}

}  // namespace

absl::Status Plan::CheckMade() const {
  if (is_made()) return absl::OkStatus();
  return MakeError(ErrorKind::kIllegalState, "The plan is not yet made.");
}

absl::Status Plan::CheckEmpty() const {
  if (!is_made() || rules_.takes_calls_in_any_order) return absl::OkStatus();
  return MakeError(ErrorKind::kIllegalState, "The plan is made already.");
}

absl::Status Plan::Make(const std::shared_ptr<driver::Context>& context,
                        const Request& request) {
  RETURN_IF_ERROR(CheckEmpty());
  ASSIGN_OR_RETURN(Shape shape, ShapeOf(request, rules_));
  shape.scale = settings_.scale;
  const uint64_t work = WorkSize(shape, rules_);
  const uint64_t needed = std::max<uint64_t>(
      shape.BytesOf(shape.Dense(Side::kInput)) / request.batch,
      settings_.allocates_work_area ? work : 0);
  const DeviceProfile& device = context->device().profile();
  if (needed > device.total_memory) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "The transform needs %d bytes; %s has %d.", needed,
                     device.name, device.total_memory);
  }
  std::shared_ptr<const Transform> transform = Transform::Create(shape);
  RETURN_IF_ERROR(CheckHostMemory(*transform));

  std::array<std::unique_ptr<Callback>, 2> callbacks;
  for (const std::optional<CallbackSource>& source : waiting_callbacks_) {
    if (!source) continue;
    RETURN_IF_ERROR(CheckCallbackType(source->type, shape));
    ASSIGN_OR_RETURN(callbacks[IndexOf(source->type.side)],
                     Callback::Load(driver_, library_, context, *source));
  }
  transform_ = std::move(transform);
  lacks_own_work_area_ = work > 0 && !settings_.allocates_work_area;
  callbacks_ = std::move(callbacks);
  waiting_callbacks_ = {};
  return absl::OkStatus();
}

absl::StatusOr<uint64_t> Plan::work_size() const {
  if (!rules_.takes_calls_in_any_order) RETURN_IF_ERROR(CheckMade());
  return is_made() ? WorkSize(transform_->shape(), rules_) : 0;
}

absl::Status Plan::AddLinkedCallback(CallbackSource source) {
  RETURN_IF_ERROR(CheckEmpty());
  const size_t index = IndexOf(source.type.side);
  waiting_callbacks_[index] = std::move(source);
  return absl::OkStatus();
}

absl::Status Plan::SetCallback(const std::shared_ptr<driver::Context>& context,
                               const CallbackSource& source) {
  RETURN_IF_ERROR(CheckMade());
  RETURN_IF_ERROR(CheckCallbackType(source.type, transform_->shape()));
  std::unique_ptr<Callback>& callback = callbacks_[IndexOf(source.type.side)];
  if (callback != nullptr && callback->is_linked()) {
    return MakeError(ErrorKind::kIllegalState,
                     "The plan was made with a callback, which must stay.");
  }
  if (source.address == nullptr) {
    callback = nullptr;
  } else {
    ASSIGN_OR_RETURN(callback,
                     Callback::Load(driver_, library_, context, source));
  }
  return absl::OkStatus();
}

absl::Status Plan::SetCallbackSharedSize(Side side, size_t bytes) {
  Callback* const callback = callbacks_[IndexOf(side)].get();
  if (callback == nullptr) {
    if (rules_.takes_calls_in_any_order) return absl::OkStatus();
    return MakeError(ErrorKind::kIllegalState,
                     "The plan has no such callback.");
  }
  if (bytes > kMostCallbackSharedSize) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "A callback may have %d bytes of shared memory, not %d.",
                     kMostCallbackSharedSize, bytes);
  }
  callback->SetSharedSize(bytes);
  return absl::OkStatus();
}

absl::StatusOr<Direction> Plan::CheckDirection(
    std::optional<Direction> direction) const {
  const Kind kind = transform_->shape().kind;
  const Direction natural =
      kind == Kind::kComplexToReal ? Direction::kInverse : Direction::kForward;
  if (kind != Kind::kComplex && !rules_.checks_real_direction) return natural;
  if (direction && (kind == Kind::kComplex || direction == natural))
    return *direction;
  return MakeError(ErrorKind::kInvalidEnum,
                   "The plan cannot transform in this direction.");
}

absl::StatusOr<DeviceArray> Plan::CheckArray(Side side, void* address,
                                             bool in_place) const {
  const Shape& shape = transform_->shape();
  const Layout layout = shape.LayoutOf(side, in_place);
  const char* const name = side == Side::kInput ? "idata" : "odata";
  // A load callback need not read its array.
  if (address == nullptr && (side == Side::kOutput || !callbacks_[0])) {
    return MakeError(ErrorKind::kInvalidPointer, "The argument '%s' is null.",
                     name);
  }
  const size_t alignment =
      SizeOf(shape.NumberType()) *
      (rules_.aligns_reals_as_complex ? 2 : layout.numbers_per_element());
  if (reinterpret_cast<uintptr_t>(address) % alignment != 0) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The argument '%s' is %p, which is not aligned to %d.",
                     name, address, alignment);
  }
  return DeviceArray{address, layout};
}

absl::Status Plan::Execute(const char* name, const driver::Stream& stream,
                           void* input, void* output,
                           std::optional<Direction> direction) const {
  RETURN_IF_ERROR(CheckMade());
  ASSIGN_OR_RETURN(const Direction checked, CheckDirection(direction));
  const bool in_place = input == output;
  std::array<DeviceArray, 2> arrays;
  ASSIGN_OR_RETURN(arrays[0], CheckArray(Side::kInput, input, in_place));
  ASSIGN_OR_RETURN(arrays[1], CheckArray(Side::kOutput, output, in_place));
  if (lacks_own_work_area_ && !settings_.has_work_area) {
    return MakeError(ErrorKind::kBufferTooSmall,
                     "The plan needs a work area, and was given none.");
  }
  absl::Status submitted = Submit(name, stream, arrays, checked);
  if (submitted.ok()) return submitted;
  return MakeError(ErrorKind::kLaunchFailed, std::string(submitted.message()));
}

absl::Status Plan::Submit(const char* name, const driver::Stream& stream,
                          const std::array<DeviceArray, 2>& arrays,
                          Direction direction) const {
  // A side with a callback goes through a dense array.
  std::array<DeviceArray, 2> used = arrays;
  const auto free_dense_arrays = absl::MakeCleanup([&] {
    for (size_t i = 0; i < used.size(); ++i) {
      if (used[i].address != arrays[i].address)
        driver::FreeInStream(driver_, stream, used[i].address).IgnoreError();
    }
  });
  const Shape& shape = transform_->shape();
  for (const Side side : {Side::kInput, Side::kOutput}) {
    if (callbacks_[IndexOf(side)] == nullptr) continue;
    DeviceArray& dense = used[IndexOf(side)];
    dense.layout = shape.Dense(side);
    const driver::Handle pool = driver_.pools().Default(
        driver::PoolPlace::OnDevice(stream.context()->ordinal()));
    ASSIGN_OR_RETURN(dense.address,
                     driver::AllocateInStream(driver_, stream, pool,
                                              shape.BytesOf(dense.layout)));
  }

  const auto& [load, store] = callbacks_;
  if (load) RETURN_IF_ERROR(load->Launch(stream, arrays[0], used[0].address));
  RETURN_IF_ERROR(driver::Compute(
      driver_, stream, transform_->Bind(name, used[0], used[1], direction)));
  if (store) RETURN_IF_ERROR(store->Launch(stream, arrays[1], used[1].address));
  return absl::OkStatus();
}

}  // namespace gpurtc::fft
