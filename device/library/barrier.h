// hggc/barrier: a barrier in memory, at which a thread arrives and later waits.
#ifndef GPURTC_DEVICE_LIBRARY_BARRIER_H_
#define GPURTC_DEVICE_LIBRARY_BARRIER_H_

namespace hggc {

enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread = 10
};

struct __no_completion {
  __GPURTC_DEVICE void operator()() const {}
};

// Every scope is the system's here.
template <thread_scope _Scope, class _Completion = __no_completion>
class barrier {
 public:
  typedef unsigned long long arrival_token;

  barrier() = default;
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;
  explicit __GPURTC_DEVICE barrier(ptrdiff_t count,
                                   _Completion completion = _Completion())
      : __pending(count),
        __expected(count),
        __phase(0),
        __completion(completion) {}

  friend __GPURTC_DEVICE void init(barrier* place, ptrdiff_t count,
                                   _Completion completion = _Completion()) {
    new (place) barrier(count, completion);
  }

  static __GPURTC_DEVICE constexpr ptrdiff_t max() { return (1 << 20) - 1; }

  __GPURTC_DEVICE arrival_token arrive(ptrdiff_t count = 1) {
    const unsigned phase = __atomic_load_n(&__phase, __gpurtc::order_relaxed);
    if (__atomic_sub_fetch(&__pending, count, __gpurtc::order_acq_rel) == 0) {
      __completion();
      __pending = __expected;
      __atomic_store_n(&__phase, phase + 1, __gpurtc::order_release);
    }
    return phase;
  }
  __GPURTC_DEVICE void wait_parity(bool parity) const {
    while (__atomic_load_n(&__phase, __gpurtc::order_acquire) % 2 == parity) {
    }
    __gpurtc::note_passed((size_t)this);
  }
  __GPURTC_DEVICE void wait(arrival_token&& token) const {
    wait_parity(token % 2);
  }
  __GPURTC_DEVICE void arrive_and_wait() { wait(arrive()); }
  __GPURTC_DEVICE void arrive_and_drop() {
    __atomic_fetch_sub(&__expected, 1, __gpurtc::order_relaxed);
    arrive();
  }

 private:
  int __pending, __expected;
  unsigned __phase;
  _Completion __completion;
};

// Copies finish at once.
template <thread_scope _Scope, class _Completion>
__GPURTC_DEVICE void memcpy_async(void* to, const void* from, size_t size,
                                  barrier<_Scope, _Completion>& done) {
  const __gpurtc::in_region copy(__gpurtc::barrier_copy_region);
  memcpy(to, from, size);
  __gpurtc::note_tie(__gpurtc::barrier_copy_region, (size_t)&done);
}
template <class _Group, thread_scope _Scope, class _Completion>
__GPURTC_DEVICE void memcpy_async(const _Group& group, void* to,
                                  const void* from, size_t size,
                                  barrier<_Scope, _Completion>& done) {
  const __gpurtc::in_region copy(__gpurtc::barrier_copy_region);
  for (size_t i = group.thread_rank(); i < size; i += group.size())
    ((char*)to)[i] = ((const char*)from)[i];
  __gpurtc::note_tie(__gpurtc::barrier_copy_region, (size_t)&done);
}

}  // namespace hggc

#endif  // GPURTC_DEVICE_LIBRARY_BARRIER_H_
