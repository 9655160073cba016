// Parses the format of a kernel's printf, and lays out its arguments. They are
// packed in order, each aligned to its own size, as vprintf takes them.
#ifndef GPURTC_SUPPORT_PRINTF_FORMAT_H_
#define GPURTC_SUPPORT_PRINTF_FORMAT_H_

#include <cstddef>
#include <cstring>
#include <optional>
#include <string_view>

namespace gpurtc {

struct PrintfArgument {
  // `packed` may be null, which gives zero.
  template <typename T>
  T Read(const std::byte* packed) const {
    T value{};
    if (packed != nullptr)
      std::memcpy(static_cast<void*>(&value), packed + offset, sizeof(T));
    return value;
  }

  size_t index = 0;  // From 0, not counting the format.
  size_t offset = 0;
  size_t size = 0;
};

// A width or a precision: written in the format, or an argument if it is '*'.
struct PrintfNumber {
  int Read(const std::byte* packed) const {
    return argument ? argument->Read<int>(packed) : written;
  }

  int written = 0;
  std::optional<PrintfArgument> argument = {};
};

// Literal text, or one conversion.
struct PrintfPiece {
  bool is_conversion() const { return type != '\0'; }

  std::string_view literal = {};

  char type = '\0';  // The conversion's letter.
  std::string_view flags = {};
  PrintfNumber width = {};
  PrintfNumber precision = {.written = -1};  // Negative if there is none.
  std::string_view length = {};              // Such as "hh" or "ll".
  PrintfArgument value = {};
};

// It allocates nothing, so a kernel that faults while printing may abandon it.
class PrintfParser {
 public:
  // `format` must outlive the pieces.
  explicit PrintfParser(std::string_view format) : rest_(format) {}

  // Returns nothing at the end. "%%" gives the literal "%". A conversion that
  // is malformed, or that devices lack (as %n), is literal text and takes no
  // argument.
  std::optional<PrintfPiece> Next();

  // Of the arguments that the pieces so far take.
  size_t argument_count() const { return argument_count_; }
  size_t packed_size() const { return packed_size_; }

 private:
  std::optional<PrintfPiece> TakeConversion();
  std::optional<PrintfNumber> TakeNumber();
  PrintfArgument TakeArgument(size_t size);
  std::string_view TakeAnyOf(std::string_view characters);
  std::string_view Take(size_t size);

  std::string_view rest_;
  size_t argument_count_ = 0;
  size_t packed_size_ = 0;
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_PRINTF_FORMAT_H_
