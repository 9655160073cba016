#include <pto/pto-inst.hpp>
using namespace pto;

#define COUNTER(name) int name = 0

template <int N>
struct Broken {
  int shape[N] = {1};  // pto-2
  int braces{};        // pto-2
  COUNTER(count);      // pto-2
  struct Inner {
    bool on = true;  // pto-2
  };
};
Broken<2> two;
Broken<3> three;

struct Kept {
  Kept() : count(0) {}
  static constexpr int kLimit = 4;
  int count;
#ifndef __PTO_AUTO__
  int manual_only = 1;
#endif
};

// NOLINTBEGIN(pto-2)
struct Excused { int a = 0; };
// NOLINTEND(pto-2)
struct AnyKind { int a = 0; };  // NOLINT(pto-*)
// NOLINTBEGIN
struct NeverEnded { int a = 0; };  // pto-2
