// Reads back the values in what a call of printf printed.
#ifndef GPURTC_TOOLS_DIFF_PRINTF_FORMAT_H_
#define GPURTC_TOOLS_DIFF_PRINTF_FORMAT_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpurtc::diff {

class PrintfFormat {
 public:
  struct Value {
    size_t argument;
    char type;  // The conversion's letter.
    std::string_view text;
  };

  struct Match {
    std::string_view text;
    std::vector<Value> values{};
  };

  explicit PrintfFormat(std::string_view format);

  // How many characters it prints as they are.
  size_t literal_size() const { return literal_size_; }
  // The start of `text`, if this format could have printed that.
  std::optional<Match> MatchStart(std::string_view text) const;

 private:
  // A conversion, and the text up to the next.
  struct Field {
    size_t argument = 0;
    char type = 0;  // None in the first, which has only text.
    size_t left_aligned_in = 0;
    std::string literal{};
  };

  std::vector<Field> fields_ = {{}};
  size_t literal_size_ = 0;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_PRINTF_FORMAT_H_
