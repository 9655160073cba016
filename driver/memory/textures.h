// Arrays, and the texture and surface objects that kernels read them through.
#ifndef GPURTC_DRIVER_MEMORY_TEXTURES_H_
#define GPURTC_DRIVER_MEMORY_TEXTURES_H_

#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "driver/device_constants.h"
#include "driver/handle_table.h"
#include "driver/memory/address_space.h"

namespace gpurtc::driver {

// Compiled images read the numbers of these two enums.
enum class ChannelKind : uint8_t { kSigned, kUnsigned, kFloat, kNone };
enum class AddressMode : uint8_t { kWrap, kClamp, kMirror, kBorder };

struct TexelFormat {
  size_t size() const { return size_t{channels} * bits / 8; }

  ChannelKind kind = ChannelKind::kSigned;
  uint8_t channels = 0;  // 1, 2 or 4.
  uint8_t bits = 0;      // Of each channel: 8, 16 or 32.
};

// Rows of texels in device memory.
struct Texels {
  std::byte* data = nullptr;
  uint64_t pitch = 0;
  std::array<uint32_t, 3> extent = {1, 1, 1};
  TexelFormat format;
  bool has_depth = false;  // It has slices or layers, if only one.
};

struct Sampling {
  std::array<AddressMode, 3> addressing = {};
  bool interpolates = false;
  bool normalized_coordinates = false;
  bool normalizes_integers = false;
  std::array<float, 4> border = {};
};

struct ArrayOptions {
  bool is_layered = false;
  bool is_cubemap = false;
  // These two are only reported back.
  bool allows_surfaces = false;
  bool allows_gather = false;
};

struct Array {
  Texels texels;
  std::array<size_t, 3> extent = {};  // As asked for: an unused axis is 0.
  ArrayOptions options;
  std::shared_ptr<Context> context;
};

struct TextureObject {
  std::shared_ptr<Context> context;
  std::any request;  // In the API's own encoding. It is only reported back.
};

// An object's handle is the device address of its description, which
// device/prelude/textures.h reads. Thread-safe.
class Textures {
 public:
  explicit Textures(AddressSpace& memory) : memory_(memory) {}

  absl::StatusOr<Handle> CreateArray(const std::shared_ptr<Context>& context,
                                     TexelFormat format,
                                     std::array<size_t, 3> extent,
                                     ArrayOptions options);
  // No queued work may still use what these two destroy.
  absl::Status DestroyArray(Handle array);
  absl::Status DestroyObject(Handle object);
  void DestroyAll(const Context& context);

  absl::StatusOr<std::shared_ptr<Array>> FindArray(Handle array) const {
    return arrays_.Find(array);
  }

  // A view of the program's own allocation. A `height` of 0 is one long row.
  absl::StatusOr<Texels> View(void* address, TexelFormat format, size_t width,
                              size_t height, size_t pitch) const;

  absl::StatusOr<Handle> CreateObject(const std::shared_ptr<Context>& context,
                                      const Texels& texels, Sampling sampling,
                                      std::any request);
  absl::StatusOr<std::shared_ptr<TextureObject>> FindObject(
      Handle object) const {
    return objects_.Find(object);
  }

 private:
  AddressSpace& memory_;
  HandleTable<Array> arrays_{"array"};
  HandleTable<TextureObject> objects_{"texture or surface",
                                      ErrorKind::kInvalidValue};
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_TEXTURES_H_
