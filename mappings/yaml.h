// A strict YAML reader. Every error is kInvalidProfile and gives file and line.
#ifndef GPURTC_MAPPINGS_YAML_H_
#define GPURTC_MAPPINGS_YAML_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/error.h"

namespace gpurtc {

// How a value is known. Files say so with a tag, which on a map or list covers
// all that is inside it and has no tag of its own: `warp_size: !seen 64`.
enum class Evidence : uint8_t {
  kUnmarked,
  kDocumented,  // The vendor says so.
  kSeen,        // In the vendor's code, or in a real device's output.
  kAssumed,
};

const char* EvidenceName(Evidence evidence);

// An immutable scalar, list or map, cheap to copy. `key:` with no value counts
// as an empty list or map.
class YamlNode {
 public:
  // Refuses duplicate keys and unknown tags.
  static absl::StatusOr<YamlNode> Load(const std::string& path);
  static absl::StatusOr<YamlNode> Parse(const std::string& text,
                                        const std::string& file_name);

  bool IsScalar() const;
  bool IsList() const;
  bool IsMap() const;
  Evidence evidence() const;

  std::string Location() const;  // "FILE:LINE"
  absl::Status Error(const std::string& message) const;

  // T is bool, an integer (decimal or 0x, with an optional KiB, MiB or GiB),
  // std::string, YamlNode, or a std::vector of those.
  template <typename T>
  absl::StatusOr<T> As() const;

  // Returns this scalar's index in `choices`.
  absl::StatusOr<size_t> OneOf(const std::vector<std::string>& choices) const;

  // A map's keys and values, in the file's order.
  using Entry = std::pair<std::string, YamlNode>;
  absl::StatusOr<std::vector<Entry>> Entries() const;

  // This map laid over `base`. Maps merge, `~` removes an entry, and any other
  // value replaces the old one. New entries come before the inherited ones.
  absl::StatusOr<YamlNode> Over(const YamlNode& base) const;

  // Fails unless this is a map whose keys are all among `valid`.
  absl::Status CheckKeys(const std::vector<std::string>& valid) const;

  // Null if there is no such key. It lives as long as this node.
  const YamlNode* Find(std::string_view key) const;

  template <typename T = YamlNode>
  absl::StatusOr<T> Get(std::string_view key) const {
    const YamlNode* value = Find(key);
    if (value == nullptr) return MissingKey(key);
    return value->As<T>();
  }

  // Leaves `out` alone if there is no such key.
  template <typename T>
  absl::Status GetIfPresent(std::string_view key, T& out) const {
    if (const YamlNode* value = Find(key)) {
      ASSIGN_OR_RETURN(out, value->As<T>());
    }
    return absl::OkStatus();
  }

 private:
  struct Data;
  class Builder;

  explicit YamlNode(std::shared_ptr<const Data> data)
      : data_(std::move(data)) {}

  absl::StatusOr<std::string> Text() const;
  absl::StatusOr<bool> Boolean() const;
  // A negative result is in two's complement.
  absl::StatusOr<uint64_t> Integer(int64_t least, uint64_t most) const;
  absl::StatusOr<std::vector<YamlNode>> Items() const;
  absl::Status MissingKey(std::string_view key) const;

  std::shared_ptr<const Data> data_;
};

template <typename T>
absl::StatusOr<T> YamlNode::As() const {
  if constexpr (std::is_same_v<T, YamlNode>) {
    return *this;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Text();
  } else if constexpr (std::is_same_v<T, bool>) {
    return Boolean();
  } else if constexpr (std::is_integral_v<T>) {
    using Limits = std::numeric_limits<T>;
    ASSIGN_OR_RETURN(const uint64_t bits,
                     Integer(Limits::min(), Limits::max()));
    return static_cast<T>(bits);
  } else {
    ASSIGN_OR_RETURN(const std::vector<YamlNode> items, Items());
    T values;
    for (const YamlNode& item : items) {
      ASSIGN_OR_RETURN(auto value, item.As<typename T::value_type>());
      values.push_back(std::move(value));
    }
    return values;
  }
}

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_YAML_H_
