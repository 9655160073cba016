#include "support/read_file.h"

#include <fstream>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "support/error.h"

namespace gpurtc {
namespace {

TEST(ReadFileTest, KeepsEveryByte) {
  const std::string path = testing::TempDir() + "/bytes";
  const std::string bytes("a\0\r\n\xff", 5);
  std::ofstream(path, std::ios::binary) << bytes;
  EXPECT_EQ(ReadFile(path).value_or(""), bytes);
}

TEST(ReadFileTest, RefusesAMissingFileAndAFolder) {
  for (const std::string& path :
       {testing::TempDir() + "/missing", testing::TempDir()}) {
    const absl::Status status = ReadFile(path).status();
    EXPECT_EQ(KindOf(status), ErrorKind::kFileNotFound);
    EXPECT_THAT(status.ToString(), testing::HasSubstr(path));
  }
}

}  // namespace
}  // namespace gpurtc
