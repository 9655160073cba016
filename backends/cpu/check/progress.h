// Whether anything in this process could still end a kernel's wait.
#ifndef GPURTC_BACKENDS_CPU_CHECK_PROGRESS_H_
#define GPURTC_BACKENDS_CPU_CHECK_PROGRESS_H_

#include <atomic>
#include <cstdint>

namespace gpurtc::cpu::check {

// Thread-safe.
class Progress {
 public:
  // The first call makes the process wait, at exit, for the launches that it
  // did not wait for itself: their findings would be lost.
  static Progress& Get();

  void AddLaunch() {
    ++launches_;
    Tick();
  }
  void EndLaunch() { --launches_; }

  // A block works unless all its threads are waiting.
  void StartWork() { ++working_; }
  void StopWork() {
    Tick();
    --working_;
  }
  bool AnyWork() const { return working_ != 0; }

  void Tick() { ++ticks_; }
  uint64_t ticks() const { return ticks_; }

 private:
  Progress();
  void AwaitLaunches() const;

  const int process_;
  std::atomic<int64_t> launches_ = 0;
  std::atomic<int64_t> working_ = 0;
  std::atomic<uint64_t> ticks_ = 0;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_PROGRESS_H_
