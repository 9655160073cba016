// Calls that involve two devices or contexts. No device has a peer.
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

absl::Status CheckContext(const Call& call, gpurtcContext context) {
  return call.driver().contexts().Find(FromC(context)).status();
}

absl::Status RefusePeer(int enable) {
  return MakeError(enable != 0 ? ErrorKind::kPeerAccessUnsupported
                               : ErrorKind::kPeerAccessNotEnabled,
                   "No device has a peer.");
}

}  // namespace

absl::Status DeviceCanAccessPeer(Call& call, int* can_access,
                                 gpurtcDevice device, gpurtcDevice peer) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  RETURN_IF_ERROR(call.CheckDevice(peer));
  *can_access = 0;
  return absl::OkStatus();
}

absl::Status DeviceGetPeerAttribute(Call& /*call*/, gpurtcDevice device,
                                    gpurtcDevice peer) {
  return MakeError(ErrorKind::kInvalidDevice,
                   "Devices %d and %d are not peers.", device, peer);
}

absl::Status DeviceSetPeerAccess(Call& call, gpurtcDevice peer, int enable,
                                 unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  RETURN_IF_ERROR(call.CheckDevice(peer));
  return RefusePeer(enable);
}

absl::Status CtxSetPeerAccess(Call& call, gpurtcContext peer, int enable,
                              unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  RETURN_IF_ERROR(CheckContext(call, peer));
  return RefusePeer(enable);
}

absl::Status CopyBetweenDevices(Call& call, void* to, gpurtcDevice to_device,
                                const void* from, gpurtcDevice from_device,
                                size_t size, gpurtcStream stream,
                                gpurtcCompletion completion) {
  RETURN_IF_ERROR(call.CheckDevice(to_device));
  RETURN_IF_ERROR(call.CheckDevice(from_device));
  return Copy(call, to, from, size, GPURTC_COPY_DEVICE_TO_DEVICE, stream,
              completion);
}

absl::Status CopyBetweenContexts(Call& call, void* to, gpurtcContext to_context,
                                 const void* from, gpurtcContext from_context,
                                 size_t size, gpurtcStream stream,
                                 gpurtcCompletion completion) {
  RETURN_IF_ERROR(CheckContext(call, to_context));
  RETURN_IF_ERROR(CheckContext(call, from_context));
  return Copy(call, to, from, size, GPURTC_COPY_DEVICE_TO_DEVICE, stream,
              completion);
}

absl::Status CopyVolumeBetweenDevices(Call& call, const gpurtcVolumeCopy* copy,
                                      gpurtcDevice to_device,
                                      gpurtcDevice from_device,
                                      gpurtcStream stream,
                                      gpurtcCompletion completion) {
  RETURN_IF_ERROR(call.CheckDevice(to_device));
  RETURN_IF_ERROR(call.CheckDevice(from_device));
  return CopyVolume(call, copy, stream, completion);
}

}  // namespace gpurtc::calls
