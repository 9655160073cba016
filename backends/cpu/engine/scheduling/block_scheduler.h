// Runs the warps of one block in turn, and releases the lanes that wait.
//
// It defines every kind of wait, for both engines. An engine supplies only a
// way to run lanes until they wait. When lanes take different branches, the
// engine runs those furthest behind, and the others *follow*: they wait to be
// caught up with. If the running lanes then wait, followers in lock step must
// wait too. Independent followers *pass*, that is, go on alone: at once at a
// barrier or a warp operation, and at a wait loop as soon as nothing else in
// the block makes progress.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_BLOCK_SCHEDULER_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_BLOCK_SCHEDULER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backends/cpu/engine/block_runtime.h"
#include "backends/cpu/engine/scheduling/deadlock.h"
#include "backends/cpu/engine/scheduling/grid.h"
#include "backends/cpu/engine/scheduling/named_barriers.h"
#include "backends/cpu/engine/scheduling/observer.h"
#include "backends/cpu/engine/scheduling/warp.h"

namespace gpurtc::cpu {

// Iterations of wait loops after which a warp lets others run. An idle one
// does so at once.
inline constexpr int kPollsPerTurn = 16;

// How a block's turn ended.
enum class Turn : uint8_t {
  kEnded,
  kProgressed,
  kPolled,      // It only went round wait loops, which may yet end unaided.
  kStuck,       // Only something outside the block can end its waits.
  kDeadlocked,  // Nothing can end its waits.
};

// Serves blocks one after another, inside RunAsDevice.
class BlockScheduler {
 public:
  BlockScheduler(const RunningBlock& block, Grid& grid);
  virtual ~BlockScheduler() = default;

  void Start(uint64_t index);
  Turn TakeTurn();

  // Adds where each live thread waits. Call it between turns.
  void ListWaits(WaitingGroups& groups) const;

 protected:
  virtual void StartThreads() = 0;
  // Runs the warp's ready lanes, until each has been parked, follows, or has
  // been retired.
  virtual void RunLanes(Warp& warp) = 0;
  // Stops lanes from following any of `parked`. Returns whether that gives
  // RunLanes more to do.
  virtual bool LetFollowersPass(Warp& warp, uint64_t parked) = 0;
  // Where a lane that is not running stands: an index into the kernel's places.
  virtual uint32_t PointOf(const Warp& warp, int lane) const = 0;

  // For a warp operation or a named barrier, Warp::requests must be filled in.
  void Park(Warp& warp, uint64_t lanes, Operation operation);
  void ParkInLoop(Warp& warp, uint64_t lanes, uint64_t idle);
  void Retire(Warp& warp, uint64_t lanes);
  void NoteActivity(uint32_t activity) { activity_ |= activity; }

  RunningBlock& block() { return block_; }
  std::span<Warp> warps() { return warps_; }
  size_t IndexOf(const Warp& warp) const { return &warp - warps_.data(); }
  BlockObserver* observer() const { return observer_.get(); }

 private:
  void RunRound();
  void RunWarp(Warp& warp);
  void ReleaseMeetings(Warp& warp);
  void LetAllFollowersPass();
  bool ReleaseBarriers();
  bool ReleaseGridBarrier();
  Turn Stall();
  bool TakeProgress();
  bool OnlyIdled() const;
  void ForgetRecentRuns();
  bool Any(uint64_t Warp::* lanes) const;

  RunningBlock block_;
  Grid& grid_;
  std::vector<Warp> warps_;
  const std::unique_ptr<BlockObserver> observer_;  // May be null.
  NamedBarriers named_barriers_;
  bool used_named_barriers_ = false;

  uint64_t index_ = 0;
  uint32_t activity_ = 0;      // Activity bits that have not been acted on.
  uint64_t quiet_rounds_ = 0;  // Rounds of polling since the last progress.

  bool wants_grid_ = false;  // Lanes are at the barrier for the whole grid.
  bool arrived_at_grid_ = false;
  uint64_t grid_visits_ = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_BLOCK_SCHEDULER_H_
