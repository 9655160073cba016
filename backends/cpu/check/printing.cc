#include "backends/cpu/check/printing.h"

#include <cstring>
#include <vector>

#include "support/printf_format.h"

namespace gpurtc::cpu::check {

const char* Printing::Copy(Thread& thread, uintptr_t text, size_t limit,
                           uint32_t site) {
  if (text == 0) return nullptr;
  Object* const object = accesses_.objects().Find(thread, text);
  std::string& copy = strings_.emplace_back();
  while (copy.size() < limit) {
    const char next = *static_cast<const char*>(accesses_.Read(
        thread, object, text + copy.size(), 1, {site, 0, Use::kRead, 0}));
    if (next == '\0') break;
    copy += next;
  }
  return copy.c_str();
}

const char* Printing::Format(Thread& thread, uintptr_t format, uint32_t site) {
  strings_.clear();
  return Copy(thread, format, SIZE_MAX, site);
}

const std::byte* Printing::Arguments(Thread& thread, const std::byte* packed,
                                     uint32_t site) {
  if (strings_.empty() || packed == nullptr) return packed;
  PrintfParser parser(strings_.front());
  std::vector<PrintfPiece> strings;
  while (const std::optional<PrintfPiece> piece = parser.Next()) {
    if (piece->type == 's') strings.push_back(*piece);
  }
  if (strings.empty()) return packed;
  arguments_.assign(packed, packed + parser.packed_size());
  for (const PrintfPiece& piece : strings) {
    // A negative precision becomes a limit that is never reached.
    const auto limit = static_cast<size_t>(piece.precision.Read(packed));
    const uintptr_t copy = AddressOf(
        Copy(thread, piece.value.Read<uintptr_t>(packed), limit, site));
    std::memcpy(&arguments_[piece.value.offset], &copy, sizeof copy);
  }
  return arguments_.data();
}

}  // namespace gpurtc::cpu::check
