#include "tools/conform/conform.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mappings/dialect.h"
#include "mappings/profiles.h"
#include "tools/conform/capture.h"
#include "tools/conform/subject.h"
#include "tools/gpurtc/command_line.h"

namespace gpurtc::conform {
namespace {

using Tone = Cell::Tone;

struct Request {
  Arguments apis;
  Arguments against;
  Arguments only;
  std::string profile;
  bool all = false;
  std::optional<double> timeout;
};

// gpurtc's own libraries, on `profile` or else the one that a program gets.
absl::StatusOr<Subject> OurSubject(const Vendor& vendor,
                                   const std::string& profile) {
  ASSIGN_OR_RETURN(const Libraries libraries, vendor.Ours());
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(vendor.Name()));
  ASSIGN_OR_RETURN(
      const DeviceProfile* device,
      profile.empty() ? CurrentProfile(vendor.profile) : FindProfile(profile));
  Subject ours = {&vendor, libraries,
                  device->api == vendor.api
                      ? device->arch
                      : dialect->foreign_architecture.name};
  if (!profile.empty()) {
    ASSIGN_OR_RETURN(ours.profile, AbsoluteProfileSpec(profile));
  }
  return ours;
}

// Codes are named after their library: HIPRTC_SUCCESS is NVRTC_SUCCESS.
Cell CellOf(const Answer& answer, const Vendor& vendor) {
  const std::string prefix =
      absl::AsciiStrToUpper(vendor.compiler.prefix) + "_";
  return {std::string(absl::StripPrefix(answer.text, prefix)),
          answer.kind == Answer::Kind::kAccepted ? Tone::kPlain : Tone::kBad};
}

class Comparison {
 public:
  Comparison(Request request, std::vector<Scenario> scenarios)
      : request_(std::move(request)), scenarios_(std::move(scenarios)) {}

  absl::StatusOr<Report> AcrossApis(std::span<const Vendor> vendors) {
    std::vector<std::vector<Answer>> answers;
    Arguments header = {"scenario"};
    for (const Vendor& vendor : vendors) {
      ASSIGN_OR_RETURN(const Subject ours,
                       OurSubject(vendor, request_.profile));
      ASSIGN_OR_RETURN(answers.emplace_back(), ours.Ask(scenarios_));
      header.push_back(vendor.Name());
      report_.subjects.push_back(vendor.profile);
    }
    size_t differing = 0;
    for (size_t i = 0; i < scenarios_.size(); ++i) {
      const Scenario& scenario = scenarios_[i];
      std::vector<Cell> row = {{scenario.name}};
      const size_t earlier = report_.findings.size();
      for (size_t api = 0; api < vendors.size(); ++api) {
        row.push_back(CellOf(answers[api][i], vendors[api]));
        if (row.back().text != row[1].text)
          AddFinding(scenario, vendors[api], {header[api + 1], row.back().text},
                     {header[1], row[1].text});
      }
      const bool differs = report_.findings.size() > earlier;
      differing += differs;
      if (differs || request_.all || vendors.size() == 1)
        TableFor(scenario.group, header).rows.push_back(std::move(row));
    }
    report_.notes.push_back(
        absl::StrFormat("The APIs differ in %d of %d scenarios.", differing,
                        scenarios_.size()));
    return report_;
  }

  absl::StatusOr<Report> AgainstReal(std::span<Vendor> vendors) {
    ASSIGN_OR_RETURN(const Arguments folders, SplitFolders(request_.against));
    Arguments absent;
    for (Vendor& vendor : vendors) {
      Subject real = {.vendor = &vendor,
                      .libraries = vendor.FindIn(folders),
                      .isolated = true};
      if (request_.timeout) {
        real.time_limit = std::chrono::milliseconds(
            static_cast<int64_t>(std::min(*request_.timeout, 1e6) * 1000));
      }
      if (real.libraries.compiler.empty() && real.libraries.driver.empty()) {
        absent.push_back(absl::StrFormat("lib%s.so, lib%s.so",
                                         vendor.compiler.library,
                                         vendor.driver.library));
      } else {
        if (!vendor.sdk) RETURN_IF_ERROR(vendor.MatchSdkOf(real.libraries));
        RETURN_IF_ERROR(Compare(std::move(real)));
      }
    }
    if (absent.size() == vendors.size() ||
        (!absent.empty() && !request_.apis.empty())) {
      return MakeError(ErrorKind::kFileNotFound, "%s holds none of %s.",
                       absl::StrJoin(folders, ":"),
                       absl::StrJoin(absent, ", "));
    }
    if (!report_.subjects.empty()) return report_;
    return MakeError(ErrorKind::kNoDevice, "No scenario could run. %s",
                     absl::StrJoin(report_.notes, " "));
  }

 private:
  using NamedAnswer = std::pair<std::string, std::string>;  // Who, and what.

  void AddFinding(const Scenario& scenario, const Vendor& vendor,
                  const NamedAnswer& one, const NamedAnswer& other) {
    report_.findings.push_back(
        {.kind = scenario.group,
         .profile = vendor.profile,
         .message =
             absl::StrCat(scenario.name, ": ", one.first, " gives ", one.second,
                          "; ", other.first, " gives ", other.second),
         .details = {{"api", vendor.Name()},
                     {"scenario", scenario.name},
                     {"answer", one.second},
                     {"expected", other.second}}});
  }

  Table& TableFor(const std::string& title, const Arguments& header) {
    if (report_.tables.empty() || report_.tables.back().title != title)
      report_.tables.push_back({.title = title, .header = header});
    return report_.tables.back();
  }

  // Makes ours simulate the real device, or `real` do without its driver.
  absl::StatusOr<Subject> Counterpart(Subject& real) {
    std::string profile = request_.profile;
    if (!real.libraries.driver.empty()) {
      const absl::StatusOr<SeenDevice> seen = SeeDevice(real);
      if (seen.ok()) {
        real.architecture = seen->architecture;
        if (profile.empty() && !ProfileIsChosen() &&
            seen->nearest !=
                FindProfile(real.vendor->profile).value_or(nullptr))
          profile = absl::StrCat(seen->nearest->name, ":", seen->nearest->arch);
      } else {
        report_.notes.emplace_back(seen.status().message());
        real.libraries.driver.clear();
      }
    }
    ASSIGN_OR_RETURN(Subject ours, OurSubject(*real.vendor, profile));
    if (real.architecture.empty()) real.architecture = ours.architecture;
    return ours;
  }

  absl::Status Compare(Subject real) {
    const Vendor& vendor = *real.vendor;
    ASSIGN_OR_RETURN(const Subject ours, Counterpart(real));
    std::vector<Scenario> scenarios = scenarios_;
    const size_t skipped = std::erase_if(
        scenarios, [&](const Scenario& each) { return !real.CanAnswer(each); });
    if (scenarios.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const auto expected, real.Ask(scenarios));
    ASSIGN_OR_RETURN(const auto answers, ours.Ask(scenarios));

    size_t same = 0;
    size_t spared = 0;
    for (size_t i = 0; i < scenarios.size(); ++i) {
      const Scenario& scenario = scenarios[i];
      const bool agrees = answers[i].text == expected[i].text;
      const bool spares = expected[i].kind == Answer::Kind::kCrashed &&
                          answers[i].kind == Answer::Kind::kRefused;
      same += agrees;
      spared += spares;
      if (!agrees && !spares) {
        AddFinding(scenario, vendor, {"gpurtc", answers[i].text},
                   {"the real library", expected[i].text});
      }
      if (agrees && !request_.all) continue;
      const Tone tone = agrees   ? Tone::kGood
                        : spares ? Tone::kWarning
                                 : Tone::kBad;
      TableFor(vendor.Name(), {"kind", "scenario", "real", "gpurtc"})
          .rows.push_back({{scenario.group},
                           {scenario.name},
                           {expected[i].text},
                           {answers[i].text, tone}});
    }
    report_.subjects.push_back(vendor.profile);
    std::string& note = report_.notes.emplace_back(absl::StrFormat(
        "%s, for %s: gpurtc agrees in %d of %d scenarios.", vendor.Name(),
        real.architecture, same, scenarios.size()));
    if (spared > 0) {
      absl::StrAppend(
          &note, " In ", spared,
          " more it gives an error where the real library crashes.");
    }
    if (skipped > 0) {
      absl::StrAppend(
          &note, " Another ", skipped, " need ",
          real.libraries.compiler.empty() ? "its compiler." : "a device.");
    }
    return absl::OkStatus();
  }

  const Request request_;
  const std::vector<Scenario> scenarios_;
  Report report_ = {.title = "gpurtc conform", .is_tabular = true};
};

absl::StatusOr<Report> Conform(const Request& request) {
  ASSIGN_OR_RETURN(const std::vector<Vendor> known, LoadVendors());
  std::vector<Vendor> vendors;
  for (const std::string& api : request.apis) {
    ASSIGN_OR_RETURN(const Vendor vendor, ChooseVendor(known, api));
    if (std::ranges::count(vendors, vendor.Name(), &Vendor::Name) == 0)
      vendors.push_back(vendor);
  }
  if (vendors.empty()) vendors = known;
  ASSIGN_OR_RETURN(std::vector<Scenario> scenarios,
                   LoadScenarios({"compiler.yaml", "driver.yaml"}));
  std::erase_if(scenarios, [&](const Scenario& scenario) {
    return !request.only.empty() &&
           std::ranges::none_of(request.only, [&](const std::string& text) {
             return absl::StrContains(scenario.group + ": " + scenario.name,
                                      text);
           });
  });
  if (scenarios.empty()) {
    return MakeError(ErrorKind::kInvalidValue, "No scenario matches '%s'.",
                     absl::StrJoin(request.only, "' or '"));
  }
  Comparison comparison(request, std::move(scenarios));
  return request.against.empty() ? comparison.AcrossApis(vendors)
                                 : comparison.AgainstReal(vendors);
}

}  // namespace
}  // namespace gpurtc::conform

namespace gpurtc {

int ConformCommand(const std::vector<std::string>& arguments) {
  conform::Request request;
  Arguments sdks;
  ReportOptions reporting;
  CommandLine line(
      "gpurtc conform",
      "Puts the same calls to each API, and shows where the answers differ.",
      {"gpurtc conform --apis cuda,hip --only option:",
       "gpurtc conform --sdk rocm-6,rocm-7",
       "gpurtc conform --against /usr/local/musa"});
  line.List("--apis", request.apis,
            "Of cuda, hggc, musa and hip (default: all)");
  line.List("--sdk", sdks, "Generations of SDKs, such as cuda-12,cuda-13");
  line.Option("--against", request.against,
              "Compare gpurtc with the vendor's own libraries in this folder");
  line.Option("--only", request.only,
              "Only the scenarios whose 'KIND: NAME' holds this text");
  line.Flag("--all", request.all, "Also show the scenarios that agree");
  line.Option(
      "--timeout", request.timeout,
      "Seconds that a real library has for each scenario (default: 60)");
  line.Profile(request.profile);
  line.Reporting(reporting);
  if (const auto code = line.Parse(arguments)) return *code;
  request.apis.insert(request.apis.end(), sdks.begin(), sdks.end());
  return Deliver(conform::Conform(request), reporting);
}

}  // namespace gpurtc
