// Turns a generator's words into numbers, for kernels and for the host API.
//
// A `State` names its generator as `__engine`, and as `__draws` one of the
// classes below, which knows what the words mean.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_DISTRIBUTIONS_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_DISTRIBUTIONS_H_

#include "families.h"

namespace __gpurtc_random {

template <class State>
__GPURTC_ANYWHERE typename State::__engine::word next(State* state) {
  return State::__engine::next(state);
}

// A state that gives out words which were drawn earlier.
template <class Draws>
struct replay {
  typedef Draws __draws;
  typedef replay __engine;
  typedef typename Draws::word word;

  static __GPURTC_ANYWHERE word next(replay* state) { return *state->at++; }

  const word* at;
};

// Each of these gives a number in (0, 1].
template <class Family>
__GPURTC_ANYWHERE float float_of_32_bits(unsigned x) {
  return (float(x) + (Family::rounds_up ? 1 : 0.5f)) * (1 / 4294967296.f);
}
__GPURTC_ANYWHERE double double_of_32_bits(unsigned x) {
  return (x + 1.0) * (1 / 4294967296.0);
}
template <class Family>
__GPURTC_ANYWHERE double double_of_53_bits(wide x) {
  return (double(static_cast<long long>(x)) + (Family::rounds_up ? 1 : 0.5)) *
         (1 / 9007199254740992.0);
}

__GPURTC_ANYWHERE double degree7(double x, double a, double b, double c,
                                 double d, double e, double f, double g,
                                 double h) {
  return ((((((a * x + b) * x + c) * x + d) * x + e) * x + f) * x + g) * x + h;
}

// The z below which a normal number lies with a probability of `tail`, which is
// at most a half. This is M. Wichura's algorithm AS 241.
__GPURTC_ANYWHERE double normal_quantile(double tail) {
  const double centred = tail - 0.5;
  if (centred >= -0.425) {
    const double x = 0.180625 - centred * centred;
    return centred *
           degree7(x, 2509.0809287301227, 33430.57558358813, 67265.7709270087,
                   45921.95393154987, 13731.69376550946, 1971.5909503065513,
                   133.14166789178438, 3.3871328727963665) /
           degree7(x, 5226.495278852854, 28729.085735721943, 39307.89580009271,
                   21213.794301586597, 5394.196021424751, 687.1870074920579,
                   42.31333070160091, 1.0);
  }
  const double root = sqrt(-log(tail));
  if (root <= 5) {
    return -degree7(root - 1.6, 0.0007745450142783414, 0.022723844989269184,
                    0.2417807251774506, 1.2704582524523684, 3.6478483247632045,
                    5.769497221460691, 4.630337846156546, 1.4234371107496835) /
           degree7(root - 1.6, 1.0507500716444169e-09, 0.0005475938084995345,
                   0.015198666563616457, 0.14810397642748008, 0.6897673349851,
                   1.6763848301838038, 2.053191626637759, 1.0);
  }
  return -degree7(root - 5, 2.0103343992922881e-07, 2.7115555687434876e-05,
                  0.0012426609473880784, 0.026532189526576124,
                  0.29656057182850487, 1.7848265399172913, 5.463784911164114,
                  6.657904643501103) /
         degree7(root - 5, 2.0442631033899397e-15, 1.421511758316446e-07,
                 1.8463183175100548e-05, 0.0007868691311456133,
                 0.014875361290850615, 0.1369298809227358, 0.599832206555888,
                 1.0);
}

// By S. Winitzki's approximation of the error function. The ends give 0.
__GPURTC_ANYWHERE double rough_normal_quantile(double centred) {
  const double inside = (1 - centred) * (1 + centred);
  if (inside <= 0) return 0;
  const double logarithm = log(inside);
  const double half = 2 / (3.141592653589793 * 0.147) + logarithm / 2;
  const double z = sqrt(2 * (sqrt(half * half - logarithm / 0.147) - half));
  return centred < 0 ? -z : z;
}

// Words of 32 uniform bits: XORWOW's, Philox's and the Mersenne twisters'.
template <class Family>
struct words {
  typedef Family family;
  typedef unsigned word;
  static const bool is_quasi = false;

  static __GPURTC_ANYWHERE unsigned integer(unsigned x) { return x; }
  template <class State>
  static __GPURTC_ANYWHERE float uniform(State* state, float) {
    return float_of_32_bits<Family>(next(state));
  }
  template <class State>
  static __GPURTC_ANYWHERE double uniform(State* state, double) {
    if (!Family::doubles_concatenate) return for_normal(state, 0.0);
    const wide low = next(state), high = next(state);
    return double_of_53_bits<Family>(high >> 11 << 32 | low);
  }
  template <class State>
  static __GPURTC_ANYWHERE float for_normal(State* state, float) {
    return uniform(state, 0.f);
  }
  template <class State>
  static __GPURTC_ANYWHERE double for_normal(State* state, double) {
    const wide low = next(state), high = next(state);
    return double_of_53_bits<Family>(high << 21 ^ low);
  }
};

// Philox's words in a kernel, where cuRAND makes a lone double of only one.
template <class Family>
struct philox_words : words<Family> {
  template <class State>
  static __GPURTC_ANYWHERE float uniform(State* state, float) {
    return words<Family>::uniform(state, 0.f);
  }
  template <class State>
  static __GPURTC_ANYWHERE double uniform(State* state, double) {
    return Family::doubles_concatenate ? words<Family>::uniform(state, 0.0)
                                       : double_of_32_bits(next(state));
  }
};

// MRG32k3a's, from 1 to 2^32 - 209.
template <class Family>
struct residues {
  typedef Family family;
  typedef unsigned word;
  static const bool is_quasi = false;

  static __GPURTC_ANYWHERE unsigned integer(unsigned x) {
    const double scaled = Family::mrg_counts_from_zero
                              ? (x - 1) * 1.000000048661607
                              : x * 1.000000048662;
    return scaled < 4294967295.0 ? unsigned(scaled) : ~0u;
  }
  template <class State, class Real>
  static __GPURTC_ANYWHERE Real uniform(State* state, Real) {
    return Real(next(state) * (1 / 4294967087.0));
  }
  template <class State, class Real>
  static __GPURTC_ANYWHERE Real for_normal(State* state, Real) {
    return uniform(state, Real());
  }
};

// The coordinates of quasi-random points. Each gives one number, by inversion.
template <class Family, class Word>
struct coordinates {
  typedef Family family;
  typedef Word word;
  static const bool is_quasi = true;
  static const int excess = 8 * sizeof(Word) - 32;

  static __GPURTC_ANYWHERE Word integer(Word x) { return x; }
  template <class State>
  static __GPURTC_ANYWHERE float uniform(State* state, float) {
    return float_of_32_bits<Family>(unsigned(next(state) >> excess));
  }
  template <class State>
  static __GPURTC_ANYWHERE double uniform(State* state, double) {
    return excess != 0 ? double_of_53_bits<Family>(next(state) >> 11)
                       : double_of_32_bits(unsigned(next(state)));
  }
  template <class State, class Real>
  static __GPURTC_ANYWHERE Real normal(State* state, Real) {
    if (Family::approximates_quantile)
      return Real(rough_normal_quantile(2.0 * uniform(state, Real()) - 1));
    const int bits = sizeof(Real) == 8 && excess != 0 ? 53 : 32;
    const wide x = next(state) >> (32 + excess - bits), range = wide(1) << bits;
    const bool is_upper = x > range / 2;
    const double z = normal_quantile(
        (double(static_cast<long long>(is_upper ? range - 1 - x : x)) + 0.5) /
        double(range));
    return Real(is_upper ? -z : z);
  }
};

template <class Real, class State>
__GPURTC_ANYWHERE Real uniform(State* state) {
  return State::__draws::uniform(state, Real());
}

template <class Real>
struct two {
  Real x, y;
};

__GPURTC_ANYWHERE void sine_and_cosine(float angle, two<float>* both) {
  sincosf(angle, &both->x, &both->y);
}
__GPURTC_ANYWHERE void sine_and_cosine(double angle, two<double>* both) {
  sincos(angle, &both->x, &both->y);
}

// G. Box and M. Muller's transform of two uniform numbers.
template <class Real>
__GPURTC_ANYWHERE two<Real> box_muller(Real radial, Real angular) {
  two<Real> unit;
  sine_and_cosine(angular * Real(6.283185307179586), &unit);
  const Real radius = Real(sqrt(-2 * log(radial)));
  const two<Real> point = {unit.x * radius, unit.y * radius};
  return point;
}

template <class Real, class State>
__GPURTC_ANYWHERE two<Real> normal2(State* state) {
  const Real radial = State::__draws::for_normal(state, Real());
  return box_muller(radial, State::__draws::for_normal(state, Real()));
}

__GPURTC_ANYWHERE float log_normal_of(float z, float mean, float deviation) {
  return expf(mean + deviation * z);
}
__GPURTC_ANYWHERE double log_normal_of(double z, double mean,
                                       double deviation) {
  return exp(mean + deviation * z);
}

// The normal approximation, for a large mean.
__GPURTC_ANYWHERE unsigned poisson_of(double z, double mean) {
  const double count = sqrt(mean) * z + mean + 0.5;
  return count < 4294967295.0 ? unsigned(count) : ~0u;
}

// A discrete distribution in memory: this header, and then `size` columns.
struct discrete_table {
  // A. Walker's alias method: a uniform number picks a column, which gives its
  // own index if the number is below `threshold`, and else `alias`.
  struct column {
    double threshold;
    double cumulative;  // The probability of this index or a lower one.
    unsigned alias;
  };

  __GPURTC_ANYWHERE const column* columns() const {
    return reinterpret_cast<const column*>(this + 1);
  }
  __GPURTC_ANYWHERE unsigned by_alias(double u) const {
    const unsigned picked = unsigned(size * u);
    const unsigned i = picked < size ? picked : size - 1;
    return first + (u < columns()[i].threshold ? i : columns()[i].alias);
  }
  __GPURTC_ANYWHERE unsigned by_search(double u) const {
    unsigned low = 0, high = size - 1;
    while (low < high) {
      const unsigned middle = low + (high - low) / 2;
      const bool is_above = u > columns()[middle].cumulative;
      low = is_above ? middle + 1 : low;
      high = is_above ? high : middle;
    }
    return first + low;
  }

  unsigned first;  // The value of index 0.
  unsigned size;   // 0 stands for the normal approximation of Poisson's.
  double mean;     // For that approximation.
};

// The uniform number that a table is given.
template <class State>
__GPURTC_ANYWHERE double for_table(State* state) {
  typedef typename State::__draws draws;
  const wide x = draws::integer(next(state));
  if (sizeof(typename draws::word) == 8)
    return double_of_53_bits<nvidia>(x >> 11);
  return (double(unsigned(x)) + !draws::family::rounds_up) * (1 / 4294967296.0);
}

}  // namespace __gpurtc_random

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_DISTRIBUTIONS_H_
