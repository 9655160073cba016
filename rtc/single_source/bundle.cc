#include "rtc/single_source/bundle.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "support/crash_guard.h"
#include "support/error.h"

namespace gpurtc {
namespace {

constexpr uint32_t kFormatVersion = 1;
constexpr std::array<char, 16> kMagic = {"\x89gpurtc-bundle\x1a"};

// Each image follows an Entry, with no padding anywhere.
struct Preamble {
  std::array<char, 16> magic = kMagic;
  uint32_t version = kFormatVersion;
  uint32_t is_relocatable = 0;
  uint64_t total_size = sizeof(Preamble);
};

struct Entry {
  uint64_t size = 0;
  uint64_t is_virtual = 0;
};

// Empty if the bytes are not all there.
template <typename T>
std::optional<T> Read(const void* data, size_t offset, size_t limit) {
  T value;
  if (offset > limit || sizeof value > limit - offset || CatchCrash([&] {
        std::memcpy(&value, static_cast<const char*>(data) + offset,
                    sizeof value);
      })) {
    return std::nullopt;
  }
  return value;
}

std::optional<Preamble> ReadPreamble(const void* data,
                                     std::optional<size_t> size) {
  const size_t limit = size.value_or(std::numeric_limits<size_t>::max());
  // Other data may be shorter than a preamble.
  for (size_t i = 0; i < kMagic.size(); ++i) {
    if (Read<char>(data, i, limit) != kMagic[i]) return std::nullopt;
  }
  return Read<Preamble>(data, 0, limit);
}

template <typename T>
std::string BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

std::string WriteBundle(std::span<const Image> images) {
  std::string body;
  for (const Image& image : images) {
    const std::string file = WriteImage(image);
    body += BytesOf(Entry{file.size(), image.is_virtual ? 1U : 0U}) + file;
  }
  Preamble preamble;
  preamble.is_relocatable = images[0].linkage == Linkage::kWholeProgram ? 0 : 1;
  preamble.total_size += body.size();
  return BytesOf(preamble) + body;
}

bool IsBundle(const void* data, std::optional<size_t> size) {
  return ReadPreamble(data, size).has_value();
}

bool IsRelocatableBundle(const void* data) {
  return ReadPreamble(data, std::nullopt).value_or(Preamble{}).is_relocatable !=
         0;
}

absl::StatusOr<std::vector<Image>> ReadBundle(const void* data,
                                              std::optional<size_t> size) {
  const auto damaged = [] {
    return MakeError(ErrorKind::kInvalidImage,
                     "The fat binary is damaged. Compile the program again.");
  };
  const std::optional<Preamble> preamble = ReadPreamble(data, size);
  if (!preamble || (size && preamble->total_size > *size)) return damaged();
  if (preamble->version > kFormatVersion) {
    return MakeError(ErrorKind::kInvalidImage,
                     "The fat binary has format version %d, and this gpurtc "
                     "reads up to %d. Compile the program again.",
                     preamble->version, kFormatVersion);
  }
  const size_t total = preamble->total_size;
  std::vector<Image> images;
  for (size_t offset = sizeof(Preamble); images.empty() || offset < total;) {
    const std::optional<Entry> entry = Read<Entry>(data, offset, total);
    offset += sizeof(Entry);
    if (!entry || entry->size > total - offset) return damaged();
    ASSIGN_OR_RETURN(images.emplace_back(),
                     ReadLinkableImage(static_cast<const char*>(data) + offset,
                                       entry->size));
    images.back().is_virtual = entry->is_virtual != 0;
    offset += entry->size;
  }
  return images;
}

absl::StatusOr<Image> ReadFirstImage(const void* data, size_t size) {
  if (!IsBundle(data, size)) return ReadLinkableImage(data, size);
  ASSIGN_OR_RETURN(std::vector<Image> images, ReadBundle(data, size));
  return std::move(images.at(0));
}

std::vector<std::string_view> FindRelocatableBundles(std::string_view bytes) {
  const std::string_view magic(kMagic.data(), kMagic.size());
  std::vector<std::string_view> bundles;
  for (size_t start = bytes.find(magic); start != std::string_view::npos;
       start = bytes.find(magic, start + 1)) {
    const std::string_view rest = bytes.substr(start);
    const std::optional<Preamble> preamble =
        ReadPreamble(rest.data(), rest.size());
    if (preamble && preamble->is_relocatable == 1 &&
        preamble->total_size <= rest.size()) {
      bundles.push_back(rest.substr(0, preamble->total_size));
    }
  }
  return bundles;
}

}  // namespace gpurtc
