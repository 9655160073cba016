// Reductions, scans and copies by a group: the headers in cooperative_groups/.
#ifndef GPURTC_DEVICE_LIBRARY_COLLECTIVES_H_
#define GPURTC_DEVICE_LIBRARY_COLLECTIVES_H_

#include "cooperative_groups.h"
#include "pipeline.h"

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

// Values are combined in the same order as on NVIDIA's devices, so that
// floating-point sums round alike.
template <class _Group, class _Tp, class _Combine = plus<_Tp> >
__GPURTC_DEVICE _Tp inclusive_scan(const __lane_group<_Group>& lanes, _Tp value,
                                   _Combine combine = _Combine()) {
  const _Group& group = static_cast<const _Group&>(lanes);
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const _Tp earlier = group.shfl_up(value, distance);
    if (distance <= group.thread_rank()) value = combine(value, earlier);
  }
  return value;
}

template <class _Group, class _Tp, class _Combine = plus<_Tp> >
__GPURTC_DEVICE _Tp exclusive_scan(const __lane_group<_Group>& lanes, _Tp value,
                                   _Combine combine = _Combine()) {
  const _Group& group = static_cast<const _Group&>(lanes);
  const _Tp earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? _Tp() : earlier;
}

// What the warps before this one add up to, given their inclusive scans.
template <unsigned _Size, class _Tp, class _Combine>
__GPURTC_DEVICE _Tp __earlier_warps(const __tile<_Size, true>& tile,
                                    _Tp scanned, _Combine combine) {
  const auto warps = tile.template __lanes<_Size / 32>();
  return warps.shfl(exclusive_scan(warps, tile.__gather(scanned, 31), combine),
                    tile.thread_rank() / 32);
}

template <unsigned _Size, class _Tp, class _Combine = plus<_Tp> >
__GPURTC_DEVICE _Tp inclusive_scan(const __tile<_Size, true>& tile, _Tp value,
                                   _Combine combine = _Combine()) {
  value = inclusive_scan(tile.__warp(), value, combine);
  const _Tp earlier = __earlier_warps(tile, value, combine);
  return tile.thread_rank() < 32 ? value : combine(value, earlier);
}

template <unsigned _Size, class _Tp, class _Combine = plus<_Tp> >
__GPURTC_DEVICE _Tp exclusive_scan(const __tile<_Size, true>& tile, _Tp value,
                                   _Combine combine = _Combine()) {
  value = inclusive_scan(tile.__warp(), value, combine);
  const _Tp earlier = __earlier_warps(tile, value, combine);
  value = tile.__warp().shfl_up(value, 1);
  if (tile.thread_rank() % 32 == 0) return earlier;
  return tile.thread_rank() < 32 ? value : combine(value, earlier);
}

template <unsigned _Size, class _Tp, class _Combine>
__GPURTC_DEVICE _Tp reduce(const __tile<_Size, false>& tile, _Tp value,
                           _Combine combine) {
#pragma unroll
  for (unsigned distance = _Size / 2; distance > 0; distance /= 2)
    value = combine(value, tile.shfl_xor(value, distance));
  return value;
}

template <unsigned _Size, class _Tp, class _Combine>
__GPURTC_DEVICE _Tp reduce(const __tile<_Size, true>& tile, _Tp value,
                           _Combine combine) {
  const auto warps = tile.template __lanes<_Size / 32>();
  value = tile.__gather(reduce(tile.__warp(), value, combine), 0);
  return warps.shfl(reduce(warps, value, combine), tile.thread_rank() / 32);
}

template <class _Tp, class _Combine>
__GPURTC_DEVICE _Tp reduce(const coalesced_group& group, _Tp value,
                           _Combine combine) {
  if (group.size() == 32 && __gpurtc::warp_size() == 32)
    return reduce(tiled_partition<32>(thread_block()), value, combine);
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

// The forms that take a cuda::atomic or a cuda::atomic_ref.

template <class _Total, class _Tp, class _Combine>
__GPURTC_DEVICE _Tp __fetch_combine(_Total& total, _Tp value,
                                    _Combine combine) {
  auto old = total.load();
  while (!total.compare_exchange_weak(old, combine(old, value))) {
  }
  return old;
}

template <class _Group, class _Total, class _Tp, class _Combine>
__GPURTC_DEVICE void reduce_update_async(const _Group& group, _Total&& total,
                                         _Tp value, _Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) __fetch_combine(total, value, combine);
}

template <class _Group, class _Total, class _Tp, class _Combine>
__GPURTC_DEVICE auto reduce_store_async(const _Group& group, _Total&& total,
                                        _Tp value, _Combine combine)
    -> decltype(total.store(value)) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) total.store(value);
}
template <class _Group, class _Tp, class _Combine>
__GPURTC_DEVICE void reduce_store_async(
    const _Group& group, _Tp* total, typename __gpurtc::same<_Tp>::type value,
    _Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) *total = value;
}

// Adds the group's total to `total`, and returns the old value to all.
template <class _Group, class _Total, class _Tp, class _Combine>
__GPURTC_DEVICE _Tp __claim(const _Group& group, _Total& total, _Tp value,
                            _Combine combine) {
  const unsigned last = group.size() - 1;
  value = inclusive_scan(group, value, combine);
  return group.shfl(group.thread_rank() == last
                        ? __fetch_combine(total, value, combine)
                        : value,
                    last);
}

#define __SCAN_UPDATE(scan)                                              \
  template <class _Group, class _Total, class _Tp,                       \
            class _Combine = plus<_Tp> >                                 \
  __GPURTC_DEVICE _Tp scan##_update(const _Group& group, _Total&& total, \
                                    _Tp value,                           \
                                    _Combine combine = _Combine()) {     \
    const _Tp old = __claim(group, total, value, combine);               \
    return combine(old, scan(group, value, combine));                    \
  }
__SCAN_UPDATE(inclusive_scan)
__SCAN_UPDATE(exclusive_scan)
#undef __SCAN_UPDATE

template <class _Group, class _Tp>
__GPURTC_DEVICE void __copy(const _Group& group, _Tp* to, const _Tp* from,
                            size_t count) {
  const __gpurtc::in_region copy(__gpurtc::copy_region);
  for (size_t i = group.thread_rank(); i < count; i += group.size())
    to[i] = from[i];
  __gpurtc::note_commit(__gpurtc::copy_region);
}

// Each thread copies its share at once, so waiting is only synchronising.
template <class _Group>
__GPURTC_DEVICE void memcpy_async(const _Group& group, void* to,
                                  const void* from, size_t bytes) {
  if (((size_t)to | (size_t)from | bytes) % 4 == 0) {
    __copy(group, (unsigned*)to, (const unsigned*)from, bytes / 4);
  } else {
    __copy(group, (char*)to, (const char*)from, bytes);
  }
}
template <class _Group, class _Tp>
__GPURTC_DEVICE void memcpy_async(const _Group& group, _Tp* to, size_t room,
                                  const _Tp* from, size_t count) {
  __copy(group, to, from, min(room, count));
}
template <class _Group>
__GPURTC_DEVICE void wait(const _Group& group) {
  __gpurtc::note_commit(__gpurtc::copy_region);
  __gpurtc::note_wait(__gpurtc::copy_region, 0);
  group.sync();
}
template <unsigned _Pending, class _Group>
__GPURTC_DEVICE void wait_prior(const _Group& group) {
  __gpurtc::note_wait(__gpurtc::copy_region, _Pending);
  group.sync();
}

}  // namespace cooperative_groups

#endif  // GPURTC_DEVICE_LIBRARY_COLLECTIVES_H_
