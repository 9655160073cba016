// The SARIF 2.1.0 form of a report, as GitHub's code scanning wants it.
#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"
#include "support/paths.h"
#include "tools/report/formats.h"

namespace gpurtc {
namespace {

namespace json = llvm::json;

const std::map<std::string, std::string> kDescriptions = {
    {"barrier-divergence", "Threads of a block wait at different barriers"},
    {"compile", "A vendor's compiler refuses the source or an option"},
    {"deadlock", "No thread of a launch can go on"},
    {"device-pointer", "Host code touches device memory"},
    {"global-race", "Data race in global memory"},
    {"host-pointer", "A kernel touches ordinary host memory"},
    {"leak", "Device memory is never freed"},
    {"misaligned", "Access that is not aligned for its type"},
    {"out-of-bounds", "Access outside an allocation or variable"},
    {"portability", "Code that breaks on another vendor's stack"},
    {"result", "A result differs between devices"},
    {"shared-race", "Data race in shared memory"},
    {"status", "A call, a launch or the program fails"},
    {"stream-race", "Data race between streams"},
    {"unchecked", "Something could not be compared"},
    {"uninitialized", "Read of memory that nothing has written"},
    {"use-after-free", "Access to freed memory"},
    {"warning", "The device would print a warning"},
    {"warp-mask", "A warp operation's mask does not fit its lanes"}};

json::Object Text(const std::string& text) {
  return json::Object{{"text", Printable(text)}};
}

// In a message, square brackets would make a link.
json::Object Message(const std::string& text) {
  return Text(absl::StrReplaceAll(text, {{"](", "\\]("}}));
}

json::Object Artifact(const std::string& file) {
  const std::string path = PathInRepository(file);
  std::string uri;
  for (const char byte : path) {
    if (absl::ascii_isalnum(byte) || llvm::StringRef("/-._~").contains(byte)) {
      uri += byte;
    } else {
      absl::StrAppendFormat(&uri, "%%%02X", static_cast<uint8_t>(byte));
    }
  }
  if (path.starts_with('/')) return json::Object{{"uri", "file://" + uri}};
  return json::Object{{"uri", uri}, {"uriBaseId", "%SRCROOT%"}};
}

json::Object Location(const SourcePlace& place) {
  json::Object region{{"startLine", std::max(place.line, 1u)}};
  if (!place.text.empty()) region["snippet"] = Text(place.text);
  json::Object location{
      {"physicalLocation",
       json::Object{{"artifactLocation", Artifact(place.file)},
                    {"region", std::move(region)}}}};
  if (!place.note.empty()) location["message"] = Message(place.note);
  return location;
}

json::Object Rule(const std::string& kind) {
  const auto known = kDescriptions.find(kind);
  const std::string description =
      known != kDescriptions.end() ? known->second : kind;
  return json::Object{
      {"id", Printable(kind)},
      {"shortDescription", Text(description)},
      {"fullDescription", Text(description + ".")},
      {"help", Text(absl::StrCat(description, ". To accept a known finding, ",
                                 "list it in a file for --suppress."))},
      {"defaultConfiguration", json::Object{{"level", "error"}}}};
}

class Sarif {
 public:
  explicit Sarif(const Report& report) : report_(report) {}

  json::Value Write() && {
    json::Array results;
    for (const Finding& finding : report_.findings)
      results.push_back(Result(finding));
    json::Array rules;
    for (const std::string& kind : kinds_) rules.push_back(Rule(kind));
    json::Object driver{{"name", "gpurtc"}, {"rules", std::move(rules)}};
    json::Object run{{"tool", json::Object{{"driver", std::move(driver)}}},
                     {"invocations", json::Array{Invocation()}},
                     {"results", std::move(results)}};
    return json::Object{
        {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
        {"version", "2.1.0"},
        {"runs", json::Array{std::move(run)}}};
  }

 private:
  json::Object Invocation() const {
    json::Array notifications;
    const auto add = [&](const char* level, const std::string& text) {
      notifications.push_back(
          json::Object{{"level", level}, {"message", Message(text)}});
    };
    for (const std::string& note : report_.notes) add("note", note);
    if (!report_.error.empty()) add("error", report_.error);
    return json::Object{
        {"commandLine", Printable(report_.title)},
        {"executionSuccessful", report_.error.empty()},
        {"toolExecutionNotifications", std::move(notifications)}};
  }

  // The same from run to run, and when the line or the checkout moves.
  std::string Fingerprint(const Finding& finding) {
    const uint64_t hash = llvm::xxh3_64bits(absl::StrJoin(
        {finding.kind, finding.kernel, finding.profile,
         PathInRepository(finding.place.file),
         std::string(absl::StripAsciiWhitespace(finding.place.text))},
        "\n"));
    return absl::StrFormat("%016x:%d", hash, ++occurrences_[hash]);
  }

  json::Object Result(const Finding& finding) {
    const size_t rule =
        std::ranges::find(kinds_, finding.kind) - kinds_.begin();
    if (rule == kinds_.size()) kinds_.push_back(finding.kind);
    // Code scanning refuses a result that has no location.
    SourcePlace place = finding.place;
    if (place.file.empty())
      place.file = report_.target.empty() ? "program" : report_.target;
    json::Array related;
    for (const SourcePlace& other : finding.related) {
      if (other.file.empty()) continue;
      json::Object location = Location(other);
      location["id"] = related.size() + 1;
      related.push_back(std::move(location));
    }
    return json::Object{
        {"ruleId", Printable(finding.kind)},
        {"ruleIndex", rule},
        {"level", "error"},
        {"message", Message(Headline(finding) + ": " + finding.message)},
        {"locations", json::Array{Location(place)}},
        {"relatedLocations", std::move(related)},
        {"partialFingerprints",
         json::Object{{"primaryLocationLineHash", Fingerprint(finding)}}}};
  }

  const Report& report_;
  std::vector<std::string> kinds_;
  std::map<uint64_t, int> occurrences_;
};

}  // namespace

std::string ReportAsSarif(const Report& report) {
  return llvm::formatv("{0:2}\n", Sarif(report).Write());
}

}  // namespace gpurtc
