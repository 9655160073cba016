#include "support/read_file.h"

#include "llvm/Support/MemoryBuffer.h"
#include "support/error.h"

namespace gpurtc {

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  // A volatile file is not mapped, so truncating it meanwhile raises no SIGBUS.
  const auto file = llvm::MemoryBuffer::getFile(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
      /*IsVolatile=*/true);
  if (file) return (*file)->getBuffer().str();
  return MakeError(ErrorKind::kFileNotFound, "Cannot read '%s': %s.", path,
                   file.getError().message());
}

}  // namespace gpurtc
