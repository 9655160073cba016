// Device code beside the standard library, in every dialect. API(Malloc) is the
// dialect's name for cudaMalloc.
#include <cmath>
#include <cstdio>
#include <utility>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int Sides() const { return 0; }
};
struct Square : Shape {
  __device__ int Sides() const override { return 4; }
};

static __device__ int hidden = 1;
__managed__ float results[4];

namespace {

template <typename T, int kScale>
__global__ void Scale(T* to, T value) {
  extern __shared__ float partial[];
  partial[threadIdx.x] = value;
  __syncthreads();
  if (threadIdx.x == 0) *to = (partial[0] + partial[1]) * kScale;
}

template <typename Function>
__global__ void Apply(Function function) {
  function();
}

__host__ __device__ float Hypotenuse(std::pair<float, float> sides) {
  return std::sqrt(std::pow(sides.first, 2) +
                   max(sides.second, 0.0f) * sides.second);
}

}  // namespace

int main() {
  const int twenty = 20;
  const float side = 3;
  if (API(MemcpyToSymbol)(hidden, &twenty, sizeof twenty) != 0) return 1;
  Scale<float, 3><<<1, 2, 2 * sizeof(float)>>>(&results[0], 7);
  Apply<<<1, 1>>>([=] __device__() {
    const Shape* shape = new Square;
    results[1] = shape->Sides() + hidden;
    results[2] = Hypotenuse({side, 4}) + std::sin(0) + std::abs(-1.0f);
    results[3] = warpSize;
    delete shape;
  });
  if (API(DeviceSynchronize)() != 0 || API(GetLastError)() != 0) return 2;
  std::printf("%g %g %g %g %g\n", results[0], results[1], results[2],
              results[3], Hypotenuse({6, 8}));
}
