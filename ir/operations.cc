#include "ir/operations.h"

#include <algorithm>
#include <initializer_list>
#include <iterator>

namespace gpurtc {
namespace {

using enum OperandType;
using enum OperationCategory;

struct Row {
  std::string_view name;
  OperationCategory category;
  std::initializer_list<OperandType> signature;
};

constexpr Row kRows[] = {
#define GPURTC_ROW(enumerator, name, category, ...) \
  {name, category, {__VA_ARGS__}},
    GPURTC_OPERATIONS(GPURTC_ROW)
#undef GPURTC_ROW
};

const Row& RowOf(Operation operation) {
  return kRows[static_cast<size_t>(operation)];
}

}  // namespace

std::string_view NameOf(Operation operation) { return RowOf(operation).name; }

std::optional<Operation> OperationNamed(std::string_view name) {
  if (!name.starts_with("gpurtc.")) return std::nullopt;
  const Row* found = std::ranges::find(kRows, name, &Row::name);
  if (found == std::end(kRows)) return std::nullopt;
  return static_cast<Operation>(found - std::begin(kRows));
}

std::span<const OperandType> SignatureOf(Operation operation) {
  return RowOf(operation).signature;
}

bool IsPosition(Operation operation) {
  return RowOf(operation).category == kPosition;
}

bool IsBarrier(Operation operation) {
  return RowOf(operation).category == kBarrier;
}

bool IsWarpOperation(Operation operation) {
  return RowOf(operation).category == kWarp;
}

bool IsNote(Operation operation) { return RowOf(operation).category == kNote; }

}  // namespace gpurtc
