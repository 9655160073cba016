#include "mappings/yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace gpurtc {
namespace {

// Far above any mapping, so that a wrong path such as /dev/zero fails quickly.
constexpr size_t kMaxFileSize = size_t{4} << 20;
constexpr size_t kMaxDepth = 32;

enum class Kind : uint8_t { kEmpty, kScalar, kList, kMap };

absl::Status ErrorAt(const std::string& file, int line,
                     const std::string& message) {
  return MakeError(ErrorKind::kInvalidProfile, "%s:%d: %s", file, line,
                   message);
}

absl::Status CannotRead(const std::string& path, int error) {
  return MakeError(ErrorKind::kInvalidProfile, "Cannot read %s: %s.", path,
                   std::generic_category().message(error));
}

// YAML lets a lone carriage return end a line, and yaml-cpp does not.
std::string WithLineFeeds(std::string text) {
  if (text.find('\n') == std::string::npos)
    std::ranges::replace(text, '\r', '\n');
  return text;
}

// Names what is easy to paste into a file and hard to see, up to line `last`.
const char* Hint(const std::string& text, int last) {
  std::istringstream lines(text);
  const char* hint = "";
  for (std::string line; last-- > 0 && std::getline(lines, line);) {
    line.resize(std::min(line.find('#'), line.size()));
    if (line.starts_with("```")) hint = " Remove the ``` lines.";
    if (line.find('\t') < line.find_first_not_of(" \t"))
      hint = " Indent with spaces, not tabs.";
    if (line.find("\u00a0") != std::string::npos)
      hint = " Replace the no-break spaces with plain ones.";
  }
  return hint;
}

std::optional<uint64_t> UnitSize(std::string_view unit) {
  if (unit.starts_with(' ')) unit.remove_prefix(1);
  if (unit.empty()) return 1;
  if (unit == "KiB") return uint64_t{1} << 10;
  if (unit == "MiB") return uint64_t{1} << 20;
  if (unit == "GiB") return uint64_t{1} << 30;
  return std::nullopt;
}

std::optional<uint64_t> ParseMagnitude(std::string_view text) {
  const bool hex = text.starts_with("0x");
  if (hex) text.remove_prefix(2);
  uint64_t value = 0;
  const auto [rest, error] =
      std::from_chars(text.begin(), text.end(), value, hex ? 16 : 10);
  const std::optional<uint64_t> unit = UnitSize({rest, text.end()});
  if (error != std::errc() || !unit) return std::nullopt;
  if (__builtin_mul_overflow(value, *unit, &value)) return std::nullopt;
  return value;
}

}  // namespace

const char* EvidenceName(Evidence evidence) {
  constexpr const char* kNames[] = {"unmarked", "documented", "seen",
                                    "assumed"};
  return kNames[static_cast<size_t>(evidence)];
}

struct YamlNode::Data {
  Kind kind = Kind::kEmpty;
  Evidence evidence = Evidence::kUnmarked;
  std::shared_ptr<const std::string> file;
  int line = 0;
  std::string text;
  std::vector<YamlNode> keys;    // A map's.
  std::vector<YamlNode> values;  // A map's or a list's.
};

// Builds from parser events: yaml-cpp's own tree is slower, keeps duplicate
// keys and can hold cycles. Errors are thrown, as the parser's own are.
class YamlNode::Builder : public YAML::EventHandler {
 public:
  explicit Builder(const std::string& file)
      : file_(std::make_shared<std::string>(file)) {}

  const std::optional<YamlNode>& root() const { return root_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (root_) Fail(mark, "a file holds one document only");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Open(Kind::kEmpty, mark, "", anchor);
    // The mark is that of the next token, often on a later line.
    if (open_.size() > 1) {
      const Data& parent = *open_[open_.size() - 2].data;
      if (parent.keys.size() > parent.values.size()) {
        open_.back().data->line = parent.keys.back().data_->line;
      }
    }
    Close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) Fail(mark, "a value cannot contain itself");
    Add(found->second, mark);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag,
                YAML::anchor_t anchor, const std::string& value) override {
    Open(Kind::kScalar, mark, tag, anchor);
    open_.back().data->text = value;
    Close();
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag,
                       YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    Open(Kind::kList, mark, tag, anchor);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag,
                  YAML::anchor_t anchor, YAML::EmitterStyle::value) override {
    Open(Kind::kMap, mark, tag, anchor);
  }
  void OnMapEnd() override { Close(); }

 private:
  struct Unfinished {
    std::shared_ptr<Data> data;
    YAML::Mark mark;
    YAML::anchor_t anchor;
    std::set<std::string> keys;
  };

  [[noreturn]] static void Fail(const YAML::Mark& mark,
                                const std::string& message) {
    throw YAML::ParserException(mark, message);
  }

  Evidence EvidenceOf(const std::string& tag, const YAML::Mark& mark) const {
    if (tag.size() <= 1) {  // yaml-cpp's "?" and "!" mean that there is none.
      return open_.empty() ? Evidence::kUnmarked : open_.back().data->evidence;
    }
    for (const Evidence evidence :
         {Evidence::kDocumented, Evidence::kSeen, Evidence::kAssumed}) {
      if (tag == absl::StrCat("!", EvidenceName(evidence))) return evidence;
    }
    Fail(mark, absl::StrCat("unknown tag '", tag,
                            "'; the choices are !documented, !seen, !assumed"));
  }

  void Open(Kind kind, const YAML::Mark& mark, const std::string& tag,
            YAML::anchor_t anchor) {
    if (open_.size() == kMaxDepth) Fail(mark, "values are nested too deeply");
    auto data = std::make_shared<Data>();
    data->kind = kind;
    data->evidence = EvidenceOf(tag, mark);
    data->file = file_;
    data->line = mark.line + 1;
    open_.push_back({std::move(data), mark, anchor, {}});
  }

  void Close() {
    const Unfinished done = std::move(open_.back());
    open_.pop_back();
    const YamlNode node(done.data);
    if (done.anchor != YAML::NullAnchor) anchors_.emplace(done.anchor, node);
    Add(node, done.mark);
  }

  void Add(const YamlNode& node, const YAML::Mark& mark) {
    if (open_.empty()) {
      root_ = node;
      return;
    }
    Data& parent = *open_.back().data;
    if (parent.kind == Kind::kList ||
        parent.keys.size() > parent.values.size()) {
      parent.values.push_back(node);
      return;
    }
    if (!node.IsScalar()) Fail(mark, "a key must be plain text");
    if (!open_.back().keys.insert(node.data_->text).second) {
      Fail(mark, absl::StrCat("duplicate key '", node.data_->text, "'"));
    }
    parent.keys.push_back(node);
  }

  std::shared_ptr<const std::string> file_;
  std::vector<Unfinished> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  std::optional<YamlNode> root_;
};

absl::StatusOr<YamlNode> YamlNode::Load(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) return CannotRead(path, errno);
  std::string text;
  char buffer[8192];
  while (text.size() <= kMaxFileSize) {
    const size_t size = std::fread(buffer, 1, sizeof buffer, file);
    text.append(buffer, size);
    if (size < sizeof buffer) break;
  }
  const int error = std::ferror(file) != 0 ? errno : 0;
  std::fclose(file);
  if (error != 0) return CannotRead(path, error);
  if (text.size() > kMaxFileSize) return CannotRead(path, EFBIG);
  return Parse(text, path);
}

absl::StatusOr<YamlNode> YamlNode::Parse(const std::string& text,
                                         const std::string& file_name) {
  std::istringstream stream(WithLineFeeds(text));
  Builder builder(file_name);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const int line = std::max(error.mark.line, 0) + 1;
    return ErrorAt(file_name, line, error.msg + "." + Hint(stream.str(), line));
  }
  const std::optional<YamlNode>& root = builder.root();
  if (!root) return ErrorAt(file_name, 1, "the file is empty.");
  return *root;
}

bool YamlNode::IsScalar() const { return data_->kind == Kind::kScalar; }
bool YamlNode::IsList() const { return data_->kind == Kind::kList; }
bool YamlNode::IsMap() const { return data_->kind == Kind::kMap; }
Evidence YamlNode::evidence() const { return data_->evidence; }

std::string YamlNode::Location() const {
  return absl::StrCat(*data_->file, ":", data_->line);
}

absl::Status YamlNode::Error(const std::string& message) const {
  return ErrorAt(*data_->file, data_->line, message);
}

absl::StatusOr<size_t> YamlNode::OneOf(
    const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, data_->text);
  if (IsScalar() && found != choices.end()) return found - choices.begin();
  return Error(absl::StrCat("'", data_->text,
                            "' is not valid here; the choices are ",
                            absl::StrJoin(choices, ", "), "."));
}

absl::StatusOr<std::vector<YamlNode::Entry>> YamlNode::Entries() const {
  if (IsScalar() || IsList()) return Error("expected 'key: value' pairs.");
  std::vector<Entry> entries;
  entries.reserve(data_->keys.size());
  for (size_t i = 0; i < data_->keys.size(); ++i) {
    entries.emplace_back(data_->keys[i].data_->text, data_->values[i]);
  }
  return entries;
}

absl::StatusOr<YamlNode> YamlNode::Over(const YamlNode& base) const {
  if (!IsMap() || !base.IsMap()) return *this;
  const auto merged = std::make_shared<Data>(*data_);
  merged->keys.clear();
  merged->values.clear();
  for (size_t i = 0; i < data_->keys.size(); ++i) {
    const YamlNode& key = data_->keys[i];
    if (base.Find(key.data_->text) != nullptr) continue;
    if (data_->values[i].data_->kind == Kind::kEmpty)
      return key.Error("there is no '" + key.data_->text + "' to remove.");
    merged->keys.push_back(key);
    merged->values.push_back(data_->values[i]);
  }
  for (size_t i = 0; i < base.data_->keys.size(); ++i) {
    const YamlNode& key = base.data_->keys[i];
    YamlNode value = base.data_->values[i];
    if (const YamlNode* own = Find(key.data_->text)) {
      if (own->data_->kind == Kind::kEmpty) continue;
      ASSIGN_OR_RETURN(value, own->Over(value));
    }
    merged->keys.push_back(key);
    merged->values.push_back(value);
  }
  return YamlNode(merged);
}

absl::Status YamlNode::CheckKeys(const std::vector<std::string>& valid) const {
  if (IsScalar() || IsList()) return Entries().status();
  for (const YamlNode& key : data_->keys) {
    if (std::ranges::find(valid, key.data_->text) != valid.end()) continue;
    return key.Error(absl::StrCat("unknown key '", key.data_->text,
                                  "'; the choices are ",
                                  absl::StrJoin(valid, ", "), "."));
  }
  return absl::OkStatus();
}

const YamlNode* YamlNode::Find(std::string_view key) const {
  for (size_t i = 0; i < data_->keys.size(); ++i) {
    if (data_->keys[i].data_->text == key) return &data_->values[i];
  }
  return nullptr;
}

absl::StatusOr<std::string> YamlNode::Text() const {
  if (!IsScalar()) return Error("expected a single value.");
  return data_->text;
}

absl::StatusOr<bool> YamlNode::Boolean() const {
  ASSIGN_OR_RETURN(const size_t index, OneOf({"false", "true"}));
  return index == 1;
}

absl::StatusOr<uint64_t> YamlNode::Integer(int64_t least, uint64_t most) const {
  const std::string_view text = data_->text;
  const bool negative = text.starts_with('-');
  const std::optional<uint64_t> magnitude =
      ParseMagnitude(text.substr(negative ? 1 : 0));
  const uint64_t limit = negative ? -static_cast<uint64_t>(least) : most;
  if (magnitude && *magnitude <= limit) {
    return negative ? -*magnitude : *magnitude;
  }
  return Error(absl::StrFormat(
      "expected a whole number from %d to %d (KiB, MiB or GiB may follow it), "
      "not '%s'.",
      least, most, data_->text));
}

absl::StatusOr<std::vector<YamlNode>> YamlNode::Items() const {
  if (IsScalar() || IsMap()) return Error("expected a list, such as [a, b].");
  return data_->values;
}

absl::Status YamlNode::MissingKey(std::string_view key) const {
  if (IsScalar() || IsList()) return Entries().status();
  return Error(absl::StrCat("the key '", std::string(key), "' is missing."));
}

}  // namespace gpurtc
