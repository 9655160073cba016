#include "backends/cpu/engine/code_cache.h"

#include <algorithm>
#include <span>

#include "backends/cpu/engine/dump.h"
#include "support/cache/digest.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

// The cache is only ever read by the build that wrote it.
template <typename Plain>
std::string ToBytes(std::span<const Plain> values) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename Plain>
std::vector<Plain> FromBytes(const std::string& bytes) {
  std::vector<Plain> values(bytes.size() / sizeof(Plain));
  std::copy_n(bytes.data(), values.size() * sizeof(Plain),
              reinterpret_cast<char*>(values.data()));
  return values;
}

// The fields of a cache entry. A file and a line for each source place follow
// them.
enum Field : uint8_t {
  kObject,
  kFacts,
  kSizes,
  kPoints,
  kSlots,
  kTrusted,
  kFirstPlace
};

CacheFields ToFields(const absl::StatusOr<MachineCode>& code) {
  if (!code.ok()) return {std::string(code.status().message())};
  CacheFields fields = {code->object,
                        ToBytes(std::span(&code->facts, 1)),
                        ToBytes(std::span(&code->frames.sizes, 1)),
                        ToBytes(std::span(code->frames.points)),
                        ToBytes(std::span(code->frames.slots)),
                        ToBytes(std::span(code->trusted))};
  for (const SourcePlace& place : code->places)
    fields.insert(fields.end(), {place.file, std::to_string(place.line)});
  return fields;
}

absl::StatusOr<MachineCode> FromFields(const CacheFields& fields) {
  if (fields.size() == 1) return MakeError(ErrorKind::kNotSupported, fields[0]);
  MachineCode code = {
      .object = fields.at(kObject),
      .facts = FromBytes<MachineCode::Facts>(fields.at(kFacts)).at(0),
      .places = {},
      .frames = {FromBytes<FrameLayout::Sizes>(fields.at(kSizes)).at(0),
                 FromBytes<ResumePoint>(fields.at(kPoints)),
                 FromBytes<FrameSlot>(fields.at(kSlots))},
      .trusted = FromBytes<TrustedPointer>(fields.at(kTrusted))};
  for (size_t i = kFirstPlace; i < fields.size(); i += 2) {
    code.places.push_back(
        {.file = fields[i],
         .line = static_cast<uint32_t>(std::stoul(fields.at(i + 1)))});
  }
  return code;
}

}  // namespace

CodeCache::CodeCache(const Image& image, WarpModel warps,
                     const std::string& cpu) {
  if (cache_.enabled())
    key_prefix_ = {"machine code", Digest(WriteImage(image)),
                   std::to_string(warps.lanes),
                   warps.lock_step ? "lock step" : "", cpu};
}

absl::StatusOr<MachineCode> CodeCache::FindOrMake(
    const std::string& name, const std::string& variant,
    absl::FunctionRef<absl::StatusOr<MachineCode>()> make) const {
  CacheFields key = key_prefix_;
  key.insert(key.end(), {name, variant});
  if (const auto entry = DumpIsOn() ? std::nullopt : cache_.Find(key)) {
    absl::StatusOr<MachineCode> code = FromFields(*entry);
    if (code.ok())
      Log(LogLevel::kInfo, "The machine code of %s comes from the cache.",
          name);
    return code;
  }
  absl::StatusOr<MachineCode> code = make();
  if (code.ok() || KindOf(code.status()) == ErrorKind::kNotSupported)
    cache_.Store(key, ToFields(code));
  return code;
}

}  // namespace gpurtc::cpu
