// The program's objects that graphs keep alive.
#include <climits>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

absl::Status CheckReferenceCount(unsigned count) {
  if (count > 0 && count <= INT_MAX) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "A count of %d references is out of range.", count);
}

}  // namespace

absl::Status UserObjectCreate(Call& call, gpurtcUserObject* object, void* data,
                              gpurtcHostFunction destroy, unsigned count,
                              unsigned flags) {
  RETURN_IF_ERROR(CheckReferenceCount(count));
  if (flags != GPURTC_USER_OBJECT_NO_DESTRUCTOR_SYNC) {
    return MakeError(ErrorKind::kInvalidValue, "The flags must be %d, not %#x.",
                     GPURTC_USER_OBJECT_NO_DESTRUCTOR_SYNC, flags);
  }
  ToC(call.driver().user_objects().Create([destroy, data] { destroy(data); },
                                          count),
      object);
  return absl::OkStatus();
}

absl::Status UserObjectRetain(Call& call, gpurtcUserObject object,
                              unsigned count) {
  RETURN_IF_ERROR(CheckReferenceCount(count));
  return call.driver().user_objects().Retain(FromC(object), count);
}

absl::Status UserObjectRelease(Call& call, gpurtcUserObject object,
                               unsigned count) {
  RETURN_IF_ERROR(CheckReferenceCount(count));
  return call.driver().user_objects().Release(FromC(object), count);
}

absl::Status GraphRetainUserObject(Call& call, gpurtcGraph graph,
                                   gpurtcUserObject object, unsigned count,
                                   unsigned flags) {
  ASSIGN_OR_RETURN(const auto found, call.driver().graphs().Find(FromC(graph)));
  ASSIGN_OR_RETURN(const auto owner,
                   call.driver().user_objects().Find(FromC(object)));
  RETURN_IF_ERROR(CheckReferenceCount(count));
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_RETAIN_MOVE));
  if (flags == GPURTC_RETAIN_MOVE)
    RETURN_IF_ERROR(UserObjectRelease(call, object, count));
  found->Retain(owner, count);
  return absl::OkStatus();
}

absl::Status GraphReleaseUserObject(Call& call, gpurtcGraph graph,
                                    gpurtcUserObject object, unsigned count) {
  ASSIGN_OR_RETURN(const auto found, call.driver().graphs().Find(FromC(graph)));
  ASSIGN_OR_RETURN(const auto owner,
                   call.driver().user_objects().Find(FromC(object)));
  RETURN_IF_ERROR(CheckReferenceCount(count));
  return found->Release(owner, count);
}

}  // namespace gpurtc::calls
