// What the source's types said about an access, and the IR only hints at.
#ifndef GPURTC_BACKENDS_CPU_CHECK_SOURCE_TYPES_H_
#define GPURTC_BACKENDS_CPU_CHECK_SOURCE_TYPES_H_

#include <cstdint>
#include <optional>

#include "backends/cpu/engine/llvm_fwd.h"
#include "ir/source_lines.h"

namespace gpurtc::cpu::check {

// The type of the `size` bytes at `address`, if the code shows it.
llvm::Type* TypeAt(const llvm::Value& address, uint64_t size,
                   const llvm::DataLayout& layout);

// Code moves any data as integers, or as vectors or structures of them.
bool IsWords(const llvm::Type& type);

// A bit for each of the first 64 bytes of `type` that a copy must find written.
// Padding is left out, and so are unions and arrays, which may be part full.
uint64_t NeededBytes(llvm::Type& type, const llvm::DataLayout& layout);

// Through a cast of a variable's address, Clang keeps the variable's alignment,
// where the vendors' compilers trust the cast. This makes `access` trust it.
void TrustCasts(llvm::Instruction& access, SourceLines& lines);

struct Subscript {
  llvm::Value* index;
  uint64_t length;
};

// If `address` is an element of an array that other members of its structure
// follow. The last may be longer than it is declared.
std::optional<Subscript> MemberSubscript(llvm::Value& address);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_SOURCE_TYPES_H_
