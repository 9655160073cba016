#include "tools/conform/source_places.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <ranges>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "tools/gpurtc/source_file.h"

namespace gpurtc::conform {
namespace {

using llvm::StringRef;
using Groups = llvm::SmallVector<StringRef>;

constexpr size_t kMaxPlaces = 8;

// Empty unless the user can open the file.
std::optional<SourcePlace> PlaceIn(StringRef file, StringRef line,
                                   const SourceText& source) {
  const absl::StatusOr<std::string> text =
      file == source.file ? source.text : ReadSource(file.str());
  SourcePlace place = {.file = file.str()};
  if (!text.ok() || !llvm::to_integer(line, place.line, 10))
    return std::nullopt;
  place.text = LineOf(*text, place.line);
  return place;
}

// Blanks comments and strings, so that offsets stay as they are.
std::string OnlyCode(std::string text) {
  for (size_t i = 0; i < text.size(); ++i) {
    const StringRef rest = StringRef(text).substr(i);
    size_t length = 0;
    if (rest.starts_with("//")) length = rest.find('\n');
    if (rest.starts_with("/*")) length = rest.find("*/", 2);
    if (rest.starts_with('"')) length = rest.find_first_of("\"\n", 1);
    if (length == 0) continue;
    length = std::min(length, rest.size() - 1);
    std::fill_n(&text[i], length + 1, ' ');
    i += length;
  }
  return text;
}

// Just past the brace that closes the block whose inside starts at `at`.
const char* EndOfBlock(const char* at, StringRef code) {
  for (int depth = 1; at != code.end() && depth > 0; ++at)
    depth += (*at == '{') - (*at == '}');
  return at;
}

// What any kernel may use: the code with every kernel's body blanked.
std::string OutsideKernels(std::string code) {
  for (size_t at = 0; (at = code.find("__global__", at)) != code.npos;) {
    at = code.find_first_of(";{", at);
    if (at == code.npos || code[at] == ';') continue;
    const size_t end = EndOfBlock(&code[at + 1], code) - code.data();
    std::fill(&code[at + 1], &code[end], ';');
  }
  return code;
}

// From the kernel's name to the end of its body; empty if that is not in sight.
StringRef DefinitionOf(const std::string& kernel, StringRef code) {
  const llvm::Regex head("(^|[^[:alnum:]_])(" + llvm::Regex::escape(kernel) +
                         "[[:space:]]*[(<][^;{}]*)[{]");
  Groups groups;
  if (kernel.empty() || !head.match(code, &groups)) return {};
  const char* const end = EndOfBlock(groups[0].end(), code);
  return {groups[2].begin(), static_cast<size_t>(end - groups[2].begin())};
}

// A size that is more than a number counts as large.
double ElementsOf(StringRef declaration) {
  constexpr double kUnknownSize = 1024;
  double elements = 1;
  for (StringRef rest = declaration.split('=').first; rest.contains('[');) {
    StringRef size;
    std::tie(size, rest) = rest.split('[').second.split(']');
    uint64_t number = 0;
    elements *= llvm::to_integer(size.trim(), number) ? number : kUnknownSize;
  }
  return elements;
}

bool Declares(Resource resource, StringRef statement) {
  static const llvm::Regex kArray(
      "^([[:alnum:]_:<>]+[[:space:]*]+)+[[:alnum:]_]+[[:space:]]*[[]");
  switch (resource) {
    case Resource::kShared:
      return statement.contains("__shared__") && !statement.contains("extern");
    case Resource::kDynamicShared:
      return statement.contains("__shared__") && statement.contains("extern");
    case Resource::kConstant:
      return statement.contains("__constant__");
    case Resource::kLocal:
      return kArray.match(statement) && !statement.contains("__shared__") &&
             !statement.starts_with("return") && !statement.starts_with("else");
    case Resource::kParameters:
      break;
  }
  return false;
}

// The statements in `code` that declare the resource, the largest first.
std::vector<StringRef> Declarations(Resource resource, StringRef code) {
  std::vector<StringRef> found;
  while (!code.empty()) {
    const size_t end = std::min(code.find_first_of(";{}"), code.size());
    const StringRef statement = code.take_front(end).trim();
    if (Declares(resource, statement)) found.push_back(statement);
    code = code.substr(end + 1);
  }
  std::ranges::sort(found, {}, [](StringRef each) {
    return std::pair(-ElementsOf(each), each.data());
  });
  return found;
}

}  // namespace

std::string LineOf(const std::string& text, uint32_t line) {
  StringRef rest = text;
  while (line-- > 1) rest = rest.split('\n').second;
  return rest.split('\n').first.str();
}

std::string ParameterName(const std::string& kernel, size_t index,
                          const std::string& text) {
  static const llvm::Regex kLastName(
      "[^[:alnum:]_]([[:alpha:]_][[:alnum:]_]*)[[:space:]]*([=[].*)?$");
  const std::string code = OnlyCode(text);
  const StringRef list = DefinitionOf(kernel, code).split('(').second;
  size_t start = 0;
  int depth = 0;
  for (size_t i = 0; i < list.size() && depth >= 0; ++i) {
    depth +=
        StringRef("(<").contains(list[i]) - StringRef(")>").contains(list[i]);
    if (depth > 0 || (depth == 0 && list[i] != ',')) continue;
    Groups groups;
    if (index-- == 0 && kLastName.match(list.slice(start, i).trim(), &groups)) {
      return groups[1].str();
    }
    start = i + 1;
  }
  return "";
}

std::vector<SourcePlace> ErrorsIn(const std::string& log,
                                  const SourceText& source) {
  static const llvm::Regex kError("(^|: )([a-z]+ )?error( #[^:]*)?: (.*)");
  static const llvm::Regex kPlace(
      "^([^ ].*)(\\(([0-9]+)\\)|:([0-9]+):[0-9]+): ");
  std::vector<SourcePlace> errors;
  for (const StringRef line : llvm::split(log, '\n')) {
    Groups groups;
    if (!line.starts_with(' ') && kError.match(line, &groups)) {
      if (errors.size() == kMaxPlaces) break;
      errors.push_back({.note = groups[4].str()});
    }
    if (errors.empty() || errors.back().line != 0 ||
        line.contains(": warning") || !kPlace.match(line, &groups))
      continue;
    const StringRef number = groups[3].empty() ? groups[4] : groups[3];
    if (std::optional<SourcePlace> place = PlaceIn(groups[1], number, source)) {
      place->note = std::move(errors.back().note);
      errors.back() = *std::move(place);
    }
  }
  return errors;
}

std::vector<SourcePlace> DeclarationsOf(Resource resource,
                                        const std::string& kernel,
                                        const SourceText& source) {
  const std::string code = OnlyCode(source.text);
  const StringRef definition = DefinitionOf(kernel, code);
  std::vector<StringRef> found = Declarations(resource, definition);
  if (found.empty()) {
    const std::string rest = definition.empty() ? code : OutsideKernels(code);
    for (const StringRef each : Declarations(resource, rest)) {
      found.emplace_back(&code[each.data() - rest.data()], each.size());
    }
  }
  if (found.empty() && !definition.empty()) found = {definition};
  found.resize(std::min(found.size(), kMaxPlaces));

  std::vector<SourcePlace> places;
  for (const StringRef statement : found) {
    // A directive may come before it, as part of the same "statement".
    const size_t offset =
        statement.data() - code.data() +
        (statement.data() == definition.data()
             ? 0
             : std::min(statement.find('['), statement.size()));
    const uint32_t line =
        StringRef(source.text).take_front(offset).count('\n') + 1;
    places.push_back(
        {.file = source.file, .line = line, .text = LineOf(source.text, line)});
  }
  return places;
}

}  // namespace gpurtc::conform
