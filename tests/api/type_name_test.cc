// The helpers that the compilers' headers define.
#define NVRTC_GET_TYPE_NAME 1
#define HGRTC_GET_TYPE_NAME 1

#include <hgrtc.h>
#include <nvrtc.h>

#include <string>

#include "gtest/gtest.h"

namespace shapes {
template <typename T, int kCount>
struct Row {};
}  // namespace shapes

namespace {

TEST(TypeNameTest, KeepsQualifiersAndArguments) {
  std::string name;
  EXPECT_EQ(nvrtcGetTypeName<const float&>(&name), NVRTC_SUCCESS);
  EXPECT_EQ(name, "float const&");
  EXPECT_EQ((hgrtcGetTypeName<shapes::Row<unsigned, 3>>(&name)), HGRTC_SUCCESS);
  EXPECT_EQ(name, "shapes::Row<unsigned int, 3>");
  EXPECT_EQ(nvrtcGetTypeName(typeid(long), &name), NVRTC_SUCCESS);
  EXPECT_EQ(name, "long");
  EXPECT_EQ(hgrtcGetTypeName<int>(nullptr), HGRTC_ERROR_INVALID_INPUT);
}

}  // namespace
