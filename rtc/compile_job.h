// Everything that one compilation depends on.
#ifndef GPURTC_RTC_COMPILE_JOB_H_
#define GPURTC_RTC_COMPILE_JOB_H_

#include <span>
#include <string>

#include "mappings/dialect.h"
#include "rtc/options.h"
#include "rtc/source.h"
#include "rtc/target.h"

namespace gpurtc {

class DiskReads;

struct CompileJob {
  const Dialect& dialect;
  const Source& source;
  std::span<const std::string> name_expressions;
  Settings settings;
  Target target;
  // Whether warpSize is target.warp_size, instead of binding at load.
  bool warp_size_is_constant = false;
  // If not null, is told of each path on the real disk that is looked at.
  DiskReads* disk_reads = nullptr;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMPILE_JOB_H_
