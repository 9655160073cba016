// Uses of HIP's 32-bit pointers, for a block of 64 threads.
typedef __attribute__((address_space(3))) int Shared;
typedef __attribute__((address_space(5))) int Local;
#define NOINLINE __device__ __attribute__((noinline))

struct Record {
  char first;
  Shared* shared;
  Local* local;
  char last;
};
static_assert(sizeof(Shared*) == 4 && alignof(Local*) == 4, "");
static_assert(sizeof(Record) == 16 && alignof(Record) == 4, "");
static_assert(sizeof(__attribute__((address_space(1))) int*) == 8, "");
static_assert(sizeof(__attribute__((address_space(4))) int*) == 8, "");

__shared__ int triples[64];
__device__ Record records[2] = {{}, {1, (Shared*)40, nullptr, 7}};
__device__ volatile int none;

__device__ Shared* filled(int t) {
  __syncthreads();
  triples[t] = 3 * t;
  __syncthreads();
  return (Shared*)triples;
}

__device__ int through_shared(int t) {
  __shared__ Record slots[64];
  slots[t] = {0, filled(t) + t, nullptr, 1};
  __syncthreads();
  return *slots[63 - t].shared + ((char*)slots)[16 * t + 12];
}

NOINLINE Record record_of(Shared* shared, Local* local) {
  return {0, shared, local, 100};
}
NOINLINE int sum_of(Record record) {
  return *(int*)record.shared + record.local[1] + record.last;
}
__device__ int through_calls(int t) {
  int numbers[] = {0, t};
  return sum_of(record_of(filled(t) + (t ^ 1), (Local*)numbers));
}

__device__ int through_integers(int t) {
  Shared* const own = filled(t) + t;
  // A generic address has the short one as its low half.
  Shared* const same = (Shared*)(size_t)(triples + t);
  if (same != own || (size_t)own >> 32 != 0) return -1;
  const unsigned address = __shfl_xor((unsigned)(size_t)own, 2);
  const int first = t & ~3;
  return *(Shared*)(size_t)address +
         *(Shared*)((size_t)(Shared*)triples + 4 * first);
}

__device__ int through_atomics(int t) {
  __shared__ Shared* slots[64];
  Shared *const base = filled(t), *expected = base;
  __atomic_store_n(slots + t, nullptr, __ATOMIC_RELAXED);
  if (__atomic_exchange_n(slots + t, base, __ATOMIC_RELAXED)) return -1;
  __atomic_compare_exchange_n(slots + t, &expected, base + t, false,
                              __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return *__atomic_load_n(slots + t, __ATOMIC_RELAXED);
}

__device__ int through_tables(int t) {
  filled(t);
  Shared* table[] = {(Shared*)triples, (Shared*)triples + 1, nullptr};
  return *table[t % 2] + (table[2 + none] ? 0 : sizeof table);
}

__device__ int orders(int t) {
  Shared* volatile own = filled(t) + t;
  Shared* const fifth = (Shared*)triples + 5;
  return 1000 * (own < fifth) + (own - fifth) + 69;
}

// One bit for each rule.
__device__ int nulls(int t) {
  Shared* plain = nullptr;
  Shared* volatile stored = plain;
  Shared* volatile cast = (Shared*)(int*)(size_t)none;
  Local* volatile local = nullptr;
  Record zeroed = {};
  return !plain | (stored == nullptr) << 1 | ((size_t)stored == 0) << 2 |
         (cast != nullptr) << 3 | ((int*)cast == nullptr) << 4 | !local << 5 |
         !zeroed.shared << 6 | !records[0].local << 7 | !!(filled(t) + 1) << 8;
}

union Either {
  Shared* pointer;
  unsigned number;
};
NOINLINE Either union_of(unsigned number) {
  Either either;
  either.number = number;
  return either;
}
