// Contexts, explicit and primary.
#include <algorithm>
#include <bit>

#include "support/refusal.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using ContextPointer = std::shared_ptr<driver::Context>;

absl::StatusOr<ContextPointer> GivenOrCurrent(Call& call,
                                              gpurtcContext context) {
  if (context != nullptr) return call.driver().contexts().Find(FromC(context));
  RETURN_IF_ERROR(call.RequireAnyContext());
  return call.context();
}

// The driver passes a limit to its backend by CUDA's number.
static_assert(std::ranges::all_of(kLimits, [](const LimitInfo& info) {
  return Encode(info.limit) == static_cast<int>(info.limit) &&
         &InfoOf(info.limit) == &info;
}));

absl::Status CheckContextFlags(unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_CONTEXT_FLAGS_MASK));
  if (std::popcount(flags & unsigned{GPURTC_CONTEXT_SCHED_MASK}) <= 1)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "Context flags %#x name more than one way of scheduling.",
                   flags);
}

absl::Status SetFlags(driver::Context& context, unsigned flags) {
  RETURN_IF_ERROR(CheckContextFlags(flags));
  context.SetFlags(flags);
  return absl::OkStatus();
}

}  // namespace

absl::Status CtxCreate(Call& call, gpurtcContext* context, unsigned flags,
                       gpurtcDevice device, int is_restricted) {
  if (is_restricted != 0) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Execution affinity and graphics contexts are not "
                       "supported.");
  }
  RETURN_IF_ERROR(call.CheckDevice(device));
  RETURN_IF_ERROR(CheckContextFlags(flags));
  return ToC(call.driver().CreateContext(device, flags), context);
}

absl::Status CtxDestroy(Call& call, gpurtcContext context) {
  return call.driver().DestroyContext(FromC(context));
}

absl::Status CtxAttach(Call& call, gpurtcContext* context, unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  call.context()->Attach();
  ToC(call.context()->handle(), context);
  return absl::OkStatus();
}

absl::Status CtxDetach(Call& call, gpurtcContext context) {
  return call.driver().DetachContext(FromC(context));
}

absl::Status CtxGetCurrent(Call& call, gpurtcContext* context) {
  if (call.quirks().implicit_context) RETURN_IF_ERROR(call.RequireAnyContext());
  const ContextPointer& current = call.driver().thread().current();
  ToC(current != nullptr ? current->handle() : 0, context);
  return absl::OkStatus();
}

absl::Status CtxSetCurrent(Call& call, gpurtcContext context) {
  ContextPointer found;
  if (context != nullptr) {
    ASSIGN_OR_RETURN(found, call.driver().contexts().Find(FromC(context)));
  }
  call.driver().thread().SetCurrent(std::move(found));
  return absl::OkStatus();
}

absl::Status CtxPushCurrent(Call& call, gpurtcContext context) {
  ASSIGN_OR_RETURN(ContextPointer found,
                   call.driver().contexts().Find(FromC(context)));
  call.driver().thread().Push(std::move(found));
  return absl::OkStatus();
}

absl::Status CtxPopCurrent(Call& call, gpurtcContext* context) {
  const ContextPointer popped = call.driver().thread().Pop();
  if (popped == nullptr) {
    return MakeError(ErrorKind::kInvalidContext,
                     "This thread's context stack is empty.");
  }
  if (context != nullptr) ToC(popped->handle(), context);
  return absl::OkStatus();
}

absl::Status CtxGetDevice(Call& call, gpurtcDevice* device,
                          gpurtcContext context) {
  ASSIGN_OR_RETURN(const ContextPointer found, GivenOrCurrent(call, context));
  *device = found->ordinal();
  return absl::OkStatus();
}

absl::Status CtxSynchronize(Call& call, gpurtcContext context) {
  ASSIGN_OR_RETURN(const ContextPointer found, GivenOrCurrent(call, context));
  RETURN_IF_ERROR(found->DrainUnlessCapturing());
  return context == nullptr ? call.RequireContext() : found->Check();
}

absl::Status CtxCheck(Call& /*call*/) { return absl::OkStatus(); }

absl::Status CtxGetApiVersion(Call& call, gpurtcContext context,
                              unsigned* version, unsigned value) {
  RETURN_IF_ERROR(GivenOrCurrent(call, context).status());
  *version = value;
  return absl::OkStatus();
}

absl::Status CtxGetId(Call& call, gpurtcContext context, uint64_t* id) {
  ASSIGN_OR_RETURN(const ContextPointer found, GivenOrCurrent(call, context));
  *id = found->handle();
  return absl::OkStatus();
}

absl::Status CtxGetFlags(Call& call, unsigned* flags, unsigned always_set) {
  RETURN_IF_ERROR(call.RequireAnyContext());
  *flags = call.context()->flags() | always_set;
  return absl::OkStatus();
}

absl::Status CtxSetFlags(Call& call, unsigned flags) {
  return SetFlags(*call.context(), flags);
}

absl::Status CtxGetLimit(Call& call, size_t* value, int limit) {
  ASSIGN_OR_RETURN(const Limit decoded, DecodeLimit(limit));
  ASSIGN_OR_RETURN(*value, call.context()->GetLimit(decoded));
  return absl::OkStatus();
}

absl::Status CtxSetLimit(Call& call, int limit, size_t value) {
  ASSIGN_OR_RETURN(const Limit decoded, DecodeLimit(limit));
  return call.context()->SetLimit(decoded, value);
}

absl::Status CtxGetCacheConfig(Call& call, int* preference) {
  *preference = Encode(call.context()->cache_preference());
  return absl::OkStatus();
}

absl::Status CtxSetCacheConfig(Call& call, int preference) {
  ASSIGN_OR_RETURN(const auto decoded, DecodeCachePreference(preference));
  call.context()->SetCachePreference(decoded);
  return absl::OkStatus();
}

// Banks are four bytes wide, whatever is asked for.
absl::Status CtxGetBankSize(Call& /*call*/, int* size) {
  *size = GPURTC_BANK_FOUR_BYTE;
  return absl::OkStatus();
}

absl::Status CtxSetBankSize(Call& /*call*/, int size) {
  if (size >= GPURTC_BANK_DEFAULT && size <= GPURTC_BANK_EIGHT_BYTE)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Bank size %d is unknown.", size);
}

absl::Status CtxGetPriorityRange(Call& /*call*/, int* least, int* greatest) {
  StoreIfWanted(least, driver::kLeastPriority);
  StoreIfWanted(greatest, driver::kGreatestPriority);
  return absl::OkStatus();
}

absl::Status PrimaryRetain(Call& call, gpurtcContext* context,
                           gpurtcDevice device) {
  ASSIGN_OR_RETURN(const auto primary, call.driver().RetainPrimary(device));
  ToC(primary->handle(), context);
  return absl::OkStatus();
}

absl::Status PrimaryRelease(Call& call, gpurtcDevice device) {
  return call.driver().ReleasePrimary(device);
}

absl::Status PrimaryReset(Call& call, gpurtcDevice device) {
  return call.driver().ResetPrimary(device);
}

absl::Status PrimaryGetState(Call& call, gpurtcDevice device, unsigned* flags,
                             int* active) {
  ASSIGN_OR_RETURN(const auto primary, call.driver().Primary(device));
  *flags = primary->flags();
  *active = primary->active() ? 1 : 0;
  return absl::OkStatus();
}

absl::Status PrimarySetFlags(Call& call, gpurtcDevice device, unsigned flags) {
  ASSIGN_OR_RETURN(const auto primary, call.driver().Primary(device));
  return SetFlags(*primary, flags);
}

absl::Status PrimaryInitialize(Call& call, gpurtcDevice device, unsigned flags,
                               int sets_flags) {
  if (sets_flags != 0) RETURN_IF_ERROR(PrimarySetFlags(call, device, flags));
  return call.driver().ActivatePrimary(device).status();
}

absl::Status PrimaryEnter(Call& call, gpurtcContext* context,
                          gpurtcDevice device) {
  ASSIGN_OR_RETURN(auto primary, call.driver().ActivatePrimary(device));
  ToC(primary->handle(), context);
  call.driver().thread().Push(std::move(primary));
  return absl::OkStatus();
}

absl::Status PrimaryLeave(Call& call, gpurtcContext context) {
  ASSIGN_OR_RETURN(const ContextPointer found,
                   call.driver().contexts().Find(FromC(context)));
  driver::CallingThread& thread = call.driver().thread();
  if (thread.current() == found) thread.Pop();
  return absl::OkStatus();
}

absl::Status SetDevice(Call& call, gpurtcDevice device) {
  ASSIGN_OR_RETURN(auto primary, call.driver().ActivatePrimary(device));
  call.driver().thread().SetCurrent(std::move(primary));
  return absl::OkStatus();
}

absl::Status DeviceReset(Call& call) {
  RETURN_IF_ERROR(call.RequireAnyContext());
  return call.driver().ResetDevice(*call.context(),
                                   call.quirks().fault_outlives_reset);
}

}  // namespace gpurtc::calls
