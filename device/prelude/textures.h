// Texture and surface objects. A handle is the address of the description that
// driver/memory/textures.cc writes. A vector header comes first.
#ifndef GPURTC_DEVICE_PRELUDE_TEXTURES_H_
#define GPURTC_DEVICE_PRELUDE_TEXTURES_H_

#include "operations.h"
#include "vector_families.h"

namespace __gpurtc {

struct texture {
  enum { is_signed, is_unsigned, is_float };
  enum { wrap, clamp, mirror, border };

  char* data;
  size_t pitch;
  int extent[3];
  unsigned char kind, channels, bits, unused;
  unsigned char addressing[3];
  bool interpolates, normalized_coordinates, normalizes_integers;
  unsigned border_color[4];
};

// Each channel is the bits of a float or of an integer.
struct texel {
  unsigned channel[4];
};

__GPURTC_DEVICE char* texel_row(const texture& t, int y, int z) {
  return t.data + ((size_t)z * t.extent[1] + y) * t.pitch;
}

__GPURTC_DEVICE unsigned read_channel(const texture& t, const char* row,
                                      size_t i) {
  if (t.bits == 32) return ((const unsigned*)row)[i];
  if (t.kind == texture::is_float)
    return __builtin_bit_cast(unsigned, (float)((const _Float16*)row)[i]);
  const int stored =
      t.bits == 16 ? ((const short*)row)[i] : ((const signed char*)row)[i];
  const int most =
      (1 << (t.kind == texture::is_signed ? t.bits - 1 : t.bits)) - 1;
  const int value = t.kind == texture::is_signed ? stored : stored & most;
  if (!t.normalizes_integers) return value;
  return __builtin_bit_cast(unsigned,
                            value < -most ? -1.0f : (float)value / most);
}

// A negative index is the border.
template <int kChannels>
__GPURTC_DEVICE texel read_texel(const texture& t, int x, int y, int z) {
  texel result = {};
  for (int c = 0; c < kChannels && c < t.channels; ++c) {
    result.channel[c] =
        (x | y | z) < 0
            ? t.border_color[c]
            : read_channel(t, texel_row(t, y, z), (size_t)x * t.channels + c);
  }
  return result;
}

// Only normalised coordinates wrap or mirror.
__GPURTC_DEVICE int texel_index(const texture& t, int axis, float place) {
  const int size = t.extent[axis];
  const int mode = t.addressing[axis];
  const int i = (int)__builtin_elementwise_minimumnum(
      __builtin_elementwise_maximumnum(place, -1e9f), 1e9f);
  if (mode == texture::border) return i < size ? i : -1;
  if (mode == texture::clamp || !t.normalized_coordinates)
    return i < 0 ? 0 : i < size ? i : size - 1;
  const int period = mode == texture::wrap ? size : 2 * size;
  const int phase = (i % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

// The two texels along one axis that a coordinate lies between.
struct texel_span {
  int index[2];
  int weight;  // Of the second, in 256ths.
};

__GPURTC_DEVICE texel_span span_at(const texture& t, int axis, float place) {
  if (t.normalized_coordinates) place *= t.extent[axis];
  if (t.interpolates) place = __builtin_floorf(place * 256 - 127.5f) / 256;
  const float first = __builtin_floorf(place);
  texel_span span = {{texel_index(t, axis, first),
                      t.interpolates ? texel_index(t, axis, first + 1) : 0},
                     (int)(256 * (place - first))};
  // Beyond an edge that clamps, the hardware moves the coordinate itself.
  if (t.addressing[axis] == texture::clamp && span.index[0] == span.index[1])
    span.weight = 0;
  return span;
}

// A corner's weight in 256ths, as an H200 finds it: the whole is split along z,
// x and y in turn, and one side of each split is rounded.
__GPURTC_DEVICE int share(int whole, int weight) {
  return (whole * weight + 128) >> 8;
}
__GPURTC_DEVICE int corner_weight(int i, int j, int k, int x, int y, int z) {
  const int plane = k ? z : 256 - z;
  const int column = i ? share(plane, x) : plane - share(plane, x);
  const int rounded = share(column, i ? y : 256 - y);
  return i == j ? rounded : column - rounded;
}

template <int kChannels, int kCorners>
__GPURTC_DEVICE texel sample(const texture& t, texel_span x, texel_span y,
                             texel_span z) {
  if (!t.interpolates)
    return read_texel<kChannels>(t, x.index[0], y.index[0], z.index[0]);
  float sum[kChannels] = {};
  for (int corner = 0; corner < kCorners; ++corner) {
    const int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
    const float weight =
        corner_weight(i, j, k, x.weight, y.weight, z.weight) / 256.0f;
    if (weight == 0) continue;
    const texel value =
        read_texel<kChannels>(t, x.index[i], y.index[j], z.index[k]);
    for (int c = 0; c < kChannels; ++c)
      sum[c] += weight * __builtin_bit_cast(float, value.channel[c]);
  }
  texel result = {};
  for (int c = 0; c < kChannels; ++c)
    result.channel[c] = __builtin_bit_cast(unsigned, sum[c]);
  return result;
}

template <class T>
struct channels_of {
  typedef T type;
};
#define __GPURTC_TEXEL_TYPE(vector, T) \
  template <>                          \
  struct channels_of<vector> {         \
    typedef T type;                    \
  };
#define __GPURTC_TEXEL_TYPES(name, T) \
  __GPURTC_TEXEL_TYPE(name##1, T)     \
  __GPURTC_TEXEL_TYPE(name##2, T) __GPURTC_TEXEL_TYPE(name##4, T)
__GPURTC_VECTOR_FAMILIES(__GPURTC_TEXEL_TYPES)

template <class T>
struct texel_as {
  typedef typename channels_of<T>::type channel;
  enum { count = sizeof(T) / sizeof(channel) };
  _Static_assert(sizeof(channel) <= 4 && __is_arithmetic(channel),
                 "a texture cannot be read as this type");

  // The channel is the low bytes of its word.
  static __GPURTC_DEVICE T from(texel value) {
    T result;
    for (int c = 0; c < count; ++c)
      __builtin_memcpy((char*)&result + c * sizeof(channel), &value.channel[c],
                       sizeof(channel));
    return result;
  }
};

template <class T>
__GPURTC_DEVICE T sample_layer(const texture& t, float x, float y,
                               unsigned layer) {
  const texel_span z = {
      {layer < (unsigned)t.extent[2] ? (int)layer : t.extent[2] - 1, 0}, 0};
  return texel_as<T>::from(
      sample<texel_as<T>::count, 4>(t, span_at(t, 0, x), span_at(t, 1, y), z));
}

template <class T>
__GPURTC_DEVICE T sample_cube(texture t, float x, float y, float z, int cube) {
  const float ax = __builtin_fabsf(x), ay = __builtin_fabsf(y),
              az = __builtin_fabsf(z);
  const int axis = az >= ax && az >= ay ? 2 : ay >= ax ? 1 : 0;
  const float major = axis == 0 ? x : axis == 1 ? y : z;
  const float sign = major < 0 ? -1 : 1;
  const float u = axis == 0 ? -sign * z : axis == 1 ? x : sign * x;
  const float v = axis == 1 ? sign * z : -y;
  t.normalized_coordinates = true;
  t.addressing[0] = t.addressing[1] = texture::clamp;
  return sample_layer<T>(t, (u / (sign * major) + 1) / 2,
                         (v / (sign * major) + 1) / 2,
                         6 * cube + 2 * axis + (major < 0));
}

#ifdef __GPURTC_HIP_BOUNDARY_MODES
enum { outside_is_zero, outside_traps, outside_clamps };
#else
enum { outside_is_zero, outside_clamps, outside_traps };
#endif

// `x` is in bytes. Null means that the access does nothing.
template <class T>
__GPURTC_DEVICE T* surface_at(const texture& t, int x, int y, int z,
                              int outside) {
  const int last[3] = {(int)(t.pitch - sizeof(T)), t.extent[1] - 1,
                       t.extent[2] - 1};
  int place[3] = {x, y, z};
  for (int axis = 0; axis < 3; ++axis) {
    if (place[axis] >= 0 && place[axis] <= last[axis]) continue;
    if (outside == outside_is_zero) return 0;
    if (outside != outside_clamps) trap();
    place[axis] = place[axis] < 0 ? 0 : last[axis];
  }
  return (T*)(texel_row(t, place[1], place[2]) + place[0]);
}

template <class Handle>
__GPURTC_DEVICE const texture& texture_of(Handle handle) {
#ifdef __GPURTC_HIP_BOUNDARY_MODES
  static_assert(!__is_unsigned(Handle), "A handle of HIP is not an integer.");
#endif
  return *(const texture*)handle;
}

}  // namespace __gpurtc

#define __GPURTC_UNPACK(...) __VA_ARGS__

// Defines the form that returns its value and the one that stores it.
#define __GPURTC_TEXTURE_FUNCTION(name, parameters, arguments, ...)   \
  template <class T, class Handle>                                    \
  __GPURTC_DEVICE T name(Handle handle, __GPURTC_UNPACK parameters) { \
    using namespace __gpurtc;                                         \
    const __gpurtc::texture& t = texture_of(handle);                  \
    __VA_ARGS__;                                                      \
  }                                                                   \
  template <class T, class Handle>                                    \
  __GPURTC_DEVICE void name(T* to, Handle handle,                     \
                            __GPURTC_UNPACK parameters) {             \
    *to = name<T>(handle, __GPURTC_UNPACK arguments);                 \
  }

// Hardware treats one dimension as the first row of two.
__GPURTC_TEXTURE_FUNCTION(tex1D, (float x), (x),
                          return sample_layer<T>(t, x, 0, 0))
__GPURTC_TEXTURE_FUNCTION(tex2D, (float x, float y), (x, y),
                          return sample_layer<T>(t, x, y, 0))
__GPURTC_TEXTURE_FUNCTION(tex1DLayered, (float x, int layer), (x, layer),
                          return sample_layer<T>(t, x, 0, layer))
__GPURTC_TEXTURE_FUNCTION(tex2DLayered, (float x, float y, int layer),
                          (x, y, layer), return sample_layer<T>(t, x, y, layer))
__GPURTC_TEXTURE_FUNCTION(
    tex3D, (float x, float y, float z), (x, y, z),
    return texel_as<T>::from(sample<texel_as<T>::count, 8>(t, span_at(t, 0, x),
                                                           span_at(t, 1, y),
                                                           span_at(t, 2, z))))
__GPURTC_TEXTURE_FUNCTION(texCubemap, (float x, float y, float z), (x, y, z),
                          return sample_cube<T>(t, x, y, z, 0))
__GPURTC_TEXTURE_FUNCTION(texCubemapLayered,
                          (float x, float y, float z, int layer),
                          (x, y, z, layer),
                          return sample_cube<T>(t, x, y, z, layer))
__GPURTC_TEXTURE_FUNCTION(
    tex1Dfetch, (int x), (x),
    return texel_as<T>::from(x >= 0 && x < t.extent[0]
                                 ? read_texel<texel_as<T>::count>(t, x, 0, 0)
                                 : texel()))

#define __GPURTC_SURFACE_FUNCTIONS(name, parameters, arguments, ...)        \
  __GPURTC_TEXTURE_FUNCTION(                                                \
      name##read,                                                           \
      (__GPURTC_UNPACK parameters, int outside = __gpurtc::outside_traps),  \
      (__GPURTC_UNPACK arguments, outside),                                 \
      const T* value = surface_at<T>(t, __VA_ARGS__, outside);              \
      return value ? *value : T())                                          \
  template <class T, class Handle>                                          \
  __GPURTC_DEVICE void name##write(T value, Handle handle,                  \
                                   __GPURTC_UNPACK parameters,              \
                                   int outside = __gpurtc::outside_traps) { \
    if (T* to = __gpurtc::surface_at<T>(__gpurtc::texture_of(handle),       \
                                        __VA_ARGS__, outside))              \
      *to = value;                                                          \
  }
__GPURTC_SURFACE_FUNCTIONS(surf1D, (int x), (x), x, 0, 0)
__GPURTC_SURFACE_FUNCTIONS(surf2D, (int x, int y), (x, y), x, y, 0)
__GPURTC_SURFACE_FUNCTIONS(surf3D, (int x, int y, int z), (x, y, z), x, y, z)
__GPURTC_SURFACE_FUNCTIONS(surf1DLayered, (int x, int z), (x, z), x, 0, z)
__GPURTC_SURFACE_FUNCTIONS(surf2DLayered, (int x, int y, int z), (x, y, z), x,
                           y, z)

#endif  // GPURTC_DEVICE_PRELUDE_TEXTURES_H_
