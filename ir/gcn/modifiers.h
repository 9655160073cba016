// The modifiers of one instruction. Whatever applies one takes it, so those
// that are left do not belong to the instruction.
#ifndef GPURTC_IR_GCN_MODIFIERS_H_
#define GPURTC_IR_GCN_MODIFIERS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "ir/gcn/parser.h"
#include "llvm/ADT/StringRef.h"

namespace gpurtc::gcn {

// The part of a register that SDWA selects.
struct Selection {
  unsigned offset = 0;
  unsigned bits = 32;
};

// DPP's choice of the lane that gives the first source.
struct LaneChoice {
  bool is_dpp8 = false;
  uint32_t control = 0;
  uint32_t rows = 0xf;
  uint32_t banks = 0xf;
  bool fills_zeros = false;
};

// After a bad value, a function returns a default, and Finish has the error.
class Modifiers {
 public:
  explicit Modifiers(const std::vector<Modifier>& all)
      : all_(all), is_taken_(all.size()) {}

  bool Has(llvm::StringRef name) const;
  bool AsksForOldValue() const;

  bool TakeFlag(llvm::StringRef name);
  int64_t TakeNumber(llvm::StringRef name, int64_t least, int64_t most,
                     int64_t otherwise = 0);
  // A list such as [0,1], whose first element is the lowest bit.
  uint32_t TakeBits(llvm::StringRef name, uint32_t otherwise = 0);
  // The word's index in `choices`.
  size_t TakeWord(llvm::StringRef name,
                  std::initializer_list<llvm::StringRef> choices,
                  size_t otherwise);
  Selection TakeSelection(llvm::StringRef name);
  std::optional<LaneChoice> TakeLaneChoice();
  // Takes all that concern caches. True if the access must not be served by a
  // copy that is out of date.
  bool TakeCachePolicy();

  absl::Status Finish() const;

 private:
  const Modifier* Take(llvm::StringRef name);
  // Packs a list of `count` numbers, or with 0 of any few.
  uint32_t Pack(const Modifier& list, size_t count, unsigned bits);
  std::optional<uint32_t> TakeDppControl();
  void Refuse(const Modifier& modifier);

  const std::vector<Modifier>& all_;
  std::vector<bool> is_taken_;
  absl::Status status_;
};

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_MODIFIERS_H_
