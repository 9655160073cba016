// Usage: streams CASE [fixed]. Each case races between streams unless it is
// fixed, in a way of its own.
#include <atomic>
#include <chrono>
#include <string>
#include <thread>

constexpr int N = 256;
constexpr size_t SIZE = N * sizeof(int);

__global__ void produce(int* data, int stride = 1) {
  data[threadIdx.x * stride] = threadIdx.x;
}

__global__ void consume(const int* data, int* out) {
  out[threadIdx.x] = data[threadIdx.x] + 1;
}

__global__ void count(int* total) { atomicAdd(total, 1); }

__global__ void publish(int* data, int* flag) {
  *data = 1;
  __threadfence();
  atomicExch(flag, 1);
}

__global__ void collect(const int* data, int* flag, int* out) {
  if (atomicAdd(flag, 0) == 0) return;
  __threadfence();
  *out = *data;
}

int main(int argc, char** argv) {
  const std::string name = argv[1];
  const bool fixed = argc > 2;
  int *data, *out, *pinned;
  cudaMalloc(&data, 2 * SIZE);
  cudaMalloc(&out, SIZE);
  cudaMallocHost(&pinned, SIZE);
  cudaMemset(data, 0, 2 * SIZE);
  cudaMemset(out, 0, SIZE);
  cudaStream_t a, b, blocking;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  cudaStreamCreate(&blocking);
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaDeviceSynchronize();

  if (name == "event") {
    produce<<<1, N, 0, a>>>(data);
    cudaEventRecord(event, a);
    if (fixed) cudaStreamWaitEvent(b, event);
    consume<<<1, N, 0, b>>>(data, out);
  } else if (name == "early_event") {
    if (!fixed) cudaEventRecord(event, a);
    produce<<<1, N, 0, a>>>(data);
    if (fixed) cudaEventRecord(event, a);
    cudaEventSynchronize(event);
    consume<<<1, N, 0, b>>>(data, out);
  } else if (name == "query") {
    produce<<<1, N, 0, a>>>(data);
    while (cudaStreamQuery(fixed ? a : b) != cudaSuccess) {
    }
    consume<<<1, N, 0, b>>>(data, out);
  } else if (name == "callback") {
    static std::atomic<bool> called;
    produce<<<1, N, 0, a>>>(data);
    cudaLaunchHostFunc(fixed ? a : b, [](void*) { called = true; }, nullptr);
    while (!called) {
    }
    cudaStreamSynchronize(b);
    consume<<<1, N, 0, b>>>(data, out);
  } else if (name == "default_stream") {
    produce<<<1, N>>>(data);
    consume<<<1, N, 0, fixed ? blocking : a>>>(data, out);
  } else if (name == "graph") {
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal);
    produce<<<1, N, 0, a>>>(data);
    cudaStreamEndCapture(a, &graph);
    cudaGraphInstantiate(&replay, graph, 0);
    cudaGraphLaunch(replay, a);
    consume<<<1, N, 0, fixed ? a : b>>>(data, out);
  } else if (name == "download") {
    int result[N];
    produce<<<1, N, 0, fixed ? blocking : a>>>(data);
    cudaMemcpy(result, data, SIZE, cudaMemcpyDeviceToHost);
  } else if (name == "upload") {
    consume<<<1, N, 0, a>>>(data, out);
    cudaMemcpyAsync(data + N - !fixed, pinned, SIZE, cudaMemcpyHostToDevice, b);
  } else if (name == "interleaved") {
    produce<<<1, N / 2, 0, a>>>(data, 2);
    produce<<<1, N / 2, 0, b>>>(data + (fixed ? 1 : 2), 2);
  } else if (name == "fill") {
    count<<<1, 1, 0, a>>>(out);
    cudaMemsetAsync(data, 0, SIZE + !fixed, a);
    cudaMemcpyAsync(pinned, data + N, SIZE, cudaMemcpyDeviceToHost, b);
  } else if (name == "atomics") {
    count<<<1, N, 0, a>>>(data);
    if (fixed) count<<<1, N, 0, b>>>(data);
    if (!fixed) consume<<<1, N, 0, b>>>(data, out);
  } else if (name == "long_finished") {
    // The driver sees the first stream idle in each of these steps.
    int* scratch;
    cudaStream_t another;
    produce<<<1, N, 0, blocking>>>(data);
    cudaMallocAsync(&scratch, SIZE, blocking);
    cudaFreeAsync(scratch, blocking);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    cudaStreamDestroy(blocking);
    cudaStreamCreate(&another);
    count<<<1, 1>>>(data + N);
    consume<<<1, N, 0, fixed ? another : b>>>(data, out);
  } else if (name == "pageable") {
    const int zeros[N] = {};
    cudaMemcpyAsync(data, zeros, SIZE, cudaMemcpyHostToDevice, a);
    consume<<<1, N, 0, fixed ? a : b>>>(data, out);
  } else if (name == "rows") {
    constexpr size_t kRows = 3000, kPitch = 4 * SIZE;
    int* image;
    cudaMalloc(&image, kRows * kPitch);
    cudaMemset(image, 0, kRows * kPitch);
    cudaDeviceSynchronize();
    cudaMemset2DAsync(image, kPitch, 1, SIZE, kRows, a);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    consume<<<1, N, 0, b>>>(image + (fixed ? N : 0), out);
  } else if (name == "flag") {
    publish<<<1, 1, 0, a>>>(data, data + N);
    collect<<<1, 1, 0, b>>>(data, data + N, out);
  } else {
    return 2;
  }
  return cudaDeviceSynchronize() != cudaSuccess;
}
