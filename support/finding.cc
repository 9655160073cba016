#include "support/finding.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/JSON.h"

namespace gpurtc {
namespace {

namespace json = llvm::json;

// A generated line can be megabytes long.
constexpr size_t kMaxShownLine = 200;

std::string PlaceAsText(const SourcePlace& place) {
  if (place.file.empty() && place.note.empty()) return "";
  std::string text = absl::StrCat("  ", place.file);
  if (place.line != 0) absl::StrAppend(&text, ":", place.line);
  if (!place.file.empty() && !place.note.empty()) text += ": ";
  absl::StrAppend(&text, place.note, "\n");
  const absl::string_view line = absl::StripAsciiWhitespace(place.text);
  if (!line.empty()) {
    absl::StrAppend(&text, "    | ", line.substr(0, kMaxShownLine),
                    line.size() > kMaxShownLine ? "...\n" : "\n");
  }
  return text;
}

void WriteText(json::OStream& out, llvm::StringRef key,
               const std::string& text) {
  out.attribute(key, text.empty() ? json::Value(nullptr) : Printable(text));
}

void WritePlace(json::OStream& out, const SourcePlace& place) {
  WriteText(out, "file", place.file);
  out.attribute("line", place.line == 0 ? json::Value(nullptr) : place.line);
  WriteText(out, "source", place.text);
  WriteText(out, "note", place.note);
}

// Removes the key, so that what is left in the end are the details.
std::string TakeText(json::Object& object, llvm::StringRef key) {
  std::string text = object.getString(key).value_or("").str();
  object.erase(key);
  return text;
}

SourcePlace TakePlace(json::Object& object) {
  return {.file = TakeText(object, "file"),
          .line = static_cast<uint32_t>(object.getInteger("line").value_or(0)),
          .text = TakeText(object, "source"),
          .note = TakeText(object, "note")};
}

}  // namespace

std::string Headline(const Finding& finding) {
  std::string text = finding.kind;
  if (!finding.kernel.empty()) absl::StrAppend(&text, " in ", finding.kernel);
  if (!finding.profile.empty()) absl::StrAppend(&text, " on ", finding.profile);
  if (finding.count > 1) absl::StrAppend(&text, " (", finding.count, " times)");
  return text;
}

std::string FindingAsText(const Finding& finding) {
  std::string text = Headline(finding);
  absl::StrAppend(
      &text, "\n  ",
      absl::StrReplaceAll(absl::StripTrailingAsciiWhitespace(finding.message),
                          {{"\n", "\n  "}}),
      "\n", PlaceAsText(finding.place));
  for (const SourcePlace& place : finding.related) text += PlaceAsText(place);
  return Printable(text);
}

std::string FindingAsJson(const Finding& finding) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream out(stream);
  out.object([&] {
    WriteText(out, "kind", finding.kind);
    WriteText(out, "kernel", finding.kernel);
    WriteText(out, "profile", finding.profile);
    WriteText(out, "message", finding.message);
    WritePlace(out, finding.place);
    out.attribute("count", finding.count);
    for (const auto& [key, value] : finding.details) WriteText(out, key, value);
    out.attributeArray("related", [&] {
      for (const SourcePlace& place : finding.related) {
        out.object([&] { WritePlace(out, place); });
      }
    });
  });
  return text;
}

std::optional<Finding> FindingFromJson(std::string_view text) {
  std::optional<json::Value> value =
      llvm::expectedToOptional(json::parse(text));
  json::Object* const object = value ? value->getAsObject() : nullptr;
  if (object == nullptr || !object->getString("kind")) return std::nullopt;
  Finding finding = {
      .kind = TakeText(*object, "kind"),
      .kernel = TakeText(*object, "kernel"),
      .profile = TakeText(*object, "profile"),
      .message = TakeText(*object, "message"),
      .place = TakePlace(*object),
      .count = static_cast<uint64_t>(object->getInteger("count").value_or(1))};
  if (json::Array* const related = object->getArray("related")) {
    for (json::Value& entry : *related) {
      if (json::Object* const place = entry.getAsObject()) {
        finding.related.push_back(TakePlace(*place));
      }
    }
  }
  for (const auto& [key, detail] : *object) {
    if (const auto string = detail.getAsString()) {
      finding.details.emplace_back(key.str(), *string);
    }
  }
  std::ranges::sort(finding.details);
  return finding;
}

std::string Printable(std::string_view text) {
  const std::string valid =
      json::isUTF8(text) ? std::string(text) : json::fixUTF8(text);
  std::string printable;
  for (const char byte : valid) {
    if (byte == '\r') continue;
    const bool kept =
        !absl::ascii_iscntrl(byte) || byte == '\n' || byte == '\t';
    printable += kept ? std::string_view(&byte, 1) : "\uFFFD";
  }
  return printable;
}

}  // namespace gpurtc
