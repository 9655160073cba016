// The size of a grid or a block.
#ifndef GPURTC_BACKENDS_VOLUME_H_
#define GPURTC_BACKENDS_VOLUME_H_

#include <array>
#include <cstdint>

namespace gpurtc {

inline uint64_t Volume(const std::array<uint32_t, 3>& size) {
  return uint64_t{size[0]} * size[1] * size[2];
}

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_VOLUME_H_
