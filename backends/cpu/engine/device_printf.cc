#include "backends/cpu/engine/device_printf.h"

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace gpurtc::cpu {
namespace {

class Arguments {
 public:
  explicit Arguments(const std::byte* packed) : packed_(packed) {}

  template <typename T>
  T Next() {
    T value{};
    offset_ = (offset_ + sizeof(T) - 1) / sizeof(T) * sizeof(T);
    if (packed_ != nullptr)
      std::memcpy(static_cast<void*>(&value), packed_ + offset_, sizeof(T));
    offset_ += sizeof(T);
    ++count_;
    return value;
  }

  int count() const { return count_; }

 private:
  const std::byte* packed_;
  size_t offset_ = 0;
  int count_ = 0;
};

template <typename T>
void Append(std::string& text, const std::string& conversion, T value) {
  const int size = std::snprintf(nullptr, 0, conversion.c_str(), value);
  if (size <= 0) return;
  const size_t start = text.size();
  text.resize(start + size);
  std::snprintf(text.data() + start, size + 1, conversion.c_str(), value);
}

std::string_view Take(const char*& format, const char* characters) {
  const std::string_view taken(format, std::strspn(format, characters));
  format += taken.size();
  return taken;
}

// `format` points just past the percent sign.
void AppendConversion(const char*& format, Arguments& arguments,
                      std::string& text) {
  const char* const start = format - 1;
  std::string conversion = "%";
  for (const char c : Take(format, "-+ #0123456789.*")) {
    const int given = c == '*' ? arguments.Next<int32_t>() : 0;
    if (given < 0 && conversion.ends_with('.')) {
      conversion.pop_back();
    } else {
      conversion += c == '*' ? std::to_string(given) : std::string(1, c);
    }
  }
  const std::string_view length = Take(format, "hlzjtL");
  const char type = *format;
  if (type != '\0') ++format;
  const auto type_in = [&](std::string_view types) {
    return types.find(type) != std::string_view::npos;
  };

  if (type_in("diouxX") && !length.empty() && length[0] != 'h') {
    Append(text, conversion + "l" + type, arguments.Next<int64_t>());
  } else if (type_in("diouxX")) {
    Append(text, conversion + std::string(length) + type,
           arguments.Next<int32_t>());
  } else if (type_in("aAeEfFgG")) {
    Append(text, conversion + type, arguments.Next<double>());
  } else if (type_in("sp")) {
    Append(text, conversion + type, arguments.Next<const char*>());
  } else if (type == 'c') {
    Append(text, conversion + type, arguments.Next<int32_t>());
  } else if (type == '%') {
    text += '%';
  } else {
    text.append(start, format);
  }
}

}  // namespace

int FormatDevicePrintf(const char* format, const std::byte* arguments,
                       std::string& text) {
  if (format == nullptr) return -1;
  Arguments reader(arguments);
  while (*format != '\0') {
    const char c = *format++;
    if (c == '%') {
      AppendConversion(format, reader, text);
    } else {
      text += c;
    }
  }
  return reader.count();
}

}  // namespace gpurtc::cpu
