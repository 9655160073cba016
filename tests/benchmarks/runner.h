// One contender's process. bench.py sends it commands, a line at a time.
#ifndef GPURTC_TESTS_BENCHMARKS_RUNNER_H_
#define GPURTC_TESTS_BENCHMARKS_RUNNER_H_

#include <functional>
#include <iosfwd>
#include <memory>
#include <string>

#include "tests/benchmarks/workload.h"

namespace gpurtc::bench {

// Holds one workload at a time. Any method may throw.
class Runtime {
 public:
  virtual ~Runtime() = default;

  virtual std::string Describe() = 0;

  // Copies the inputs, and makes room for the output. `workload` outlives its
  // use.
  virtual void Upload(const Workload& workload) = 0;
  // Compiles `source` without touching a device.
  virtual void Compile(const std::string& source) = 0;
  // Readies a kernel of the last source for the last workload.
  virtual void Load(const std::string& kernel) = 0;

  virtual void LaunchAndWait() = 0;
  virtual void WriteOutput(const Words& words) = 0;
  virtual void ReadOutput(Words& words) = 0;
};

// Answers each line with "ok VALUE", or "error WHY" if `reply` throws, until
// input ends.
int ServeLines(const std::function<void(std::istream&, std::ostream&)>& reply);

// Serves these commands:
//   describe         what is being measured
//   compile FILE     seconds from source to binary
//   load NAME FILE   seconds from source to first result, which is verified
//   time SECONDS     the fastest launch in that time; the result is verified
//   latency COUNT    mean seconds to launch and wait
//   memory           the process's peak resident bytes
//   buffers          the bytes of the workload's inputs and output
int Serve(const std::function<std::unique_ptr<Runtime>()>& open);

}  // namespace gpurtc::bench

#endif  // GPURTC_TESTS_BENCHMARKS_RUNNER_H_
