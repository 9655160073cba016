#include "driver/submission_gate.h"

#include <utility>

#include "absl/cleanup/cleanup.h"

namespace gpurtc::driver {
namespace {

class GuardedQueue final : public Queue {
 public:
  GuardedQueue(SubmissionGate& gate, std::shared_ptr<Queue> queue)
      : gate_(gate), queue_(std::move(queue)) {}

  absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                      const LaunchShape& shape,
                      std::span<const std::byte> arguments) override {
    return gate_.Pass([&] {
      return queue_->Launch(std::move(module), kernel, shape, arguments);
    });
  }
  absl::Status Copy(void* to, const void* from, size_t size) override {
    return gate_.Pass([&] { return queue_->Copy(to, from, size); });
  }
  absl::Status Fill(void* to, uint32_t value, size_t element_size,
                    size_t count) override {
    return gate_.Pass(
        [&] { return queue_->Fill(to, value, element_size, count); });
  }
  absl::Status Compute(std::shared_ptr<const Routine> routine) override {
    return gate_.Pass([&] { return queue_->Compute(std::move(routine)); });
  }
  absl::Status Steer(
      const std::function<absl::Status(Queue&)>& steer) override {
    return gate_.Pass([&] { return queue_->Steer(steer); });
  }

  absl::Status CallHost(std::function<void()> function) override {
    return queue_->CallHost(std::move(function));
  }
  std::shared_ptr<Marker> Mark() override { return queue_->Mark(); }
  absl::Status WaitFor(std::shared_ptr<Marker> marker) override {
    return queue_->WaitFor(std::move(marker));
  }
  bool Idle() const override { return queue_->Idle(); }
  void Synchronize() override { queue_->Synchronize(); }

 private:
  SubmissionGate& gate_;
  const std::shared_ptr<Queue> queue_;
};

}  // namespace

std::shared_ptr<Queue> SubmissionGate::Guard(std::shared_ptr<Queue> queue) {
  return std::make_shared<GuardedQueue>(*this, std::move(queue));
}

// A thread increments `passing_` before it reads `is_closed_`, so either it
// sees the gate closed or the closing thread sees it.
absl::Status SubmissionGate::Pass(absl::FunctionRef<absl::Status()> submit) {
  for (++passing_; is_closed_; ++passing_) {
    --passing_;
    is_closed_.wait(true);
  }
  const absl::Cleanup leave = [this] { --passing_; };
  return submit();
}

void SubmissionGate::Open() {
  is_closed_ = false;
  is_closed_.notify_all();
}

}  // namespace gpurtc::driver
