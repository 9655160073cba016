// Stream-ordered allocation, in streams and graphs. The argument names a case.
#include <string>
#include <thread>

#include "common.h"

constexpr size_t kGiB = size_t{1} << 30;
constexpr int kSteps = 200;  // More gibibytes than the device has.
constexpr int kSum = kSteps * (kSteps - 1) / 2;

__global__ void store(int* to, int value) { *to = value; }
__global__ void add(int* to, const int* from) { *to += *from; }

size_t Available() {
  size_t available, total;
  OK(cudaMemGetInfo(&available, &total));
  return available;
}

int* NewCounter() {
  int* counter;
  OK(cudaMalloc(&counter, sizeof(int)));
  OK(cudaMemset(counter, 0, sizeof(int)));
  OK(cudaDeviceSynchronize());
  return counter;
}

// Returns the address of the last scratch buffer.
int* SumThroughScratch(cudaStream_t stream, int* sum) {
  int* scratch = nullptr;
  for (int step = 0; step < kSteps; ++step) {
    OK(cudaMallocAsync(&scratch, kGiB - step * 4096, stream));
    store<<<1, 1, 0, stream>>>(scratch, step);
    add<<<1, 1, 0, stream>>>(sum, scratch);
    OK(cudaFreeAsync(scratch, stream));
  }
  return scratch;
}

void Stream() {
  int* const sum = NewCounter();
  const size_t before = Available();
  HeldStream stream, other;
  int* const scratch = SumThroughScratch(stream, sum);
  EXPECT(before - Available() == kGiB);

  int *elsewhere, *small, *kept;
  OK(cudaMallocAsync(&elsewhere, kGiB, other));
  OK(cudaMallocAsync(&small, 4, stream));
  OK(cudaMallocAsync(&kept, kGiB - 4, stream));
  EXPECT(elsewhere != scratch && small != scratch && kept == scratch);
  EXPECT(cudaMemsetAsync(kept, 0, kGiB, stream) == cudaErrorInvalidValue);
  store<<<1, 1, 0, stream>>>(kept, 7);
  stream.Open();
  other.Open();
  OK(cudaDeviceSynchronize());
  EXPECT(Fetch(sum) == kSum && Fetch(kept) == 7);
  for (int* each : {elsewhere, small, kept}) OK(cudaFreeAsync(each, stream));
  OK(cudaStreamSynchronize(stream));
  EXPECT(Available() == before);
}

void Wait() {
  const size_t all = Available();
  for (const bool is_ordered : {true, false}) {
    HeldStream stream;
    void *first, *second;
    OK(cudaMallocAsync(&first, all / 2, stream));
    OK(cudaFreeAsync(first, stream));
    // Waiting would not help this one.
    EXPECT(cudaMalloc(&second, all + kGiB) == cudaErrorMemoryAllocation);
    std::thread opener([&] {
      usleep(200000);
      stream.Open();
    });
    OK(is_ordered ? cudaMallocAsync(&second, all - kGiB, stream)
                  : cudaMalloc(&second, all - kGiB));
    opener.join();
    OK(cudaFree(second));
  }
}

// The stream reaches its free only after the allocations have returned.
void Held() {
  const size_t all = Available();
  HeldStream stream;
  void *first, *second, *third;
  OK(cudaMallocAsync(&first, all / 2, stream));
  OK(cudaFreeAsync(first, stream));
  OK(cudaMalloc(&second, all - kGiB));
  // The freed memory makes room only once.
  EXPECT(cudaMalloc(&third, 2 * kGiB) == cudaErrorMemoryAllocation);
  stream.Open();
  OK(cudaStreamSynchronize(stream));
  EXPECT(Available() == kGiB);
}

void Capture() {
  int *const sum = NewCounter(), *kept;
  const size_t before = Available();
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  int* const scratch = SumThroughScratch(stream, sum);
  OK(cudaMallocAsync(&kept, kGiB, stream));
  store<<<1, 1, 0, stream>>>(kept, 7);
  OK(cudaStreamEndCapture(stream, &graph));
  EXPECT(kept == scratch && before - Available() == kGiB);

  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  for (int launches = 1; launches <= 2; ++launches) {
    OK(cudaGraphLaunch(executable, stream));
    EXPECT(cudaGraphLaunch(executable, stream) == cudaErrorInvalidValue);
    EXPECT(Fetch(sum) == launches * kSum && Fetch(kept) == 7);
    OK(cudaFree(kept));
  }
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
  EXPECT(Available() == before);
}

void Nodes() {
  cudaGraph_t graph;
  cudaGraphNode_t first, freed, between, other;
  OK(cudaGraphCreate(&graph, 0));
  const auto allocate = [&](cudaGraphNode_t* node, cudaGraphNode_t* after) {
    cudaMemAllocNodeParams wanted = {};
    wanted.poolProps.allocType = cudaMemAllocationTypePinned;
    wanted.poolProps.location.type = cudaMemLocationTypeDevice;
    wanted.bytesize = 4096;
    OK(cudaGraphAddMemAllocNode(node, graph, after, after ? 1 : 0, &wanted));
    return wanted.dptr;
  };
  void* const address = allocate(&first, nullptr);
  const cudaGraphNode_t twice[] = {first, first};
  EXPECT(cudaGraphAddMemFreeNode(&freed, graph, twice, 2, address) ==
         cudaErrorInvalidValue);
  OK(cudaGraphAddMemFreeNode(&freed, graph, &first, 1, address));
  OK(cudaGraphAddEmptyNode(&between, graph, &freed, 1));
  EXPECT(allocate(&other, &first) != address);  // It may run before the free.
  EXPECT(allocate(&other, &between) == address);
  EXPECT(allocate(&other, &between) != address);  // That is taken now.
}

void Stale() {
  HeldStream stream;
  int *stale, *fresh;
  OK(cudaMallocAsync(&stale, 64, stream));
  OK(cudaFreeAsync(stale, stream));
  OK(cudaMallocAsync(&fresh, 64, stream));
  store<<<1, 1, 0, stream>>>(stale, 1);
  stream.Open();
  cudaDeviceSynchronize();
}

int main(int /*count*/, char** arguments) {
  const std::string name = arguments[1];
  if (name == "stream") {
    Stream();
  } else if (name == "wait") {
    Wait();
  } else if (name == "held") {
    Held();
  } else if (name == "capture") {
    Capture();
  } else if (name == "nodes") {
    Nodes();
  } else {
    EXPECT(name == "stale");
    Stale();
  }
}
