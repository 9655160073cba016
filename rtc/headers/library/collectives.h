// Reductions, scans and copies by a group: the headers in cooperative_groups/.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_COLLECTIVES_H_
#define GPURTC_RTC_HEADERS_LIBRARY_COLLECTIVES_H_

#include "cooperative_groups.h"

namespace cooperative_groups {

#define __COMBINER(name, expression)                                          \
  template <class _Tp>                                                        \
  struct name {                                                               \
    __GPURTC_DEVICE _Tp operator()(_Tp a, _Tp b) const { return expression; } \
  };
__COMBINER(plus, a + b)
__COMBINER(less, b < a ? b : a)
__COMBINER(greater, a < b ? b : a)
__COMBINER(bit_and, (a & b))
__COMBINER(bit_or, a | b)
__COMBINER(bit_xor, a ^ b)
#undef __COMBINER

template <class _Group, class _Tp, class _Combine = plus<_Tp> >
__GPURTC_DEVICE _Tp inclusive_scan(const _Group& group, _Tp value,
                                   _Combine combine = _Combine()) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const _Tp earlier = group.shfl_up(value, distance);
    if (distance <= group.thread_rank()) value = combine(earlier, value);
  }
  return value;
}

template <class _Group, class _Tp, class _Combine = plus<_Tp> >
__GPURTC_DEVICE _Tp exclusive_scan(const _Group& group, _Tp value,
                                   _Combine combine = _Combine()) {
  const _Tp earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? _Tp() : earlier;
}

template <unsigned _Size, class _Parent, class _Tp, class _Combine>
__GPURTC_DEVICE _Tp reduce(const thread_block_tile<_Size, _Parent>& tile,
                           _Tp value, _Combine combine) {
#pragma unroll
  for (unsigned distance = _Size / 2; distance > 0; distance /= 2)
    value = combine(value, tile.shfl_xor(value, distance));
  return value;
}

template <class _Tp, class _Combine>
__GPURTC_DEVICE _Tp reduce(const coalesced_group& group, _Tp value,
                           _Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

// Each thread copies its share at once, so waiting is only synchronising.
template <class _Group>
__GPURTC_DEVICE void memcpy_async(const _Group& group, void* to,
                                  const void* from, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes; i += group.size())
    ((char*)to)[i] = ((const char*)from)[i];
}
template <class _Group, class _Tp>
__GPURTC_DEVICE void memcpy_async(const _Group& group, _Tp* to, size_t room,
                                  const _Tp* from, size_t count) {
  for (size_t i = group.thread_rank(); i < min(room, count); i += group.size())
    to[i] = from[i];
}
template <class _Group>
__GPURTC_DEVICE void wait(const _Group& group) {
  group.sync();
}
template <unsigned _Pending, class _Group>
__GPURTC_DEVICE void wait_prior(const _Group& group) {
  group.sync();
}

}  // namespace cooperative_groups

#endif  // GPURTC_RTC_HEADERS_LIBRARY_COLLECTIVES_H_
