// Groups of threads: cooperative_groups.h.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_COOPERATIVE_GROUPS_H_
#define GPURTC_RTC_HEADERS_LIBRARY_COOPERATIVE_GROUPS_H_

namespace cooperative_groups {

// Any group within a block: the whole block, or some lanes of one warp.
class thread_group {
 public:
  __GPURTC_DEVICE thread_group(__gpurtc::lane_mask lanes, unsigned rank,
                               unsigned count)
      : __lanes(lanes), __rank(rank), __count(count) {}

  __GPURTC_DEVICE unsigned thread_rank() const { return __rank; }
  __GPURTC_DEVICE unsigned num_threads() const { return __count; }
  __GPURTC_DEVICE unsigned size() const { return __count; }
  __GPURTC_DEVICE void sync() const {
    __lanes == 0 ? __gpurtc::barrier() : __gpurtc::warp_sync(__lanes);
  }

  __gpurtc::lane_mask __lanes;  // 0 for a block.
  unsigned __rank, __count;
};

class thread_block : public thread_group {
 public:
  __GPURTC_DEVICE thread_block() : thread_group(0, thread_rank(), size()) {}

  static __GPURTC_DEVICE void sync() { __gpurtc::barrier(); }
  static __GPURTC_DEVICE unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static __GPURTC_DEVICE unsigned num_threads() {
    return blockDim.x * blockDim.y * blockDim.z;
  }
  static __GPURTC_DEVICE unsigned size() { return num_threads(); }
  static __GPURTC_DEVICE dim3 group_index() {
    return dim3(blockIdx.x, blockIdx.y, blockIdx.z);
  }
  static __GPURTC_DEVICE dim3 thread_index() {
    return dim3(threadIdx.x, threadIdx.y, threadIdx.z);
  }
  static __GPURTC_DEVICE dim3 dim_threads() {
    return dim3(blockDim.x, blockDim.y, blockDim.z);
  }
  static __GPURTC_DEVICE dim3 group_dim() { return dim_threads(); }
};

class grid_group {
 public:
  __device__ void sync() const __attribute__((unavailable(
      "gpurtc has no cooperative launch, so a grid cannot synchronise")));
  static __GPURTC_DEVICE bool is_valid() { return false; }
  static __GPURTC_DEVICE dim3 dim_blocks() {
    return dim3(gridDim.x, gridDim.y, gridDim.z);
  }
  static __GPURTC_DEVICE dim3 group_dim() { return dim_blocks(); }
  static __GPURTC_DEVICE dim3 block_index() {
    return thread_block::group_index();
  }
  static __GPURTC_DEVICE unsigned long long num_blocks() {
    return 1ull * gridDim.x * gridDim.y * gridDim.z;
  }
  static __GPURTC_DEVICE unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x +
           blockIdx.x;
  }
  static __GPURTC_DEVICE unsigned long long num_threads() {
    return num_blocks() * thread_block::size();
  }
  static __GPURTC_DEVICE unsigned long long size() { return num_threads(); }
  static __GPURTC_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
};

// Lanes of one warp. `_Group` maps its ranks to lanes, and lane masks to ranks.
template <class _Group>
class __lane_group : public thread_group {
 public:
  typedef __GPURTC_MASK_TYPE __mask;

  __GPURTC_DEVICE __lane_group(__gpurtc::lane_mask lanes, unsigned rank,
                               unsigned count, unsigned meta_rank,
                               unsigned meta_count)
      : thread_group(lanes, rank, count),
        __meta_rank(meta_rank),
        __meta_count(meta_count) {}

  __GPURTC_DEVICE void sync() const { __gpurtc::warp_sync(__lanes); }
  __GPURTC_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
  __GPURTC_DEVICE unsigned meta_group_size() const { return __meta_count; }

  template <class _Tp>
  __GPURTC_DEVICE _Tp shfl(_Tp value, unsigned rank) const {
    return __gpurtc::shuffle<__gpurtc::shuffle_index>(
        __lanes, value, __self().__lane_of(rank), __gpurtc::warp_size());
  }
  template <class _Tp>
  __GPURTC_DEVICE _Tp shfl_up(_Tp value, unsigned delta) const {
    return shfl(value, delta <= __rank ? __rank - delta : __rank);
  }
  template <class _Tp>
  __GPURTC_DEVICE _Tp shfl_down(_Tp value, unsigned delta) const {
    return shfl(value, delta < __count - __rank ? __rank + delta : __rank);
  }

  __GPURTC_DEVICE __mask ballot(int predicate) const {
    return __self().__ranks_of(__gpurtc::ballot(__lanes, predicate));
  }
  __GPURTC_DEVICE int any(int predicate) const {
    return __gpurtc::ballot(__lanes, predicate) != 0;
  }
  __GPURTC_DEVICE int all(int predicate) const { return !any(!predicate); }
  template <class _Tp>
  __GPURTC_DEVICE __mask match_any(_Tp value) const {
    return __self().__ranks_of(__gpurtc::match(__lanes, value));
  }
  template <class _Tp>
  __GPURTC_DEVICE __mask match_all(_Tp value, int& all_match) const {
    all_match = __gpurtc::all_match(__lanes, value);
    return all_match ? __self().__ranks_of(__lanes) : 0;
  }

 private:
  __GPURTC_DEVICE const _Group& __self() const {
    return static_cast<const _Group&>(*this);
  }

  unsigned __meta_rank, __meta_count;
};

template <unsigned _Size, class _Parent = void>
class thread_block_tile;

template <unsigned _Size>
class thread_block_tile<_Size, void>
    : public __lane_group<thread_block_tile<_Size, void> > {
  static_assert(_Size > 0 && (_Size & (_Size - 1)) == 0,
                "A tile's size must be a power of two.");
  static_assert(_Size <= 8 * sizeof(__GPURTC_MASK_TYPE),
                "gpurtc does not support tiles that are larger than a warp.");

 public:
  __GPURTC_DEVICE thread_block_tile(unsigned parent_rank, unsigned parent_count)
      : __lane_group<thread_block_tile>(
            ~0ull >> (64 - _Size) << __first_lane(), thread_rank(), _Size,
            parent_rank / _Size, (parent_count + _Size - 1) / _Size) {
    // An image may meet a device whose warps are too small for it.
    if (_Size > 32 && __gpurtc::warp_size() < (int)_Size) __gpurtc::trap();
  }

  static __GPURTC_DEVICE unsigned thread_rank() {
    return __gpurtc::lane_id() % _Size;
  }
  static __GPURTC_DEVICE constexpr unsigned num_threads() { return _Size; }
  static __GPURTC_DEVICE constexpr unsigned size() { return _Size; }

  template <class _Tp>
  __GPURTC_DEVICE _Tp shfl_xor(_Tp value, unsigned flipped) const {
    return __gpurtc::shuffle<__gpurtc::shuffle_xor>(this->__lanes, value,
                                                    flipped, _Size);
  }

  static __GPURTC_DEVICE unsigned __first_lane() {
    return __gpurtc::lane_id() / _Size * _Size;
  }
  static __GPURTC_DEVICE unsigned __lane_of(unsigned rank) {
    return __first_lane() + rank % _Size;
  }
  static __GPURTC_DEVICE __gpurtc::lane_mask __ranks_of(
      __gpurtc::lane_mask lanes) {
    return lanes >> __first_lane();
  }
};

template <unsigned _Size, class _Parent>
class thread_block_tile : public thread_block_tile<_Size, void> {
 public:
  explicit __GPURTC_DEVICE thread_block_tile(const _Parent& parent)
      : thread_block_tile<_Size, void>(parent.thread_rank(), parent.size()) {}
};

class coalesced_group : public __lane_group<coalesced_group> {
 public:
  explicit __GPURTC_DEVICE coalesced_group(__gpurtc::lane_mask lanes,
                                           unsigned meta_rank = 0,
                                           unsigned meta_count = 1)
      : __lane_group(lanes,
                     __popcll(lanes & ((1ull << __gpurtc::lane_id()) - 1)),
                     __popcll(lanes), meta_rank, meta_count) {}

  __GPURTC_DEVICE unsigned __lane_of(unsigned rank) const {
    __gpurtc::lane_mask rest = __lanes;
    for (rank %= __count; rank > 0; --rank) rest &= rest - 1;
    return __ffsll(rest) - 1;
  }
  __GPURTC_DEVICE __gpurtc::lane_mask __ranks_of(
      __gpurtc::lane_mask lanes) const {
    __gpurtc::lane_mask ranks = 0, bit = 1;
    for (__gpurtc::lane_mask rest = __lanes; rest != 0;
         rest &= rest - 1, bit <<= 1)
      ranks |= lanes & rest & -rest ? bit : 0;
    return ranks;
  }
};

__GPURTC_DEVICE thread_block this_thread_block() { return thread_block(); }
__GPURTC_DEVICE grid_group this_grid() { return grid_group(); }
__GPURTC_DEVICE thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(0, 1);
}
__GPURTC_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__gpurtc::active_mask());
}

template <unsigned _Size, class _Parent>
__GPURTC_DEVICE thread_block_tile<_Size, _Parent> tiled_partition(
    const _Parent& parent) {
  return thread_block_tile<_Size, _Parent>(parent);
}

template <class _Group>
__GPURTC_DEVICE coalesced_group labeled_partition(
    const __lane_group<_Group>& parent, unsigned long long label) {
  const __gpurtc::lane_mask lanes = __gpurtc::match_any(parent.__lanes, label),
                            first = lanes & -lanes;
  const __gpurtc::lane_mask leaders =
      __gpurtc::ballot(parent.__lanes, first == 1ull << __gpurtc::lane_id());
  return coalesced_group(lanes, __popcll(leaders & (first - 1)),
                         __popcll(leaders));
}
template <class _Group>
__GPURTC_DEVICE coalesced_group
binary_partition(const __lane_group<_Group>& parent, bool label) {
  return coalesced_group(__gpurtc::match_any(parent.__lanes, label), label, 2);
}

__GPURTC_DEVICE coalesced_group tiled_partition(const thread_group& parent,
                                                unsigned size) {
  if (size == 0 || (size & (size - 1)) != 0 ||
      (int)size > __gpurtc::warp_size())
    __gpurtc::trap();
  const unsigned tile = parent.__rank / size;
  return coalesced_group(
      __gpurtc::match_any(
          parent.__lanes == 0 ? __gpurtc::all_lanes : parent.__lanes, tile),
      tile, (parent.__count + size - 1) / size);
}

template <class _Group>
__GPURTC_DEVICE void sync(const _Group& group) {
  group.sync();
}
template <class _Group>
__GPURTC_DEVICE void synchronize(const _Group& group) {
  group.sync();
}
template <class _Group>
__GPURTC_DEVICE unsigned long long thread_rank(const _Group& group) {
  return group.thread_rank();
}
template <class _Group>
__GPURTC_DEVICE unsigned long long group_size(const _Group& group) {
  return group.size();
}

}  // namespace cooperative_groups

#endif  // GPURTC_RTC_HEADERS_LIBRARY_COOPERATIVE_GROUPS_H_
