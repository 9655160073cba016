// Appended to every runtime's header: extents, positions and channel formats.

static inline cudaExtent make_cudaExtent(size_t width, size_t height,
                                         size_t depth) {
  cudaExtent extent = {width, height, depth};
  return extent;
}

static inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  cudaPos position = {x, y, z};
  return position;
}

static inline cudaPitchedPtr make_cudaPitchedPtr(void* address, size_t pitch,
                                                 size_t width, size_t height) {
  cudaPitchedPtr rows = {address, pitch, width, height};
  return rows;
}

#if defined(__cplusplus) && __cplusplus >= 201103L
template <typename T>
decltype(T::x) __cudaChannelOf(int);
template <typename T>
T __cudaChannelOf(...);
template <typename T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  typedef decltype(__cudaChannelOf<T>(0)) Channel;
  const int bits = 8 * sizeof(Channel);
  const int count = 8 * sizeof(T) / bits;
  return cudaCreateChannelDesc(
      bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
      Channel(0.5) > Channel(0)  ? cudaChannelFormatKindFloat
      : Channel(-1) < Channel(1) ? cudaChannelFormatKindSigned
                                 : cudaChannelFormatKindUnsigned);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat);
}
#endif
