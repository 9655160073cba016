// Prints a number from each of the C++ classes. A host compiler builds it.
#include <stdio.h>

#include <hiprand/hiprand.hpp>
#include <rocrand/rocrand.hpp>

template <class Distribution, class Engine>
void PrintLast(Distribution distribution, Engine& engine, int count = 2) {
  typename Distribution::result_type* numbers;
  if (hipMallocManaged(&numbers, count * sizeof *numbers) != hipSuccess) return;
  distribution(engine, numbers, count);
  if (hipDeviceSynchronize() != hipSuccess) return;
  printf("%.17g\n", static_cast<double>(numbers[count - 1]));
}

int main() {
  using namespace hiprand_cpp;
  default_random_engine seeded(7);
  xorwow engine = std::move(seeded);
  PrintLast(uniform_int_distribution<>(), engine);
  PrintLast(uniform_real_distribution<double>(), engine);
  PrintLast(normal_distribution<>(1, 3), engine);
  PrintLast(lognormal_distribution<double>(1, 3), engine);
  PrintLast(poisson_distribution<>(50), engine);
  rocrand_cpp::sobol32 plane(2);
  PrintLast(rocrand_cpp::uniform_int_distribution<>(), plane, 6);
  try {
    PrintLast(rocrand_cpp::uniform_int_distribution<>(), plane, 5);
  } catch (const rocrand_cpp::error& error) {
    printf("%d\n", error.error_code());
  }
}
