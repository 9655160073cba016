// Makes Lt's descriptors, and reads and writes their attributes.
#include "translate/calls/lt/descriptors.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace gpurtc::calls {
namespace {

struct Field {
  int attribute;
  size_t offset;
  size_t size;
};

#define FIELD(Descriptor, member) \
  offsetof(lt::Descriptor, member), sizeof(decltype(lt::Descriptor::member))

constexpr Field kFields[] = {
    {GPURTC_LT_LAYOUT_TYPE, FIELD(Layout, type)},
    {GPURTC_LT_LAYOUT_ORDER, FIELD(Layout, order)},
    {GPURTC_LT_LAYOUT_ROWS, FIELD(Layout, rows)},
    {GPURTC_LT_LAYOUT_COLS, FIELD(Layout, columns)},
    {GPURTC_LT_LAYOUT_LD, FIELD(Layout, step)},
    {GPURTC_LT_LAYOUT_BATCH_COUNT, FIELD(Layout, batch)},
    {GPURTC_LT_LAYOUT_STRIDED_BATCH_OFFSET, FIELD(Layout, stride)},
    {GPURTC_LT_LAYOUT_PLANE_OFFSET, FIELD(Layout, plane_offset)},
    {GPURTC_LT_LAYOUT_BATCH_MODE, FIELD(Layout, batch_mode)},
    {GPURTC_LT_MATMUL_COMPUTE_TYPE, FIELD(Matmul, compute_type)},
    {GPURTC_LT_MATMUL_SCALE_TYPE, FIELD(Matmul, scale_type)},
    {GPURTC_LT_MATMUL_POINTER_MODE, FIELD(Matmul, pointer_mode)},
    {GPURTC_LT_MATMUL_TRANSA, FIELD(Matmul, transpose_a)},
    {GPURTC_LT_MATMUL_TRANSB, FIELD(Matmul, transpose_b)},
    {GPURTC_LT_MATMUL_TRANSC, FIELD(Matmul, transpose_c)},
    {GPURTC_LT_MATMUL_FILL_MODE, FIELD(Matmul, fill_mode)},
    {GPURTC_LT_MATMUL_EPILOGUE, FIELD(Matmul, epilogue)},
    {GPURTC_LT_MATMUL_BIAS_POINTER, FIELD(Matmul, bias)},
    {GPURTC_LT_MATMUL_BIAS_BATCH_STRIDE, FIELD(Matmul, bias_stride)},
    {GPURTC_LT_MATMUL_BIAS_DATA_TYPE, FIELD(Matmul, bias_type)},
    {GPURTC_LT_MATMUL_EPILOGUE_AUX_POINTER, FIELD(Matmul, aux)},
    {GPURTC_LT_MATMUL_EPILOGUE_AUX_LD, FIELD(Matmul, aux_step)},
    {GPURTC_LT_MATMUL_EPILOGUE_AUX_BATCH_STRIDE, FIELD(Matmul, aux_stride)},
    {GPURTC_LT_MATMUL_EPILOGUE_AUX_DATA_TYPE, FIELD(Matmul, aux_type)},
    {GPURTC_LT_MATMUL_EPILOGUE_AUX_SCALE_POINTER, FIELD(Matmul, aux_scale)},
    {GPURTC_LT_MATMUL_EPILOGUE_AUX_SCALE_MODE, FIELD(Matmul, aux_scale_mode)},
    {GPURTC_LT_MATMUL_EPILOGUE_AUX_AMAX_POINTER, FIELD(Matmul, aux_largest)},
    {GPURTC_LT_MATMUL_EPILOGUE_ACT_ARG0,
     FIELD(Matmul, first_activation_argument)},
    {GPURTC_LT_MATMUL_EPILOGUE_ACT_ARG1,
     FIELD(Matmul, second_activation_argument)},
    {GPURTC_LT_MATMUL_ALPHA_VECTOR_BATCH_STRIDE, FIELD(Matmul, alpha_stride)},
    {GPURTC_LT_MATMUL_SM_COUNT_TARGET, FIELD(Matmul, processor_target)},
    {GPURTC_LT_MATMUL_FAST_ACCUM, FIELD(Matmul, accumulates_quickly)},
    {GPURTC_LT_MATMUL_A_SCALE_POINTER, FIELD(Matmul, a_scale)},
    {GPURTC_LT_MATMUL_B_SCALE_POINTER, FIELD(Matmul, b_scale)},
    {GPURTC_LT_MATMUL_C_SCALE_POINTER, FIELD(Matmul, c_scale)},
    {GPURTC_LT_MATMUL_D_SCALE_POINTER, FIELD(Matmul, d_scale)},
    {GPURTC_LT_MATMUL_A_SCALE_POINTER_VEC, FIELD(Matmul, a_scale_vector)},
    {GPURTC_LT_MATMUL_B_SCALE_POINTER_VEC, FIELD(Matmul, b_scale_vector)},
    {GPURTC_LT_MATMUL_A_SCALE_MODE, FIELD(Matmul, a_scale_mode)},
    {GPURTC_LT_MATMUL_B_SCALE_MODE, FIELD(Matmul, b_scale_mode)},
    {GPURTC_LT_MATMUL_C_SCALE_MODE, FIELD(Matmul, c_scale_mode)},
    {GPURTC_LT_MATMUL_D_SCALE_MODE, FIELD(Matmul, d_scale_mode)},
    {GPURTC_LT_MATMUL_D_OUT_SCALE_POINTER, FIELD(Matmul, output_scale)},
    {GPURTC_LT_MATMUL_D_OUT_SCALE_MODE, FIELD(Matmul, output_scale_mode)},
    {GPURTC_LT_MATMUL_AMAX_D_POINTER, FIELD(Matmul, d_largest)},
    {GPURTC_LT_MATMUL_COMPUTE_INPUT_TYPE_A, FIELD(Matmul, a_compute_type)},
    {GPURTC_LT_MATMUL_COMPUTE_INPUT_TYPE_B, FIELD(Matmul, b_compute_type)},
    {GPURTC_LT_MATMUL_EMULATION_DESCRIPTOR, FIELD(Matmul, emulation)},
    {GPURTC_LT_TRANSFORM_SCALE_TYPE, FIELD(Transform, scale_type)},
    {GPURTC_LT_TRANSFORM_POINTER_MODE, FIELD(Transform, pointer_mode)},
    {GPURTC_LT_TRANSFORM_TRANSA, FIELD(Transform, transpose_a)},
    {GPURTC_LT_TRANSFORM_TRANSB, FIELD(Transform, transpose_b)},
    {GPURTC_LT_PREFERENCE_SEARCH_MODE, FIELD(Preference, search_mode)},
    {GPURTC_LT_PREFERENCE_MAX_WORKSPACE_BYTES,
     FIELD(Preference, workspace_size)},
    {GPURTC_LT_PREFERENCE_REDUCTION_SCHEME_MASK,
     FIELD(Preference, reduction_schemes)},
    {GPURTC_LT_PREFERENCE_MIN_ALIGNMENT_A, FIELD(Preference, a_alignment)},
    {GPURTC_LT_PREFERENCE_MIN_ALIGNMENT_B, FIELD(Preference, b_alignment)},
    {GPURTC_LT_PREFERENCE_MIN_ALIGNMENT_C, FIELD(Preference, c_alignment)},
    {GPURTC_LT_PREFERENCE_MIN_ALIGNMENT_D, FIELD(Preference, d_alignment)},
    {GPURTC_LT_PREFERENCE_MAX_WAVES_COUNT, FIELD(Preference, most_waves)},
    {GPURTC_LT_PREFERENCE_IMPL_MASK, FIELD(Preference, implementations)},
    {GPURTC_LT_EMULATION_STRATEGY, FIELD(Emulation, strategy)},
    {GPURTC_LT_EMULATION_SPECIAL_VALUES, FIELD(Emulation, special_values)},
    {GPURTC_LT_EMULATION_MANTISSA_CONTROL, FIELD(Emulation, mantissa_control)},
    {GPURTC_LT_EMULATION_MAX_MANTISSA_BIT_COUNT,
     FIELD(Emulation, mantissa_limit)},
    {GPURTC_LT_EMULATION_MANTISSA_BIT_OFFSET,
     FIELD(Emulation, mantissa_offset)},
    {GPURTC_LT_EMULATION_BIT_COUNT_POINTER, FIELD(Emulation, mantissa_output)},
    {GPURTC_LT_ALGORITHM_ID, FIELD(Algorithm, id)},
    {GPURTC_LT_ALGORITHM_TILE_ID, FIELD(Algorithm, tile)},
    {GPURTC_LT_ALGORITHM_SPLITK_NUM, FIELD(Algorithm, splits)},
    {GPURTC_LT_ALGORITHM_REDUCTION_SCHEME, FIELD(Algorithm, reduction_scheme)},
    {GPURTC_LT_ALGORITHM_CTA_SWIZZLING, FIELD(Algorithm, swizzling)},
    {GPURTC_LT_ALGORITHM_CUSTOM_OPTION, FIELD(Algorithm, custom_option)},
    {GPURTC_LT_ALGORITHM_STAGES_ID, FIELD(Algorithm, stages)},
    {GPURTC_LT_ALGORITHM_INNER_SHAPE_ID, FIELD(Algorithm, inner_shape)},
    {GPURTC_LT_ALGORITHM_CLUSTER_SHAPE_ID, FIELD(Algorithm, cluster_shape)},
};

#undef FIELD

absl::StatusOr<const Field*> FindField(const gpurtcLtRules& rules, int kind,
                                       const void* descriptor, int attribute) {
  ASSIGN_OR_RETURN(const lt::Kind decoded, DecodeLtKind(kind));
  RETURN_IF_ERROR(CheckDescriptor(rules, descriptor, decoded));
  const auto* const field =
      std::ranges::find(kFields, attribute, &Field::attribute);
  if (field != std::end(kFields)) return field;
  return MakeError(ErrorKind::kInvalidValue, "The attribute is unknown.");
}

absl::Status CheckBuffer(const gpurtcLtRules& rules, const void* buffer,
                         size_t size, size_t wanted) {
  if (buffer == nullptr) return NullArgument("buffer");
  if (size == wanted || (size > wanted && rules.takes_larger_buffers))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "The buffer has %d bytes, and the attribute %d.", size,
                   wanted);
}

// With no buffer, it only reports the size.
absl::Status Report(const gpurtcLtRules& rules, const void* value,
                    size_t length, void* buffer, size_t size, size_t* written) {
  if (size == 0 && written == nullptr) return NullArgument("written");
  if (size != 0 && length != 0) {
    RETURN_IF_ERROR(CheckBuffer(rules, buffer, size, length));
    std::memcpy(buffer, value, length);
  }
  StoreIfWanted(written, length);
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckDescriptor(const gpurtcLtRules& rules, const void* descriptor,
                             lt::Kind kind) {
  if (lt::IsKind(descriptor, kind)) return absl::OkStatus();
  return MakeError(rules.descriptors_are_handles ? ErrorKind::kInvalidHandle
                                                 : ErrorKind::kInvalidPointer,
                   "A descriptor is null, destroyed or of another kind.");
}

absl::Status LtInit(Call& /*call*/, const gpurtcLtRules* rules,
                    void* descriptor, size_t size, const gpurtcLtStart* start) {
  ASSIGN_OR_RETURN(const lt::Kind kind, DecodeLtKind(start->kind));
  if (size < lt::SizeOf(kind)) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "The descriptor has %d bytes, and needs %d.", size,
                     lt::SizeOf(kind));
  }
  const int plain = rules->no_transpose;
  switch (kind) {
    case lt::Kind::kLayout:
      new (descriptor) lt::Layout{.type = start->type,
                                  .rows = start->rows,
                                  .columns = start->columns,
                                  .step = start->step};
      break;
    case lt::Kind::kMatmul:
      new (descriptor) lt::Matmul{.compute_type = start->compute_type,
                                  .scale_type = start->type,
                                  .transpose_a = plain,
                                  .transpose_b = plain,
                                  .transpose_c = plain};
      break;
    case lt::Kind::kTransform:
      new (descriptor) lt::Transform{.scale_type = start->type,
                                     .transpose_a = plain,
                                     .transpose_b = plain};
      break;
    case lt::Kind::kPreference:
      new (descriptor) lt::Preference;
      break;
    case lt::Kind::kEmulation:
      new (descriptor) lt::Emulation;
      break;
    case lt::Kind::kAlgorithm:
      new (descriptor) lt::Algorithm;
      break;
  }
  return absl::OkStatus();
}

absl::Status LtCreateDescriptor(Call& call, const gpurtcLtRules* rules,
                                void** descriptor, const gpurtcLtStart* start) {
  *descriptor = lt::Allocate();
  return LtInit(call, rules, *descriptor, SIZE_MAX, start);
}

absl::Status LtDestroyDescriptor(Call& /*call*/, const gpurtcLtRules* rules,
                                 void* descriptor) {
  if (descriptor == nullptr ? !rules->descriptors_are_handles
                            : lt::Release(descriptor))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidPointer,
                   "The descriptor was not created, or is destroyed.");
}

absl::Status LtSet(Call& /*call*/, const gpurtcLtRules* rules, int kind,
                   void* descriptor, int attribute, const void* buffer,
                   size_t size) {
  ASSIGN_OR_RETURN(const Field* const field,
                   FindField(*rules, kind, descriptor, attribute));
  RETURN_IF_ERROR(CheckBuffer(*rules, buffer, size, field->size));
  if (attribute == GPURTC_LT_ALGORITHM_ID)
    return MakeError(ErrorKind::kInvalidValue, "The id is read-only.");
  std::memcpy(static_cast<char*>(descriptor) + field->offset, buffer,
              field->size);
  return absl::OkStatus();
}

absl::Status LtGet(Call& /*call*/, const gpurtcLtRules* rules, int kind,
                   const void* descriptor, int attribute, void* buffer,
                   size_t size, size_t* written) {
  ASSIGN_OR_RETURN(const Field* const field,
                   FindField(*rules, kind, descriptor, attribute));
  return Report(*rules, static_cast<const char*>(descriptor) + field->offset,
                field->size, buffer, size, written);
}

absl::Status LtGetCapability(Call& /*call*/, const gpurtcLtRules* rules,
                             const void* algorithm, uint64_t value, int length,
                             void* buffer, size_t size, size_t* written) {
  RETURN_IF_ERROR(CheckDescriptor(*rules, algorithm, lt::Kind::kAlgorithm));
  if (length < 0)
    return MakeError(ErrorKind::kInvalidValue, "The capability is unknown.");
  return Report(*rules, &value, length, buffer, size, written);
}

}  // namespace gpurtc::calls
