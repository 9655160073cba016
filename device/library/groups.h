// The cooperative groups that every dialect has.
#ifndef GPURTC_DEVICE_LIBRARY_GROUPS_H_
#define GPURTC_DEVICE_LIBRARY_GROUPS_H_

// HIP's groups have only some of the members of CUDA's.
#ifdef __GPURTC_HIP_FORMATS
#define __EXCEPT_HIP(...)
#else
#define __EXCEPT_HIP(...) __VA_ARGS__
#endif
#if defined(__GPURTC_HIP_FORMATS) && !defined(__GPURTC_HIP_7)
#define __EXCEPT_HIP_6(...)
#define __CHECK_SHUFFLED(T)         \
  static_assert(__is_arithmetic(T), \
                "A group shuffles only integers and floats.");
#else
#define __EXCEPT_HIP_6(...) __VA_ARGS__
#define __CHECK_SHUFFLED(T)
#endif

#ifdef __GPURTC_HIP_FORMATS
// hip_groups.h defines it where the _sync functions are enabled.
template <class>
struct __needs_warp_sync_builtins;
#define __CHECK_VOTE(Group) (void)sizeof(__needs_warp_sync_builtins<Group>);
#else
#define __CHECK_VOTE(Group)
#endif

namespace cooperative_groups {

// Any group: a grid, a block, or some lanes of one warp.
class thread_group {
 public:
  enum __kind_t { __of_lanes, __of_block, __of_grid };

  __GPURTC_DEVICE thread_group(__kind_t kind, unsigned long long rank,
                               unsigned long long count,
                               __gpurtc::lane_mask lanes = 0)
      : __kind(kind), __rank(rank), __count(count), __lanes(lanes) {}

  __GPURTC_DEVICE unsigned long long thread_rank() const { return __rank; }
  __EXCEPT_HIP_6(__GPURTC_DEVICE unsigned long long num_threads()
                     const { return __count; })
  __GPURTC_DEVICE unsigned long long size() const { return __count; }
  __GPURTC_DEVICE bool is_valid() const {
    return __kind != __of_grid || __gpurtc::is_cooperative();
  }
  __GPURTC_DEVICE void sync() const {
    __kind == __of_lanes   ? __gpurtc::warp_sync(__lanes)
    : __kind == __of_block ? __gpurtc::barrier()
                           : __gpurtc::grid_sync();
  }

  __kind_t __kind;
  unsigned long long __rank, __count;
  __gpurtc::lane_mask __lanes;
};

// Synchronising in two steps, of which the second does all the waiting.
template <void (*_Sync)()>
struct __split_barrier {
  static __GPURTC_DEVICE void sync() { _Sync(); }

#ifndef __GPURTC_HIP_FORMATS
  struct arrival_token {};

  static __GPURTC_DEVICE arrival_token barrier_arrive() {
    return arrival_token();
  }
  static __GPURTC_DEVICE void barrier_wait(arrival_token = arrival_token()) {
    _Sync();
  }
#endif
};

class thread_block : public thread_group,
                     public __split_barrier<__gpurtc::barrier> {
 public:
  __GPURTC_DEVICE thread_block()
      : thread_group(__of_block, thread_rank(), size()) {}

  using __split_barrier::sync;
  static __GPURTC_DEVICE unsigned thread_rank() {
    return __gpurtc::thread_rank();
  }
  static __GPURTC_DEVICE unsigned size() {
    return blockDim.x * blockDim.y * blockDim.z;
  }
  __EXCEPT_HIP_6(static __GPURTC_DEVICE unsigned num_threads() {
    return size();
  })
  static __GPURTC_DEVICE dim3 group_index() {
    return dim3(blockIdx.x, blockIdx.y, blockIdx.z);
  }
  static __GPURTC_DEVICE dim3 thread_index() {
    return dim3(threadIdx.x, threadIdx.y, threadIdx.z);
  }
  static __GPURTC_DEVICE dim3 group_dim() {
    return dim3(blockDim.x, blockDim.y, blockDim.z);
  }
  __EXCEPT_HIP(static __GPURTC_DEVICE dim3 dim_threads() {
    return group_dim();
  })
};

// Only a cooperative launch can synchronise it.
class grid_group : public thread_group,
                   public __split_barrier<__gpurtc::grid_sync> {
 public:
  __GPURTC_DEVICE grid_group()
      : thread_group(__of_grid, thread_rank(), size()) {}

  using __split_barrier::sync;
  static __GPURTC_DEVICE unsigned long long size() {
    return __blocks() * thread_block::size();
  }
  static __GPURTC_DEVICE unsigned long long thread_rank() {
    return __block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __EXCEPT_HIP_6(static __GPURTC_DEVICE unsigned long long num_threads() {
    return size();
  })
  static __GPURTC_DEVICE dim3 group_dim() {
    return dim3(gridDim.x, gridDim.y, gridDim.z);
  }
#ifndef __GPURTC_HIP_FORMATS
  static __GPURTC_DEVICE dim3 dim_blocks() { return group_dim(); }
  static __GPURTC_DEVICE dim3 block_index() {
    return thread_block::group_index();
  }
  static __GPURTC_DEVICE unsigned long long num_blocks() { return __blocks(); }
  static __GPURTC_DEVICE unsigned long long block_rank() {
    return __block_rank();
  }
  static __GPURTC_DEVICE dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y,
                gridDim.z * blockDim.z);
  }
  static __GPURTC_DEVICE dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x,
                blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
#endif
#ifdef __GPURTC_CLUSTERS
  static __GPURTC_DEVICE dim3 dim_clusters() { return dim_blocks(); }
  static __GPURTC_DEVICE dim3 cluster_index() { return block_index(); }
  static __GPURTC_DEVICE unsigned long long num_clusters() {
    return num_blocks();
  }
  static __GPURTC_DEVICE unsigned long long cluster_rank() {
    return block_rank();
  }
#endif

 private:
  static __GPURTC_DEVICE unsigned long long __blocks() {
    return 1ull * gridDim.x * gridDim.y * gridDim.z;
  }
  static __GPURTC_DEVICE unsigned long long __block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x +
           blockIdx.x;
  }
};

// Where a group is among the parts of its parent.
class __partition {
 public:
  __GPURTC_DEVICE __partition(unsigned rank, unsigned count)
      : __meta_rank(rank), __meta_count(count) {}

  __GPURTC_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
  __GPURTC_DEVICE unsigned meta_group_size() const { return __meta_count; }

 private:
  unsigned __meta_rank, __meta_count;
};

template <class _Parent>
__GPURTC_DEVICE __partition __tile_of(const _Parent& parent, unsigned size) {
  return __partition((unsigned)parent.thread_rank() / size,
                     ((unsigned)parent.size() + size - 1) / size);
}

// Lanes of one warp. `_Group` maps its ranks to lanes, and lane masks to ranks.
template <class _Group>
class __lane_group : public thread_group, public __partition {
 public:
  typedef __GPURTC_MASK_TYPE __mask;

  __GPURTC_DEVICE __lane_group(__gpurtc::lane_mask lanes, unsigned rank,
                               unsigned count, __partition place)
      : thread_group(__of_lanes, rank, count, lanes), __partition(place) {}

  __GPURTC_DEVICE unsigned thread_rank() const { return __rank; }
  __EXCEPT_HIP_6(__GPURTC_DEVICE unsigned num_threads()
                     const { return __count; })
  __GPURTC_DEVICE unsigned size() const { return __count; }
  __GPURTC_DEVICE void sync() const { __gpurtc::warp_sync(__lanes); }

  template <class _Tp>
  __GPURTC_DEVICE _Tp shfl(_Tp value, unsigned rank) const {
    __CHECK_SHUFFLED(_Tp)
    return __gpurtc::shuffle<__gpurtc::shuffle_index>(
        __lanes, value, __self().__lane_of(rank), __gpurtc::warp_size());
  }
  template <class _Tp>
  __GPURTC_DEVICE _Tp shfl_up(_Tp value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class _Tp>
  __GPURTC_DEVICE _Tp shfl_down(_Tp value, unsigned delta) const {
    return shfl(value,
                thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  __GPURTC_DEVICE __mask ballot(int predicate) const {
    __CHECK_VOTE(_Group)
    return __self().__ranks_of(__gpurtc::ballot(__lanes, predicate));
  }
  __GPURTC_DEVICE int any(int predicate) const {
    __CHECK_VOTE(_Group)
    return __gpurtc::ballot(__lanes, predicate) != 0;
  }
  __GPURTC_DEVICE int all(int predicate) const { return !any(!predicate); }
  template <class _Tp>
  __GPURTC_DEVICE __mask match_any(_Tp value) const {
    __CHECK_VOTE(_Group)
    return __self().__ranks_of(__gpurtc::match(__lanes, value));
  }
  template <class _Tp>
  __GPURTC_DEVICE __mask match_all(_Tp value, int& all_match) const {
    __CHECK_VOTE(_Group)
    all_match = __gpurtc::all_match(__lanes, value);
    return all_match ? __self().__ranks_of(__lanes) : 0;
  }

 private:
  __GPURTC_DEVICE const _Group& __self() const {
    return static_cast<const _Group&>(*this);
  }
};

// Only dialects that have tiles of several warps define the other case.
template <unsigned _Size,
          bool _IsLargerThanAWarp = (_Size > 8 * sizeof(__GPURTC_MASK_TYPE))>
class __tile;

template <unsigned _Size>
class __tile<_Size, false> : public __lane_group<__tile<_Size, false> > {
 public:
  template <class _Parent>
  __GPURTC_DEVICE __tile(const _Parent& parent, __partition place)
      : __lane_group<__tile>(~0ull >> (64 - _Size) << __first_lane(),
                             thread_rank(), _Size, place) {
    // An image may meet a device whose warps are too small for it.
    if (_Size > 32 && __gpurtc::warp_size() < (int)_Size) __gpurtc::trap();
  }

  static __GPURTC_DEVICE unsigned thread_rank() {
    return __gpurtc::lane_id() % _Size;
  }
  __EXCEPT_HIP_6(static __GPURTC_DEVICE constexpr unsigned num_threads() {
    return _Size;
  })
  static __GPURTC_DEVICE constexpr unsigned size() { return _Size; }

#define __SHUFFLE(kind)                                                      \
  template <class _Tp>                                                       \
  __GPURTC_DEVICE _Tp shfl_##kind(_Tp value, unsigned operand) const {       \
    __CHECK_SHUFFLED(_Tp)                                                    \
    return __gpurtc::shuffle<__gpurtc::shuffle_##kind>(this->__lanes, value, \
                                                       operand, _Size);      \
  }
  __SHUFFLE(up)
  __SHUFFLE(down)
  __SHUFFLE(xor)
#undef __SHUFFLE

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

template <unsigned _Size, class _Parent = void>
class thread_block_tile;

template <unsigned _Size>
class thread_block_tile<_Size, void> : public __tile<_Size> {
  static_assert(_Size > 0 && (_Size & (_Size - 1)) == 0,
                "A tile's size must be a power of two.");

 public:
  template <class _Parent>
  __GPURTC_DEVICE thread_block_tile(const _Parent& parent, __partition place)
      : __tile<_Size>(parent, place) {}
};

template <unsigned _Size, class _Parent>
class thread_block_tile : public thread_block_tile<_Size, void> {
 public:
  explicit __GPURTC_DEVICE thread_block_tile(const _Parent& parent)
      : thread_block_tile<_Size, void>(parent, __tile_of(parent, _Size)) {}
};

class coalesced_group : public __lane_group<coalesced_group> {
 public:
  explicit __GPURTC_DEVICE coalesced_group(__gpurtc::lane_mask lanes,
                                           __partition place = __partition(0,
                                                                           1))
      : __lane_group(lanes,
                     __popcll(lanes & ((1ull << __gpurtc::lane_id()) - 1)),
                     __popcll(lanes), place) {}

  __GPURTC_DEVICE unsigned __lane_of(unsigned rank) const {
    __gpurtc::lane_mask rest = __lanes;
    for (rank %= size(); rank > 0; --rank) rest &= rest - 1;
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
  return thread_block_tile<1>(thread_block(), __partition(0, 1));
}
__GPURTC_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__gpurtc::active_mask());
}

template <unsigned _Size>
__GPURTC_DEVICE thread_block_tile<_Size, thread_block> tiled_partition(
    const thread_block& parent) {
  return thread_block_tile<_Size, thread_block>(parent);
}
#if !defined(__GPURTC_HIP_FORMATS) || defined(__GPURTC_HIP_7)
template <unsigned _Size, unsigned _ParentSize, class _Grandparent>
__GPURTC_DEVICE thread_block_tile<_Size,
                                  thread_block_tile<_ParentSize, _Grandparent> >
tiled_partition(const thread_block_tile<_ParentSize, _Grandparent>& parent) {
  static_assert(_Size < _ParentSize, "A tile must be smaller than its parent.");
  return thread_block_tile<_Size,
                           thread_block_tile<_ParentSize, _Grandparent> >(
      parent);
}
#endif

__GPURTC_DEVICE coalesced_group __split(const thread_group& parent,
                                        unsigned size) {
  if (size == 0 || (size & (size - 1)) != 0 ||
      (int)size > __gpurtc::warp_size())
    __gpurtc::trap();
  const __partition place = __tile_of(parent, size);
  return coalesced_group(
      __gpurtc::match_any(parent.__kind == thread_group::__of_lanes
                              ? parent.__lanes
                              : __gpurtc::all_lanes,
                          place.meta_group_rank()),
      place);
}
__GPURTC_DEVICE thread_group tiled_partition(const thread_group& parent,
                                             unsigned size) {
  return __split(parent, size);
}
__GPURTC_DEVICE coalesced_group tiled_partition(const coalesced_group& parent,
                                                unsigned size) {
  return size >= parent.size() ? parent : __split(parent, size);
}

template <class _Group>
__GPURTC_DEVICE coalesced_group
binary_partition(const __lane_group<_Group>& parent, bool label) {
  __CHECK_VOTE(_Group)
  const __gpurtc::lane_mask lanes = __gpurtc::match_any(parent.__lanes, label);
  const bool is_split = lanes != parent.__lanes;
  return coalesced_group(lanes, __partition(label && is_split, 1 + is_split));
}

template <class _Group>
__GPURTC_DEVICE void sync(const _Group& group) {
  group.sync();
}
#ifdef __GPURTC_HIP_FORMATS
template <class _Group>
__GPURTC_DEVICE bool is_valid(const _Group& group) {
  return group.is_valid();
}
#else
template <class _Group>
__GPURTC_DEVICE void synchronize(const _Group& group) {
  group.sync();
}
#endif
template <class _Group>
__GPURTC_DEVICE auto thread_rank(const _Group& group)
    -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class _Group>
__GPURTC_DEVICE auto group_size(const _Group& group) -> decltype(group.size()) {
  return group.size();
}

}  // namespace cooperative_groups

#undef __CHECK_SHUFFLED
#undef __CHECK_VOTE
#undef __EXCEPT_HIP
#undef __EXCEPT_HIP_6

#endif  // GPURTC_DEVICE_LIBRARY_GROUPS_H_
