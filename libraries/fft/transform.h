// A batch of transforms in up to three dimensions, as work for a queue.
#ifndef GPURTC_LIBRARIES_FFT_TRANSFORM_H_
#define GPURTC_LIBRARIES_FFT_TRANSFORM_H_

#include <memory>

#include "backends/routine.h"
#include "libraries/fft/shape.h"

namespace gpurtc::fft {

struct DeviceArray {
  void* address = nullptr;
  Layout layout;
};

// Its tables are made by the first run. Thread-safe.
class Transform : public std::enable_shared_from_this<Transform> {
 public:
  static std::shared_ptr<const Transform> Create(const Shape& shape);
  virtual ~Transform() = default;

  const Shape& shape() const { return shape_; }

  // About how much host memory its tables and tiles take.
  virtual uint64_t HostBytes() const = 0;

  // The arrays may overlap in any way. `name` is never freed.
  std::shared_ptr<const Routine> Bind(const char* name,
                                      const DeviceArray& input,
                                      const DeviceArray& output,
                                      Direction direction) const;

  // The arrays are mapped already.
  virtual void Run(Executor& executor, const DeviceArray& input,
                   const DeviceArray& output, Direction direction) const = 0;

 protected:
  explicit Transform(const Shape& shape) : shape_(shape) {}

 private:
  const Shape shape_;
};

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_TRANSFORM_H_
