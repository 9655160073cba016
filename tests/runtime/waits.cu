// Kernels that wait for something outside their launch, for longer than it
// takes to find a deadlock, and one that nothing can release.
#include <semaphore.h>
#include <sys/mman.h>

#include <csignal>
#include <string>
#include <thread>

#include "common.h"

__global__ void wait_for(volatile int* flag) {
  while (*flag == 0) continue;
}
__global__ void set(int* flag) { *flag = 1; }

__global__ void meet(unsigned* arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) continue;
  }
  __syncthreads();
}

void Pause() { usleep(600000); }

cudaError_t MeetWithExtraBlocks(int extra) {
  int each = 0, multiprocessors = 0;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 64, 0));
  OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount,
                            0));
  unsigned* arrived;
  OK(cudaMalloc(&arrived, sizeof *arrived));
  OK(cudaMemset(arrived, 0, sizeof *arrived));
  meet<<<each * multiprocessors + extra, 64>>>(arrived);
  return cudaDeviceSynchronize();
}

volatile int* handler_flag;

// The handler can write pinned and managed memory, but not the
// device's own memory.
int WaitWithSignalHandler(const std::string& mode) {
  int *pinned, *device;
  OK(cudaMallocHost(&pinned, sizeof *pinned));
  OK(cudaMalloc(&device, sizeof *device));
  OK(cudaMemset(device, 0, sizeof *device));
  int* flag = pinned;
  if (mode == "managed") OK(cudaMallocManaged(&flag, sizeof *flag));
  *(handler_flag = flag) = 0;
  signal(SIGINT, [](int) { *handler_flag = 1; });
  if (fork() == 0) {
    Pause();
    if (mode != "device") kill(getppid(), SIGINT);
    _exit(0);
  }
  wait_for<<<3, 64>>>(mode == "device" ? device : flag);
  EXPECT(cudaDeviceSynchronize() ==
         (mode == "device" ? cudaErrorLaunchFailure : cudaSuccess));
  return 0;
}

int WaitForImporter(const std::string& program) {
  int* flag;
  cudaIpcMemHandle_t handle;
  OK(cudaMalloc(&flag, sizeof *flag));
  OK(cudaMemset(flag, 0, sizeof *flag));
  OK(cudaIpcGetMemHandle(&handle, flag));
  FILE* importer = popen(("'" + program + "' importer").c_str(), "w");
  EXPECT(fwrite(&handle, sizeof handle, 1, importer) == 1);
  fflush(importer);
  wait_for<<<3, 64>>>(flag);
  OK(cudaDeviceSynchronize());
  return pclose(importer) != 0;
}

int ReleaseThroughHandle() {
  void* flag;
  cudaIpcMemHandle_t handle;
  EXPECT(fread(&handle, sizeof handle, 1, stdin) == 1);
  OK(cudaIpcOpenMemHandle(&flag, handle, cudaIpcMemLazyEnablePeerAccess));
  Pause();
  set<<<1, 1>>>(static_cast<int*>(flag));
  return cudaDeviceSynchronize();
}

int main(int, char** words) {
  const std::string mode = words[1];
  if (mode == "importer") return ReleaseThroughHandle();
  if (mode == "exported") return WaitForImporter(words[0]);
  if (mode == "device" || mode == "signal" || mode == "managed")
    return WaitWithSignalHandler(mode);
  if (mode == "grid") {
    OK(MeetWithExtraBlocks(0));
    EXPECT(MeetWithExtraBlocks(1) == cudaErrorLaunchFailure);
    return 0;
  }

  int* flag = static_cast<int*>(mmap(
      nullptr, 4096, PROT_READ | PROT_WRITE,
      MAP_ANONYMOUS | (mode == "process" ? MAP_SHARED : MAP_PRIVATE), -1, 0));
  // Other processes matter only through memory that something waits on.
  auto* shared = static_cast<sem_t*>(mmap(nullptr, 4096, PROT_READ | PROT_WRITE,
                                          MAP_ANONYMOUS | MAP_SHARED, -1, 0));
  sem_init(shared, 1, 0);
  if ((mode == "process" || mode == "semaphore") && fork() == 0) {
    Pause();
    *flag = 1;
    sem_post(shared);
    _exit(0);
  }
  OK(cudaHostRegister(flag, 4096, cudaHostRegisterDefault));
  cudaStream_t waiting, other;
  OK(cudaStreamCreateWithFlags(&waiting, cudaStreamNonBlocking));
  OK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  wait_for<<<3, 64, 0, waiting>>>(flag);

  if (mode == "host") {
    Pause();
    *static_cast<volatile int*>(flag) = 1;
  } else if (mode == "semaphore") {
    sem_wait(shared);
    *static_cast<volatile int*>(flag) = 1;
  } else if (mode == "alarm") {
    static volatile int* const released = flag;
    signal(SIGALRM, [](int) { *released = 1; });
    alarm(1);
  } else if (mode == "thread") {
    std::thread([flag] {
      Pause();
      *static_cast<volatile int*>(flag) = 1;
    }).detach();
  } else if (mode == "stream") {
    OK(cudaLaunchHostFunc(other, [](void*) { Pause(); }, nullptr));
    set<<<1, 1, 0, other>>>(flag);
  } else if (mode == "nothing") {
    wait_for<<<1, 1, 0, other>>>(flag);
  }
  EXPECT(cudaStreamSynchronize(waiting) ==
         (mode == "nothing" ? cudaErrorLaunchFailure : cudaSuccess));
}
