// What the vendors' examples share. Every vendor's code for success is 0.
#ifndef GPURTC_EXAMPLES_CHECK_H_
#define GPURTC_EXAMPLES_CHECK_H_

#include <cstdio>
#include <cstdlib>

#define CHECK(call) Check(call, #call)

inline void Check(int code, const char* call) {
  if (code == 0) return;
  std::fprintf(stderr, "%s returned %d; GPURTC_LOG=info says why.\n", call,
               code);
  std::exit(EXIT_FAILURE);
}

// Prints the outcome and returns the exit status.
inline int Report(const char* what, bool correct) {
  std::printf("%s: %s\n", what, correct ? "correct" : "WRONG");
  return correct ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif  // GPURTC_EXAMPLES_CHECK_H_
