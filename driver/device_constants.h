// The limits and figures that are the same for every profile.
#ifndef GPURTC_DRIVER_DEVICE_CONSTANTS_H_
#define GPURTC_DRIVER_DEVICE_CONSTANTS_H_

#include <cstddef>
#include <cstdint>

namespace gpurtc::driver {

// The rows of a pitched allocation start at multiples of this.
inline constexpr size_t kPitchAlignment = 512;
inline constexpr size_t kMaxPitch = INT32_MAX;

// Each limit is what NVIDIA's cards have in every shape of that rank.
inline constexpr size_t kMaxTextureWidth = 65536;
inline constexpr size_t kMaxVolumeWidth = 16384;
inline constexpr size_t kMaxTextureLayers = 2048;
inline constexpr size_t kMaxLinearTextureWidth = size_t{1} << 28;
inline constexpr size_t kTexturePitchAlignment = 32;

// A smaller number is a higher priority. A stream's priority has no effect.
inline constexpr int kLeastPriority = 0;
inline constexpr int kGreatestPriority = -5;

// A simulated device has no such figures, but programs divide by them.
inline constexpr int kNominalClockKilohertz = 1'000'000;
inline constexpr int kNominalBusWidthBits = 4096;

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_DEVICE_CONSTANTS_H_
