// What CUDA and the dialects that mirror it declare according to their options.
// A tail is read by every compilation, after the user's -D options, so it stays
// short and uses reserved names.

#ifdef __GPURTC_SINGLE_SOURCE
// The host's headers and the runtime's declare the rest.
#define __GPURTC_RUNTIME_TYPES(prefix, Stream, Event)     \
  extern "C" __device__ void prefix##GraphSetConditional( \
      unsigned long long, unsigned) __asm__("cudaGraphSetConditional");
#else

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(...) \
  ((__VA_ARGS__)    \
       ? (void)0    \
       : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

#if defined(__GPURTC_MOVE_FORWARD) && __cplusplus >= 201103L
namespace std {
template <class _Tp>
__device__ constexpr typename __gpurtc::unreferenced<_Tp>::__type&& move(
    _Tp&& __value) noexcept {
  return static_cast<__remove_reference_t(_Tp)&&>(__value);
}
template <class _Tp>
__device__ constexpr _Tp&& forward(
    typename __gpurtc::unreferenced<_Tp>::__type& __value) noexcept {
  return static_cast<_Tp&&>(__value);
}
template <class _Tp>
__device__ constexpr _Tp&& forward(
    typename __gpurtc::unreferenced<_Tp>::__type&& __value) noexcept {
  return static_cast<_Tp&&>(__value);
}
}  // namespace std
#endif

#if defined(__GPURTC_INITIALIZER_LIST) && __cplusplus >= 201103L
namespace std {
template <class _Tp>
class initializer_list {
  const _Tp* __first;
  size_t __count;

 public:
  typedef _Tp value_type;
  typedef const _Tp &reference, &const_reference, *iterator, *const_iterator;
  typedef size_t size_type;

  __device__ constexpr initializer_list() noexcept : __first(), __count() {}
  __device__ constexpr size_t size() const noexcept { return __count; }
  __device__ constexpr iterator begin() const noexcept { return __first; }
  __device__ constexpr iterator end() const noexcept {
    return __first + __count;
  }
};
}  // namespace std
#endif

#ifndef __GPURTC_INT128
#define __GPURTC_NEEDS_INT128 \
  _Pragma("GCC error \"128-bit integers need the option --device-int128\"")
#define __int128 __GPURTC_NEEDS_INT128 __int128
#define __int128_t __GPURTC_NEEDS_INT128 __int128_t
#define __uint128_t __GPURTC_NEEDS_INT128 __uint128_t
#endif

// The runtime API's types, under each vendor's prefix.
#define __GPURTC_RUNTIME_TYPES(prefix, Stream, Event)                          \
  typedef enum prefix##Error{prefix##Success = 0,                              \
                             prefix##ErrorInvalidValue = 1,                    \
                             prefix##ErrorMemoryAllocation = 2,                \
                             prefix##ErrorInitializationError = 3,             \
                             prefix##ErrorInvalidConfiguration = 9,            \
                             prefix##ErrorInvalidDeviceFunction = 98,          \
                             prefix##ErrorNoDevice = 100,                      \
                             prefix##ErrorInvalidDevice = 101,                 \
                             prefix##ErrorInvalidResourceHandle = 400,         \
                             prefix##ErrorNotReady = 600,                      \
                             prefix##ErrorIllegalAddress = 700,                \
                             prefix##ErrorLaunchOutOfResources = 701,          \
                             prefix##ErrorAssert = 710,                        \
                             prefix##ErrorMisalignedAddress = 716,             \
                             prefix##ErrorLaunchFailure = 719,                 \
                             prefix##ErrorNotPermitted = 800,                  \
                             prefix##ErrorNotSupported = 801,                  \
                             prefix##ErrorUnknown = 999} prefix##Error_t;      \
  typedef struct Stream* prefix##Stream_t;                                     \
  typedef struct Event* prefix##Event_t;                                       \
  typedef unsigned long long prefix##TextureObject_t, prefix##SurfaceObject_t; \
  typedef unsigned long long prefix##GraphConditionalHandle;                   \
  struct prefix##Extent {                                                      \
    size_t width, height, depth;                                               \
  };                                                                           \
  struct prefix##Pos {                                                         \
    size_t x, y, z;                                                            \
  };                                                                           \
  struct prefix##PitchedPtr {                                                  \
    void* ptr;                                                                 \
    size_t pitch, xsize, ysize;                                                \
  };

#endif  // __GPURTC_SINGLE_SOURCE

#define __GPURTC_ROUNDING_MODES(prefix)                           \
  enum prefix##RoundMode{prefix##RoundNearest, prefix##RoundZero, \
                         prefix##RoundPosInf, prefix##RoundMinInf};
