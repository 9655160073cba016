// The states of the device APIs, and the draws that only kernels make.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_STATES_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_STATES_H_

#include "distributions.h"
#include "engines.h"

// A program defines QUALIFIERS to call the functions from host code too.
#ifdef QUALIFIERS
#define __GPURTC_RANDOM_QUALIFIERS QUALIFIERS
#else
#define __GPURTC_RANDOM_QUALIFIERS __GPURTC_DEVICE
#endif

// Normal numbers come in pairs, and a state keeps the second.
#define __GPURTC_PSEUDO_STATE(name, Engine, Draws, Family, ...)      \
  struct name {                                                      \
    typedef __gpurtc_random::Engine __engine;                        \
    typedef __gpurtc_random::Draws<__gpurtc_random::Family> __draws; \
    __VA_ARGS__;                                                     \
    int boxmuller_flag, boxmuller_flag_double;                       \
    float boxmuller_extra;                                           \
    double boxmuller_extra_double;                                   \
  }
#define __GPURTC_XORWOW_STATE(name, Family) \
  __GPURTC_PSEUDO_STATE(name, xorwow, words, Family, unsigned d, v[5])
#define __GPURTC_MRG_STATE(name, Family) \
  __GPURTC_PSEUDO_STATE(name, mrg32k3a, residues, Family, unsigned s1[3], s2[3])
#define __GPURTC_PHILOX_STATE(name, Family)                                    \
  __GPURTC_PSEUDO_STATE(name, philox, philox_words, Family, uint4 ctr, output; \
                        uint2 key; unsigned STATE)
#define __GPURTC_SOBOL_STATE(name, Family, Word, scrambled)             \
  struct name {                                                         \
    typedef __gpurtc_random::sobol<Word> __engine;                      \
    typedef __gpurtc_random::coordinates<__gpurtc_random::Family, Word> \
        __draws;                                                        \
    static const bool __is_scrambled = scrambled;                       \
    Word i, x, c, direction_vectors[8 * sizeof(Word)];                  \
  }
#define __GPURTC_MISSING_STATE(name) \
  struct __attribute__((             \
      unavailable("gpurtc's kernels lack this generator"))) name

namespace __gpurtc_random {

enum spare_kind { no_spare, spare_normal, spare_log_normal };

template <class State>
__GPURTC_ANYWHERE void start(wide seed, wide subsequence, wide offset,
                             State* state) {
  typedef typename State::__engine engine;
  engine::template seed<typename State::__draws::family>(seed, state);
  engine::skip(subsequence, subsequences, state);
  engine::skip(offset, steps, state);
  state->boxmuller_flag = state->boxmuller_flag_double = no_spare;
  state->boxmuller_extra = 0, state->boxmuller_extra_double = 0;
}

// Gives the left-over number if it is of this kind, and else draws a pair.
template <spare_kind kind, class Real, class State>
__GPURTC_ANYWHERE Real one_of_pair(State* state, Real mean, Real deviation) {
  const bool is_double = sizeof(Real) == 8;
  int& held = is_double ? state->boxmuller_flag_double : state->boxmuller_flag;
  if (held == kind) {
    held = no_spare;
    return is_double ? Real(state->boxmuller_extra_double)
                     : Real(state->boxmuller_extra);
  }
  two<Real> pair = normal2<Real>(state);
  if (kind == spare_log_normal) {
    pair.x = log_normal_of(pair.x, mean, deviation);
    pair.y = log_normal_of(pair.y, mean, deviation);
  }
  held = kind;
  if (is_double) {
    state->boxmuller_extra_double = pair.y;
  } else {
    state->boxmuller_extra = float(pair.y);
  }
  return pair.x;
}

// D. Knuth's product of uniform numbers.
template <class State>
__GPURTC_ANYWHERE unsigned small_poisson(State* state, double mean) {
  typedef typename State::__draws::family::poisson_product Real;
  Real product = log_normal_of(Real(mean), Real(0), Real(1));
  unsigned count = 0;
  while ((product *= uniform<Real>(state)) > 1) ++count;
  return count;
}

// Method PA of A. Atkinson, "The computer generation of Poisson random
// variables", 1979: rejection from a logistic distribution.
template <class State>
__GPURTC_ANYWHERE unsigned atkinson_poisson(State* state, double mean) {
  const double slope = 3.141592653589793 / sqrt(3 * mean), log_mean = log(mean);
  const double bound = log((0.767 - 3.36 / mean) / slope) - mean;
  for (;;) {
    const double u = uniform<double>(state);
    const double count = floor(mean - log((1 - u) / u) / slope + 0.5);
    if (count < 0) continue;
    // u (1 - u) is the logistic density, but for a factor.
    const double height = log(uniform<double>(state) * u * (1 - u));
    if (height <= bound + count * log_mean - lgamma(count + 1))
      return unsigned(count);
  }
}

// cuRAND's method, in single precision: rejection from a generalised logistic
// distribution, whose slope and shift it has fitted to the mean.
struct skewed_logistic {
  __GPURTC_ANYWHERE explicit skewed_logistic(float mean)
      : mean(mean),
        slope(fmaf(1.4324803f, 1 / sqrtf(mean - 0.12400979f), 2.5361075e-4f)),
        shift(fmaf(0.21096735f, 1 / sqrtf(mean - 1.9738116f), 0.94201734f)) {}

  __GPURTC_ANYWHERE float probability_below(float x) const {
    const float root = 1 + expf(fmaf(slope, mean - x, -shift));
    return 1 / (root * root);
  }
  __GPURTC_ANYWHERE float quantile(float probability) const {
    return fmaf(shift + logf(1 / sqrtf(probability) - 1), -1 / slope, mean);
  }

  const float mean, slope, shift;
};

template <class State>
__GPURTC_ANYWHERE unsigned fitted_poisson(State* state, float mean) {
  const skewed_logistic envelope(mean);
  // It is multiplied by thousands, so it is rounded as a card's is.
  const float log_mean = float(log2f(mean) * 0.6931471805599453);
  for (;;) {
    const float count = floorf(envelope.quantile(uniform<float>(state)));
    const float top = 1.3f * (envelope.probability_below(count + 1) -
                              envelope.probability_below(count));
    const float height = top * uniform<float>(state);
    if (top >= 1e-20f && count >= 0 &&
        height <
            expf(fmaf(count, log_mean, -mean) - float(lgamma(count + 1.0))))
      return unsigned(count);
  }
}

// Above this mean, Poisson's distribution is taken as normal.
static const int normal_poisson_mean = 4000;

// The draws that differ between pseudo-random and quasi-random states.
template <class State, bool is_quasi = State::__draws::is_quasi>
struct lone {
  template <class Real>
  static __GPURTC_ANYWHERE Real normal(State* state, Real) {
    return one_of_pair<spare_normal>(state, Real(0), Real(1));
  }
  template <class Real>
  static __GPURTC_ANYWHERE Real log_normal(State* state, Real mean,
                                           Real deviation) {
    return State::__draws::family::shares_spare
               ? log_normal_of(normal(state, Real()), mean, deviation)
               : one_of_pair<spare_log_normal>(state, mean, deviation);
  }
  static __GPURTC_ANYWHERE unsigned poisson(State* state, double mean) {
    if (mean > normal_poisson_mean) return poisson_of(normal(state, 0.0), mean);
    if (!(mean >= 64)) return small_poisson(state, mean);
    return State::__draws::family::poisson_is_atkinsons
               ? atkinson_poisson(state, mean)
               : fitted_poisson(state, float(mean));
  }
};

template <class State>
struct lone<State, true> {
  template <class Real>
  static __GPURTC_ANYWHERE Real normal(State* state, Real) {
    return State::__draws::normal(state, Real());
  }
  template <class Real>
  static __GPURTC_ANYWHERE Real log_normal(State* state, Real mean,
                                           Real deviation) {
    return log_normal_of(normal(state, Real()), mean, deviation);
  }
  static __GPURTC_ANYWHERE unsigned poisson(State* state, double mean) {
    if (mean >= 1000) return poisson_of(normal(state, 0.0), mean);
    // Inversion. exp(-mean) would underflow, so each side gets half of it.
    const double target =
        (uniform<double>(state) - 1 / 8589934592.0) * exp(mean / 2);
    double term = exp(-mean / 2), sum = term;
    unsigned count = 0;
    while (sum < target) sum += term *= mean / ++count;
    return count;
  }
};

template <class State>
__GPURTC_ANYWHERE unsigned discrete(State* state, const void* distribution) {
  typedef typename State::__draws draws;
  const discrete_table* table =
      static_cast<const discrete_table*>(distribution);
  if (table->size == 0)
    return poisson_of(lone<State>::normal(state, 0.0), table->mean);
  return draws::is_quasi && draws::family::discrete_keeps_order
             ? table->by_search(for_table(state))
             : table->by_alias(for_table(state));
}

// Philox's next blocks, drawn at once.
template <class State, int blocks>
struct ahead : replay<words<typename State::__draws::family> > {
  __GPURTC_ANYWHERE explicit ahead(State* state) {
    for (int i = 0; i < blocks; ++i)
      State::__engine::next4(state, drawn + 4 * i);
    this->at = drawn;
  }

  unsigned drawn[4 * blocks];
};

}  // namespace __gpurtc_random

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_STATES_H_
