// Runs routines that a test writes, on a device of its own.
#ifndef GPURTC_BACKENDS_ROUTINE_FIXTURE_H_
#define GPURTC_BACKENDS_ROUTINE_FIXTURE_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "backends/registry.h"
#include "backends/routine.h"
#include "mappings/profiles.h"
#include "support/error.h"

namespace gpurtc {

class RoutineFixture : public testing::Test {
 protected:
  using Body = std::function<absl::Status(Executor&)>;

  static Operand Floats(const char* name, const void* address,
                        Operand::Access access, int64_t length,
                        Operand::Axis axis = {}) {
    return {name, address, access, ElementType::kFloat, length, {axis}};
  }

  // Maps each operand, and then adds 1 to the elements of those that it writes.
  static Body Increment(std::vector<Operand> operands) {
    return [operands = std::move(operands)](Executor& executor) {
      std::vector<Operand> mapped = operands;
      for (Operand& operand : mapped) {
        ASSIGN_OR_RETURN(operand.address, executor.Map(operand));
      }
      for (const Operand& operand : mapped) {
        if (!operand.writes()) continue;
        ForEachRun(operand, [](AddressRange run) {
          for (uintptr_t at = run.begin; at < run.end; at += sizeof(float))
            *reinterpret_cast<UnalignedFloat*>(at) += 1;
        });
      }
      return absl::OkStatus();
    };
  }

  void Open(const char* profile) {
    // As in the driver, a device is never closed.
    static auto* const opened = new std::vector<Devices>;
    absl::StatusOr<Devices> devices = OpenDevices(**FindProfile(profile));
    ASSERT_EQ(devices.status(), absl::OkStatus());
    device_ = opened->emplace_back(*std::move(devices))[0].get();
    queue_ = *device_->CreateQueue();
  }

  float* Allocate(size_t count, MemoryKind kind = MemoryKind::kDevice) {
    return static_cast<float*>(*device_->Allocate(kind, count * sizeof(float)));
  }
  float* Upload(const std::vector<float>& values,
                MemoryKind kind = MemoryKind::kDevice) {
    float* const address = Allocate(values.size(), kind);
    Copy(address, values.data(), values.size());
    return address;
  }
  std::vector<float> Download(const float* address, size_t count) {
    std::vector<float> values(count);
    Copy(values.data(), address, count);
    return values;
  }

  void Submit(Queue& queue, Body body) const {
    EXPECT_EQ(
        queue.Compute(std::make_shared<TestRoutine>(name_, std::move(body))),
        absl::OkStatus());
  }
  // Returns the device's fault.
  absl::Status Compute(Body body) {
    Submit(*queue_, std::move(body));
    queue_->Synchronize();
    return device_->Fault();
  }

  const char* name_ = "testFunction";
  Device* device_ = nullptr;
  std::unique_ptr<Queue> queue_;

 private:
  using UnalignedFloat [[gnu::aligned(1)]] = float;

  class TestRoutine final : public Routine {
   public:
    TestRoutine(const char* name, Body body)
        : Routine(name), body_(std::move(body)) {}
    absl::Status Run(Executor& executor) const override {
      return body_(executor);
    }

   private:
    const Body body_;
  };

  void Copy(float* to, const float* from, size_t count) {
    EXPECT_EQ(queue_->Copy(to, from, count * sizeof(float)), absl::OkStatus());
    queue_->Synchronize();
  }
};

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_ROUTINE_FIXTURE_H_
