// The libraries of mappings/apis/, as the generator tabulates them.
#ifndef GPURTC_TRANSLATE_LIBRARY_H_
#define GPURTC_TRANSLATE_LIBRARY_H_

#include <cstddef>
#include <span>

#include "support/error.h"
#include "translate/call_site.h"

namespace gpurtc {

// How a library's C functions differ from the others'.
struct Quirks {
  // Any call initialises the driver and makes a primary context current.
  bool implicit_context = false;
  // Allocating no bytes of device memory gives a null pointer, not an error.
  bool allows_empty_allocation = false;
  bool remembers_errors = false;  // For GetLastError.
  bool fault_outlives_reset = false;
  // A packed argument buffer may not even be padded.
  bool exact_argument_buffer = false;
  // It compiles and loads any dialect, and knows each device by its own
  // architecture, which is the compiler's default.
  bool speaks_every_dialect = false;
  bool log_lacks_terminator = false;
  // Destroying a program does not clear its handle, which may be null.
  bool destroy_keeps_handle = false;
  bool absent_ir_is_error = false;  // Otherwise its size is 0.
};

struct NamedCode {
  int code;
  const char* name;
  const char* description;
  gpurtcError meaning;
};

struct Library {
  // Null if the library has no such code.
  const NamedCode* FindCode(int code) const;
  // An error that the library cannot have becomes its internal error.
  int CodeFor(gpurtcError error) const;

  const char* name;  // "nvrtc"
  const char* api;   // "cuda"
  size_t driver;     // The libraries of one API share a driver.
  const char* default_profile;
  Quirks quirks;
  std::span<const NamedCode> codes;
  std::span<const gpurtcErrorCode> errors;
};

// The unified API's comes first.
std::span<const Library> AllLibraries();

gpurtcError UnifiedError(ErrorKind kind);

}  // namespace gpurtc

#endif  // GPURTC_TRANSLATE_LIBRARY_H_
