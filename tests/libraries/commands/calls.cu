// Calls cuBLAS in the way that its first argument names, and exits with 1 if an
// expectation fails.
#include <cublasXt.h>
#include <cublas_v2.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#define EXPECT(condition) \
  if (!(condition))       \
  std::fprintf(stderr, "Line %d: %s\n", __LINE__, #condition), std::exit(1)
#define OK(call) EXPECT((call) == 0)

using Floats = std::vector<float>;

const float kOne = 1, kZero = 0;
cublasHandle_t blas;

__global__ void ramp(float* out, int stride) {
  out[threadIdx.x * stride] = threadIdx.x + 1;
}
__global__ void lane(float* out) { out[threadIdx.x] = threadIdx.x % warpSize; }
__global__ void rounded(float* out) {
  out[threadIdx.x] = sinf(threadIdx.x) * (1 + warpSize * 1e-8f);
}
__global__ void count_from(float* out, float value) {
  out[threadIdx.x] = value + threadIdx.x;
}
__global__ void share(float* parts) { parts[blockIdx.x] = 1000.0f / gridDim.x; }

float* Allocate(size_t count) {
  float* address;
  OK(cudaMalloc(&address, count * sizeof(float)));
  return address;
}

template <typename T = float>
T* Upload(const std::vector<T>& values) {
  T* address =
      reinterpret_cast<T*>(Allocate(values.size() * sizeof(T) / sizeof(float)));
  OK(cudaMemcpy(address, values.data(), values.size() * sizeof(T),
                cudaMemcpyDefault));
  return address;
}

Floats Download(const float* address, size_t count) {
  Floats values(count);
  OK(cudaMemcpy(values.data(), address, count * sizeof(float),
                cudaMemcpyDefault));
  return values;
}

int Attribute(cudaDeviceAttr which) {
  int value;
  OK(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

cudaStream_t UseNewStream() {
  cudaStream_t stream;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cublasSetStream(blas, stream));
  return stream;
}

// Of an 8 by 8 matrix.
float* Square(const float* a) {
  float* const c = Allocate(64);
  OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &kOne, a, 8, a, 8,
                 &kZero, c, 8));
  return c;
}

// Nothing writes the padding, or the output before its call.
void Correct() {
  float* const a = Allocate(6);
  float* const c = Allocate(6);
  ramp<<<1, 2>>>(a, 1);
  ramp<<<1, 2>>>(a + 4, 1);
  OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne, a, 4, a, 4,
                 &kZero, c, 4));
  float* const d = Allocate(4);
  float* const e = Allocate(4);
  float** const in = Upload<float*>({a, c});
  OK(cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne, in, 4,
                        in, 4, &kZero, Upload<float*>({d, e}), 2, 2));
  EXPECT(Download(d, 4) == Floats({3, 6, 3, 6}));
  float sum;
  OK(cublasSasum(blas, 4, e, 1, &sum));
  EXPECT(sum == 162);
}

// Each NaN stands for an element that nothing writes.
float* UploadSome(const Floats& values) {
  float* const address = Allocate(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i] == values[i])
      OK(cudaMemcpy(address + i, &values[i], sizeof(float), cudaMemcpyDefault));
  }
  return address;
}

Floats UnitProduct(cublasFillMode_t triangle, const Floats& packed) {
  float* const x = Upload(Floats(3, 1));
  OK(cublasStpmv(blas, triangle, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 3,
                 UploadSome(packed), x, 1));
  return Download(x, 3);
}

Floats Rotated(const Floats& parameters) {
  float* const x = Upload({1, 10});
  OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  OK(cublasSrotm(blas, 1, x, 1, x + 1, 1, UploadSome(parameters)));
  return Download(x, 2);
}

void Implied() {
  EXPECT(UnitProduct(CUBLAS_FILL_MODE_UPPER, {NAN, 2, NAN, 3, 4, NAN}) ==
         Floats({6, 5, 1}));
  EXPECT(UnitProduct(CUBLAS_FILL_MODE_LOWER, {NAN, 2, 3, NAN, 4, NAN}) ==
         Floats({1, 3, 8}));
  EXPECT(Rotated({-2}) == Floats({1, 10}));
  EXPECT(Rotated({0, NAN, 2, 3}) == Floats({31, 12}));
  EXPECT(Rotated({1, 2, NAN, NAN, 3}) == Floats({12, 29}));
}

void NotImplied() {
  UnitProduct(CUBLAS_FILL_MODE_LOWER, {1, 2, 3, 1, NAN, 1});
  Rotated({-1, 1, 2, NAN, 3});
}

// Two products of 2 by 2 matrices, whose columns are 4 apart.
void Batch(int stride) {
  float* const a = Upload(Floats(4));
  float* const c = Allocate(16);
  OK(cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne,
                               a, 2, 0, a, 2, 0, &kZero, c, 4, stride, 2));
  float** const in = Upload<float*>({a, a});
  OK(cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne, in, 2,
                        in, 2, &kZero, Upload<float*>({c + stride, c}), 4, 2));
  OK(cudaDeviceSynchronize());
}

// C has padding, which differs between profiles.
void ProductOnHost(const float* a) {
  cublasXtHandle_t xt;
  int device = 0;
  OK(cublasXtCreate(&xt));
  OK(cublasXtDeviceSelect(xt, 1, &device));
  const Floats b = {1, 1};
  Floats c(4, Attribute(cudaDevAttrWarpSize));
  OK(cublasXtSgemm(xt, CUBLAS_OP_N, CUBLAS_OP_N, 1, 2, 1, &kOne, a, 1, b.data(),
                   1, &kZero, c.data(), 2));
}

void WrongOnHost() {
  const float a = Attribute(cudaDevAttrWarpSize);
  ProductOnHost(&a);
}

void FreedForHost() {
  float* const a = Upload(Floats(1));
  OK(cudaFree(a));
  ProductOnHost(a);
}

void Overrun() {
  OK(cublasSaxpy(blas, 65, &kOne, Upload(Floats(65)), 1, Upload(Floats(64)),
                 1));
  OK(cudaDeviceSynchronize());
}

void Unwritten() { Square(Allocate(64)); }

void Race() {
  float* const x = Upload(Floats(64));
  UseNewStream();
  OK(cublasSscal(blas, 64, &kOne, x, 1));
  ramp<<<1, 64>>>(x, 1);
  OK(cudaDeviceSynchronize());
}

void Fault() {
  static float on_host[4096];
  const bool blocks = std::getenv("CUDA_LAUNCH_BLOCKING") != nullptr;
  EXPECT(cublasSscal(blas, 1, &kOne, on_host + 2048, 1) ==
         (blocks ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS));
  EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
  EXPECT(cudaMemset(on_host, 0, 1) == cudaErrorIllegalAddress);
}

void Capture() {
  float* const x = Upload({1, 2});
  const cudaStream_t stream = UseNewStream();
  const auto capture = [&](float factor) {
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cublasSscal(blas, 2, &factor, x, 1));
    OK(cudaStreamEndCapture(stream, &graph));
    return graph;
  };
  cudaGraph_t graph = capture(2), clone;
  cudaGraphNode_t node;
  cudaGraphNodeType type;
  cudaKernelNodeParams parameters;
  size_t count = 1;
  OK(cudaGraphGetNodes(graph, &node, &count));
  OK(cudaGraphNodeGetType(node, &type));
  EXPECT(type == cudaGraphNodeTypeKernel);
  EXPECT(cudaGraphKernelNodeGetParams(node, &parameters) ==
         cudaErrorInvalidDeviceFunction);
  OK(cudaGraphDebugDotPrint(graph, "graph.dot", 0));
  std::ostringstream dot;
  dot << std::ifstream("graph.dot").rdbuf();
  EXPECT(dot.str().find("cublasSscal") != std::string::npos);

  OK(cudaGraphClone(&clone, graph));
  OK(cudaGraphNodeFindInClone(&node, node, clone));
  OK(cudaGraphDestroy(graph));
  cudaGraphExec_t executable;
  OK(cudaGraphInstantiate(&executable, clone));
  const auto launch = [&] {
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaStreamSynchronize(stream));
    return Download(x, 2);
  };
  EXPECT(launch() == Floats({2, 4}));
  EXPECT(launch() == Floats({4, 8}));
  cudaGraphExecUpdateResultInfo result;
  OK(cudaGraphExecUpdate(executable, capture(-1), &result));
  OK(cublasDestroy(blas));
  EXPECT(launch() == Floats({-4, -8}));
  OK(cudaGraphNodeSetEnabled(executable, node, 0));
  EXPECT(launch() == Floats({-4, -8}));
}

// All that differs between profiles here is harmless.
void Portable() {
  Correct();
  float* const x = Allocate(64);
  rounded<<<1, 64>>>(x);
  Download(Square(x), 64);
  float value;
  OK(cublasSdot(blas, 32, x, 1, x + 11, 1, &value));

  const int blocks = Attribute(cudaDevAttrMultiProcessorCount);
  float* const parts = Allocate(blocks);
  share<<<blocks, 1>>>(parts);
  OK(cublasSasum(blas, blocks, parts, 1, &value));

  float* const y = Upload(Floats(8, 3));
  for (const float factor : {1.0f * blocks, 1.0f / blocks})
    OK(cublasSscal(blas, 8, &factor, y, 1));
  Download(y, 8);
}

// The wrong values go on through memory, and then through a scalar.
void WrongKernel() {
  float* const x = Allocate(64);
  lane<<<1, 64>>>(x);
  float sum;
  OK(cublasSasum(blas, 64, Square(x), 1, &sum));
  float* const y = Upload(Floats(8, 3));
  OK(cublasSscal(blas, 8, &sum, y, 1));
  Download(y, 8);
}

// Nothing is copied back.
void WrongArgument() {
  float* const x = Allocate(64);
  count_from<<<1, 64>>>(x, Attribute(cudaDevAttrWarpSize));
  float dot;
  OK(cublasSdot(blas, 64, x, 1, x, 1, &dot));
}

void WrongScalar() {
  float* const x = Upload({0, 0, 0, 0.5f, 0, 0});
  const float factor = Attribute(cudaDevAttrWarpSize);
  OK(cublasSscal(blas, 4, &factor, x + 1, 1));
  Download(x, 6);
}

int main(int, char** arguments) {
  const std::map<std::string, void (*)()> cases = {
      {"correct", Correct},
      {"implied", Implied},
      {"not_implied", NotImplied},
      {"interleaved", [] { Batch(2); }},
      {"overlapping", [] { Batch(5); }},
      {"same_output", [] { Batch(0); }},
      {"on_host", [] { ProductOnHost(&kOne); }},
      {"wrong_on_host", WrongOnHost},
      {"freed_for_host", FreedForHost},
      {"overrun", Overrun},
      {"unwritten", Unwritten},
      {"race", Race},
      {"fault", Fault},
      {"capture", Capture},
      {"portable", Portable},
      {"wrong_kernel", WrongKernel},
      {"wrong_argument", WrongArgument},
      {"wrong_scalar", WrongScalar}};
  OK(cublasCreate(&blas));
  cases.at(arguments[1])();
}
