// The flags that we give to Clang's front end.
#ifndef GPURTC_RTC_FRONTEND_CLANG_ARGUMENTS_H_
#define GPURTC_RTC_FRONTEND_CLANG_ARGUMENTS_H_

#include <string>
#include <vector>

namespace gpurtc {

// Clang is always told this one: to us, the architecture is only a macro.
inline constexpr char kClangArchitecture[] = "sm_80";

// What device code means, at run time and under the commands alike.
inline std::vector<std::string> DeviceCodeArguments() {
  return {
      "-target-feature",
      "+ptx80",
      // For inlinable functions; no pass runs.
      "-O2",
      // They route each `break` through a shared clean-up, where lanes that
      // have left a loop would meet those still in it.
      "-disable-lifetime-markers",
      "-discard-value-names",
      "-fno-math-builtin",
      "-fno-threadsafe-statics",
      "-fnew-alignment=16",
      // GPU code relies on these being harmless: punned pointers, casts out of
      // range, and shuffles of values that only some lanes have set.
      "-relaxed-aliasing",
      "-fno-strict-float-cast-overflow",
      "-no-enable-noundef-analysis",
      "-fno-strict-return",
  };
}

// What a precompiled prelude and the compilations that use it must agree on.
// `standard` is the year's two digits.
inline std::vector<std::string> RunTimeArguments(const std::string& standard) {
  std::vector<std::string> arguments = {
      "-triple=nvptx64-nvidia-cuda",
      "-fcuda-is-device",
      "-target-cpu",
      kClangArchitecture,
      "-xcuda",
      "-std=c++" + standard,
      "-fgnuc-version=4.2.1",
      "-nostdsysteminc",
      "-nobuiltininc",
      "-fno-rtti",
      "-fno-sized-deallocation",
      // Only so that exception specifications are checked.
      "-fcxx-exceptions",
      // Hostile input gets an error instead of a crash.
      "-fbracket-depth",
      "1024",
      "-disable-pragma-debug-crash",
      "-ferror-limit",
      "100",
  };
  const std::vector<std::string> device = DeviceCodeArguments();
  arguments.insert(arguments.end(), device.begin(), device.end());
  return arguments;
}

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_CLANG_ARGUMENTS_H_
