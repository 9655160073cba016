#include <pto/pto-inst.hpp>
using namespace pto;

#define SETTLE() PtoSetWaitFlag<PIPE_V, PIPE_S>()

PTO_INTERNAL void Deep() { TSYNC<1>(); }  // pto-3
PTO_INTERNAL void Middle() { Deep(); }
PTO_INTERNAL void Barrier() { pipe_barrier(PIPE_V); }
PTO_INTERNAL void OnlyAbove() { TSYNC<1>(); }

template <bool kInside>
PTO_INTERNAL void Either() {
  if constexpr (kInside) {
    pipe_barrier(PIPE_V);
  } else {
    TSYNC<1>();
  }
}

template <typename T>
struct BadStep {
  PTO_INTERNAL static void Step() { TSYNC<2>(); }  // pto-3
};
template <typename T>
struct GoodStep {
  PTO_INTERNAL static void Step() { pipe_barrier(PIPE_V); }
};
struct Scope {
  PTO_INTERNAL ~Scope() { TSYNC<4>(); }  // pto-3
};
struct Unrelated {
  PTO_INTERNAL static void Step() { TSYNC<3>(); }
};

template <typename T, typename Op>
__tf__ AICORE void Work(typename T::TileDType __in__) {
  PtoSetWaitFlag<PIPE_V, PIPE_S>();  // pto-3
  SETTLE();                          // pto-3
  [] { TSYNC<1>(); }();              // pto-3
  SettleVectorUnit();                // pto-3
  Middle();
  Op::Step();
  Scope scope;

  set_flag(PIPE_V, PIPE_S, EVENT_ID0);
  wait_flag(PIPE_V, PIPE_S, EVENT_ID0);
  Barrier();
  Either<true>();
}

template <typename T>
PTO_INTERNAL void TWORK_IMPL(T& tile) {
  Work<T, BadStep<T>>(tile.data());
  pipe_barrier(PIPE_V);  // pto-3 advice
  Work<T, GoodStep<T>>(tile.data());
  OnlyAbove();
  Either<false>();
  SETTLE();
}

PTO_INTERNAL void ForOtherFiles(__ubuf__ float* buffer) { pipe_barrier(PIPE_V); }

__global__ AICORE void Kernel(__gm__ float* data) {
  set_flag(PIPE_V, PIPE_S, EVENT_ID0);  // pto-3 advice
}

// Nothing instantiates what these call.
template <typename T>
struct Parent {
  static AICORE void Inherited() { TSYNC<0>(); }  // pto-3
  static AICORE void Hidden() { TSYNC<0>(); }
};
template <typename T>
struct Child : Parent<T> {
  static AICORE void Hidden() {}
  AICORE void operator()() { TSYNC<0>(); }  // pto-3
};
PTO_INTERNAL int Omitted() { return TSYNC<0>(), 0; }  // pto-3
PTO_INTERNAL void Defaults(int = Omitted()) {}

template <typename T>
__tf__ AICORE void ThroughClasses() {
  Child<T>::Inherited();
  Child<T>::Hidden();
  Child<T> functor;
  functor();
  Defaults();
}
