// Handles with which other processes reach device memory and events.
#include <cstring>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::IpcHandle;

static_assert(sizeof(IpcHandle) == sizeof(gpurtcInterprocessHandle));

// A vendor's handle is bytes, with no alignment.
IpcHandle ReadHandle(const gpurtcInterprocessHandle* handle) {
  IpcHandle ipc_handle;
  std::memcpy(&ipc_handle, handle, sizeof ipc_handle);
  return ipc_handle;
}

}  // namespace

absl::Status MemExport(Call& call, gpurtcInterprocessHandle* handle,
                       const void* address) {
  ASSIGN_OR_RETURN(const IpcHandle ipc_handle,
                   call.driver().interprocess_memory().Export(
                       address, [&](absl::FunctionRef<void()> action) {
                         call.driver().WhileIdle(action);
                       }));
  std::memcpy(handle, &ipc_handle, sizeof ipc_handle);
  return absl::OkStatus();
}

absl::Status MemImport(Call& call, void** address,
                       const gpurtcInterprocessHandle* handle, unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_IMPORT_LAZY_ENABLE_PEER_ACCESS));
  ASSIGN_OR_RETURN(*address, call.driver().interprocess_memory().Open(
                                 call.context(), ReadHandle(handle)));
  return absl::OkStatus();
}

absl::Status MemCloseImport(Call& call, const void* address) {
  return call.driver().interprocess_memory().Close(
      address, [&] { call.driver().Drain(); });
}

absl::Status EventExport(Call& call, gpurtcInterprocessHandle* handle,
                         gpurtcEvent event) {
  ASSIGN_OR_RETURN(const auto found, call.driver().events().Find(FromC(event)));
  if (found->shared() == nullptr) {
    return MakeError(ErrorKind::kInvalidHandle,
                     "The event was not created as an interprocess one.");
  }
  std::memcpy(handle, &found->shared()->ipc_handle(), sizeof(IpcHandle));
  return absl::OkStatus();
}

absl::Status EventImport(Call& call, gpurtcEvent* event,
                         const gpurtcInterprocessHandle* handle) {
  ASSIGN_OR_RETURN(auto shared, driver::SharedEvent::Open(ReadHandle(handle)));
  const auto opened = std::make_shared<driver::Event>(
      call.context(), /*timed=*/false, std::move(shared));
  ToC(call.driver().events().Add(opened, opened->handle()), event);
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
