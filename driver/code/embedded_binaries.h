// The fat binaries that single-source programs carry and register as they
// start.
#ifndef GPURTC_DRIVER_CODE_EMBEDDED_BINARIES_H_
#define GPURTC_DRIVER_CODE_EMBEDDED_BINARIES_H_

#include "driver/code/host_symbols.h"
#include "driver/code/images.h"

namespace gpurtc::driver {

// Returns the unit's handle. The binary is read when one of its symbols is
// first used.
Handle RegisterEmbeddedBinary(HostSymbols& symbols,
                              const CallingLibrary& library,
                              const char* binary);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_EMBEDDED_BINARIES_H_
