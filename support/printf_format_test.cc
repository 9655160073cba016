#include "support/printf_format.h"

#include <string>

#include "absl/strings/str_format.h"
#include "gtest/gtest.h"

namespace gpurtc {
namespace {

// Writes each conversion as <type index offset size>.
std::string Describe(std::string_view format) {
  std::string text;
  PrintfParser parser(format);
  while (const std::optional<PrintfPiece> piece = parser.Next()) {
    text += piece->literal;
    if (!piece->is_conversion()) continue;
    absl::StrAppendFormat(&text, "<%c %d %d %d>", piece->type,
                          piece->value.index, piece->value.offset,
                          piece->value.size);
  }
  return text;
}

TEST(PrintfParserTest, AlignsEachArgumentToItsSize) {
  EXPECT_EQ(Describe("%hhd, %f%lc%zu %s"),
            "<d 0 0 4>, <f 1 8 8><c 2 16 4><u 3 24 8> <s 4 32 8>");
}

TEST(PrintfParserTest, StarsTakeArgumentsBeforeTheValue) {
  const int packed[] = {-7, 3};
  PrintfParser parser("%0*.*lld");
  const PrintfPiece piece = *parser.Next();
  EXPECT_EQ(piece.flags, "0");
  EXPECT_EQ(piece.length, "ll");
  EXPECT_EQ(piece.width.Read(reinterpret_cast<const std::byte*>(packed)), -7);
  EXPECT_EQ(piece.precision.Read(reinterpret_cast<const std::byte*>(packed)),
            3);
  EXPECT_EQ(parser.argument_count(), 3);
  EXPECT_EQ(parser.packed_size(), 16);
}

TEST(PrintfParserTest, ADotAloneIsAPrecisionOfZero) {
  EXPECT_EQ(PrintfParser("%5s").Next()->precision.written, -1);
  EXPECT_EQ(PrintfParser("%.s").Next()->precision.written, 0);
  EXPECT_EQ(PrintfParser("%-5.12s").Next()->precision.written, 12);
}

TEST(PrintfParserTest, WhatIsNoConversionTakesNoArgument) {
  EXPECT_EQ(Describe("%%d %5% %*n %5-d %99999999999d %d %l"),
            "%d % %*n %5-d %99999999999d <d 0 0 4> %l");
}

}  // namespace
}  // namespace gpurtc
