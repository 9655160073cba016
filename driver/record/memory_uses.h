// Finds which memory a kernel may read and write, and with what.
#ifndef GPURTC_DRIVER_RECORD_MEMORY_USES_H_
#define GPURTC_DRIVER_RECORD_MEMORY_USES_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "driver/record/data_flow.h"
#include "driver/record/events.h"
#include "ir/image.h"

namespace gpurtc::journal {

// Memory from which a kernel loads a pointer that it follows.
struct PointerSource {
  // An integer argument times `scale`.
  struct Term {
    uint32_t argument;  // Its offset in the packed arguments.
    uint32_t size;
    int64_t scale;
  };

  uint32_t argument = 0;  // As in MemoryUses::arguments, if it is no variable.
  std::string variable{};
  // Then the pointer lies `offset` plus `terms` bytes from where that points.
  // Otherwise it may be anywhere in the allocation.
  bool is_exact = false;
  int64_t offset = 0;
  std::vector<Term> terms{};
};

struct MemoryUses {
  // By the pointer's offset in the packed arguments.
  std::map<uint32_t, Use> arguments{};
  std::map<std::string, Use> variables{};
  // Through pointers that it loads.
  Use elsewhere{};
  std::vector<PointerSource> pointer_sources{};
  // It may also load them from any other memory that it reaches.
  bool follows_any_pointer = true;
  // It calls code that was not looked at, which may use any variable.
  bool has_unknown_calls = true;
  // Such as a structure's padding, which the host may have left unset.
  std::vector<uint32_t> unread_argument_bytes{};
};

MemoryUses FindMemoryUses(const DataFlow& flow, const KernelInfo& info);

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_MEMORY_USES_H_
