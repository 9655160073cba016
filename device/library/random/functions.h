// The functions that every device API has, under one vendor's names. It is
// included once for each API, with these macros, which it undefines:
//
//   __NAME(suffix)      The name of a function.
//   __DOUBLES(name, n)  The name of a function that gives n doubles.
//   __QUALIFIERS        Where the functions may be called.
//   __WITHOUT_POISSON   Optional: the API has no discrete distributions.

#define __FUNCTION       \
  template <class State> \
  __QUALIFIERS
#define __OURS ::__gpurtc_random
#define __ONLY_IF(condition) \
  typename ::__gpurtc::only_if<(condition), void>::type
#define __WORD typename State::__engine::word

// These have the same names in every API.
#ifndef __GPURTC_RANDOM_SKIPS
#define __GPURTC_RANDOM_SKIPS
template <class State>
__GPURTC_ANYWHERE __ONLY_IF(sizeof(__WORD) != 0)
    skipahead(unsigned long long count, State* state) {
  State::__engine::skip(count, __OURS::steps, state);
}
template <class State>
__GPURTC_ANYWHERE __ONLY_IF(!State::__draws::is_quasi)
    skipahead_sequence(unsigned long long count, State* state) {
  const bool is_long = State::__engine::has_sequences &&
                       State::__draws::family::mrg_has_sequences;
  State::__engine::skip(
      count, is_long ? __OURS::sequences : __OURS::subsequences, state);
}
template <class State>
__GPURTC_ANYWHERE __ONLY_IF(State::__engine::has_sequences ||
                            State::__draws::family::all_skip_subsequences)
    skipahead_subsequence(unsigned long long count, State* state) {
  State::__engine::skip(count, __OURS::subsequences, state);
}
#endif

__FUNCTION __ONLY_IF(!State::__draws::is_quasi)
    __NAME(_init)(unsigned long long seed, unsigned long long subsequence,
                  unsigned long long offset, State* state) {
  __OURS::start(seed, subsequence, offset, state);
}
__FUNCTION __ONLY_IF(!State::__is_scrambled)
    __NAME(_init)(const __WORD* directions, __WORD offset, State* state) {
  State::__engine::start(directions, 0, offset, state);
}
__FUNCTION __ONLY_IF(State::__is_scrambled)
    __NAME(_init)(const __WORD* directions, __WORD constant, __WORD offset,
                  State* state) {
  State::__engine::start(directions, constant, offset, state);
}

__FUNCTION __WORD __NAME()(State* state) {
  return State::__draws::integer(__OURS::next(state));
}
__FUNCTION uint4 __NAME(4)(State* state) {
  const __OURS::ahead<State, 1> next(state);
  return make_uint4(next.drawn[0], next.drawn[1], next.drawn[2], next.drawn[3]);
}

// `blocks` is how many of Philox's blocks make four numbers.
#define __REAL_FUNCTIONS(Real, blocks, __ONE, __MANY)                         \
  __FUNCTION Real __ONE(_uniform)(State * state) {                            \
    return __OURS::uniform<Real>(state);                                      \
  }                                                                           \
  __FUNCTION Real##4 __MANY(_uniform, 4)(State * state) {                     \
    __OURS::ahead<State, blocks> next(state);                                 \
    Real each[4];                                                             \
    for (int i = 0; i < 4; ++i) each[i] = __OURS::uniform<Real>(&next);       \
    return make_##Real##4(each[0], each[1], each[2], each[3]);                \
  }                                                                           \
  __FUNCTION Real __ONE(_normal)(State * state) {                             \
    return __OURS::lone<State>::normal(state, Real());                        \
  }                                                                           \
  __FUNCTION Real##2 __MANY(_normal, 2)(State * state) {                      \
    const __OURS::two<Real> pair = __OURS::normal2<Real>(state);              \
    return make_##Real##2(pair.x, pair.y);                                    \
  }                                                                           \
  __FUNCTION Real##4 __MANY(_normal, 4)(State * state) {                      \
    __OURS::ahead<State, blocks> next(state);                                 \
    const __OURS::two<Real> first = __OURS::normal2<Real>(&next);             \
    const __OURS::two<Real> second = __OURS::normal2<Real>(&next);            \
    return make_##Real##4(first.x, first.y, second.x, second.y);              \
  }                                                                           \
  __FUNCTION Real __ONE(_log_normal)(State * state, Real mean, Real stddev) { \
    return __OURS::lone<State>::log_normal(state, mean, stddev);              \
  }                                                                           \
  __FUNCTION Real##2 __MANY(_log_normal, 2)(State * state, Real mean,         \
                                            Real stddev) {                    \
    const Real##2 z = __MANY(_normal, 2)(state);                              \
    return make_##Real##2(__OURS::log_normal_of(z.x, mean, stddev),           \
                          __OURS::log_normal_of(z.y, mean, stddev));          \
  }                                                                           \
  __FUNCTION Real##4 __MANY(_log_normal, 4)(State * state, Real mean,         \
                                            Real stddev) {                    \
    const Real##4 z = __MANY(_normal, 4)(state);                              \
    return make_##Real##4(__OURS::log_normal_of(z.x, mean, stddev),           \
                          __OURS::log_normal_of(z.y, mean, stddev),           \
                          __OURS::log_normal_of(z.z, mean, stddev),           \
                          __OURS::log_normal_of(z.w, mean, stddev));          \
  }
#define __FLOATS(name, count) __NAME(name##count)
#define __DOUBLE(name) __NAME(name##_double)
__REAL_FUNCTIONS(float, 1, __NAME, __FLOATS)
__REAL_FUNCTIONS(double, 2, __DOUBLE, __DOUBLES)

__FUNCTION double2 __DOUBLES(_uniform, 2)(State* state) {
  __OURS::ahead<State, 1> next(state);
  const double first = __OURS::uniform<double>(&next);
  return make_double2(first, __OURS::uniform<double>(&next));
}

#ifndef __WITHOUT_POISSON
__FUNCTION unsigned __NAME(_poisson)(State* state, double mean) {
  return __OURS::lone<State>::poisson(state, mean);
}
__FUNCTION uint4 __NAME(_poisson4)(State* state, double mean) {
  if (mean > __OURS::normal_poisson_mean &&
      !State::__draws::family::poisson4_repeats_one) {
    const double4 z = __DOUBLES(_normal, 4)(state);
    return make_uint4(
        __OURS::poisson_of(z.x, mean), __OURS::poisson_of(z.y, mean),
        __OURS::poisson_of(z.z, mean), __OURS::poisson_of(z.w, mean));
  }
  unsigned each[4];
  for (int i = 0; i < 4; ++i) each[i] = __NAME(_poisson)(state, mean);
  return make_uint4(each[0], each[1], each[2], each[3]);
}
__FUNCTION unsigned __NAME(_discrete)(State* state, const void* table) {
  return __OURS::discrete(state, table);
}
__FUNCTION uint4 __NAME(_discrete4)(State* state, const void* table) {
  (void)state->ctr;  // Only Philox has this function.
  unsigned each[4];
  for (int i = 0; i < 4; ++i) each[i] = __OURS::discrete(state, table);
  return make_uint4(each[0], each[1], each[2], each[3]);
}
#endif

#undef __DOUBLE
#undef __DOUBLES
#undef __FLOATS
#undef __FUNCTION
#undef __NAME
#undef __ONLY_IF
#undef __OURS
#undef __QUALIFIERS
#undef __REAL_FUNCTIONS
#undef __WITHOUT_POISSON
#undef __WORD
