#include "mappings/yaml.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gpurtc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

YamlNode Parsed(const std::string& text) {
  return YamlNode::Parse(text, "f.yaml").value();
}

std::string Message(const absl::Status& status) {
  EXPECT_EQ(KindOf(status), ErrorKind::kInvalidProfile);
  return std::string(status.message());
}

std::string ParseError(const std::string& text) {
  return Message(YamlNode::Parse(text, "f.yaml").status());
}

TEST(YamlTest, ReadsEachType) {
  const YamlNode root = Parsed(
      "text: hi\nflag: true\nsize: 48 KiB\nhex: 0x10\nlow: -128\n"
      "list: [a, b]\nnone:\n");
  EXPECT_EQ(*root.Get<std::string>("text"), "hi");
  EXPECT_TRUE(*root.Get<bool>("flag"));
  EXPECT_EQ(*root.Get<uint32_t>("size"), 49152);
  EXPECT_EQ(*root.Get<int>("hex"), 16);
  EXPECT_EQ(*root.Get<int8_t>("low"), -128);
  EXPECT_THAT(*root.Get<std::vector<std::string>>("list"),
              ElementsAre("a", "b"));
  EXPECT_TRUE(root.Get<std::vector<int>>("none")->empty());
}

TEST(YamlTest, RefusesNumbersThatWouldBeMisread) {
  for (const char* text : {"-1", "1.5", "1,024", "48 KB", "4 GiB", "1e3", "''",
                           "99999999999999999999", "[1]"}) {
    EXPECT_THAT(Message(Parsed(text).As<uint32_t>().status()),
                StartsWith("f.yaml:1: expected a whole number"))
        << text;
  }
}

TEST(YamlTest, AcceptsByteOrderMarkAndCrlf) {
  const YamlNode root = Parsed("\xEF\xBB\xBF# note\r\na: 1\r\nb: x\r\n");
  EXPECT_EQ(*root.Get<int>("a"), 1);
  EXPECT_EQ(*root.Get<std::string>("b"), "x");
  EXPECT_EQ(root.Find("b")->Location(), "f.yaml:3");
}

TEST(YamlTest, AcceptsLoneCarriageReturns) {
  EXPECT_EQ(*Parsed("# note\ra: 1\rb: 2\r").Get<int>("b"), 2);
}

TEST(YamlTest, NamesInvisibleMistakes) {
  EXPECT_THAT(ParseError("a:\n\tb: 1\n\tc: 2\n"), HasSubstr("not tabs"));
  EXPECT_THAT(ParseError("a:\u00a01\nb: 2\n"), HasSubstr("no-break"));
}

TEST(YamlTest, TagsCoverWhatIsInside) {
  const YamlNode root = Parsed("a: !seen\n  b: 1\n  c: !assumed 2\nd: 3\n");
  EXPECT_EQ(root.Find("a")->Find("b")->evidence(), Evidence::kSeen);
  EXPECT_EQ(root.Find("a")->Find("c")->evidence(), Evidence::kAssumed);
  EXPECT_EQ(root.Find("d")->evidence(), Evidence::kUnmarked);
}

TEST(YamlTest, ErrorsGiveFileLineAndChoices) {
  const YamlNode root = Parsed("a: 1\nb: x\nc:\n\n\nd: 1\n");
  EXPECT_EQ(Message(root.CheckKeys({"a", "z"})),
            "f.yaml:2: unknown key 'b'; the choices are a, z.");
  EXPECT_EQ(Message(root.Find("b")->OneOf({"p", "q"}).status()),
            "f.yaml:2: 'x' is not valid here; the choices are p, q.");
  EXPECT_THAT(Message(root.Get<int>("c").status()), StartsWith("f.yaml:3:"));
  EXPECT_THAT(Message(root.Get("e").status()), HasSubstr("'e' is missing"));
}

TEST(YamlTest, RefusesMalformedFiles) {
  EXPECT_EQ(ParseError("a: 1\nb: 2\na: 3\n"), "f.yaml:3: duplicate key 'a'.");
  EXPECT_THAT(ParseError("a: !guessed 1"), HasSubstr("!documented, !seen"));
  EXPECT_THAT(ParseError("a: 1\nb: [1,\n"), StartsWith("f.yaml:"));
  EXPECT_THAT(ParseError("a: &x [*x]"), HasSubstr("cannot contain itself"));
  EXPECT_THAT(ParseError("a: 1\n---\nb: 2\n"), HasSubstr("one document"));
  EXPECT_THAT(ParseError(std::string(100000, '[')), HasSubstr("too deeply"));
  EXPECT_THAT(ParseError("# nothing\n"), HasSubstr("empty"));
}

TEST(YamlTest, LaysOneMapOverAnother) {
  const YamlNode base = *YamlNode::Parse("m: {a: 1, b: 2, c: 3}\nl: [1]", "f");
  const YamlNode own = *YamlNode::Parse("m: {b: ~, c: 4, d: 5}\nl: [2]", "g");
  const YamlNode merged = *own.Over(base);
  const auto entries = *merged.Find("m")->Entries();
  std::string text;
  for (const auto& [key, value] : entries)
    text += key + *value.As<std::string>();
  EXPECT_EQ(text, "d5a1c4");
  EXPECT_EQ(*merged.Get<std::vector<int>>("l"), std::vector{2});
  EXPECT_EQ(Message(YamlNode::Parse("m: {x: ~}", "g")->Over(base).status()),
            "g:1: there is no 'x' to remove.");
}

TEST(YamlTest, RefusesWhatIsNotAFile) {
  for (const char* path : {"no-such-file", ".", "/dev/zero"}) {
    EXPECT_THAT(Message(YamlNode::Load(path).status()),
                StartsWith("Cannot read"));
  }
}

}  // namespace
}  // namespace gpurtc
