#include "backends/cpu/engine/device_printf.h"

#include <gtest/gtest.h>

namespace gpurtc::cpu {
namespace {

template <typename Packed>
std::pair<std::string, int> Format(const char* format, const Packed& packed) {
  std::string text;
  const int count = FormatDevicePrintf(
      format, reinterpret_cast<const std::byte*>(&packed), text);
  return {text, count};
}

TEST(DevicePrintfTest, ArgumentsAreAlignedToTheirSize) {
  const struct {
    int small = -3;
    double real = 2.5;
    int letter = 'x';
    long long big = 1LL << 40;
    const char* text = "abc";
  } packed;
  EXPECT_EQ(Format("%+4d %.2f %c %llx %-4s|100%%", packed),
            std::pair(std::string("  -3 2.50 x 10000000000 abc |100%"), 5));
}

TEST(DevicePrintfTest, WidthAndPrecisionCanBeArguments) {
  const int packed[] = {5, 3, 7, -1, 8, 0x1234};
  EXPECT_EQ(Format("%*.*d %.*d %hhx", packed).first, "  007 8 34");
}

TEST(DevicePrintfTest, OtherConversionsAreLeftAsTheyAre) {
  EXPECT_EQ(Format("%n %5y %", 0), std::pair(std::string("%n %5y %"), 0));
  EXPECT_EQ(Format(nullptr, 0).second, -1);
}

}  // namespace
}  // namespace gpurtc::cpu
