#include <pto/pto-inst.hpp>
using namespace pto;

template <typename T>
PTO_INTERNAL void Helper(T& t, bool on) {
  if (on) Negate<T>(t.data());  // pto-7
}

template <typename T>
PTO_INTERNAL void TBROKEN_IMPL(T& t, int n) {
  if (t.GetValidRow() == 0) return;           // pto-7
  for (int i = 0; i < n; ++i) TNEG_IMPL(t);   // pto-7
  while (n--) Helper(t, true);                // pto-7
  n > 1 ? TNEG(t) : void();                   // pto-7
  switch (n) {                                // pto-7
    case 1: TNEG(t); break;
  }
  for (int i = 0; i < 4; ++i) {
    if (i == n) continue;  // pto-7
    TNEG(t);
  }
  auto step = [&] { TNEG(t); };
  if (n) step();  // pto-7
}

constexpr bool IsWide(int rows) { return rows > 8; }

template <typename T, bool kTwice>
PTO_INTERNAL void TKEPT_IMPL(T& t, int n) {
  if constexpr (kTwice) TNEG(t);
  const bool wide = IsWide(T::Rows) && sizeof(typename T::DType) == 4;
  if (wide || kTwice) TNEG(t);
  for (int i = 0; i < T::Rows; ++i) {
    if (i == 0) TNEG(t);
  }
  do { TNEG(t); } while (0);
  if (n < 0) n = 0;
  if (n > 99) trap();
  TNEG(t);
  if (n == 1) return;
}

template <typename T>
PTO_INTERNAL void TUNUSED_IMPL(T& t) {
  if (t.Rows > 8) TNEG(t);
  if (t.valid > 8) TNEG(t);  // pto-7
}

__tf__ void Inside(Floats::TileDType __in__ a, int n) {
  for (int i = 0; i < n; ++i) Negate<Floats>(a);
}

__global__ AICORE void Kernel(int n) {
  Floats t;
  TKEPT_IMPL<Floats, true>(t, n);
  for (int i = 0; i < n; ++i) TNEG(t);
}
