// The calls of the FFT libraries.
#include <climits>
#include <cmath>
#include <cstring>

#include "libraries/fft/plan.h"
#include "support/refusal.h"
#include "translate/generated/fft_calls.h"

namespace gpurtc::calls {
namespace {

using fft::Plan;
using fft::Precision;

struct GuardedPlan {
  GuardedPlan(const Call& call, const fft::Rules& rules)
      : library(call.library()),
        plan(call.driver(), call.calling_library(), rules) {}

  const Library& library;
  Mutex mutex;
  Plan plan ABSL_GUARDED_BY(mutex);
};

driver::HandleTable<GuardedPlan>& Plans() {
  static auto* const table = new driver::HandleTable<GuardedPlan>("plan");
  return *table;
}

// cuFFT's handle is an int, so numbers come round again in the end.
driver::Handle NewPlanHandle() {
  static std::atomic<uint64_t> count = 0;
  while (true) {
    const driver::Handle handle = count++ % INT_MAX + 1;
    if (Plans().FindOrNull(handle) == nullptr) return handle;
  }
}

// Runs `use` under the plan's lock.
absl::Status WithPlan(const Call& call, uintptr_t handle,
                      absl::FunctionRef<absl::Status(Plan&)> use) {
  ASSIGN_OR_RETURN(const auto guarded, Plans().Find(handle));
  if (&guarded->library != &call.library()) {
    return MakeError(ErrorKind::kInvalidHandle, "The plan belongs to %s.",
                     guarded->library.name);
  }
  const MutexLock lock(guarded->mutex);
  return use(guarded->plan);
}

template <typename T>
absl::Status Configure(const Call& call, uintptr_t handle,
                       T Plan::Settings::* setting, T value) {
  return WithPlan(call, handle, [&](Plan& plan) {
    plan.settings().*setting = value;
    return absl::OkStatus();
  });
}

fft::Rules DecodeRules(int rules) {
  const auto has = [&](gpurtcFftRule rule) { return (rules & rule) != 0; };
  return {.takes_calls_in_any_order = has(GPURTC_FFT_TAKES_CALLS_IN_ANY_ORDER),
          .takes_zero_strides = has(GPURTC_FFT_TAKES_ZERO_STRIDES),
          .takes_any_half_length = has(GPURTC_FFT_TAKES_ANY_HALF_LENGTH),
          .aligns_reals_as_complex = has(GPURTC_FFT_ALIGNS_REALS_AS_COMPLEX),
          .checks_real_direction = has(GPURTC_FFT_CHECKS_REAL_DIRECTION),
          .needs_work_area = has(GPURTC_FFT_NEEDS_WORK_AREA)};
}

struct Element {
  Precision precision;
  bool is_complex;
};

absl::StatusOr<Element> DecodeElement(int type, int rules) {
  switch (type) {
    case GPURTC_FFT_REAL_HALF:
    case GPURTC_FFT_COMPLEX_HALF:
      return Element{Precision::kHalf, type == GPURTC_FFT_COMPLEX_HALF};
    case GPURTC_FFT_REAL_FLOAT:
    case GPURTC_FFT_COMPLEX_FLOAT:
      return Element{Precision::kSingle, type == GPURTC_FFT_COMPLEX_FLOAT};
    case GPURTC_FFT_REAL_DOUBLE:
    case GPURTC_FFT_COMPLEX_DOUBLE:
      return Element{Precision::kDouble, type == GPURTC_FFT_COMPLEX_DOUBLE};
    case GPURTC_FFT_REAL_BFLOAT16:
    case GPURTC_FFT_COMPLEX_BFLOAT16:
      if ((rules & GPURTC_FFT_HAS_BFLOAT16) == 0) break;
      return Element{Precision::kBfloat16, type == GPURTC_FFT_COMPLEX_BFLOAT16};
    default:
      break;
  }
  return MakeError(ErrorKind::kInvalidType,
                   "There is no transform of data type %d.", type);
}

using Types = std::pair<Precision, fft::Kind>;

absl::StatusOr<Types> DecodeDataTypes(const gpurtcFftShape& shape, int rules) {
  ASSIGN_OR_RETURN(const Element in, DecodeElement(shape.input.type, rules));
  const auto out = DecodeElement(shape.output.type, rules);
  const auto execution = DecodeElement(shape.execution_type, rules);
  if (!out.ok() || !execution.ok() || out->precision != in.precision ||
      execution->precision != in.precision ||
      (!in.is_complex && !out->is_complex) ||
      (!execution->is_complex && (rules & GPURTC_FFT_EXECUTES_IN_REALS) == 0)) {
    return MakeError(ErrorKind::kIncompatibleOptions,
                     "There is no transform from data type %d to %d in %d.",
                     shape.input.type, shape.output.type, shape.execution_type);
  }
  return Types{in.precision, !in.is_complex     ? fft::Kind::kRealToComplex
                             : !out->is_complex ? fft::Kind::kComplexToReal
                                                : fft::Kind::kComplex};
}

absl::StatusOr<Types> DecodeTypes(const gpurtcFftShape& shape, int rules) {
  if (shape.has_data_types) return DecodeDataTypes(shape, rules);
  switch (shape.type) {
    case GPURTC_FFT_C2C:
      return Types{Precision::kSingle, fft::Kind::kComplex};
    case GPURTC_FFT_R2C:
      return Types{Precision::kSingle, fft::Kind::kRealToComplex};
    case GPURTC_FFT_C2R:
      return Types{Precision::kSingle, fft::Kind::kComplexToReal};
    case GPURTC_FFT_Z2Z:
      return Types{Precision::kDouble, fft::Kind::kComplex};
    case GPURTC_FFT_D2Z:
      return Types{Precision::kDouble, fft::Kind::kRealToComplex};
    case GPURTC_FFT_Z2D:
      return Types{Precision::kDouble, fft::Kind::kComplexToReal};
    default:
      return MakeError(ErrorKind::kInvalidType,
                       "%#x is not a type of transform.", shape.type);
  }
}

absl::StatusOr<fft::Request> DecodeRequest(const gpurtcFftShape& shape,
                                           int rules) {
  fft::Request request;
  ASSIGN_OR_RETURN(std::tie(request.precision, request.kind),
                   DecodeTypes(shape, rules));
  if (shape.rank < 1 || shape.rank > 3) {
    return MakeError(ErrorKind::kInvalidValue, "The rank %d is not 1, 2 or 3.",
                     shape.rank);
  }
  if (shape.lengths == nullptr) return NullArgument("n");
  const auto read = [&](const void* numbers) {
    fft::Dimensions result{};
    for (int i = 0; i < shape.rank; ++i) {
      result[i] = shape.number_size == sizeof(int)
                      ? static_cast<const int*>(numbers)[i]
                      : static_cast<const long long*>(numbers)[i];
    }
    return result;
  };
  const auto embedding = [&](const gpurtcFftSide& side) {
    return fft::Request::Embedding{
        side.sizes != nullptr ? std::optional(read(side.sizes)) : std::nullopt,
        side.stride, side.distance};
  };
  request.rank = shape.rank;
  request.lengths = read(shape.lengths);
  request.batch = shape.batch;
  request.sides = {embedding(shape.input), embedding(shape.output)};
  return request;
}

absl::Status CheckWorkSize(const size_t* work_size, int rules) {
  if (work_size != nullptr || (rules & GPURTC_FFT_TAKES_NULL_SIZE) != 0)
    return absl::OkStatus();
  return NullArgument("workSize");
}

absl::Status Make(const Call& call, Plan& plan, const gpurtcFftShape& shape,
                  int rules) {
  ASSIGN_OR_RETURN(const fft::Request request, DecodeRequest(shape, rules));
  return plan.Make(call.context(), request);
}

absl::StatusOr<fft::CallbackType> DecodeCallbackType(int type) {
  if (type < GPURTC_FFT_LOAD_COMPLEX || type > GPURTC_FFT_STORE_REAL_DOUBLE) {
    return MakeError(ErrorKind::kInvalidType, "%d is not a type of callback.",
                     type);
  }
  const auto has = [&](gpurtcFftCallbackType bit) { return (type & bit) != 0; };
  return fft::CallbackType{
      has(GPURTC_FFT_STORE_COMPLEX) ? fft::Side::kOutput : fft::Side::kInput,
      has(GPURTC_FFT_LOAD_COMPLEX_DOUBLE) ? Precision::kDouble
                                          : Precision::kSingle,
      !has(GPURTC_FFT_LOAD_REAL)};
}

absl::Status CheckProperty(int property) {
  if (property == GPURTC_FFT_PATIENT_JIT) return absl::OkStatus();
  if (property == GPURTC_FFT_MAX_NUM_HOST_THREADS) {
    return MakeError(ErrorKind::kNotSupported,
                     "Only a plan for several devices has host threads.");
  }
  return MakeError(ErrorKind::kInvalidValue, "Plan property %d is unknown.",
                   property);
}

// A list with an entry for each device, which may be null.
void* First(void* const* list) { return list != nullptr ? *list : nullptr; }

}  // namespace

absl::Status FftCreate(Call& call, void* handle, size_t handle_size, int rules,
                       const gpurtcFftShape* shape) {
  std::memset(handle, 0, handle_size);
  auto guarded = std::make_shared<GuardedPlan>(call, DecodeRules(rules));
  if (shape != nullptr) {
    const MutexLock lock(guarded->mutex);
    RETURN_IF_ERROR(Make(call, guarded->plan, *shape, rules));
  }
  const driver::Handle number =
      Plans().Add(std::move(guarded), NewPlanHandle());
  std::memcpy(handle, &number, handle_size);  // The low bytes come first.
  return absl::OkStatus();
}

absl::Status FftDestroy(Call& call, uintptr_t plan, bool is_null) {
  if (is_null) return absl::OkStatus();
  RETURN_IF_ERROR(WithPlan(call, plan, [](Plan&) { return absl::OkStatus(); }));
  return Plans().Remove(plan).status();
}

absl::Status FftMake(Call& call, uintptr_t plan, int rules,
                     const gpurtcFftShape* shape, size_t* work_size) {
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    RETURN_IF_ERROR(CheckWorkSize(work_size, rules));
    RETURN_IF_ERROR(Make(call, found, *shape, rules));
    ASSIGN_OR_RETURN(const uint64_t size, found.work_size());
    StoreIfWanted(work_size, size);
    return absl::OkStatus();
  });
}

absl::Status FftEstimate(Call& /*call*/, int rules, const gpurtcFftShape* shape,
                         size_t* work_size) {
  RETURN_IF_ERROR(CheckWorkSize(work_size, rules));
  ASSIGN_OR_RETURN(const fft::Request request, DecodeRequest(*shape, rules));
  ASSIGN_OR_RETURN(const fft::Shape checked,
                   fft::ShapeOf(request, DecodeRules(rules)));
  StoreIfWanted(work_size, fft::WorkSize(checked, DecodeRules(rules)));
  return absl::OkStatus();
}

absl::Status FftEstimateFor(Call& call, uintptr_t plan, int rules,
                            const gpurtcFftShape* shape, size_t* work_size) {
  const auto estimate = [&] {
    return FftEstimate(call, rules, shape, work_size);
  };
  if (plan == 0 && DecodeRules(rules).takes_calls_in_any_order)
    return estimate();
  return WithPlan(call, plan, [&](Plan&) { return estimate(); });
}

absl::Status FftGetWorkSize(Call& call, uintptr_t plan, size_t* work_size) {
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    ASSIGN_OR_RETURN(*work_size, found.work_size());
    return absl::OkStatus();
  });
}

absl::Status FftSetWorkArea(Call& call, uintptr_t plan, void* const* areas) {
  return Configure(call, plan, &Plan::Settings::has_work_area,
                   First(areas) != nullptr);
}

absl::Status FftSetWorkAreaPolicy(Call& call, uintptr_t plan, int policy) {
  return WithPlan(call, plan, [&](Plan& found) {
    if (policy == GPURTC_FFT_WORKAREA_MINIMAL) return found.CheckMade();
    return MakeError(ErrorKind::kIllegalState,
                     "A plan takes only the minimal policy, not %d.", policy);
  });
}

absl::Status FftSetAutoAllocation(Call& call, uintptr_t plan, bool allocates) {
  return Configure(call, plan, &Plan::Settings::allocates_work_area, allocates);
}

absl::Status FftSetStream(Call& call, uintptr_t plan, gpurtcStream stream) {
  return Configure(call, plan, &Plan::Settings::stream, FromC(stream));
}

absl::Status FftSetScale(Call& call, uintptr_t plan, const double* scale) {
  if (!std::isfinite(*scale))
    return MakeError(ErrorKind::kInvalidValue, "The scale is %f.", *scale);
  return Configure(call, plan, &Plan::Settings::scale, *scale);
}

absl::Status FftSetPlanProperty(Call& call, uintptr_t plan, int property,
                                long long value) {
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    if (found.is_made())
      return MakeError(ErrorKind::kNotSupported, "The plan is made already.");
    RETURN_IF_ERROR(CheckProperty(property));
    found.settings().compiles_patiently = value != 0;
    return absl::OkStatus();
  });
}

absl::Status FftGetPlanProperty(Call& call, uintptr_t plan, int property,
                                long long* value) {
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    RETURN_IF_ERROR(CheckProperty(property));
    *value = found.settings().compiles_patiently ? 1 : 0;
    return absl::OkStatus();
  });
}

absl::Status FftSetDevices(Call& call, uintptr_t plan, int count,
                           const int* devices) {
  constexpr int kMostDevices = 16;
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    RETURN_IF_ERROR(found.CheckEmpty());
    if (count < 2 || count > kMostDevices) {
      return MakeError(ErrorKind::kInvalidValue,
                       "A plan takes 2 to %d devices, not %d.", kMostDevices,
                       count);
    }
    for (int i = 0; i < count; ++i)
      RETURN_IF_ERROR(call.CheckDevice(devices[i]));
    return MakeRefusal(ErrorKind::kNotSupported,
                       "%s is not supported: a plan has one device.",
                       call.function());
  });
}

absl::Status FftSetCallback(Call& call, uintptr_t plan, void* const* functions,
                            int type, void* const* data) {
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    ASSIGN_OR_RETURN(const fft::CallbackType decoded, DecodeCallbackType(type));
    return found.SetCallback(
        call.context(),
        {.type = decoded, .address = First(functions), .data = First(data)});
  });
}

absl::Status FftAddLinkedCallback(Call& call, uintptr_t plan, const char* name,
                                  const void* code, size_t size, int type,
                                  void* const* data) {
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    RETURN_IF_ERROR(found.CheckEmpty());
    if (code == nullptr || size == 0)
      return MakeError(ErrorKind::kInvalidValue, "The callback has no code.");
    ASSIGN_OR_RETURN(const fft::CallbackType decoded, DecodeCallbackType(type));
    if (name == nullptr) {
      return MakeRefusal(ErrorKind::kNotSupported,
                         "%s is not supported without the callback's name.",
                         call.function());
    }
    return found.AddLinkedCallback(
        {.type = decoded,
         .name = name,
         .code = std::string(static_cast<const char*>(code), size),
         .data = First(data)});
  });
}

absl::Status FftSetCallbackSharedSize(Call& call, uintptr_t plan, int type,
                                      size_t size) {
  return WithPlan(call, plan, [&](Plan& found) -> absl::Status {
    ASSIGN_OR_RETURN(const fft::CallbackType decoded, DecodeCallbackType(type));
    return found.SetCallbackSharedSize(decoded.side, size);
  });
}

absl::Status FftExecute(Call& call, uintptr_t plan, void* input, void* output,
                        int direction) {
  std::optional<fft::Direction> decoded;
  if (direction == GPURTC_FFT_FORWARD) decoded = fft::Direction::kForward;
  if (direction == GPURTC_FFT_INVERSE) decoded = fft::Direction::kInverse;
  return WithPlan(call, plan, [&](Plan& found) {
    gpurtcStream handle = nullptr;
    ToC(found.settings().stream, &handle);
    const absl::StatusOr<driver::Stream> stream = call.FindStream(handle);
    if (!stream.ok()) {
      return MakeError(ErrorKind::kLaunchFailed,
                       std::string(stream.status().message()));
    }
    return found.Execute(call.function(), *stream, input, output, decoded);
  });
}

absl::Status FftGetVersion(Call& /*call*/, int* output, int version) {
  StoreIfWanted(output, version);
  return absl::OkStatus();
}

absl::Status FftGetVersionPart(Call& /*call*/, int part, int* value, int major,
                               int minor, int patch) {
  const std::array parts = {major, minor, patch};
  if (part < 0 || part >= std::ssize(parts))
    return MakeError(ErrorKind::kInvalidType, "Property %d is unknown.", part);
  *value = parts[part];
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
