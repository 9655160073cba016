#include "ir/ptx/fat_binary.h"

#include <lz4.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

struct Header {
  uint32_t magic;
  uint16_t version;
  uint16_t header_size;
  uint64_t contents_size;
};

// How an executable points to its fat binary.
struct Record {
  uint64_t magic_and_version;
  const void* fat_binary;
};

// The start of each entry's header.
struct Entry {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t padded_size;
  uint32_t compressed_size;
  uint32_t unused[2];
  uint32_t architecture;
  uint64_t name;
  uint64_t flags;
  uint64_t reserved;
  uint64_t plain_size;
};

constexpr std::string_view kMagic = "\x50\xed\x55\xba";
constexpr std::string_view kRecordMagic = "\xb1\x43\x62\x46";
constexpr uint16_t kPtx = 1;
constexpr uint64_t kLz4 = 0x2000;
constexpr uint64_t kZstd = 0x8000;
constexpr uint64_t kOneArchitecture = 0x100000;
constexpr uint64_t kOneFamily = 0x200000;
constexpr uint64_t kLargestPtx = uint64_t{1} << 30;

template <typename T>
T ReadStart(std::string_view bytes) {
  T value = {};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof(value));
  return value;
}

absl::Status Damaged() {
  return MakeError(ErrorKind::kInvalidImage, "The fat binary is damaged.");
}

absl::StatusOr<std::string> ExpandLz4(std::string_view block, size_t size) {
  std::string text(size, '\0');
  const int expanded = LZ4_decompress_safe(block.data(), text.data(),
                                           static_cast<int>(block.size()),
                                           static_cast<int>(size));
  if (expanded < 0) return Damaged();
  text.resize(expanded);
  return text;
}

absl::StatusOr<std::string> Expand(const Entry& entry,
                                   std::string_view contents) {
  if ((entry.flags & (kLz4 | kZstd)) == 0) return std::string(contents);
  if (entry.plain_size > kLargestPtx || entry.compressed_size > kLargestPtx)
    return Damaged();
  contents = contents.substr(0, entry.compressed_size);
  if ((entry.flags & kLz4) != 0) return ExpandLz4(contents, entry.plain_size);
  llvm::SmallVector<uint8_t, 0> text;
  if (llvm::errorToBool(llvm::compression::zstd::decompress(
          llvm::arrayRefFromStringRef(contents), text, entry.plain_size)))
    return Damaged();
  return llvm::toStringRef(text).str();
}

std::string ArchitectureOf(const Entry& entry) {
  const std::string base = "sm_" + std::to_string(entry.architecture);
  if ((entry.flags & kOneArchitecture) != 0) return base + "a";
  return (entry.flags & kOneFamily) != 0 ? base + "f" : base;
}

absl::StatusOr<std::string> CopyFatBinary(const UntrustedBytes& bytes) {
  if (!bytes.StartsWith(kMagic)) return Damaged();
  const auto header =
      ReadStart<Header>(bytes.First(sizeof(Header)).value_or(""));
  std::optional<std::string> copy = bytes.First(
      header.header_size + std::min<uint64_t>(header.contents_size, INT64_MAX));
  if (header.header_size < sizeof(Header) || !copy) return Damaged();
  return *std::move(copy);
}

// Only memory can hold a record: in a file, its pointer would mean nothing.
absl::StatusOr<std::string> CopyThroughRecord(const UntrustedBytes& bytes) {
  const auto record =
      ReadStart<Record>(bytes.First(sizeof(Record)).value_or(""));
  if (bytes.has_size() || record.fat_binary == nullptr) return Damaged();
  return CopyFatBinary({record.fat_binary, std::nullopt});
}

}  // namespace

bool IsFatBinary(const UntrustedBytes& bytes) {
  return bytes.StartsWith(kMagic) || bytes.StartsWith(kRecordMagic);
}

absl::StatusOr<std::vector<FatBinaryEntry>> ListPtx(
    const UntrustedBytes& bytes) {
  ASSIGN_OR_RETURN(const std::string whole, bytes.StartsWith(kRecordMagic)
                                                ? CopyThroughRecord(bytes)
                                                : CopyFatBinary(bytes));
  std::string_view rest = whole;
  rest.remove_prefix(ReadStart<Header>(whole).header_size);
  std::vector<FatBinaryEntry> entries;
  while (!rest.empty()) {
    const auto entry = ReadStart<Entry>(rest);
    if (entry.header_size < sizeof(Entry) || entry.header_size > rest.size() ||
        entry.padded_size > rest.size() - entry.header_size)
      return Damaged();
    const std::string_view contents =
        rest.substr(entry.header_size, entry.padded_size);
    rest.remove_prefix(entry.header_size + entry.padded_size);
    if (entry.kind != kPtx) continue;
    entries.push_back(
        {ArchitectureOf(entry), [entry, kept = std::string(contents)] {
           absl::StatusOr<std::string> text = Expand(entry, kept);
           if (text.ok()) text->resize(std::strlen(text->c_str()));
           return text;
         }});
  }
  return entries;
}

}  // namespace gpurtc::ptx
