// Vendor-neutral errors. translate/ maps each kind to a vendor's number.
#ifndef GPURTC_SUPPORT_ERROR_H_
#define GPURTC_SUPPORT_ERROR_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"

namespace gpurtc {

enum class ErrorKind : uint8_t {
  kSuccess,

  // Any call.
  kInvalidValue,
  kOutOfMemory,
  kNotSupported,
  kInvalidProfile,  // A bad YAML file, GPURTC_PROFILE or other variable.
  kInternal,

  // Compiling.
  kInvalidProgram,
  kInvalidOption,
  kCompilation,
  kNameExpressionAfterCompilation,
  kLoweredNameBeforeCompilation,
  kInvalidNameExpression,
  kCancelled,
  kTimeFileWriteFailed,
  kTimeTraceFileWriteFailed,

  // A linker library's options and inputs.
  kMissingArchitecture,
  kIncompatibleOptions,
  kWrongInputKind,
  kLinkTimeIrNotEnabled,

  // Devices, contexts and handles.
  kNotInitialized,
  kNoDevice,
  kInvalidDevice,
  kInvalidContext,
  kContextDestroyed,
  kInvalidHandle,
  kNotReady,
  kNotPermitted,  // A call from inside a stream's host function.
  kUnsupportedLimit,
  kIllegalState,

  // Capturing streams into graphs.
  kCaptureUnsupported,
  kCaptureInvalidated,
  kCaptureMerge,
  kCaptureUnmatched,
  kCaptureUnjoined,
  kCaptureIsolation,
  kCaptureImplicit,
  kCapturedEvent,
  kCaptureWrongThread,
  kGraphUpdateFailed,

  // Memory.
  kInvalidCopyDirection,
  kInvalidPitch,
  kHostMemoryAlreadyRegistered,
  kHostMemoryNotRegistered,
  kPeerAccessUnsupported,
  kPeerAccessNotEnabled,

  // Textures.
  kInvalidChannelFormat,
  kInvalidFilter,
  kInvalidNormalization,

  // Modules.
  kInvalidImage,
  kInvalidPtx,
  kUnsupportedPtxVersion,
  kNoBinaryForDevice,
  kFileNotFound,
  kLink,  // An undefined or duplicate symbol.
  kNotFound,
  kInvalidSymbol,    // A host address that stands for no device variable.
  kInvalidFunction,  // The same for a kernel.

  // Refused launches.
  kInvalidLaunch,
  kTooManyThreads,       // Along one axis of the whole grid.
  kLaunchBoundExceeded,  // More threads than this kernel allows.
  kLaunchOutOfResources,
  kCooperativeLaunchTooLarge,

  // Faults in a running kernel. These are sticky.
  kIllegalAddress,
  kMisalignedAddress,
  kInvalidAddressSpace,  // An operation that this kind of memory lacks.
  kAssert,
  kLaunchFailed,  // A trap, or a deadlock.

  // Arguments of the maths and management libraries.
  kInvalidSize,     // A dimension, stride or count.
  kInvalidPointer,  // A null array or scalar.
  kInvalidEnum,
  kInvalidType,  // Of the elements, a transform or a generator.
  kBufferTooSmall,
  kLengthNotMultiple,
  kOutOfRange,
};

// Returns a failed status that carries `kind`.
absl::Status MakeError(ErrorKind kind, const std::string& message);

template <typename First, typename... Rest>
absl::Status MakeError(ErrorKind kind,
                       const absl::FormatSpec<First, Rest...>& format,
                       const First& first, const Rest&... rest) {
  return MakeError(kind, absl::StrFormat(format, first, rest...));
}

// A failure that MakeError did not make is kInternal.
ErrorKind KindOf(const absl::Status& status);

}  // namespace gpurtc

#define RETURN_IF_ERROR(expression)                                       \
  do {                                                                    \
    if (absl::Status gpurtc_status = (expression); !gpurtc_status.ok()) { \
      return gpurtc_status;                                               \
    }                                                                     \
  } while (false)

#define ASSIGN_OR_RETURN(target, expression)                             \
  GPURTC_ASSIGN_OR_RETURN(GPURTC_JOIN(gpurtc_result_, __LINE__), target, \
                          expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define GPURTC_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define GPURTC_JOIN(a, b) GPURTC_JOIN_EXPANDED(a, b)
#define GPURTC_JOIN_EXPANDED(a, b) a##b

#endif  // GPURTC_SUPPORT_ERROR_H_
