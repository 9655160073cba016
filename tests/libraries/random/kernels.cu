// Prints what each function of a device API draws, one line for each. It builds
// with the vendors' own headers too, which is how the recordings were made.
#include <stdio.h>

#if defined(__HIPCC__)
#include <hiprand/hiprand_kernel.h>
#define API(name) hip##name
#define RAND(name) hiprand##name
#elif defined(__MUSACC__)
#include <murand_kernel.h>
#define API(name) musa##name
#define RAND(name) murand##name
#else
#include <curand_kernel.h>
#define API(name) cuda##name
#define RAND(name) curand##name
#endif

typedef unsigned long long Wide;

struct Log {
  __device__ void Add(const char* name, double value) {
    int i = 0;
    for (; name[i] != 0; ++i) names[count][i] = name[i];
    names[count][i] = 0;
    values[count++] = value;
  }
  template <class Pair>
  __device__ void Add2(const char* name, Pair pair) {
    Add(name, pair.x);
    Add(name, pair.y);
  }
  template <class Four>
  __device__ void Add4(const char* name, Four four) {
    Add2(name, four);
    Add(name, four.z);
    Add(name, four.w);
  }

  int count;
  char names[128][24];
  double values[128];
};

#define DRAW(add, name, ...) log->add("rand" #name, RAND(name)(__VA_ARGS__))

template <class State>
__device__ void DrawSingles(Log* log, State* state,
                            RAND(DiscreteDistribution_t) table, int means = 8) {
  DRAW(Add, _uniform, state);
  DRAW(Add, _uniform_double, state);
  for (int i = 0; i < 3; ++i) DRAW(Add, _normal, state);
  for (int i = 0; i < 2; ++i) DRAW(Add, _log_normal, state, 0.5f, 0.25f + i);
  DRAW(Add, _normal_double, state);
  DRAW(Add, _log_normal_double, state, 0.5, 0.25);
  DRAW(Add, _poisson, state, 7.5);
  DRAW(Add, _poisson, state, 1e4);
  DRAW(Add, _discrete, state, table);
  for (int i = 0; i < means; ++i) DRAW(Add, _poisson, state, 64 + 10.5 * i * i);
}

template <class State>
__device__ void DrawFours(Log*, State*, RAND(DiscreteDistribution_t)) {}

__device__ void DrawFours(Log* log, RAND(StatePhilox4_32_10_t) * state,
                          RAND(DiscreteDistribution_t) table) {
  for (int i = 0; i < 4; ++i) {
    DRAW(Add4, 4, state);
    RAND()(state);
  }
  DRAW(Add4, _uniform4, state);
  DRAW(Add2, _uniform2_double, state);
  DRAW(Add4, _uniform4_double, state);
  DRAW(Add4, _normal4, state);
  DRAW(Add4, _normal4_double, state);
  DRAW(Add4, _log_normal4, state, 0.5f, 0.25f);
  DRAW(Add4, _log_normal4_double, state, 0.5, 0.25);
  DRAW(Add4, _poisson4, state, 3.0);
  DRAW(Add4, _discrete4, state, table);
  DRAW(Add4, _poisson4, state, 200.0);
  // The second of these starts with a normal number left over.
  for (int i = 0; i < 2; ++i) {
    DRAW(Add4, _poisson4, state, 1e4);
    DRAW(Add, _normal_double, state);
  }
}

template <class State>
__global__ void Pseudo(Log* log, RAND(DiscreteDistribution_t) table) {
  State state;
  const Wide starts[][3] = {{0, 0, 0},
                            {1234, 1, 3},
                            {~0ull, (1ull << 51) - 1, ~0ull},
                            {0x0123456789abcdef, 0x6dcba98765432, 1ull << 40}};
  for (int i = 0; i < 4; ++i) {
    RAND(_init)(starts[i][0], starts[i][1], starts[i][2], &state);
    DRAW(Add, , &state);
  }
  skipahead(0x123456789abull, &state);
  DRAW(Add, , &state);
  skipahead_sequence(0x123456789abull, &state);
  DRAW(Add, , &state);
  DRAW(Add2, _normal2, &state);
  DRAW(Add2, _normal2_double, &state);
  DRAW(Add2, _log_normal2, &state, 0.5f, 0.25f);
  DRAW(Add2, _log_normal2_double, &state, 0.5, 0.25);
  DrawSingles(log, &state, table);
  DrawFours(log, &state, table);
  DRAW(Add, , &state);
  log->Add("sizeof", sizeof state);
}

__global__ void Quasi(Log* log, RAND(DiscreteDistribution_t) table) {
  unsigned narrow[32];
  Wide wide[64];
  for (int i = 0; i < 64; ++i) {
    wide[i] = (0x9e3779b97f4a7c15 * (i + 1) | 1) << (63 - i);
    if (i < 32) narrow[i] = wide[i] >> 32;
  }
  RAND(StateSobol32_t) plain;
  RAND(_init)(narrow, 1000003, &plain);
  skipahead(77u, &plain);
  DRAW(Add, , &plain);
  // rocRAND never returns from the eighth mean with a quasi-random state.
  DrawSingles(log, &plain, table, 7);
  RAND(StateScrambledSobol64_t) scrambled;
  RAND(_init)(wide, 0x0123456789abcdef, 1000003, &scrambled);
  DrawSingles(log, &scrambled, table, 7);
}

int main() {
  RAND(DiscreteDistribution_t) table;
  Log* log;
  if (RAND(CreatePoissonDistribution)(10, &table) != 0 ||
      API(MallocManaged)(&log, sizeof *log) != 0)
    return 1;
  const struct {
    const char* name;
    void (*kernel)(Log*, RAND(DiscreteDistribution_t));
  } generators[] = {{"xorwow", Pseudo<RAND(State)>},
                    {"mrg", Pseudo<RAND(StateMRG32k3a_t)>},
                    {"philox", Pseudo<RAND(StatePhilox4_32_10_t)>},
                    {"sobol", Quasi}};
  for (const auto& generator : generators) {
    log->count = 0;
    generator.kernel<<<1, 1>>>(log, table);
    if (API(DeviceSynchronize)() != 0) return 1;
    for (int i = 0; i < log->count; ++i)
      printf("%s %s %.15g\n", generator.name, log->names[i], log->values[i]);
  }
  return RAND(DestroyDistribution)(table);
}
