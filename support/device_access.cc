#include "support/device_access.h"

#include <sys/mman.h>

namespace gpurtc {
namespace {

// Reading the rights is much quicker than writing them.
void SetRights(int rights) {
  const int key = DeviceMemoryKey();
  if (key >= 0 && pkey_get(key) != rights) pkey_set(key, rights);
}

}  // namespace

// Linux starts a process with no rights to any key, so the other threads need
// not be told.
int DeviceMemoryKey() {
  static const int key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  return key;
}

bool OpenPages(void* begin, size_t size, HostAccess host_access) {
  constexpr int kProtection = PROT_READ | PROT_WRITE;
  if (host_access == HostAccess::kAllowed || DeviceMemoryKey() < 0)
    return mprotect(begin, size, kProtection) == 0;
  return pkey_mprotect(begin, size, kProtection, DeviceMemoryKey()) == 0;
}

DeviceAccess::DeviceAccess() { SetRights(0); }

DeviceAccess::~DeviceAccess() { SetRights(PKEY_DISABLE_ACCESS); }

}  // namespace gpurtc
