// BLAS handles, and the copies that need none.
#include <cstring>

#include "translate/generated/blas_calls.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {

absl::Status BlasCreate(Call& /*call*/, void** handle,
                        const gpurtcBlasRules* rules) {
  constexpr int kEverySpecialValue = 0xffff;
  constexpr int kUsualTileSize = 1024;
  const auto created = std::make_shared<blas::Handle>(blas::Rules{
      .empty_matrix_needs_no_step = rules->empty_matrix_needs_no_step,
      .exact_transposes = rules->exact_transposes,
      .gemv_repeats_x = rules->gemv_repeats_x,
      .gemv_takes_host_scalars = rules->gemv_takes_host_scalars,
      .int8_is_aligned = rules->int8_is_aligned,
      .takes_pageable_memory = rules->takes_pageable_memory});
  (*created)[blas::Setting::kAtomicsMode] = rules->allows_atomics ? 1 : 0;
  (*created)[blas::Setting::kEmulatedSpecialValues] = kEverySpecialValue;
  (*created)[blas::Setting::kTileSize] = kUsualTileSize;
  ToC(blas::Handles().Add(created), handle);
  return absl::OkStatus();
}

absl::Status BlasDestroy(Call& /*call*/, void* handle) {
  return blas::Handles().Remove(FromC(handle)).status();
}

absl::Status BlasReportVersion(Call& /*call*/, void* handle, int* output,
                               int version) {
  if (handle != nullptr)
    RETURN_IF_ERROR(blas::Handles().Find(FromC(handle)).status());
  *output = version;
  return absl::OkStatus();
}

absl::Status BlasSet(Call& call, void* handle, int setting, int64_t value,
                     bool is_valid) {
  ASSIGN_OR_RETURN(const auto found, blas::Handles().Find(FromC(handle)));
  ASSIGN_OR_RETURN(const blas::Setting decoded, DecodeBlasSetting(setting));
  if (decoded == blas::Setting::kProcessorTarget) {
    RETURN_IF_ERROR(call.RequireContext());
    is_valid &= value <= call.context()->device().profile().multiprocessors;
  }
  if (!is_valid)
    return MakeError(ErrorKind::kInvalidValue, "%d is out of range.", value);
  (*found)[decoded] = value;
  return absl::OkStatus();
}

absl::Status BlasGet(Call& /*call*/, void* handle, int setting, void* value,
                     size_t size) {
  ASSIGN_OR_RETURN(const auto found, blas::Handles().Find(FromC(handle)));
  ASSIGN_OR_RETURN(const blas::Setting decoded, DecodeBlasSetting(setting));
  if (value == nullptr)
    return MakeError(ErrorKind::kInvalidPointer, "The output is null.");
  const int64_t stored = (*found)[decoded];
  std::memcpy(value, &stored, size);
  return absl::OkStatus();
}

absl::Status BlasSelectDevices(Call& call, void* handle, int count,
                               const int* devices) {
  RETURN_IF_ERROR(blas::Handles().Find(FromC(handle)).status());
  if (count <= 0 || devices == nullptr)
    return MakeError(ErrorKind::kInvalidValue, "No device is given.");
  for (const int device : std::span(devices, count)) {
    if (!call.CheckDevice(device).ok())
      return MakeError(ErrorKind::kInvalidValue, "There is no device %d.",
                       device);
  }
  return absl::OkStatus();
}

absl::Status BlasCopy(Call& call, int64_t rows, int64_t columns,
                      int64_t element_size, const void* from, int64_t from_step,
                      void* to, int64_t to_step, gpurtcStream stream,
                      gpurtcCompletion completion) {
  if (rows == 0 || columns == 0) return absl::OkStatus();
  if (rows < 0 || columns < 0 || element_size <= 0 || from_step <= 0 ||
      to_step <= 0 ||
      std::max({rows, from_step, to_step}) > INT64_MAX / element_size) {
    return MakeError(ErrorKind::kInvalidSize,
                     "A size, increment or leading dimension is out of range.");
  }
  absl::Status status = CopyRows(call, to, to_step * element_size, from,
                                 from_step * element_size, rows * element_size,
                                 columns, GPURTC_COPY_ANY, stream, completion);
  // The libraries have one status for a copy that the runtime refuses.
  if (KindOf(status) != ErrorKind::kInvalidValue) return status;
  return MakeError(ErrorKind::kInvalidPitch, std::string(status.message()));
}

absl::Status BlasCopyText(Call& /*call*/, char* to, size_t size,
                          const char* text) {
  if (to == nullptr)
    return MakeError(ErrorKind::kInvalidPointer, "The buffer is null.");
  const size_t needed = std::strlen(text) + 1;
  if (size < needed) {
    return MakeError(ErrorKind::kInvalidSize,
                     "The buffer has %d bytes, and needs %d.", size, needed);
  }
  std::memcpy(to, text, needed);
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
