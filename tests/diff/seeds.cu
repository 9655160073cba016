// Makes its input from every usual source of a seed, for a kernel that is wrong
// on 64 lanes. It fails if those sources, or waits with a time limit,
// misbehave.
#include <fcntl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <future>
#include <random>
#include <set>
#include <vector>

using namespace std::chrono;

__global__ void sum(const unsigned* in, unsigned* total) {
  unsigned value = in[threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_down_sync(~0u, value, step);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, value);
}

std::vector<unsigned> RandomWords() {
  std::random_device device;
  std::vector<unsigned> words = {device(), device(), arc4random()};
  const auto add = [&](auto fill) { fill(&words.emplace_back()); };
  add([](void* to) { return getrandom(to, 4, 0); });
  add([](void* to) { return getentropy(to, 4); });
  add([](void* to) { return syscall(SYS_getrandom, to, 4, 0); });
  add([](void* to) { return read(open("/dev/random", O_RDONLY), to, 4); });
  add([](void* to) { return fread(to, 4, 1, fopen("/dev/urandom", "rb")); });
  add([](void* to) {
    std::ifstream("/dev/urandom").read(static_cast<char*>(to), 4);
  });
  const auto draw = [] { return std::random_device()(); };
  std::future<unsigned> threads[] = {std::async(std::launch::async, draw),
                                     std::async(std::launch::async, draw)};
  for (auto& thread : threads) words.push_back(thread.get());
  return words;
}

// A later run's clock lags by more than these limits.
bool WaitsTakeTheirTime() {
  const milliseconds limit(20);
  const auto really_takes = [&](auto wait) {
    timespec start, end;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &start);
    wait();
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &end);
    return seconds(end.tv_sec - start.tv_sec) +
               nanoseconds(end.tv_nsec - start.tv_nsec) >=
           limit / 2;
  };
  std::mutex mutex;
  std::unique_lock<std::mutex> lock(mutex);
  std::condition_variable never;
  std::promise<void> unkept;
  return really_takes([&] { never.wait_for(lock, limit); }) &&
         really_takes(
             [&] { never.wait_until(lock, system_clock::now() + limit); }) &&
         really_takes([&] { unkept.get_future().wait_for(limit); });
}

int main() {
  std::vector<unsigned> words = RandomWords();
  if (std::set<unsigned>(words.begin(), words.end()).size() < words.size())
    return 1;
  timeval now;
  gettimeofday(&now, nullptr);
  srand(time(nullptr) ^ getpid());
  for (const long long seed :
       {steady_clock::now().time_since_epoch().count(),
        system_clock::now().time_since_epoch().count(), now.tv_usec, clock(),
        time(nullptr), long{rand()}}) {
    words.push_back(seed);
  }
  if (!WaitsTakeTheirTime()) return 2;

  std::seed_seq seeds(words.begin(), words.end());
  unsigned* memory = nullptr;
  cudaMallocManaged(&memory, 65 * sizeof(unsigned));
  seeds.generate(memory, memory + 64);
  sum<<<1, 64>>>(memory, memory + 64);
  return cudaDeviceSynchronize();
}
