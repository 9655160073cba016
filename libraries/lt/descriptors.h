// The descriptors of the Lt libraries. A program may hold one in memory of its
// own and copy it, so each is plain data that fits the vendors' opaque struct.
// They keep the vendor's numbers unchecked, until a call uses them.
#ifndef GPURTC_LIBRARIES_LT_DESCRIPTORS_H_
#define GPURTC_LIBRARIES_LT_DESCRIPTORS_H_

#include <cstddef>
#include <cstdint>

namespace gpurtc::lt {

// The first field of each. The numbers are unlikely in other memory.
enum class Kind : uint32_t {
  kLayout = 0x4c74a701,
  kMatmul,
  kTransform,
  kPreference,
  kEmulation,
  kAlgorithm,
};

inline constexpr int32_t kDefaultType = -1;
inline constexpr int32_t kBothTriangles = 2;

struct Layout {
  Kind kind = Kind::kLayout;
  int32_t type = 0;
  int32_t order = 0;
  int32_t batch = 1;
  int32_t batch_mode = 0;
  int64_t rows = 0;
  int64_t columns = 0;
  int64_t step = 0;
  int64_t stride = 0;
  int64_t plane_offset = 0;
};

struct Emulation {
  Kind kind = Kind::kEmulation;
  int32_t strategy = 0;
  int32_t special_values = 0xffff;
  int32_t mantissa_control = 0;
  int32_t mantissa_limit = 0;
  int32_t mantissa_offset = 0;
  void* mantissa_output = nullptr;
};

struct Matmul {
  Kind kind = Kind::kMatmul;
  int32_t compute_type = 0;
  int32_t scale_type = 0;
  int32_t pointer_mode = 0;
  int32_t transpose_a = 0;
  int32_t transpose_b = 0;
  int32_t transpose_c = 0;
  int32_t fill_mode = kBothTriangles;
  int32_t epilogue = 1;
  int32_t bias_type = kDefaultType;
  int32_t aux_type = kDefaultType;
  int32_t a_compute_type = kDefaultType;
  int32_t b_compute_type = kDefaultType;
  int32_t a_scale_mode = 0;
  int32_t b_scale_mode = 0;
  int32_t c_scale_mode = 0;
  int32_t d_scale_mode = 0;
  int32_t aux_scale_mode = 0;
  int32_t output_scale_mode = 0;
  // Only the epilogues that are refused would read these two.
  float first_activation_argument = 0;
  float second_activation_argument = 0;
  // These two only choose among a card's algorithms.
  int32_t processor_target = 0;
  int8_t accumulates_quickly = 0;
  int64_t bias_stride = 0;
  int64_t aux_step = 0;
  int64_t aux_stride = 0;
  int64_t alpha_stride = 0;
  void* bias = nullptr;
  void* aux = nullptr;
  void* a_scale = nullptr;
  void* b_scale = nullptr;
  void* c_scale = nullptr;
  void* d_scale = nullptr;
  void* aux_scale = nullptr;
  void* output_scale = nullptr;
  void* a_scale_vector = nullptr;
  void* b_scale_vector = nullptr;
  void* d_largest = nullptr;
  void* aux_largest = nullptr;
  const Emulation* emulation = nullptr;
};

struct Transform {
  Kind kind = Kind::kTransform;
  int32_t scale_type = 0;
  int32_t pointer_mode = 0;
  int32_t transpose_a = 0;
  int32_t transpose_b = 0;
};

// The one algorithm suits any.
struct Preference {
  Kind kind = Kind::kPreference;
  int32_t search_mode = 0;
  int32_t reduction_schemes = 7;
  int32_t a_alignment = 256;
  int32_t b_alignment = 256;
  int32_t c_alignment = 256;
  int32_t d_alignment = 256;
  float most_waves = 0;
  uint64_t workspace_size = 0;
  uint64_t implementations = UINT64_MAX;
};

// Programs read its settings back, and they change nothing.
struct Algorithm {
  Kind kind = Kind::kAlgorithm;
  int32_t id = 0;
  int32_t tile = 0;
  int32_t splits = 1;
  int32_t reduction_scheme = 0;
  int32_t swizzling = 0;
  int32_t custom_option = 0;
  int32_t stages = 0;
  uint16_t inner_shape = 0;
  uint16_t cluster_shape = 0;
};

// The size of the vendors' opaque struct.
constexpr size_t SizeOf(Kind kind) { return kind == Kind::kMatmul ? 256 : 64; }

static_assert(sizeof(Matmul) <= SizeOf(Kind::kMatmul));
static_assert(sizeof(Layout) <= SizeOf(Kind::kLayout));

// Whether `descriptor`, which may be null or released, is of that kind.
bool IsKind(const void* descriptor, Kind kind);

// Memory for a descriptor of any kind. It is reused and never unmapped, so a
// stale descriptor can be recognised. Both are thread-safe.
void* Allocate();
// Returns false if `descriptor` is not allocated.
bool Release(void* descriptor);

}  // namespace gpurtc::lt

#endif  // GPURTC_LIBRARIES_LT_DESCRIPTORS_H_
