#include "driver/memory/interprocess_memory.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

// The deleter of an exported allocation's storage.
struct Exported {
  void operator()(void* /*address*/) {
    pages.reset();
    storage.reset();
  }

  std::shared_ptr<SharedPages> pages;
  std::shared_ptr<void> storage;
};

}  // namespace

absl::StatusOr<IpcHandle> InterprocessMemory::Export(const void* address,
                                                     WhileIdle while_idle) {
  const MutexLock lock(mutex_);
  const std::optional<Allocation> found = memory_.Find(address);
  if (!found || !found->CanBeExported()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%p is not in plainly allocated device memory.", address);
  }
  if (const auto* before = std::get_deleter<Exported>(found->storage))
    return before->pages->ipc_handle();
  // The pages are copied, with any other allocations that lie in them.
  absl::StatusOr<std::unique_ptr<SharedPages>> created;
  while_idle([&] {
    created =
        SharedPages::Create(IpcHandle::Kind::kMemory, found->base, found->size);
  });
  ASSIGN_OR_RETURN(const std::shared_ptr<SharedPages> pages,
                   std::move(created));
  memory_.Update(found->base, [&](Allocation& allocation) {
    allocation.storage =
        std::shared_ptr<void>(found->base, Exported{pages, found->storage});
  });
  return pages->ipc_handle();
}

absl::StatusOr<void*> InterprocessMemory::Open(
    const std::shared_ptr<Context>& context, const IpcHandle& ipc_handle) {
  const MutexLock lock(mutex_);
  std::erase_if(imports_, [](const auto& entry) {
    return entry.second.storage.expired();
  });
  if (const auto known = imports_.find(ipc_handle); known != imports_.end()) {
    ++known->second.users;
    return known->second.storage.lock().get();
  }
  ASSIGN_OR_RETURN(std::shared_ptr<void> pages,
                   OpenIpcHandle(ipc_handle, IpcHandle::Kind::kMemory));
  ASSIGN_OR_RETURN(std::shared_ptr<void> registration,
                   context->device().Register(pages.get(), ipc_handle.size));
  const std::shared_ptr<void> storage(
      pages.get(), [pages, registration](void* /*address*/) mutable {
        registration.reset();
        pages.reset();
      });
  memory_.Add({.base = static_cast<std::byte*>(storage.get()),
               .size = ipc_handle.size,
               .kind = AllocationKind::kImported,
               .context = context,
               .storage = storage});
  imports_[ipc_handle] = {storage, 1};
  return storage.get();
}

absl::Status InterprocessMemory::Close(const void* address,
                                       absl::FunctionRef<void()> drain) {
  const MutexLock lock(mutex_);
  const auto found = std::ranges::find(
      imports_, address, [](const auto& entry) -> const void* {
        return entry.second.storage.lock().get();
      });
  if (address == nullptr || found == imports_.end()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%p is not another process's memory that is open.",
                     address);
  }
  if (--found->second.users > 0) return absl::OkStatus();
  drain();
  memory_.Remove(address, {AllocationKind::kImported});
  imports_.erase(found);
  return absl::OkStatus();
}

}  // namespace gpurtc::driver
