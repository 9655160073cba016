#include "backends/cpu/queue.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <barrier>
#include <cstring>
#include <numeric>
#include <random>
#include <thread>

#include "backends/cpu/engine/scheduling/grid.h"
#include "backends/cpu/module.h"
#include "mappings/profiles.h"

namespace gpurtc::cpu {
namespace {

using Body = std::function<absl::Status(const Launch&, uint64_t block)>;

class FakeKernel final : public Executable, public KernelCode {
 public:
  FakeKernel(Body body, bool blocks_may_wait)
      : body_(std::move(body)), blocks_may_wait_(blocks_may_wait) {}

  bool BlocksMayWait() const override { return blocks_may_wait_; }
  void* VariableAddress(size_t /*variable*/) const override { return nullptr; }
  absl::StatusOr<const KernelCode*> CodeFor(
      size_t /*kernel*/, const LaunchShape& /*shape*/,
      std::span<const std::byte> /*arguments*/,
      absl::FunctionRef<ExclusivePointers()> /*exclusive*/) override {
    return this;
  }
  absl::Status RunBlocks(const Launch& launch, Grid& grid) const override {
    while (const std::optional<uint64_t> block = grid.StartBlock()) {
      RETURN_IF_ERROR(body_(launch, *block));
      grid.EndBlock(0);
    }
    return absl::OkStatus();
  }

 private:
  Body body_;
  bool blocks_may_wait_;
};

void Enqueue(Queue& queue, uint32_t blocks, Body body,
             std::span<const std::byte> arguments = {},
             bool blocks_may_wait = false) {
  static const VendorRules rules;
  auto module = std::make_shared<CpuModule>(
      std::make_unique<Image>(),
      std::make_unique<FakeKernel>(std::move(body), blocks_may_wait),
      **FindProfile("cuda"), rules);
  EXPECT_TRUE(
      queue.Launch(module, 0, {.grid = {blocks, 1, 1}}, arguments).ok());
}

void Enqueue(Queue& queue, uint32_t blocks,
             const std::function<void(uint64_t)>& body) {
  Enqueue(queue, blocks, [body](const Launch& /*launch*/, uint64_t block) {
    body(block);
    return absl::OkStatus();
  });
}

void SpinUntil(const std::function<bool()>& done) {
  while (!done()) std::this_thread::yield();
}

// A fault in the scheduling shows as a hang. The parameter is the pool's
// number of permits.
class QueueTest : public testing::TestWithParam<int> {
 protected:
  std::unique_ptr<Queue> NewQueue() {
    return MakeQueue(pool_, std::make_shared<ContextState>(device_));
  }

  WorkerPool& pool_ = *new WorkerPool(GetParam());
  std::shared_ptr<DeviceState> device_ = std::make_shared<DeviceState>();
  std::unique_ptr<Queue> queue_ = NewQueue();
};

TEST_P(QueueTest, RunsEachBlockOnceAndLaunchesInOrder) {
  for (const uint32_t blocks : {1, 2, 7, 1000, 100003}) {
    std::vector<int> values(blocks, 1);
    Enqueue(*queue_, blocks, [&](uint64_t i) { values[i] += 2; });
    Enqueue(*queue_, blocks, [&](uint64_t i) { values[blocks - 1 - i] *= 5; });
    queue_->Synchronize();
    EXPECT_EQ(std::ranges::count(values, 15), blocks);
  }
}

TEST_P(QueueTest, CopiesArguments) {
  std::atomic<bool> go = false;
  Enqueue(*queue_, 1, [&](uint64_t) { SpinUntil([&] { return go.load(); }); });
  std::byte argument{7};
  std::byte seen{};
  Enqueue(*queue_, 1,
          [&](const Launch& launch, uint64_t) {
            seen = *launch.arguments;
            return absl::OkStatus();
          },
          {&argument, 1});
  argument = std::byte{0};
  EXPECT_FALSE(queue_->Idle());
  go = true;
  queue_->Synchronize();
  EXPECT_EQ(seen, std::byte{7});
}

TEST_P(QueueTest, UsesEveryPermitAndNoMore) {
  std::barrier meeting(GetParam());
  Enqueue(*queue_, GetParam(), [&](uint64_t) { meeting.arrive_and_wait(); });
  std::atomic<int> running = 0;
  Enqueue(*queue_, 2000, [&](uint64_t) {
    EXPECT_LE(++running, GetParam());
    std::this_thread::yield();
    --running;
  });
  queue_->Synchronize();
}

TEST_P(QueueTest, ABlockMaySpinOnAnEarlierOne) {
  std::atomic<uint64_t> turn = 0;
  Enqueue(*queue_, 300, [&](uint64_t block) {
    SpinUntil([&] { return turn == block; });
    ++turn;
  });
  queue_->Synchronize();
  EXPECT_EQ(turn, 300);
}

TEST_P(QueueTest, BlocksThatMayWaitAreSharedOutSingly) {
  const int blocks = 20 * GetParam();
  std::barrier meeting(GetParam());
  std::atomic<int> passed = 0;
  const auto meet = [&](const Launch& /*launch*/, uint64_t /*block*/) {
    meeting.arrive_and_wait();
    ++passed;
    return absl::OkStatus();
  };
  for (int i = 0; i < 2; ++i)
    Enqueue(*queue_, blocks, meet, {}, /*blocks_may_wait=*/true);
  queue_->Synchronize();
  EXPECT_EQ(passed, 2 * blocks);
}

TEST_P(QueueTest, WorkGoesOnWithNoWaiterAndNoQueue) {
  std::atomic<int> done = 0;
  Enqueue(*queue_, 50, [&](uint64_t) { ++done; });
  const std::shared_ptr<Marker> end = queue_->Mark();
  queue_.reset();
  SpinUntil([&] { return end->Reached(); });
  EXPECT_EQ(done, 50);
}

TEST_P(QueueTest, SpinningWorkDoesNotStarveOtherQueues) {
  std::atomic<int> arrived = 0;
  const auto meet = [&] {
    ++arrived;
    SpinUntil([&] { return arrived >= 12; });
  };
  std::vector<std::unique_ptr<Queue>> queues;
  for (int i = 0; i < 6; ++i) {
    Enqueue(*queues.emplace_back(NewQueue()), 1, [&](uint64_t) { meet(); });
    EXPECT_TRUE(queues.emplace_back(NewQueue())->CallHost(meet).ok());
  }
  for (const auto& queue : queues) SpinUntil([&] { return queue->Idle(); });
  EXPECT_EQ(arrived, 12);
}

TEST_P(QueueTest, AWaiterStopsAtItsMarker) {
  std::atomic<bool> go = false;
  Enqueue(*queue_, 1, [](uint64_t) {});
  const std::shared_ptr<Marker> marker = queue_->Mark();
  Enqueue(*queue_, 8, [&](uint64_t) { SpinUntil([&] { return go.load(); }); });
  marker->Wait();
  EXPECT_FALSE(queue_->Idle());
  go = true;
  queue_->Synchronize();
  EXPECT_GE(queue_->Mark()->MillisecondsSince(*marker), 0);
}

TEST_P(QueueTest, HostFunctionsRunOnAnotherThread) {
  std::thread::id runner = std::this_thread::get_id();
  EXPECT_TRUE(
      queue_->CallHost([&] { runner = std::this_thread::get_id(); }).ok());
  queue_->Synchronize();
  EXPECT_NE(runner, std::this_thread::get_id());
}

TEST_P(QueueTest, MarkersOrderQueuesUnderManyThreads) {
  const auto chain = [this](unsigned seed) {
    std::mt19937 random(seed);
    const std::unique_ptr<Queue> queues[] = {NewQueue(), NewQueue(),
                                             NewQueue()};
    std::shared_ptr<Marker> last = queues[0]->Mark();
    int count = 0;
    for (int step = 0; step < 2000; ++step) {
      Queue& queue = *queues[random() % 3];
      const auto advance = [&count, step] { EXPECT_EQ(count++, step); };
      EXPECT_TRUE(queue.WaitFor(last).ok());
      if (random() % 8 == 0) {
        EXPECT_TRUE(queue.CallHost(advance).ok());
      } else {
        Enqueue(queue, 1 + random() % 9, [advance](uint64_t block) {
          if (block == 0) advance();
        });
      }
      last = queue.Mark();
      if (random() % 16 == 0) last->Wait();
    }
    last->Wait();
    EXPECT_EQ(count, 2000);
  };
  const std::jthread threads[] = {
      std::jthread(chain, 1), std::jthread(chain, 2), std::jthread(chain, 3)};
}

TEST_P(QueueTest, AFaultDropsWorkButReachesMarkers) {
  Enqueue(*queue_, 1000, [](const Launch& launch, uint64_t block) {
    if (block == 0) return MakeError(ErrorKind::kAssert, "first");
    SpinUntil([&] { return launch.cancelled->load(); });
    return MakeError(ErrorKind::kLaunchFailed, "gave up");
  });
  bool ran = false;
  Enqueue(*queue_, 1, [&](uint64_t) { ran = true; });
  queue_->Mark()->Wait();
  EXPECT_EQ(KindOf(device_->fault.Get()), ErrorKind::kAssert);
  EXPECT_FALSE(ran);

  device_->fault.Clear();
  Enqueue(*queue_, 1, [&](uint64_t) { ran = true; });
  queue_->Synchronize();
  EXPECT_TRUE(ran);
}

TEST_P(QueueTest, CopiesLargeAndOverlappingRanges) {
  std::vector<int> from(1000003);
  std::iota(from.begin(), from.end(), 0);
  std::vector<int> to(from.size() + 1, -1);
  const size_t size = from.size() * sizeof(int);
  EXPECT_TRUE(queue_->Copy(to.data(), from.data(), size).ok());
  EXPECT_TRUE(queue_->Copy(to.data() + 1, to.data(), size).ok());
  queue_->Synchronize();
  EXPECT_TRUE(std::equal(from.begin(), from.end(), to.begin() + 1));
}

TEST_P(QueueTest, FillsExactlyItsElements) {
  constexpr uint32_t kValue = 0x04030201;
  constexpr size_t kCount = 700001;
  for (const size_t width : {1, 2, 4}) {
    std::vector<char> bytes(kCount * width + 1, 0);
    std::vector<char> expected = bytes;
    for (size_t i = 0; i < kCount; ++i) {
      std::memcpy(&expected[i * width], &kValue, width);
    }
    EXPECT_TRUE(queue_->Fill(bytes.data(), kValue, width, kCount).ok());
    queue_->Synchronize();
    EXPECT_TRUE(bytes == expected) << width;
  }
}

TEST_P(QueueTest, ABadHostPointerIsAFault) {
  int value = 0;
  EXPECT_TRUE(queue_->Copy(&value, reinterpret_cast<void*>(16), 4).ok());
  queue_->Synchronize();
  EXPECT_EQ(KindOf(device_->fault.Get()), ErrorKind::kIllegalAddress);
}

INSTANTIATE_TEST_SUITE_P(Permits, QueueTest, testing::Values(1, 2, 5));

}  // namespace
}  // namespace gpurtc::cpu
