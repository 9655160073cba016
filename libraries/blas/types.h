// The names of element types, and the lists of combinations that use them.
#ifndef GPURTC_LIBRARIES_BLAS_TYPES_H_
#define GPURTC_LIBRARIES_BLAS_TYPES_H_

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "backends/operand.h"

namespace gpurtc::blas {

// In place of a letter, for a type that no list has.
inline constexpr char kNoLetter = '?';

struct TypeName {
  ElementType type;
  int32_t number;  // In cudaDataType, which most vendors follow.
  char letter;
  const char* word;
};

inline constexpr TypeName kTypeNames[] = {
    {ElementType::kFloat, 0, 's', "float"},
    {ElementType::kDouble, 1, 'd', "double"},
    {ElementType::kHalf, 2, 'h', "half"},
    {ElementType::kInt8, 3, 'q', "int8"},
    {ElementType::kComplexFloat, 4, 'c', "complex float"},
    {ElementType::kComplexDouble, 5, 'z', "complex double"},
    {ElementType::kInt32, 10, 'i', "int32"},
    {ElementType::kBfloat16, 14, 'b', "bfloat16"},
    {ElementType::kInt64, 24, kNoLetter, "int64"},
    {ElementType::kE4M3, 28, 'e', "E4M3"},
    {ElementType::kE5M2, 29, 'f', "E5M2"},
    {ElementType::kE4M3Fnuz, 1000, 'n', "E4M3 FNUZ"},
    {ElementType::kE5M2Fnuz, 1001, 'o', "E5M2 FNUZ"}};

// Null if there is none.
constexpr const TypeName* FindType(int64_t number) {
  const auto* const found =
      std::ranges::find(kTypeNames, number, &TypeName::number);
  return found == std::end(kTypeNames) ? nullptr : found;
}

// `type` is one of the table's.
constexpr const TypeName& NameOf(ElementType type) {
  return *std::ranges::find(kTypeNames, type, &TypeName::type);
}

// Whether a list, with spaces between its words, has one that starts so.
constexpr bool HasPrefix(std::string_view list, std::string_view start) {
  for (size_t at = list.find(start); at != list.npos;
       at = list.find(start, at + 1)) {
    if (at == 0 || list[at - 1] == ' ') return true;
  }
  return false;
}

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_TYPES_H_
