#include "tools/pto/linter/intrinsics.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace gpurtc::pto {
namespace {

// Names whose size or arithmetic matters, or that look like no intrinsic.
const std::map<std::string, std::string_view> kKnown = {
    {"aclFloat16", "typedef unsigned short $0;"},
    {"aclrtStream", "typedef void* $0;"},
    {"bfloat16_t", "typedef __bf16 $0;"},
    {"block_idx", "extern const __pto_result $0;"},
    {"block_num", "extern const __pto_result $0;"},
    {"float16_t", "typedef _Float16 $0;"},
    {"float32_t", "typedef float $0;"},
    {"half", "typedef _Float16 $0;"},
    {"threadIdx", "extern const struct { unsigned x, y, z; } $0;"},
    {"__cce_get_tile_ptr", "template <class T> __pto_buffer $0(const T&);"},
    {"__cce_tinit", "template <class T> T $0(T);"},
};

constexpr char kSupport[] = R"(
typedef long long __pto_result;
struct __pto_any {
  __pto_result value;
  constexpr operator __pto_result() const { return value; }
  template <class T, int = 1 / (__is_enum(T) || __is_pointer(T))>
  constexpr operator T() const { return (T)value; }
};
struct __pto_buffer : __pto_any {
  __pto_result& operator*() const;
  template <class T> __pto_result& operator[](T) const;
  template <class T> __pto_buffer operator+(T) const;
};
)";

// One overload for each way that explicit template arguments may begin.
constexpr char kFunction[] = R"(
template <class..., class... A> __pto_result $0(const A&...);
template <auto, auto..., class... A> __pto_result $0(const A&...);
template <class, auto, auto..., class... A> __pto_result $0(const A&...);
template <class, class, auto, auto..., class... A> __pto_result $0(const A&...);
template <auto, class, class..., class... A> __pto_result $0(const A&...);)";

bool LooksLikeConstant(const std::string& name) {
  return name.size() > 1 && absl::ascii_isupper(name[0]) &&
         (absl::StrContains(name, '_') ||
          std::ranges::none_of(name, absl::ascii_islower));
}

}  // namespace

void Intrinsics::Learn(const UndeclaredName& use) {
  const std::string& name = use.name;
  const absl::string_view next =
      absl::StripLeadingAsciiWhitespace(use.following);
  const bool called = absl::StartsWith(next, "(") ||
                      (absl::StartsWith(next, "<") && !use.used_as_type &&
                       next.size() == use.following.size());
  const bool is_enumerator = std::ranges::any_of(
      members_, [&](const auto& scope) { return scope.second.contains(name); });
  if (!use.scope.empty()) {
    const Kind uncalled =
        absl::StartsWith(next, "{") ? Kind::kType : Kind::kConstant;
    members_[use.scope].emplace(name, called ? Kind::kFunction : uncalled);
  } else if (kKnown.contains(name) || name.ends_with("_t") ||
             (!called && (name.starts_with("vector_") ||
                          (use.global && !LooksLikeConstant(name))))) {
    names_.emplace(name, Kind::kType);
  } else if (absl::StartsWith(next, "::")) {
    names_.emplace(name, Kind::kScope);
  } else if (called) {
    names_.emplace(name, Kind::kFunction);
    functions_.emplace(name, use.file);
  } else if ((LooksLikeConstant(name) || is_enumerator) && !use.used_as_type) {
    names_.emplace(name, Kind::kConstant);
  }
}

size_t Intrinsics::size() const {
  size_t count = names_.size();
  for (const auto& [scope, members] : members_) count += members.size();
  return count;
}

std::string Intrinsics::Declarations() const {
  std::string text = kSupport;
  int constants = 0;
  for (const auto& [name, kind] : names_) {
    std::string enumerators;
    std::string others;
    if (members_.contains(name)) {
      for (const auto& [member, member_kind] : members_.at(name)) {
        if (member_kind == Kind::kFunction) {
          others += absl::Substitute(kFunction, member);
        } else if (member_kind == Kind::kType) {
          others += absl::Substitute("struct $0 { $0(...); };", member);
        } else {
          absl::StrAppend(&enumerators, member, ",");
        }
      }
    }
    if (kKnown.contains(name)) {
      text += absl::Substitute(std::string(kKnown.at(name)), name);
    } else if (kind == Kind::kFunction) {
      text += absl::Substitute(kFunction, name);
    } else if (kind == Kind::kConstant) {
      text +=
          absl::Substitute("constexpr __pto_any $0 = {$1};", name, ++constants);
    } else if (!others.empty()) {
      text += absl::Substitute("namespace $0 { enum { $1 }; $2 }", name,
                               enumerators, others);
    } else {
      // Of the types that remain, only 4- and 8-bit floats are ever measured.
      text += absl::Substitute(
          "enum $0 $1 : $2 { $3 };", enumerators.empty() ? "" : "class", name,
          absl::StrContains(name, "float") ? "char" : "int", enumerators);
    }
    text += '\n';
  }
  return text;
}

}  // namespace gpurtc::pto
