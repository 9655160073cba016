#include "ir/gcn/modifiers.h"

#include "ir/ptx/opcode.h"
#include "llvm/ADT/STLExtras.h"

namespace gpurtc::gcn {

bool Modifiers::Has(llvm::StringRef name) const {
  return llvm::any_of(all_,
                      [&](const Modifier& each) { return each.name == name; });
}

bool Modifiers::AsksForOldValue() const {
  return Has("glc") || Has("sc0") ||
         llvm::any_of(all_, [](const Modifier& each) {
           return each.name == "th" && each.word.ends_with("RETURN");
         });
}

const Modifier* Modifiers::Take(llvm::StringRef name) {
  for (const auto& [index, each] : llvm::enumerate(all_)) {
    if (each.name != name) continue;
    is_taken_[index] = true;
    return &each;
  }
  return nullptr;
}

void Modifiers::Refuse(const Modifier& modifier) {
  status_.Update(ptx::Error("the value of '%s' is invalid", modifier.name));
}

bool Modifiers::TakeFlag(llvm::StringRef name) {
  const Modifier* flag = Take(name);
  if (flag != nullptr && (!flag->numbers.empty() || !flag->word.empty()))
    Refuse(*flag);
  return flag != nullptr;
}

int64_t Modifiers::TakeNumber(llvm::StringRef name, int64_t least, int64_t most,
                              int64_t otherwise) {
  const Modifier* found = Take(name);
  if (found == nullptr) return otherwise;
  if (found->numbers.size() == 1 && found->numbers[0] >= least &&
      found->numbers[0] <= most)
    return found->numbers[0];
  status_.Update(ptx::Error("'%s' must be a number from %d to %d", found->name,
                            least, most));
  return otherwise;
}

uint32_t Modifiers::Pack(const Modifier& list, size_t count, unsigned bits) {
  constexpr size_t kMostOperands = 4;
  const size_t size = list.numbers.size();
  if (count != 0 ? size != count : size == 0 || size > kMostOperands)
    Refuse(list);
  uint32_t packed = 0;
  for (const int64_t number : llvm::reverse(list.numbers)) {
    if (number >> bits != 0) Refuse(list);
    packed = packed << bits | number;
  }
  return packed;
}

uint32_t Modifiers::TakeBits(llvm::StringRef name, uint32_t otherwise) {
  const Modifier* list = Take(name);
  return list != nullptr ? Pack(*list, 0, 1) : otherwise;
}

size_t Modifiers::TakeWord(llvm::StringRef name,
                           std::initializer_list<llvm::StringRef> choices,
                           size_t otherwise) {
  const Modifier* found = Take(name);
  if (found == nullptr) return otherwise;
  const auto* choice = llvm::find(choices, found->word);
  if (choice != choices.end()) return choice - choices.begin();
  Refuse(*found);
  return otherwise;
}

Selection Modifiers::TakeSelection(llvm::StringRef name) {
  constexpr Selection kParts[] = {{0, 32}, {0, 16}, {16, 16}, {0, 8},
                                  {8, 8},  {16, 8}, {24, 8}};
  return kParts[TakeWord(
      name,
      {"DWORD", "WORD_0", "WORD_1", "BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3"},
      0)];
}

std::optional<uint32_t> Modifiers::TakeDppControl() {
  struct Control {
    const char* name;
    uint32_t base;
    int least, most;
  };
  constexpr Control kControls[] = {
      {"row_shl", 0x100, 1, 15},   {"row_shr", 0x110, 1, 15},
      {"row_ror", 0x120, 1, 15},   {"wave_shl", 0x12f, 1, 1},
      {"wave_rol", 0x133, 1, 1},   {"wave_shr", 0x137, 1, 1},
      {"wave_ror", 0x13b, 1, 1},   {"row_share", 0x150, 0, 15},
      {"row_xmask", 0x160, 0, 15}, {"row_newbcast", 0x150, 0, 15}};
  for (const auto& [name, base, least, most] : kControls) {
    if (Has(name)) return base + TakeNumber(name, least, most);
  }
  if (const Modifier* list = Take("quad_perm")) return Pack(*list, 4, 2);
  if (TakeFlag("row_mirror")) return 0x140;
  if (TakeFlag("row_half_mirror")) return 0x141;
  const Modifier* broadcast = Take("row_bcast");
  if (broadcast == nullptr) return std::nullopt;
  if (broadcast->numbers == std::vector<int64_t>{15}) return 0x142;
  if (broadcast->numbers != std::vector<int64_t>{31}) Refuse(*broadcast);
  return 0x143;
}

std::optional<LaneChoice> Modifiers::TakeLaneChoice() {
  if (const Modifier* list = Take("dpp8"))
    return LaneChoice{.is_dpp8 = true, .control = Pack(*list, 8, 3)};
  const std::optional<uint32_t> control = TakeDppControl();
  if (!control) return std::nullopt;
  return LaneChoice{
      .control = *control,
      .rows = static_cast<uint32_t>(TakeNumber("row_mask", 0, 15, 15)),
      .banks = static_cast<uint32_t>(TakeNumber("bank_mask", 0, 15, 15)),
      // Both 0 and 1 set the bit.
      .fills_zeros = TakeNumber("bound_ctrl", 0, 1, -1) >= 0};
}

bool Modifiers::TakeCachePolicy() {
  for (const char* hint : {"slc", "dlc", "nt", "th"}) Take(hint);
  bool is_coherent = Take("scope") != nullptr;
  for (const char* flag : {"glc", "scc", "sc0", "sc1"})
    is_coherent |= TakeFlag(flag);
  return is_coherent;
}

absl::Status Modifiers::Finish() const {
  RETURN_IF_ERROR(status_);
  for (const auto& [index, each] : llvm::enumerate(all_)) {
    if (is_taken_[index]) continue;
    if (llvm::is_contained({"mul", "div", "gds", "tfe", "fi", "byte_sel",
                            "cbsz", "abid", "blgp", "lit", "lts"},
                           llvm::StringRef(each.name)))
      return MakeError(ErrorKind::kNotSupported,
                       "gpurtc does not support the modifier '%s'", each.name);
    return ptx::Error("'%s' is no operand or modifier of it", each.name);
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::gcn
