// The command line that we give to Clang's front end.
#ifndef GPURTC_RTC_FRONTEND_CLANG_ARGUMENTS_H_
#define GPURTC_RTC_FRONTEND_CLANG_ARGUMENTS_H_

#include <string>
#include <vector>

namespace gpurtc {

// What a precompiled prelude and the compilations that use it must agree on.
// The architecture is only a macro, so every dialect has this one target.
// `standard` is the year's two digits.
inline std::vector<std::string> CommonClangArguments(
    const std::string& standard) {
  return {
      "-triple=nvptx64-nvidia-cuda",
      "-fcuda-is-device",
      "-target-cpu",
      "sm_80",
      "-target-feature",
      "+ptx80",
      "-xcuda",
      "-std=c++" + standard,
      "-fgnuc-version=4.2.1",
      "-nostdsysteminc",
      "-nobuiltininc",
      // For inlinable functions; no pass runs.
      "-O2",
      // They route each `break` through a shared clean-up, where lanes that
      // have left a loop would meet those still in it.
      "-disable-lifetime-markers",
      "-discard-value-names",
      "-fno-math-builtin",
      "-fno-threadsafe-statics",
      "-fno-rtti",
      // Only so that exception specifications are checked.
      "-fcxx-exceptions",
      "-fno-sized-deallocation",
      "-fnew-alignment=16",
      // GPU code relies on these being harmless: punned pointers, casts out of
      // range, and shuffles of values that only some lanes have set.
      "-relaxed-aliasing",
      "-fno-strict-float-cast-overflow",
      "-no-enable-noundef-analysis",
      "-fno-strict-return",
      // Hostile input gets an error instead of a crash.
      "-fbracket-depth",
      "1024",
      "-disable-pragma-debug-crash",
      "-ferror-limit",
      "100",
  };
}

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_CLANG_ARGUMENTS_H_
