// The C++ classes of hipRAND and rocRAND, in cuRAND's spelling.

#if defined(__cplusplus) && __cplusplus >= 201103L
#include <curand/curand_kernel.h>

#include <limits>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>

namespace curand_cpp {

class error : public std::runtime_error {
 public:
  typedef curandStatus_t error_type;

  explicit error(error_type code)
      : std::runtime_error(to_string(code)), code_(code) {}

  error_type error_code() const noexcept { return code_; }
  std::string error_string() const { return what(); }
  static std::string to_string(error_type code) {
    return "The random-number library returned status " + std::to_string(code);
  }
  bool operator==(const error& other) const { return code_ == other.code_; }
  bool operator!=(const error& other) const { return code_ != other.code_; }

 private:
  error_type code_;
};

namespace detail {

inline void check(curandStatus_t status) {
  if (status != CURAND_STATUS_SUCCESS) throw error(status);
}

template <curandRngType_t Type, class Result>
class engine {
 public:
  typedef Result result_type;
  typedef curandOrdering_t order_type;
  typedef unsigned long long offset_type;

  // Takes the generator over, and sets the argument to null.
  explicit engine(curandGenerator_t& generator) : generator_(generator) {
    if (generator == nullptr) throw error(CURAND_STATUS_NOT_INITIALIZED);
    generator = nullptr;
  }

  void stream(cudaStream_t value) { check(curandSetStream(handle(), value)); }
  void order(order_type value) {
    check(curandSetGeneratorOrdering(handle(), value));
  }
  void offset(offset_type value) {
    check(curandSetGeneratorOffset(handle(), value));
  }
  void operator()(Result* output, size_t count) { bits(output, count); }
  static constexpr Result min() { return 0; }
  static constexpr Result max() { return std::numeric_limits<Result>::max(); }
  static constexpr curandRngType_t type() { return Type; }

  // The rest is for the distributions.
  curandGenerator_t handle() const { return generator_.get(); }
  void bits(unsigned char* output, size_t count) {
    check(curandGenerateChar(handle(), output, count));
  }
  void bits(unsigned short* output, size_t count) {
    check(curandGenerateShort(handle(), output, count));
  }
  void bits(unsigned* output, size_t count) {
    check(curandGenerate(handle(), output, count));
  }
  void bits(unsigned long long* output, size_t count) {
    check(curandGenerateLongLong(handle(), output, count));
  }

 protected:
  engine(offset_type first, order_type ordering) {
    curandGenerator_t generator = nullptr;
    check(curandCreateGenerator(&generator, Type));
    generator_.reset(generator);
    order(ordering);
    if (first != 0) offset(first);
  }

 private:
  struct destroyer {
    typedef curandGenerator_t pointer;
    void operator()(pointer generator) const {
      (void)curandDestroyGenerator(generator);
    }
  };

  std::unique_ptr<void, destroyer> generator_;
};

template <curandRngType_t Type, unsigned long long DefaultSeed>
struct pseudo_engine : engine<Type, unsigned> {
  typedef unsigned long long seed_type;
  static constexpr seed_type default_seed = DefaultSeed;

  pseudo_engine(seed_type value = DefaultSeed, unsigned long long offset = 0,
                curandOrdering_t order = CURAND_ORDERING_PSEUDO_DEFAULT)
      : engine<Type, unsigned>(offset, order) {
    seed(value);
  }
  pseudo_engine(seed_type value, curandOrdering_t order)
      : pseudo_engine(value, 0, order) {}
  explicit pseudo_engine(curandGenerator_t& generator)
      : engine<Type, unsigned>(generator) {}

  void seed(seed_type value) {
    check(curandSetPseudoRandomGeneratorSeed(this->handle(), value));
  }
};
template <curandRngType_t Type, unsigned long long DefaultSeed>
const unsigned long long pseudo_engine<Type, DefaultSeed>::default_seed;

template <curandRngType_t Type, class Result, unsigned DefaultDimensions>
struct quasi_engine : engine<Type, Result> {
  typedef unsigned dimensions_num_type;
  static constexpr unsigned default_num_dimensions = DefaultDimensions;

  quasi_engine(unsigned count = DefaultDimensions,
               unsigned long long offset = 0,
               curandOrdering_t order = CURAND_ORDERING_QUASI_DEFAULT)
      : engine<Type, Result>(offset, order) {
    dimensions(count);
  }
  explicit quasi_engine(curandGenerator_t& generator)
      : engine<Type, Result>(generator) {}

  void dimensions(unsigned count) {
    check(curandSetQuasiRandomGeneratorDimensions(this->handle(), count));
  }
};
template <curandRngType_t Type, class Result, unsigned DefaultDimensions>
const unsigned
    quasi_engine<Type, Result, DefaultDimensions>::default_num_dimensions;

}  // namespace detail

#define GPURTC_PSEUDO_ENGINE(name, type, seed)                    \
  template <unsigned long long DefaultSeed = seed>                \
  using name##_engine = detail::pseudo_engine<type, DefaultSeed>; \
  typedef name##_engine<> name
#define GPURTC_QUASI_ENGINE(name, type, Result)                                \
  template <unsigned DefaultDimensions = 1>                                    \
  using name##_engine = detail::quasi_engine<type, Result, DefaultDimensions>; \
  typedef name##_engine<> name
GPURTC_PSEUDO_ENGINE(xorwow, CURAND_RNG_PSEUDO_XORWOW, 0);
GPURTC_PSEUDO_ENGINE(mrg32k3a, CURAND_RNG_PSEUDO_MRG32K3A, 12345);
GPURTC_PSEUDO_ENGINE(philox4x32_10, CURAND_RNG_PSEUDO_PHILOX4_32_10,
                     CURAND_PHILOX4x32_DEFAULT_SEED);
GPURTC_PSEUDO_ENGINE(mtgp32, CURAND_RNG_PSEUDO_MTGP32, 0);
GPURTC_PSEUDO_ENGINE(mt19937, CURAND_RNG_PSEUDO_MT19937, 0);
GPURTC_QUASI_ENGINE(sobol32, CURAND_RNG_QUASI_SOBOL32, unsigned);
GPURTC_QUASI_ENGINE(scrambled_sobol32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
                    unsigned);
GPURTC_QUASI_ENGINE(sobol64, CURAND_RNG_QUASI_SOBOL64, unsigned long long);
GPURTC_QUASI_ENGINE(scrambled_sobol64, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64,
                    unsigned long long);
#undef GPURTC_PSEUDO_ENGINE
#undef GPURTC_QUASI_ENGINE

typedef xorwow default_random_engine;
typedef std::random_device random_device;

// Each distribution has the parameters of the standard library's.
template <class Integer = unsigned>
struct uniform_int_distribution : std::uniform_int_distribution<Integer> {
  uniform_int_distribution() {}

  template <class Engine>
  void operator()(Engine& engine, Integer* output, size_t count) {
    engine.bits(output, count);
  }
};

template <class Real = float>
struct uniform_real_distribution : std::uniform_real_distribution<Real> {
  uniform_real_distribution()
      : std::uniform_real_distribution<Real>(Real(1 / 4294967296.0), 1) {}

  template <class Engine>
  void operator()(Engine& engine, Real* output, size_t count) {
    detail::check(generate(engine.handle(), output, count));
  }

 private:
  static curandStatus_t generate(curandGenerator_t generator, float* output,
                                 size_t count) {
    return curandGenerateUniform(generator, output, count);
  }
  static curandStatus_t generate(curandGenerator_t generator, double* output,
                                 size_t count) {
    return curandGenerateUniformDouble(generator, output, count);
  }
};

#define GPURTC_NORMAL_DISTRIBUTION(name, floats, doubles, mean, deviation)  \
  template <class Real = float>                                             \
  struct name : std::name<Real> {                                           \
    using std::name<Real>::name;                                            \
                                                                            \
    template <class Engine>                                                 \
    void operator()(Engine& engine, Real* output, size_t count) {           \
      detail::check(generate(engine.handle(), output, count));              \
    }                                                                       \
                                                                            \
   private:                                                                 \
    curandStatus_t generate(curandGenerator_t from, float* to, size_t n) {  \
      return floats(from, to, n, this->mean(), this->deviation());          \
    }                                                                       \
    curandStatus_t generate(curandGenerator_t from, double* to, size_t n) { \
      return doubles(from, to, n, this->mean(), this->deviation());         \
    }                                                                       \
  }
GPURTC_NORMAL_DISTRIBUTION(normal_distribution, curandGenerateNormal,
                           curandGenerateNormalDouble, mean, stddev);
GPURTC_NORMAL_DISTRIBUTION(lognormal_distribution, curandGenerateLogNormal,
                           curandGenerateLogNormalDouble, m, s);
#undef GPURTC_NORMAL_DISTRIBUTION

template <class Integer = unsigned>
struct poisson_distribution : std::poisson_distribution<Integer> {
  using std::poisson_distribution<Integer>::poisson_distribution;

  template <class Engine>
  void operator()(Engine& engine, Integer* output, size_t count) {
    detail::check(
        curandGeneratePoisson(engine.handle(), output, count, this->mean()));
  }
};

inline int version() {
  int number = 0;
  detail::check(curandGetVersion(&number));
  return number;
}

}  // namespace curand_cpp
#endif
