#include "driver/driver.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <thread>
#include <vector>

#include "driver/graph/node_work.h"
#include "driver/memory/transfer.h"
#include "mappings/profiles.h"

namespace gpurtc::driver {
namespace {

using ::testing::ElementsAre;

#define ASSERT_OK(status) ASSERT_EQ(status, absl::OkStatus())

// Holds a stream's later work back until it is opened.
class Gate {
 public:
  explicit Gate(const Stream& stream) {
    EXPECT_TRUE(stream
                    .CallHost([opened = promise_.get_future().share()] {
                      opened.wait();
                    })
                    .ok());
  }
  void Open() { promise_.set_value(); }

 private:
  std::promise<void> promise_;
};

// Stops every launch that the driver lets through.
class FakeModule : public Module {
 public:
  FakeModule() {
    image_.kernels.push_back(
        {.name = "k", .parameters = {{.offset = 0, .size = 8}}});
  }
  const Image& image() const override { return image_; }
  void* VariableAddress(size_t /*variable*/) const override { return nullptr; }
  KernelResources Resources(size_t /*kernel*/) const override {
    return {.max_threads_per_block = 512,
            .registers_per_thread = 64,
            .static_shared_size = 1024};
  }
  absl::Status CheckLaunch(size_t /*kernel*/,
                           const LaunchShape& /*shape*/) const override {
    return MakeError(ErrorKind::kNotSupported, "The driver's checks passed.");
  }

 private:
  Image image_;
};

class AcceptingModule : public FakeModule {
 public:
  absl::Status CheckLaunch(size_t /*kernel*/,
                           const LaunchShape& /*shape*/) const override {
    return absl::OkStatus();
  }
};

// Runs nothing, and notes each launch's resident blocks.
class ResidencyQueue : public Queue {
 public:
  const std::vector<uint64_t>& seen() const { return seen_; }

  absl::Status Launch(std::shared_ptr<Module> /*module*/, size_t /*kernel*/,
                      const LaunchShape& shape,
                      std::span<const std::byte> /*arguments*/) override {
    seen_.push_back(shape.resident_blocks);
    return absl::OkStatus();
  }
  absl::Status Copy(void* /*to*/, const void* /*from*/,
                    size_t /*size*/) override {
    return absl::OkStatus();
  }
  absl::Status Fill(void* /*to*/, uint32_t /*value*/, size_t /*element_size*/,
                    size_t /*count*/) override {
    return absl::OkStatus();
  }
  absl::Status Compute(std::shared_ptr<const Routine> /*routine*/) override {
    return absl::OkStatus();
  }
  absl::Status CallHost(std::function<void()> /*function*/) override {
    return absl::OkStatus();
  }
  std::shared_ptr<Marker> Mark() override { return nullptr; }
  absl::Status WaitFor(std::shared_ptr<Marker> /*marker*/) override {
    return absl::OkStatus();
  }
  bool Idle() const override { return true; }
  void Synchronize() override {}

 private:
  std::vector<uint64_t> seen_;
};

class DriverTest : public testing::Test {
 protected:
  static Driver& driver() {
    static Driver* const instance = new Driver("cuda");
    return *instance;
  }

  void SetUp() override {
    ASSERT_OK(driver().Open(**FindProfile("cuda:sm_90")).status());
    ASSERT_OK(driver().CreateContext(0, 0).status());
    context_ = driver().thread().current();
  }
  void TearDown() override {
    ASSERT_OK(driver().DestroyContext(context_->handle()));
  }

  Stream NewStream(Stream::Kind kind = Stream::kBlocking) {
    return *Stream::Create(context_, kind, 0);
  }
  char* Allocate(size_t size, AllocationKind kind = AllocationKind::kPinned) {
    return static_cast<char*>(
        *driver().memory().Allocate(context_, kind, size));
  }
  absl::Status QueueFill(const Stream& stream, char* to, char value) {
    return Fill(driver().memory(), stream, {to}, value, 1, {1},
                Completion::kQueued);
  }

  std::shared_ptr<Context> context_;
};

TEST_F(DriverTest, TheDefaultStreamWaitsForBlockingStreamsOnly) {
  char* const byte = Allocate(1);
  const Stream legacy = Stream::Default(context_);
  Gate unrelated(NewStream(Stream::kNonBlocking));
  EXPECT_TRUE(legacy.Idle());

  const Stream blocking = NewStream();
  Gate gate(blocking);
  ASSERT_OK(QueueFill(blocking, byte, 1));
  ASSERT_OK(QueueFill(legacy, byte, 2));
  EXPECT_FALSE(legacy.Idle());
  gate.Open();
  ASSERT_OK(legacy.Synchronize());
  EXPECT_EQ(*byte, 2);
  unrelated.Open();
}

TEST_F(DriverTest, AStreamWaitsForAnEventsRecordingAtThatTime) {
  const Stream first = NewStream(Stream::kNonBlocking);
  const Stream second = NewStream(Stream::kNonBlocking);
  const std::shared_ptr<Event> event = *Event::Create(context_, {});
  Gate gate(first);
  ASSERT_OK(event->Record(first));
  ASSERT_OK(event->MakeStreamWait(second));
  ASSERT_OK(event->Record(NewStream(Stream::kNonBlocking)));
  EXPECT_TRUE(event->Reached());
  EXPECT_FALSE(second.Idle());
  gate.Open();
  ASSERT_OK(second.Synchronize());
}

TEST_F(DriverTest, EachThreadHasItsOwnDefaultStream) {
  Gate gate(*driver().thread().PerThreadStream());
  EXPECT_FALSE(driver().thread().PerThreadStream()->Idle());
  std::thread([&] {
    EXPECT_EQ(driver().thread().current(), nullptr);
    driver().thread().Push(context_);
    EXPECT_TRUE(driver().thread().PerThreadStream()->Idle());
  }).join();
  gate.Open();
}

TEST_F(DriverTest, AQueuedCopyTakesTheProgramsMemoryAsItWas) {
  char* const target = Allocate(4);
  std::array<char, 6> rows = {1, 2, 0, 3, 4, 0};
  const Stream stream = NewStream();
  Gate gate(stream);
  ASSERT_OK(Copy(driver().memory(), stream, {target, 2}, {rows.data(), 3},
                 {2, 2}, Completion::kQueued));
  rows.fill(9);
  gate.Open();
  ASSERT_OK(stream.Synchronize());
  EXPECT_THAT(std::span(target, 4), ElementsAre(1, 2, 3, 4));
}

TEST_F(DriverTest, QueuedCopiesHoldTheCallerBackOnceStagingIsFull) {
  constexpr size_t kSize = size_t{8} << 20;
  constexpr int kCopies = 20;
  constexpr int kStaged = 7;  // With their commands, eight would be over.
  char* const target = Allocate(kSize);
  char* const firsts = Allocate(kCopies + 1);
  const auto copy = [&](const Stream& stream, void* to, const void* from,
                        size_t size) {
    ASSERT_OK(Copy(driver().memory(), stream, {to}, {from}, {size},
                   Completion::kQueued));
  };
  // The second round needs the room that the first gives back.
  for (int round = 0; round < 2; ++round) {
    const Stream stream = NewStream(Stream::kNonBlocking);
    Gate gate(stream);
    std::atomic<int> submitted = 0;
    std::thread feeder([&] {
      std::vector<char> batch(kSize);
      for (; submitted < kCopies; ++submitted) {
        batch[0] = static_cast<char>(round + submitted);
        copy(stream, target, batch.data(), kSize);
        copy(stream, firsts + submitted, target, 1);
      }
    });
    while (submitted < kStaged) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    EXPECT_EQ(submitted, kStaged);

    // A small copy still does not wait.
    const std::array<char, 1> small = {1};
    copy(stream, firsts + kCopies, small.data(), small.size());
    gate.Open();
    feeder.join();
    ASSERT_OK(stream.Synchronize());
    for (int i = 0; i < kCopies; ++i) EXPECT_EQ(firsts[i], round + i);
  }
}

TEST_F(DriverTest, SizesThatWrapAroundAreRefused) {
  char* const target = Allocate(64, AllocationKind::kDevice);
  const auto fill = [&](size_t pitch, Extent extent) {
    return KindOf(Fill(driver().memory(), NewStream(), {target, pitch}, 0, 4,
                       extent, Completion::kVisible));
  };
  EXPECT_EQ(fill(32, {8, 2}), ErrorKind::kSuccess);
  EXPECT_EQ(fill(0, {(size_t{1} << 62) + 1}), ErrorKind::kInvalidValue);
  EXPECT_EQ(fill(size_t{1} << 63, {1, 3}), ErrorKind::kInvalidValue);
}

TEST_F(DriverTest, WaitingToBeIdleLetsThroughWhatQueuedWorkWaitsFor) {
  constexpr std::chrono::milliseconds kPause(20);
  char* const byte = Allocate(1);
  const Stream stream = NewStream(Stream::kNonBlocking);
  Gate first(stream);
  char seen = 0;
  std::thread waiter([&] { driver().WhileIdle([&] { seen = *byte; }); });
  std::this_thread::sleep_for(kPause);
  // The waiter's first wait misses this, which ends only after a submission.
  Gate second(stream);
  first.Open();
  std::this_thread::sleep_for(kPause);
  EXPECT_TRUE(QueueFill(stream, byte, 3).ok());
  second.Open();
  waiter.join();
  EXPECT_EQ(seen, 3);
}

TEST_F(DriverTest, AllocationsAreFoundFromInsideAndNeverOverlap) {
  std::array<std::byte, 32> bytes;
  const auto add = [&](size_t offset, size_t size) {
    return driver().memory().Add({.base = &bytes[offset],
                                  .size = size,
                                  .kind = AllocationKind::kRegistered,
                                  .context = context_});
  };
  EXPECT_TRUE(add(8, 8));
  EXPECT_FALSE(add(0, 9));
  EXPECT_FALSE(add(15, 1));
  EXPECT_TRUE(add(16, 1));
  EXPECT_EQ(driver().memory().Find(&bytes[15])->base, &bytes[8]);
  EXPECT_FALSE(driver().memory().Find(&bytes[17]).has_value());
}

TEST_F(DriverTest, DestroyingAContextReturnsItsMemory) {
  const uint64_t before = context_->device().AvailableMemory();
  const Handle other = *driver().CreateContext(0, 0);
  void* const memory = *driver().memory().Allocate(
      driver().thread().current(), AllocationKind::kDevice, 1 << 20);
  EXPECT_LT(context_->device().AvailableMemory(), before);
  ASSERT_OK(driver().DestroyContext(other));
  EXPECT_EQ(context_->device().AvailableMemory(), before);
  EXPECT_FALSE(driver().memory().Find(memory).has_value());
  EXPECT_EQ(driver().thread().current(), context_);
}

TEST_F(DriverTest, CapturedNodesKeepTheirParametersWhenTheStreamGoesOn) {
  char* const bytes = Allocate(2);
  const Stream stream = NewStream(Stream::kNonBlocking);
  const auto graph = std::make_shared<Graph>();
  ASSERT_OK(stream.BeginCapture(CaptureMode::kRelaxed, {graph}));
  ASSERT_OK(Copy(driver().memory(), stream, {bytes}, {bytes + 1}, {1},
                 Completion::kQueued));
  ASSERT_OK(QueueFill(stream, bytes, 7));
  ASSERT_OK(stream.EndCapture());
  ASSERT_OK(QueueFill(stream, bytes + 1, 9));
  ASSERT_OK(stream.Synchronize());

  const std::vector<GraphNode> nodes = graph->Nodes();
  ASSERT_EQ(nodes.size(), 2);
  ASSERT_EQ(nodes[0].work->type(), NodeType::kMemcpy);
  EXPECT_EQ(nodes[0].work->As<CopyNode>()->copy.from.address, bytes + 1);
  EXPECT_EQ(nodes[0].work->As<FillNode>(), nullptr);
  ASSERT_EQ(nodes[1].work->type(), NodeType::kMemset);
  EXPECT_EQ(nodes[1].work->As<FillNode>()->value, 7);
}

// Under TSan, this finds races in what the threads share.
TEST_F(DriverTest, ThreadsCaptureReplayAndAllocateInOneContext) {
  constexpr int kThreads = 4;
  constexpr char kRounds = 50;
  char* const cells = Allocate(kThreads);
  const Stream common = NewStream();
  const auto pool = *driver().pools().Find(driver().pools().Default({}));
  const auto work = [&](char* cell) {
    driver().thread().Push(context_);
    for (char round = 1; round <= kRounds; ++round) {
      const Stream own = NewStream(Stream::kNonBlocking);
      const auto graph = std::make_shared<Graph>();
      ASSERT_OK(own.BeginCapture(CaptureMode::kRelaxed, {graph}));
      ASSERT_OK(QueueFill(own, cell, round));
      ASSERT_OK(own.EndCapture());
      ASSERT_OK((*(*graph->Clone())->Instantiate())->Launch(**own.Next()));

      const auto event = *Event::Create(context_, {});
      ASSERT_OK(event->Record(own));
      ASSERT_OK(event->MakeStreamWait(common));
      common.Configure({.priority = -round});
      void* const scratch = *driver().memory().Allocate(
          context_, AllocationKind::kDevice, 64, 0, *pool->Charge(64));
      ASSERT_OK(
          common.CallHost([kept = driver().memory().Remove(
                               scratch, {AllocationKind::kDevice})]() mutable {
            kept.reset();
          }));
      ASSERT_OK(common.Synchronize());
      ASSERT_EQ(*cell, round);
    }
  };
  std::array<std::thread, kThreads> threads;
  for (int i = 0; i < kThreads; ++i) threads[i] = std::thread(work, cells + i);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(pool->Get(PoolAttribute::kUsedMemCurrent), 0);
}

TEST_F(DriverTest, ALaunchIsHeldToTheDevicesLimitsAndThenTheKernels) {
  const Function function(context_, std::make_shared<FakeModule>(), 0, 0);
  const auto launch = [&](LaunchShape shape) {
    const void* const pointer = nullptr;
    const void* const arguments[] = {&pointer};
    return KindOf(function.Launch(Stream::Default(context_), shape, arguments));
  };
  EXPECT_EQ(launch({.block = {512, 1, 1}, .dynamic_shared_size = 48128}),
            ErrorKind::kNotSupported);
  EXPECT_EQ(launch({.dynamic_shared_size = 48129}), ErrorKind::kInvalidValue);
  EXPECT_EQ(launch({.block = {513, 1, 1}}), ErrorKind::kLaunchBoundExceeded);
  EXPECT_EQ(launch({.block = {33, 32, 1}}), ErrorKind::kInvalidLaunch);
  EXPECT_EQ(launch({.grid = {1, 65536, 1}}), ErrorKind::kInvalidLaunch);
}

TEST_F(DriverTest, OccupancyFollowsTheScarcestResource) {
  const Function function(context_, std::make_shared<FakeModule>(), 0, 0);
  EXPECT_EQ(function.ResidentBlocks(1, 0), 32);   // Block slots.
  EXPECT_EQ(function.ResidentBlocks(225, 0), 4);  // Registers, by whole warps.
  EXPECT_EQ(function.ResidentBlocks(32, 40000), 5);  // Shared memory.
  const BlockSuggestion best =
      function.SuggestBlock(300, [](uint32_t /*threads*/) { return 0; });
  EXPECT_EQ(best.threads_per_block, 256);
  EXPECT_EQ(best.blocks, 4 * 132);
}

TEST_F(DriverTest, ResidencyFollowsTheArchitectureAndReachesTheQueue) {
  constexpr uint32_t kMultiprocessors = 82;
  const int ordinal = *driver().Open(**FindProfile("cuda:sm_86"));
  const std::shared_ptr<Context> context = *driver().RetainPrimary(ordinal);
  const Function function(context, std::make_shared<AcceptingModule>(), 0, 0);
  EXPECT_EQ(function.ResidentBlocks(32, 0), 16);

  const auto work = std::make_shared<NodeWork>();
  const auto launch = [&](LaunchShape shape) {
    return function.LaunchPacked(Stream::ForNode(context, work), shape,
                                 std::array<std::byte, 8>{});
  };
  ASSERT_OK(launch({.block = {16, 16, 1}}));
  ASSERT_OK(launch({.dynamic_shared_size = 40000}));
  ASSERT_OK(launch({.grid = {kMultiprocessors, 16, 1}, .cooperative = true}));
  EXPECT_EQ(
      KindOf(launch({.grid = {kMultiprocessors, 17, 1}, .cooperative = true})),
      ErrorKind::kCooperativeLaunchTooLarge);
  ResidencyQueue queue;
  ASSERT_OK(work->Replay(queue));
  EXPECT_THAT(queue.seen(),
              ElementsAre(4 * kMultiprocessors, 2 * kMultiprocessors,
                          16 * kMultiprocessors));
  ASSERT_OK(driver().ReleasePrimary(ordinal));
}

}  // namespace
}  // namespace gpurtc::driver
