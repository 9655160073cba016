// Puts a BLAS call in a stream.
#ifndef GPURTC_LIBRARIES_BLAS_SUBMIT_H_
#define GPURTC_LIBRARIES_BLAS_SUBMIT_H_

#include "absl/status/status.h"
#include "driver/driver.h"
#include "libraries/blas/problem.h"
#include "libraries/blas/validation.h"

namespace gpurtc::blas {

struct Submission {
  const char* function;  // What the program called. It is never freed.
  const driver::Stream& stream;
  driver::Driver& driver;
  Rules rules{};
  bool scalars_on_device = false;
};

// Checks the problem's shapes and pointers first. Scalars on the host are read
// at once, and a call that writes one there waits for it.
absl::Status Submit(const Submission& submission, Problem problem);

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_SUBMIT_H_
