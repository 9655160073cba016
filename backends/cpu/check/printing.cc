#include "backends/cpu/check/printing.h"

#include <cstdlib>
#include <cstring>
#include <string_view>

namespace gpurtc::cpu::check {
namespace {

// Where a format's arguments lie, as FormatDevicePrintf takes them.
struct Layout {
  struct String {
    size_t offset;
    size_t precision;
  };

  size_t Take(size_t bytes) {
    size = (size + bytes - 1) / bytes * bytes + bytes;
    return size - bytes;
  }

  std::vector<String> strings;
  size_t size = 0;
};

template <typename T>
T ValueAt(const std::byte* packed, size_t offset) {
  T value;
  std::memcpy(&value, packed + offset, sizeof value);
  return value;
}

bool IsOneOf(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

Layout LayoutOf(const char* format, const std::byte* packed) {
  Layout layout;
  while ((format = std::strchr(format, '%')) != nullptr) {
    int precision = -1;
    while (IsOneOf(*++format, "-+ #0123456789.*")) {
      const int number = *format == '*' ? ValueAt<int>(packed, layout.Take(4))
                                        : std::strtol(format, nullptr, 10);
      if (format[-1] == '.') precision = number;
    }
    if (format[-1] == '.') precision = 0;
    const bool is_long = IsOneOf(*format, "lzjtL");
    format += std::strspn(format, "hlzjtL");
    if (*format == 's') {
      layout.strings.push_back(
          {layout.Take(8), static_cast<size_t>(precision)});
    } else if (IsOneOf(*format, "diouxXc")) {
      layout.Take(is_long && *format != 'c' ? 8 : 4);
    } else if (IsOneOf(*format, "aAeEfFgGp")) {
      layout.Take(8);
    }
    if (*format != '\0') ++format;
  }
  return layout;
}

}  // namespace

const char* Printing::Copy(Thread& thread, uintptr_t text, size_t limit,
                           uint32_t site) {
  if (text == 0) return nullptr;
  Object* const object = accesses_.objects().Find(thread, text);
  std::string& copy = strings_.emplace_back();
  while (copy.size() < limit) {
    const char next = *static_cast<const char*>(accesses_.Read(
        thread, object, text + copy.size(), 1, {site, 0, Use::kRead, 0}));
    if (next == '\0') break;
    copy += next;
  }
  return copy.c_str();
}

const char* Printing::Format(Thread& thread, uintptr_t format, uint32_t site) {
  strings_.clear();
  return Copy(thread, format, SIZE_MAX, site);
}

const std::byte* Printing::Arguments(Thread& thread, const std::byte* packed,
                                     uint32_t site) {
  if (strings_.empty() || packed == nullptr) return packed;
  const Layout layout = LayoutOf(strings_.front().c_str(), packed);
  if (layout.strings.empty()) return packed;
  arguments_.assign(packed, packed + layout.size);
  for (const auto [offset, precision] : layout.strings) {
    const uintptr_t copy = AddressOf(
        Copy(thread, ValueAt<uintptr_t>(packed, offset), precision, site));
    std::memcpy(&arguments_[offset], &copy, sizeof copy);
  }
  return arguments_.data();
}

}  // namespace gpurtc::cpu::check
