// Times the benchmark's kernels on a real card, through gpurtc and through
// NVIDIA's NVRTC and driver, in one process.
//
// Usage: bench KERNEL_FOLDER OUR_LIBRARY_FOLDER NVIDIA_NVRTC NVIDIA_DRIVER
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Words = std::vector<uint32_t>;

constexpr void* kNull = nullptr;
constexpr int kRounds = 21;

// The kernel's parameters are the inputs, the output and the scalars.
struct Problem {
  std::string kernel;
  std::array<unsigned, 2> grid;
  std::array<unsigned, 2> block;
  std::vector<const Words*> inputs;
  size_t output_size;
  Words scalars;
  bool gives_floats = true;
};

// One vendor's compiler and driver. Arguments must have their exact widths.
class Stack {
 public:
  Stack(const std::string& compiler, const std::string& driver)
      : libraries_{Open(compiler), Open(driver)} {
    void* context = nullptr;
    Call("cuInit", 0U);
    Call("cuDevicePrimaryCtxRetain", &context, 0);
    Call("cuCtxSetCurrent", context);
    Call("cuStreamCreate", &stream_, 0U);
    for (void*& event : events_) Call("cuEventCreate", &event, 0U);
    launch_ = reinterpret_cast<Launcher>(Find("cuLaunchKernel"));
  }

  template <typename... Arguments>
  void Call(const char* function, Arguments... arguments) const {
    if (const int status = reinterpret_cast<int (*)(Arguments...)>(
            Find(function))(arguments...))
      throw std::runtime_error(function + (" gave " + std::to_string(status)));
  }

  void Prepare(const Problem& problem, const std::string& source) {
    problem_ = problem;
    void* module = nullptr;
    Call("cuModuleLoadData", &module, Compile(source).data());
    Call("cuModuleGetFunction", &kernel_, module, problem.kernel.c_str());
    for (void* buffer : buffers_) Call("cuMemFree_v2", buffer);
    buffers_.clear();
    const Words zeros(problem.output_size);
    problem_.inputs.push_back(&zeros);
    for (const Words* words : problem_.inputs) {
      Call("cuMemAlloc_v2", &buffers_.emplace_back(), 4 * words->size());
      Call("cuMemcpyHtoD_v2", buffers_.back(), words->data(),
           4 * words->size());
    }
    arguments_.clear();
    for (void*& buffer : buffers_) arguments_.push_back(&buffer);
    for (uint32_t& scalar : problem_.scalars) arguments_.push_back(&scalar);
  }

  Words Result() {
    Words words(problem_.output_size);
    Launch(1);
    Call("cuMemcpyDtoH_v2", words.data(), buffers_.back(), 4 * words.size());
    return words;
  }

  // A first launch keeps the card busy while the timed ones are queued.
  double MicrosecondsOnCard() {
    constexpr int kLaunches = 10;
    float milliseconds = 0;
    Launch(1);
    Call("cuEventRecord", events_[0], stream_);
    Launch(kLaunches);
    Call("cuEventRecord", events_[1], stream_);
    Call("cuEventSynchronize", events_[1]);
    Call("cuEventElapsedTime", &milliseconds, events_[0], events_[1]);
    return 1e3 * milliseconds / kLaunches;
  }

  // Few enough that the driver's queue does not fill.
  double MicrosecondsToQueue() {
    constexpr int kLaunches = 500;
    const auto start = std::chrono::steady_clock::now();
    Launch(kLaunches);
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;
    Call("cuStreamSynchronize", stream_);
    return taken.count() / kLaunches;
  }

 private:
  using Launcher = int (*)(void*, unsigned, unsigned, unsigned, unsigned,
                           unsigned, unsigned, unsigned, void*, void**, void**);

  static void* Open(const std::string& path) {
    void* library = dlopen(path.c_str(), RTLD_NOW);
    if (library == nullptr) throw std::runtime_error(dlerror());
    return library;
  }

  void* Find(const char* function) const {
    return dlsym(libraries_[function[0] == 'c'], function);
  }

  std::string Compile(const std::string& source) const {
    int major = 0;
    int minor = 0;
    Call("cuDeviceComputeCapability", &major, &minor, 0);
    const std::string option = "-arch=sm_" + std::to_string(10 * major + minor);
    const char* options[] = {option.c_str()};
    void* program = nullptr;
    size_t size = 0;
    Call("nvrtcCreateProgram", &program, source.c_str(), "kernel.cu", 0, kNull,
         kNull);
    Call("nvrtcCompileProgram", program, 1, options);
    Call("nvrtcGetCUBINSize", program, &size);
    std::string binary(size, '\0');
    Call("nvrtcGetCUBIN", program, binary.data());
    return binary;
  }

  void Launch(int times) {
    for (int i = 0; i < times; ++i) {
      if (launch_(kernel_, problem_.grid[0], problem_.grid[1], 1,
                  problem_.block[0], problem_.block[1], 1, 0, stream_,
                  arguments_.data(), nullptr) != 0)
        throw std::runtime_error("cannot launch " + problem_.kernel);
    }
  }

  std::array<void*, 2> libraries_;
  Launcher launch_ = nullptr;
  void* stream_ = nullptr;
  std::array<void*, 2> events_ = {};
  Problem problem_ = {};
  void* kernel_ = nullptr;
  std::vector<void*> buffers_;
  std::vector<void*> arguments_;
};

uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

std::vector<Problem> Problems() {
  constexpr uint32_t kSide = 8192, kSize = kSide * kSide, kBlocks = kSize / 256;
  constexpr uint32_t kBodies = 1 << 18, kRows = kSize / 32, kWidth = 1024,
                     kMatrix = 4096;
  static Words reals(kSize), others(kSize), indexes(kSize), starts(kRows + 1);
  std::mt19937 random;
  std::uniform_real_distribution<float> real(0.5, 2);
  for (uint32_t i = 0; i < kSize; ++i) {
    reals[i] = Bits(real(random));
    others[i] = Bits(real(random));
    indexes[i] = random() % kRows;
  }
  for (uint32_t row = 0; row < kRows; ++row)
    starts[row + 1] = starts[row] + random() % 33;
  constexpr std::array<unsigned, 2> kLine = {256, 1}, kSquare = {16, 16};
  return {
      {"black_scholes",
       {kBlocks, 1},
       kLine,
       {&reals, &others, &reals},
       2 * kSize,
       {Bits(0.02f), Bits(0.3f), kSize}},
      {"block_scan", {kBlocks, 1}, kLine, {&indexes}, kSize, {kSize}, false},
      {"count", {4 * kBlocks, 1}, kLine, {}, 1, {4 * kSize}, false},
      {"histogram", {2048, 1}, kLine, {&indexes}, 256, {kSize}, false},
      {"layer_norm",
       {kSize / kWidth, 1},
       kLine,
       {&reals, &others, &reals},
       kSize,
       {kWidth}},
      {"mandelbrot",
       {kSide / 16, kSide / 16},
       kSquare,
       {},
       kSize,
       {kSide, 256},
       false},
      {"nbody", {kBodies / 256, 1}, kLine, {&reals}, 3 * kBodies, {kBodies}},
      {"saxpy",
       {kBlocks, 1},
       kLine,
       {&reals, &others},
       kSize,
       {Bits(2.5f), kSize}},
      {"sgemm",
       {kMatrix / 16, kMatrix / 16},
       kSquare,
       {&reals, &others},
       kMatrix * kMatrix,
       {kMatrix}},
      {"shuffle_reduction", {kBlocks, 1}, kLine, {&reals}, kBlocks, {kSize}},
      {"softmax", {kSize / kWidth, 1}, kLine, {&reals}, kSize, {kWidth}},
      {"spmv",
       {kRows / 256, 1},
       kLine,
       {&starts, &indexes, &reals, &others},
       kRows,
       {kRows}},
      {"stencil", {kSide / 16, kSide / 16}, kSquare, {&reals}, kSize, {kSide}},
      {"transpose",
       {kSide / 32, kSide / 32},
       {32, 8},
       {&reals},
       kSize,
       {kSide}},
      {"tree_reduction", {kBlocks, 1}, kLine, {&reals}, kBlocks, {kSize}},
      {"vector_add",
       {kBlocks, 1},
       kLine,
       {&indexes, &indexes},
       kSize,
       {kSize},
       false},
      {"empty", {1, 1}, {1, 1}, {}, 1, {}, false}};
}

// Rounding may change a few of a chaotic kernel's results.
void CheckAlike(const Problem& problem, const Words& ours,
                const Words& theirs) {
  const auto real = [](uint32_t bits) {
    return std::abs(std::bit_cast<float>(bits));
  };
  const float tolerance = 1e-5f * real(std::ranges::max(theirs, {}, real));
  size_t different = 0;
  for (size_t i = 0; i < ours.size(); ++i) {
    different += problem.gives_floats
                     ? !(std::abs(std::bit_cast<float>(ours[i]) -
                                  std::bit_cast<float>(theirs[i])) <= tolerance)
                     : ours[i] != theirs[i];
  }
  if (different > (problem.kernel == "mandelbrot" ? ours.size() / 500 : 0))
    throw std::runtime_error(problem.kernel + " differs in " +
                             std::to_string(different) + " results");
}

// The medians of rounds in which the two take turns.
std::array<double, 2> Race(std::array<Stack, 2>& stacks,
                           double (Stack::*measure)()) {
  std::array<std::array<double, kRounds>, 2> times = {};
  for (int round = 0; round < kRounds; ++round) {
    for (const int side : {round % 2, 1 - round % 2})
      times[side][round] = std::invoke(measure, stacks[side]);
  }
  for (auto& each : times) std::ranges::sort(each);
  return {times[0][kRounds / 2], times[1][kRounds / 2]};
}

void Run(const std::string& kernels, std::array<Stack, 2> stacks) {
  std::array<char, 256> card = {};
  stacks[0].Call("cuDeviceGetName", card.data(), 255, 0);
  std::printf(
      "%s\n\n| Kernel | gpurtc (µs) | NVIDIA (µs) | Speed "
      "|\n|---|--:|--:|--:|\n",
      card.data());
  double log_sum = 0;
  const std::vector<Problem> problems = Problems();
  for (const Problem& problem : problems) {
    std::ostringstream source;
    source << std::ifstream(kernels + "/" + problem.kernel + ".cu").rdbuf();
    for (Stack& stack : stacks) stack.Prepare(problem, source.str());
    CheckAlike(problem, stacks[0].Result(), stacks[1].Result());
    if (problem.kernel == "empty") break;
    const auto [ours, theirs] = Race(stacks, &Stack::MicrosecondsOnCard);
    std::printf("| `%s` | %.1f | %.1f | %.0f%% |\n", problem.kernel.c_str(),
                ours, theirs, 100 * theirs / ours);
    log_sum += std::log(theirs / ours);
  }
  std::printf("| Geometric mean | | | %.1f%% |\n",
              100 * std::exp(log_sum / (problems.size() - 1)));
  const auto [ours, theirs] = Race(stacks, &Stack::MicrosecondsToQueue);
  std::printf("\nQueueing a launch takes %.2f µs, against %.2f µs.\n", ours,
              theirs);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5)
    throw std::runtime_error(
        "usage: bench KERNEL_FOLDER OUR_LIBRARY_FOLDER NVIDIA_NVRTC "
        "NVIDIA_DRIVER");
  setenv("GPURTC_PROFILE", "gpu", 1);
  const std::string ours = argv[2];
  Run(argv[1], {Stack(ours + "/libnvrtc.so.13", ours + "/libcuda.so.1"),
                Stack(argv[3], argv[4])});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
