// A queue that hands each command to one of the card's streams at once.
#ifndef GPURTC_BACKENDS_GPU_DIRECT_QUEUE_H_
#define GPURTC_BACKENDS_GPU_DIRECT_QUEUE_H_

#include <atomic>
#include <memory>

#include "backends/backend.h"
#include "backends/gpu/card.h"
#include "support/mutex.h"

namespace gpurtc::gpu {

// It is not reached before it has been put in a stream.
class GpuMarker final : public Marker {
 public:
  explicit GpuMarker(std::shared_ptr<Card> card) : card_(std::move(card)) {}
  ~GpuMarker() override;

  // With no event, as after a fault, it has been reached.
  void SetRecorded(Handle event);
  bool is_recorded() const { return is_recorded_; }
  // Waits until it is recorded.
  Handle AwaitEvent() const;

  bool Reached() const override;
  void Wait() override;
  double MillisecondsSince(const Marker& start) const override;

 private:
  const std::shared_ptr<Card> card_;
  Handle event_ = nullptr;  // Constant once `is_recorded_`.
  std::atomic<bool> is_recorded_ = false;
};

// Unlike other queues, it does the host's part on the calling thread. So
// Compute, CallHost and Steer wait for the stream, and WaitFor may wait for its
// marker.
class DirectQueue final : public Queue {
 public:
  explicit DirectQueue(std::shared_ptr<Card> card)
      : card_(std::move(card)), driver_(card_->driver()) {}
  ~DirectQueue() override;

  const std::shared_ptr<Card>& card() const { return card_; }

  absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                      const LaunchShape& shape,
                      std::span<const std::byte> arguments) override;
  absl::Status Copy(void* to, const void* from, size_t size) override;
  absl::Status Fill(void* to, uint32_t value, size_t element_size,
                    size_t count) override;
  absl::Status Compute(std::shared_ptr<const Routine> routine) override;
  absl::Status CallHost(std::function<void()> function) override;

  std::shared_ptr<Marker> Mark() override;
  void Record(GpuMarker& marker);
  absl::Status WaitFor(std::shared_ptr<Marker> marker) override;

  bool Idle() const override;
  void Synchronize() override;

 private:
  Result MakeStream();
  void AwaitStream();
  absl::Status Submit(const char* what,
                      absl::FunctionRef<Result(Handle stream)> command);
  bool Finish(absl::FunctionRef<Result(Handle stream)> query_or_wait) const;

  const std::shared_ptr<Card> card_;
  const NvidiaDriver& driver_;
  Mutex mutex_;                           // Held to make the stream.
  std::atomic<Handle> stream_ = nullptr;  // Made at first use.
  std::atomic<uint64_t> submitted_ = 0;
  mutable std::atomic<uint64_t> finished_ = 0;
};

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_DIRECT_QUEUE_H_
