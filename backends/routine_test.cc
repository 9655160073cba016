// What each backend does for a routine. `gpu` runs over the fake driver, or
// with REAL_GPU=1 on a card.
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <barrier>
#include <cfenv>
#include <cstdlib>
#include <future>
#include <new>
#include <string>
#include <thread>

#include "backends/routine_fixture.h"

namespace gpurtc {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum Operand::Access;

constexpr int kThreads = 5;
constexpr int64_t kLarge = 1 << 20;  // Floats, which get a region of their own.

// The pool reads its variable once.
class Variables : public testing::Environment {
  void SetUp() override {
    setenv("GPURTC_THREADS", std::to_string(kThreads).c_str(), 1);
    if (std::getenv("REAL_GPU") == nullptr)
      setenv("GPURTC_NVIDIA_DRIVER", "tests/gpu/libcuda.so.1", 1);
  }
};
[[maybe_unused]] const auto* const kVariables =
    testing::AddGlobalTestEnvironment(new Variables);

class RoutineTest : public RoutineFixture,
                    public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { Open(GetParam().c_str()); }

  // The fault must come from Map, and stay.
  void ExpectFault(const Operand& operand,
                   ErrorKind kind = ErrorKind::kIllegalAddress) {
    const absl::Status fault = Compute([&](Executor& executor) {
      RETURN_IF_ERROR(executor.Map(operand).status());
      return MakeError(ErrorKind::kInternal, "It was mapped.");
    });
    EXPECT_EQ(KindOf(fault), kind) << fault;
    EXPECT_THAT(std::string(fault.message()),
                HasSubstr("operand x of testFunction"));
    EXPECT_EQ(Compute([](Executor&) {
                ADD_FAILURE() << "It runs after a fault.";
                return absl::OkStatus();
              }),
              fault);
  }
};

TEST_P(RoutineTest, RunsInOrderOnEachKindOfMemory) {
  for (const MemoryKind kind :
       {MemoryKind::kDevice, MemoryKind::kManaged, MemoryKind::kPinnedHost}) {
    float* const x = Upload({1, 2, 3, 4, 5, 6, 7, 8}, kind);
    ASSERT_EQ(queue_->Fill(x, 0, 4, 2), absl::OkStatus());
    Submit(*queue_, Increment({Floats("x", x + 1, kUpdate, 2, {2, 3})}));
    ASSERT_EQ(queue_->Copy(x + 7, x + 1, 4), absl::OkStatus());
    EXPECT_THAT(Download(x, 8), ElementsAre(0, 1, 4, 4, 6, 7, 7, 1));
  }
}

TEST_P(RoutineTest, ReachesRegisteredAndStreamOrderedMemory) {
  std::vector<float> x = {1, 2};
  const auto registration = device_->Register(x.data(), 8);
  auto* const y = static_cast<float*>(*device_->AllocateForStream(8));
  ASSERT_EQ(queue_->Fill(y, 0, 4, 2), absl::OkStatus());
  EXPECT_EQ(Compute(Increment({Floats("x", x.data(), kUpdate, 2),
                               Floats("y", y, kUpdate, 2)})),
            absl::OkStatus());
  EXPECT_THAT(x, ElementsAre(2, 3));
  EXPECT_THAT(Download(y, 2), ElementsAre(1, 1));
}

TEST_P(RoutineTest, OperandsThatOverlapStillDo) {
  float* const x = Upload({0, 0, 0, 0, 0});
  EXPECT_EQ(Compute(Increment({Floats("a", x + 2, kUpdate, 2),
                               Floats("b", x + 4, kUpdate, 1, {3, -2}),
                               Floats("c", x, kRead, 5)})),
            absl::OkStatus());
  EXPECT_THAT(Download(x, 5), ElementsAre(1, 0, 2, 1, 1));
}

TEST_P(RoutineTest, OthersWritesBetweenItsElementsSurvive) {
  float* const x = Upload(std::vector<float>(9, 5));
  Operand triangle = Floats("x", x, kUpdate, 3, {3, 3});
  triangle.band = {0, 3, 1};
  const std::unique_ptr<Queue> other = *device_->CreateQueue();
  std::promise<void> mapped;
  std::promise<void> filled;
  Submit(*queue_, [&](Executor& executor) {
    RETURN_IF_ERROR(
        Increment({Floats("all", x, kRead, 9), triangle})(executor));
    mapped.set_value();
    filled.get_future().wait();
    return absl::OkStatus();
  });
  mapped.get_future().wait();
  EXPECT_EQ(other->Fill(x + 6, 0, 4, 2), absl::OkStatus());
  other->Synchronize();
  filled.set_value();
  EXPECT_THAT(Download(x, 9), ElementsAre(6, 6, 6, 5, 6, 6, 0, 0, 6));
}

TEST_P(RoutineTest, ALongStridedVectorKeepsItsGaps) {
  float* const x = Upload(std::vector<float>(kLarge, 1));
  EXPECT_EQ(Compute(Increment({Floats("x", x, kUpdate, 1, {kLarge / 2, 2})})),
            absl::OkStatus());
  const std::vector<float> values = Download(x, kLarge);
  for (int64_t i = 0; i < kLarge; ++i) ASSERT_EQ(values[i], 2 - i % 2);
}

TEST_P(RoutineTest, AStrideMayLeadToAnotherAllocation) {
  float* const x = Upload(std::vector<float>(kLarge, 1));
  float* const y = Upload(std::vector<float>(kLarge, 5));
  EXPECT_EQ(Compute(Increment({Floats("x", x, kUpdate, 2, {2, y - x})})),
            absl::OkStatus());
  EXPECT_THAT(Download(x, 3), ElementsAre(2, 2, 1));
  EXPECT_THAT(Download(y, 3), ElementsAre(6, 6, 5));
}

TEST_P(RoutineTest, AnEmptyOperandMayBeAnywhere) {
  EXPECT_EQ(Compute(Increment({Floats("x", nullptr, kUpdate, 0),
                               Floats("y", this, kRead, 9, {0, 9})})),
            absl::OkStatus());
}

TEST_P(RoutineTest, NullFaults) { ExpectFault(Floats("x", nullptr, kRead, 1)); }

TEST_P(RoutineTest, OrdinaryHostMemoryFaults) {
  static std::array<float, 4096> x;
  ExpectFault(Floats("x", &x[2048], kWrite, 1));
}

TEST_P(RoutineTest, FreedMemoryFaults) {
  float* const x = Allocate(kLarge);
  device_->Free(MemoryKind::kDevice, x);
  ExpectFault(Floats("x", x, kRead, 1));
}

TEST_P(RoutineTest, AnOverrunFaults) {
  ExpectFault(Floats("x", Allocate(kLarge), kWrite, kLarge + 1));
}

TEST_P(RoutineTest, AnOverrunThatEndsInAnotherAllocationFaults) {
  std::array all = {Allocate(kLarge), Allocate(kLarge), Allocate(kLarge)};
  std::ranges::sort(all);
  const auto [low, middle, high] = all;
  device_->Free(MemoryKind::kDevice, middle);
  ExpectFault(Floats("x", low, kRead, high - low + 1));
}

TEST_P(RoutineTest, AVastOperandFaultsAtOnce) {
  ExpectFault(Floats("x", Allocate(1), kRead, 1, {int64_t{1} << 50, 2}));
}

TEST_P(RoutineTest, AnOperandBeyondTheAddressSpaceFaults) {
  ExpectFault(Floats("x", Allocate(1), kRead, INT64_MAX));
}

TEST_P(RoutineTest, AMisalignedOperandFaultsIfAKernelWould) {
  const Operand x =
      Floats("x", reinterpret_cast<char*>(Allocate(4)) + 2, kUpdate, 1);
  if (GetParam() != "dcu") return ExpectFault(x, ErrorKind::kMisalignedAddress);
  EXPECT_EQ(Compute(Increment({x})), absl::OkStatus());
}

TEST_P(RoutineTest, RunningOutOfMemoryIsAnError) {
  EXPECT_EQ(KindOf(Compute(
                [](Executor&) -> absl::Status { throw std::bad_alloc(); })),
            ErrorKind::kOutOfMemory);
}

TEST_P(RoutineTest, ACrashOnAHelperIsAFault) {
  const absl::Status fault = Compute([](Executor& executor) {
    const std::thread::id owner = std::this_thread::get_id();
    std::atomic<bool> has_helper = false;
    executor.ForEach(2, [&](uint64_t first, uint64_t /*last*/) {
      if (std::this_thread::get_id() != owner) {
        has_helper = true;
        *reinterpret_cast<volatile char*>(first + 16) = 1;
      }
      while (!has_helper) std::this_thread::yield();
    });
    return absl::OkStatus();
  });
  EXPECT_EQ(KindOf(fault), ErrorKind::kIllegalAddress);
  EXPECT_THAT(std::string(fault.message()), HasSubstr("testFunction"));
}

// Each thread waits for all the others, so too few would hang.
TEST_P(RoutineTest, ForEachGetsAllThreadsWhetherOrNotTheHostWaits) {
  for (const bool waits : {true, false}) {
    float* const x = Upload(std::vector<float>(kThreads));
    std::barrier all(kThreads);
    std::promise<void> done;
    Submit(*queue_, [&](Executor& executor) {
      EXPECT_EQ(executor.threads(), kThreads);
      ASSIGN_OR_RETURN(void* const mapped,
                       executor.Map(Floats("x", x, kWrite, kThreads)));
      executor.ForEach(kThreads, [&](uint64_t first, uint64_t last) {
        all.arrive_and_wait();
        static_cast<float*>(mapped)[first] = last - first;
      });
      EXPECT_EQ(*static_cast<float*>(mapped), 1);
      done.set_value();
      return absl::OkStatus();
    });
    if (!waits) done.get_future().wait();
    EXPECT_THAT(Download(x, kThreads), Each(1));
  }
}

TEST_P(RoutineTest, TheWaitingThreadsStackAndRoundingDoNotMatter) {
  std::function<void()> wait = [&] {
    std::fesetround(FE_UPWARD);
    EXPECT_EQ(Compute([](Executor& executor) {
                executor.ForEach(20, [](uint64_t, uint64_t) {
                  std::array<volatile float, kLarge> large;
                  for (size_t i = kLarge; i > 0; i -= 512) large[i - 1] = 1;
                  EXPECT_EQ(large.back() + 1e-20F, 1);
                });
                return absl::OkStatus();
              }),
              absl::OkStatus());
  };
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, size_t{1} << 20);
  pthread_t thread;
  const auto call = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&thread, &small, call, &wait), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&small);
}

TEST_P(RoutineTest, AHostThatSubmitsTooFastIsHeldBack) {
  constexpr int kMany = 100000;
  std::atomic<int> submitted = 0;
  int seen = 0;
  Submit(*queue_, [&](Executor&) {
    // Until the host has stopped.
    for (int before = -1; (seen = submitted) != before || seen == 0;) {
      before = seen;
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return absl::OkStatus();
  });
  for (; submitted < kMany; ++submitted) Submit(*queue_, Increment({}));
  queue_->Synchronize();
  EXPECT_LT(seen, kMany);
}

INSTANTIATE_TEST_SUITE_P(Backends, RoutineTest,
                         testing::Values("cuda", "dcu", "gpu"),
                         [](const auto& each) { return each.param; });

using SimulatedRoutineTest = RoutineFixture;

TEST_F(SimulatedRoutineTest, APagesProtectionIsObeyed) {
  Open("cuda");
  constexpr int64_t kPage = 1 << 14;  // Floats, in whole pages of any size.
  auto* const x =
      static_cast<float*>(mmap(nullptr, 12 * kPage, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  const auto registration = device_->Register(x, 12 * kPage);
  mprotect(x + kPage, 4 * kPage, PROT_READ);
  EXPECT_EQ(Compute(Increment({Floats("x", x, kRead, 3 * kPage),
                               Floats("y", x, kWrite, 1, {2, 2 * kPage})})),
            absl::OkStatus());
  EXPECT_THAT(
      std::string(
          Compute(Increment({Floats("z", x, kWrite, 3 * kPage)})).message()),
      HasSubstr("operand z"));
  EXPECT_EQ(x[0], 1);
}

TEST_F(SimulatedRoutineTest, AProfileMayAllowPageableMemory) {
  Open("tests/gpu/fake_card.yaml");
  std::vector<float> x(kLarge);
  EXPECT_EQ(Compute(Increment({Floats("x", x.data(), kUpdate, kLarge)})),
            absl::OkStatus());
  EXPECT_THAT(x, Each(1));
  EXPECT_EQ(KindOf(Compute(Increment({Floats("x", nullptr, kRead, 1)}))),
            ErrorKind::kIllegalAddress);
}

}  // namespace
}  // namespace gpurtc
