// The random generators, for kernels and for the host API. Each is a set of
// functions on a `State` that has its fields, under the names that cuRAND's
// states give them.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_ENGINES_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_ENGINES_H_

#include "families.h"
#include "jumps.h"

namespace __gpurtc_random {

// How far one count of a skip goes, as the first of its rows in jumps.h.
// device/write_random_jumps.py explains those.
enum stride { steps = 0, subsequences = 16, sequences = 32 };

// G. Marsaglia, "Xorshift RNGs", 2003: the shift register `v[5]` plus the
// counter `d`. A subsequence has 2^67 steps.
struct xorwow {
  typedef unsigned word;
  static const bool has_sequences = false;

  static __GPURTC_ANYWHERE void shift(unsigned* v) {
    const unsigned mixed = v[0] ^ v[0] >> 2, last = v[4];
    v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = last;
    v[4] = last ^ last << 4 ^ mixed ^ mixed << 1;
  }

  template <class State>
  static __GPURTC_ANYWHERE unsigned next(State* state) {
    shift(state->v);
    state->d += 362437;
    return state->v[4] + state->d;
  }

  template <class Family, class State>
  static __GPURTC_ANYWHERE void seed(wide seed, State* state) {
    const unsigned low =
        (unsigned(seed) ^ Family::low_mask) * Family::low_factor;
    const unsigned high =
        (unsigned(seed >> 32) ^ Family::high_mask) * Family::high_factor;
    state->d = 6615241 + low + high;
    state->v[0] = 123456789 + low;
    state->v[1] = 362436069 ^ low;
    state->v[2] = 521288629 + high;
    state->v[3] = 88675123 ^ high;
    state->v[4] = 5783321 + low;
  }

  // It has no branch on the polynomial, so that a warp's threads stay together.
  static __GPURTC_ANYWHERE void jump(const unsigned* polynomial, unsigned* v) {
    unsigned sum[5] = {0, 0, 0, 0, 0};
    for (int part = 0; part < 5; ++part) {
      unsigned terms = polynomial[part];
      for (int bit = 0; bit < 32; ++bit, terms >>= 1) {
        for (int i = 0; i < 5; ++i) sum[i] ^= v[i] & -(terms & 1);
        shift(v);
      }
    }
    for (int i = 0; i < 5; ++i) v[i] = sum[i];
  }

  template <class State>
  static __GPURTC_ANYWHERE void skip(wide count, stride unit, State* state) {
    if (unit == steps) state->d += 362437 * unsigned(count);
    unsigned v[5];
    for (int i = 0; i < 5; ++i) v[i] = state->v[i];
    for (unsigned row = unit; count != 0; count >>= 4, ++row) {
      if (count & 15) jump(xorwow_jump(row, count & 15), v);
    }
    for (int i = 0; i < 5; ++i) state->v[i] = v[i];
  }
};

// A recurrence of order 3 modulo 2^32 - gap. `oldest` is subtracted.
template <unsigned gap, unsigned oldest, unsigned middle, unsigned newest>
struct recurrence {
  static const unsigned modulus = 0u - gap;

  // A smaller number with the same residue.
  static __GPURTC_ANYWHERE wide fold(wide x) {
    return (x >> 32) * gap + unsigned(x);
  }
  static __GPURTC_ANYWHERE wide trim(wide x) {
    return x >= modulus ? x - modulus : x;
  }
  static __GPURTC_ANYWHERE unsigned reduce(wide x) {
    return trim(fold(fold(x)));
  }

  static __GPURTC_ANYWHERE unsigned shift(unsigned* s) {
    const unsigned made = reduce(wide(oldest) * (modulus - s[0]) +
                                 wide(middle) * s[1] + wide(newest) * s[2]);
    s[0] = s[1], s[1] = s[2], s[2] = made;
    return made;
  }

  static __GPURTC_ANYWHERE void jump(const unsigned* polynomial, unsigned* s) {
    wide sum[3] = {0, 0, 0};
    for (int term = 0; term < 3; ++term) {
      for (int i = 0; i < 3; ++i) sum[i] += fold(wide(polynomial[term]) * s[i]);
      shift(s);
    }
    for (int i = 0; i < 3; ++i) s[i] = reduce(sum[i]);
  }

  // a * b by halves of `a`. A large `b` overflows and is reduced only in part,
  // which decides what state rocRAND gives such a seed.
  static __GPURTC_ANYWHERE unsigned seed_product(unsigned a, wide b) {
    return partly((partly((a >> 17) * b) << 17) + partly((a & 0x1ffff) * b));
  }
  static __GPURTC_ANYWHERE wide partly(wide x) {
    return gap < 256 ? trim(fold(x)) : reduce(x);
  }
};

// P. L'Ecuyer, "Good parameters and implementations for combined multiple
// recursive random number generators", 1999: the recurrences `s1[3]` and
// `s2[3]`. A subsequence has 2^76 steps, and a sequence 2^127.
struct mrg32k3a {
  typedef unsigned word;
  typedef recurrence<209, 810728, 1403580, 0> first;
  typedef recurrence<22853, 1370589, 0, 527612> second;
  static const bool has_sequences = true;

  // From 1 to the first modulus.
  template <class State>
  static __GPURTC_ANYWHERE unsigned next(State* state) {
    const unsigned a = first::shift(state->s1), b = second::shift(state->s2);
    return a - b + (a <= b ? first::modulus : 0u);
  }

  template <class Family, class State>
  static __GPURTC_ANYWHERE void seed(wide seed, State* state) {
    const wide base = Family::mrg_multiplies_seed && seed != 0 ? seed : 12345;
    if (Family::mrg_multiplies_seed) seed = base;
    const unsigned low = seed != 0 ? unsigned(seed) ^ 0x55555555 : 1;
    const unsigned high = seed != 0 ? unsigned(seed >> 32) ^ 0xaaaaaaaa : 1;
    for (int i = 0; i < 3; ++i) {
      state->s1[i] = first::seed_product(i == 1 ? high : low, base);
      state->s2[i] = second::seed_product(i == 1 ? low : high, base);
    }
  }

  template <class State>
  static __GPURTC_ANYWHERE void skip(wide count, stride unit, State* state) {
    for (unsigned row = unit; count != 0; count >>= 4, ++row) {
      if ((count & 15) == 0) continue;
      const unsigned* polynomials = mrg_jump(row, count & 15);
      first::jump(polynomials, state->s1);
      second::jump(polynomials + 3, state->s2);
    }
  }
};

// J. Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011.
// `output` is the block for the counter `ctr` and `key`, and `STATE` the index
// of its next word. A subsequence has 2^64 blocks.
struct philox {
  typedef unsigned word;
  static const bool has_sequences = false;

  template <class Four>
  static __GPURTC_ANYWHERE Four block(Four counter, unsigned key0,
                                      unsigned key1) {
    unsigned x = counter.x, y = counter.y, z = counter.z, w = counter.w;
#ifdef __clang__
#pragma unroll
#endif
    for (int round = 0; round < 10; ++round) {
      const wide left = wide(0xd2511f53u) * x, right = wide(0xcd9e8d57u) * z;
      x = unsigned(right >> 32) ^ y ^ key0, y = unsigned(right);
      z = unsigned(left >> 32) ^ w ^ key1, w = unsigned(left);
      key0 += 0x9e3779b9, key1 += 0xbb67ae85;
    }
    counter.x = x, counter.y = y, counter.z = z, counter.w = w;
    return counter;
  }

  template <class State>
  static __GPURTC_ANYWHERE void advance(wide blocks, wide subsequences,
                                        State* state) {
    const wide low = (wide(state->ctr.y) << 32 | state->ctr.x) + blocks;
    const wide high = (wide(state->ctr.w) << 32 | state->ctr.z) + subsequences +
                      (low < blocks);
    state->ctr.x = unsigned(low), state->ctr.y = unsigned(low >> 32);
    state->ctr.z = unsigned(high), state->ctr.w = unsigned(high >> 32);
    state->output = block(state->ctr, state->key.x, state->key.y);
  }

  template <class State>
  static __GPURTC_ANYWHERE unsigned next(State* state) {
    const unsigned at = state->STATE, x = state->output.x, y = state->output.y,
                   z = state->output.z, w = state->output.w;
    state->STATE = (at + 1) % 4;
    if (at == 3) advance(1, 0, state);
    return at & 2 ? (at & 1 ? w : z) : (at & 1 ? y : x);
  }

  template <class State>
  static __GPURTC_ANYWHERE void next4(State* state, unsigned* words) {
    unsigned both[8] = {state->output.x, state->output.y, state->output.z,
                        state->output.w};
    advance(1, 0, state);
    both[4] = state->output.x, both[5] = state->output.y;
    both[6] = state->output.z;
    // Constant indices keep the array in registers.
    for (int i = 0; i < 6; ++i)
      both[i] = state->STATE & 1 ? both[i + 1] : both[i];
    for (int i = 0; i < 4; ++i)
      words[i] = state->STATE & 2 ? both[i + 2] : both[i];
  }

  // `output` is valid only after a skip.
  template <class Family, class State>
  static __GPURTC_ANYWHERE void seed(wide seed, State* state) {
    state->ctr.x = state->ctr.y = state->ctr.z = state->ctr.w = 0;
    state->key.x = unsigned(seed), state->key.y = unsigned(seed >> 32);
    state->STATE = 0;
  }

  template <class State>
  static __GPURTC_ANYWHERE void skip(wide count, stride unit, State* state) {
    if (unit != steps) return advance(0, count, state);
    const unsigned within = state->STATE + unsigned(count % 4);
    state->STATE = within % 4;
    advance(count / 4 + within / 4, 0, state);
  }
};

// One dimension of Sobol's sequence, in Antonov and Saleev's Gray-code order.
// `x` is point `i`, to which the constant `c` is added.
template <class Word>
struct sobol {
  typedef Word word;
  static const int bits = 8 * sizeof(Word);

  template <class State>
  static __GPURTC_ANYWHERE Word next(State* state) {
    const Word point = state->x;
    const int bit = __builtin_ctzll(++state->i | wide(1) << (bits - 1));
    state->x ^= state->direction_vectors[bit];
    return point;
  }

  template <class State>
  static __GPURTC_ANYWHERE void skip(wide count, stride, State* state) {
    state->i += Word(count);
    Word point = state->c, code = state->i ^ state->i >> 1;
    for (int bit = 0; code != 0; ++bit, code >>= 1)
      point ^= state->direction_vectors[bit] & -(code & 1);
    state->x = point;
  }

  template <class State>
  static __GPURTC_ANYWHERE void start(const Word* directions, Word constant,
                                      wide offset, State* state) {
    for (int bit = 0; bit < bits; ++bit)
      state->direction_vectors[bit] = directions[bit];
    state->i = 0, state->c = constant;
    skip(offset, steps, state);
  }
};

}  // namespace __gpurtc_random

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_ENGINES_H_
