// Our operations on an NVIDIA GPU, which ptx_writer.cc links into a module.
#define OPERATION(Result, name, symbol, ...)                               \
  __attribute__((device, always_inline)) Result name(__VA_ARGS__) __asm__( \
      "gpurtc." symbol);                                                   \
  __attribute__((device)) Result name(__VA_ARGS__)

using Mask = unsigned long long;
using Size = unsigned long;

extern "C" {
__attribute__((device)) int vprintf(const char* format, void* arguments);
__attribute__((device)) void __assertfail(const char* expression,
                                          const char* file, unsigned line,
                                          const char* function,
                                          Size character_size);
__attribute__((device)) void* malloc(Size size);
__attribute__((device)) void free(void* address);
}

#define REGISTER(name, symbol) \
  OPERATION(int, Read_##name, symbol) { return __nvvm_read_ptx_sreg_##name(); }
#define AXES(name, symbol)        \
  REGISTER(name##_x, symbol ".x") \
  REGISTER(name##_y, symbol ".y") REGISTER(name##_z, symbol ".z")
AXES(tid, "thread_id")
AXES(ctaid, "block_id")
AXES(ntid, "block_dim")
AXES(nctaid, "grid_dim")
REGISTER(laneid, "lane_id")

OPERATION(int, DynamicSharedSize, "dynamic_shared_size") {
  int size;
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(size));
  return size;
}

OPERATION(int, WarpSize, "warp_size") { return 32; }
OPERATION(void, Barrier, "barrier") { __syncthreads(); }
OPERATION(int, BarrierCount, "barrier.count", int predicate) {
  return __nvvm_bar0_popc(predicate);
}
OPERATION(Mask, ActiveMask, "warp.active_mask") { return __nvvm_activemask(); }
OPERATION(void, WarpSync, "warp.sync", Mask mask) {
  __nvvm_bar_warp_sync(mask);
}
OPERATION(Mask, Ballot, "warp.ballot", Mask mask, int predicate) {
  return __nvvm_vote_ballot_sync(mask, predicate) & mask;
}
OPERATION(Mask, MatchAny, "warp.match_any", Mask mask, long long value) {
  return __nvvm_match_any_sync_i64(mask, value);
}

#define SHUFFLE(name, symbol, clamp)                                           \
  OPERATION(int, Shuffle_##name, "warp.shuffle." symbol, Mask mask, int value, \
            int operand, int width) {                                          \
    return __nvvm_shfl_sync_##name##_i32(mask, value, operand,                 \
                                         (32 - width) << 8 | clamp);           \
  }
SHUFFLE(idx, "index", 31)
SHUFFLE(up, "up", 0)
SHUFFLE(down, "down", 31)
SHUFFLE(bfly, "xor", 31)

#define REDUCE(name, symbol)                                                   \
  OPERATION(int, Reduce_##name, "warp.reduce." symbol, Mask mask, int value) { \
    return __nvvm_redux_sync_##name(value, mask);                              \
  }
REDUCE(add, "add")
REDUCE(min, "smin")
REDUCE(max, "smax")
REDUCE(umin, "umin")
REDUCE(umax, "umax")
REDUCE(and, "and")
REDUCE(or, "or")
REDUCE(xor, "xor")

OPERATION(int, Printf, "printf", const char* format, void* arguments) {
  return vprintf(format, arguments);
}
OPERATION(void, AssertFail, "assert_fail", const char* expression,
          const char* file, unsigned line, const char* function) {
  __assertfail(expression, file, line, function, sizeof(char));
}
OPERATION(void, Trap, "trap") { __builtin_trap(); }
OPERATION(long long, Clock, "clock") { return __nvvm_read_ptx_sreg_clock64(); }
OPERATION(void, Sleep, "sleep", unsigned nanoseconds) {
  asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
}
OPERATION(void*, Malloc, "malloc", Size size) { return malloc(size); }
OPERATION(void, Free, "free", void* address) { free(address); }
