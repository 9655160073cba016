// A command's pass starts with the *preamble*: the prelude, the host's C
// library and the runtime's header (device/single_source/preamble.h). Parsing
// it takes far longer than most source files do, and the options change what it
// means. So the second time that the same options are met, it is precompiled
// into the compile cache.
#ifndef GPURTC_RTC_FRONTEND_PREAMBLE_CACHE_H_
#define GPURTC_RTC_FRONTEND_PREAMBLE_CACHE_H_

#include "clang/Frontend/CompilerInstance.h"
#include "rtc/compile_job.h"

namespace gpurtc {

// Call it before `compiler` runs an action that parses. If there is no PCH that
// is sure to mean the same as the text, it changes nothing.
void UseCachedPreamble(const CompileJob& job,
                       clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_PREAMBLE_CACHE_H_
