#include "tools/conform/source_diff.h"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mappings/profiles.h"
#include "mappings/vendors.h"
#include "support/source_names.h"
#include "tools/conform/option_translation.h"
#include "tools/conform/resources.h"
#include "tools/conform/single_source.h"
#include "tools/gpurtc/source_file.h"

namespace gpurtc::conform {
namespace {

using Tone = Cell::Tone;
using Treatment = TranslatedOption::Treatment;

// One profile's compiler, and what it made of the source.
struct Column {
  std::string profile;
  const Vendor* vendor = nullptr;
  const Dialect* dialect = nullptr;
  const DeviceProfile* device = nullptr;
  std::string compiler{};  // "nvrtc" or "nvcc"
  std::vector<TranslatedOption> options{};
  std::map<size_t, std::string> refusals{};  // Why, by the option's index.
  Compiled compiled{};
  std::vector<Usage> usages{};
};

std::string Joined(const Words& words) { return absl::StrJoin(words, " "); }

std::string FirstError(const Compiled& compiled, const SourceText& source) {
  const std::vector<SourcePlace> errors = ErrorsIn(compiled.log, source);
  return errors.empty() ? compiled.log : errors.front().note;
}

class SourceDiff {
 public:
  SourceDiff(SourceText source, std::vector<WrittenOption> options)
      : source_(std::move(source)), options_(std::move(options)) {}

  absl::Status Add(Column column) {
    ShowProgress("Compiling for " + column.profile);
    column.compiler = column.vendor->compiler.library;
    for (const WrittenOption& option : options_)
      column.options.push_back(
          Translate(option, *column.dialect, *column.device));
    ASSIGN_OR_RETURN(column.compiled,
                     Compile(column, source_, options_.size()));
    if (column.compiled.status != 0) RETURN_IF_ERROR(DropRefused(column));
    if (!column.refusals.empty()) {
      ASSIGN_OR_RETURN(column.compiled,
                       Compile(column, source_, options_.size()));
    }
    if (const WrittenOption* chosen = ChosenArchitecture(column)) {
      if (const auto* other = FindArchitecture(*column.device, chosen->value))
        column.device = other;
    }
    column.usages = UsageOf(column.compiled, *column.device);
    columns_.push_back(std::move(column));
    return absl::OkStatus();
  }

  // Every device is held to what the file's own compiler made of it.
  void AddSingleSource(Column column, const Vendor& builder,
                       const Compiled& compiled) {
    is_single_source_ = true;
    column.compiler = builder.device_side_command[0];
    column.compiled = compiled;
    column.usages = UsageOf(compiled, *column.device);
    columns_.push_back(std::move(column));
  }

  // Each device reviews its own compiler's image, and the port of the image
  // that the compiler of `api`, the source's own, has made.
  absl::Status ReviewImages(const std::string& api) const {
    const auto original = std::ranges::find(
        columns_, api, [](const Column& column) { return column.vendor->api; });
    for (const Column& column : columns_) {
      const bool is_port = original != columns_.end() &&
                           column.vendor->api != api &&
                           !original->compiled.image.empty();
      RETURN_IF_ERROR(Review(is_port ? original->compiled : column.compiled,
                             column.profile));
    }
    return absl::OkStatus();
  }

  bool IsRefusedBy(const std::string& api) const {
    return std::ranges::any_of(columns_, [&](const Column& column) {
      return column.vendor->api == api && column.compiled.status != 0;
    });
  }

  Report Finish() const {
    Report report = {.title = "gpurtc diff " + source_.file,
                     .sources = {{source_.file, source_.text}}};
    for (Table table : {Verdicts(), Options(), Names(), Memory()}) {
      if (!table.rows.empty()) report.tables.push_back(std::move(table));
    }
    for (const Column& column : columns_) {
      report.subjects.push_back(column.profile);
      for (Finding& finding : FindingsOf(column)) {
        finding.profile = column.profile;
        report.findings.push_back(std::move(finding));
      }
      if (NeedsFolder(column)) {
        report.notes.push_back(absl::StrCat(
            column.vendor->compiler.library, " does not look beside a source ",
            "for its headers, so it was given that folder with -I."));
      }
    }
    return report;
  }

 private:
  // The last of the first `count` options that names an architecture.
  const WrittenOption* ChosenArchitecture(const Column& column,
                                          size_t count = SIZE_MAX) const {
    for (size_t i = std::min(count, options_.size()); i-- > 0;) {
      if (options_[i].setting == Setting::kArchitecture &&
          !column.refusals.contains(i))
        return &options_[i];
    }
    return nullptr;
  }

  bool NeedsFolder(const Column& column) const {
    return !is_single_source_ &&
           !column.dialect->includes.searches_program_folder &&
           absl::StrContains(source_.text, "include \"");
  }

  // With those of the first `count` options that were not refused.
  absl::StatusOr<Compiled> Compile(const Column& column,
                                   const SourceText& source,
                                   size_t count) const {
    Words words;
    const auto add = [&](const Words& more) {
      words.insert(words.end(), more.begin(), more.end());
    };
    if (ChosenArchitecture(column, count) == nullptr) {
      add(SpellOption(*column.dialect, Setting::kArchitecture,
                      column.device->arch));
    }
    if (NeedsFolder(column)) {
      const auto folder = std::filesystem::path(source_.file).parent_path();
      add(SpellOption(*column.dialect, Setting::kIncludePath,
                      folder.empty() ? "." : folder));
    }
    for (size_t i = 0; i < count; ++i) {
      if (!column.refusals.contains(i)) add(column.options[i].words);
    }
    return CompileWith(*column.vendor, column.profile, source, words);
  }

  // Adds the options one by one to a source that cannot be at fault.
  absl::Status DropRefused(Column& column) const {
    const SourceText harmless = {.file = source_.file, .text = "\n"};
    Column trial = column;
    for (size_t i = 0; i < options_.size(); ++i) {
      // What is wrong in such a header is wrong with the source.
      if (options_[i].setting == Setting::kPreInclude &&
          !SpellOption(*column.dialect, Setting::kPreInclude, "").empty()) {
        trial.options[i].words.clear();
        continue;
      }
      ASSIGN_OR_RETURN(const Compiled tried, Compile(trial, harmless, i + 1));
      if (tried.status != 0) trial.refusals[i] = FirstError(tried, harmless);
    }
    column.refusals = std::move(trial.refusals);
    return absl::OkStatus();
  }

  std::vector<Finding> FindingsOf(const Column& column) const {
    const std::string& compiler = column.compiler;
    std::vector<Finding> findings;
    for (const auto& [index, why] : column.refusals) {
      const std::string option = Joined(options_[index].words);
      findings.push_back(
          {.kind = "compile",
           .message = absl::StrCat(compiler, " refuses ", option, ": ", why),
           .details = {{"option", option}}});
    }
    for (const Usage& usage : column.usages) {
      if (usage.exceeded())
        findings.push_back(ExplainExcess(usage, *column.device, source_));
    }
    const Compiled& compiled = column.compiled;
    std::vector<SourcePlace> errors = ErrorsIn(compiled.log, source_);
    if (compiled.status == 0 ||
        (is_single_source_ && &column != columns_.data()) ||
        (!errors.empty() && errors.size() <= column.usages.size()))
      return findings;
    Finding& finding = findings.emplace_back(Finding{
        .kind = "compile",
        .message = absl::StrCat(
            compiler, " refuses the source: ", FirstError(compiled, source_)),
        .details = {{"log", compiled.log}}});
    if (!errors.empty()) {
      finding.place = errors.front();
      finding.place.note.clear();
      finding.related.assign(errors.begin() + 1, errors.end());
    }
    if (finding.place.file.empty()) finding.place.file = source_.file;
    return findings;
  }

  Table NewTable(std::string title, std::string corner) const {
    Table table = {.title = std::move(title), .header = {std::move(corner)}};
    for (const Column& column : columns_)
      table.header.push_back(column.profile);
    return table;
  }

  void AddRow(Table& table, std::string label,
              absl::FunctionRef<Cell(const Column&)> cell) const {
    std::vector<Cell>& row = table.rows.emplace_back(1, Cell{std::move(label)});
    for (const Column& column : columns_) row.push_back(cell(column));
  }

  Table Verdicts() const {
    Table table = NewTable("Compilation", "");
    AddRow(table, "compiler",
           [](const Column& column) { return Cell{column.compiler}; });
    AddRow(table, "architecture",
           [](const Column& column) { return Cell{column.device->arch}; });
    AddRow(table, "source", [&](const Column& column) -> Cell {
      if (is_single_source_ && column.compiled.status == 0 &&
          column.compiler != column.vendor->device_side_command[0])
        return {"reviewed"};
      if (column.compiled.status != 0) return {"refused", Tone::kBad};
      if (column.compiled.log.empty()) return {"accepted", Tone::kGood};
      return {"accepted with warnings", Tone::kWarning};
    });
    return table;
  }

  Table Options() const {
    Table table = NewTable("Options", "option");
    for (size_t i = 0; i < options_.size(); ++i) {
      AddRow(table, Joined(options_[i].words), [i](const Column& column) {
        if (column.refusals.contains(i)) return Cell{"refused", Tone::kBad};
        switch (column.options[i].treatment) {
          case Treatment::kAsWritten:
            return Cell{"as written", Tone::kGood};
          case Treatment::kNotNeeded:
            return Cell{"not needed", Tone::kGood};
          case Treatment::kIgnored:
            return Cell{"ignored", Tone::kWarning};
          case Treatment::kRespelled:
            break;
        }
        return Cell{Joined(column.options[i].words)};
      });
    }
    return table;
  }

  // Each kernel's lowered name in each column. Dialects mangle differently, so
  // a name that no other column has goes with one of the same identifier.
  std::vector<Words> MatchKernels() const {
    std::vector<Words> rows;
    const auto first_name = [](const Words& row) -> const std::string& {
      return *std::ranges::find_if_not(row, &std::string::empty);
    };
    for (size_t i = 0; i < columns_.size(); ++i) {
      Words names;
      for (const Usage& usage : columns_[i].usages) {
        if (!usage.kernel.empty() && !std::ranges::count(names, usage.kernel))
          names.push_back(usage.kernel);
      }
      for (const bool exactly : {true, false}) {
        std::erase_if(names, [&](const std::string& name) {
          const auto row = std::ranges::find_if(rows, [&](const Words& each) {
            return each[i].empty() &&
                   (exactly
                        ? first_name(each) == name
                        : IdentifierOf(first_name(each)) == IdentifierOf(name));
          });
          if (row != rows.end()) (*row)[i] = name;
          return row != rows.end();
        });
      }
      for (const std::string& name : names)
        rows.emplace_back(columns_.size())[i] = name;
    }
    for (Words& row : rows) row.push_back(SourceName(first_name(row)));
    return rows;
  }

  Table Names() const {
    if (is_single_source_) return {};
    std::vector<Words> rows = MatchKernels();
    for (size_t i = 0; i < source_.name_expressions.size(); ++i) {
      Words row;
      for (const Column& column : columns_) {
        const Words& lowered = column.compiled.lowered_names;
        row.push_back(i < lowered.size() ? lowered[i] : "");
      }
      std::erase_if(rows, [&](const Words& kernel) {
        return std::equal(row.begin(), row.end(), kernel.begin());
      });
      rows.emplace_back(std::move(row)).push_back(source_.name_expressions[i]);
    }
    Table table = NewTable("Lowered names", "name");
    for (const Words& row : rows) {
      AddRow(table, row.back(), [&](const Column& column) {
        const std::string& name = row[&column - columns_.data()];
        if (name.empty()) return Cell{"-"};
        return Cell{name, name == row[0] ? Tone::kPlain : Tone::kWarning};
      });
    }
    return table;
  }

  // Whether it takes over half of what any of the devices has.
  bool IsNearLimit(Resource resource, const std::string& kernel) const {
    return std::ranges::any_of(columns_, [&](const Column& column) {
      return std::ranges::any_of(column.usages, [&](const Usage& usage) {
        return usage.resource == resource && usage.kernel == kernel &&
               usage.used > usage.limit / 2;
      });
    });
  }

  Table Memory() const {
    Table table = NewTable("Bytes used, and the limit", "memory");
    const auto add = [&](Resource resource, const Words& kernels,
                         const std::string& label) {
      // A whole file may have hundreds of kernels.
      if (is_single_source_ && !IsNearLimit(resource, kernels[0])) return;
      AddRow(table, label + NameOf(resource), [&](const Column& column) {
        for (const Usage& usage : column.usages) {
          if (usage.resource != resource ||
              usage.kernel != kernels[&column - columns_.data()])
            continue;
          return Cell{absl::StrCat(usage.used, " of ", usage.limit),
                      usage.exceeded() ? Tone::kBad : Tone::kPlain};
        }
        return Cell{"-"};
      });
    };
    for (const Words& kernels : MatchKernels()) {
      for (const Resource resource :
           {Resource::kShared, Resource::kLocal, Resource::kParameters})
        add(resource, kernels, kernels.back() + ": ");
    }
    if (std::ranges::any_of(
            columns_, [](const Column& each) { return !each.usages.empty(); }))
      add(Resource::kConstant, Words(columns_.size()), "");
    return table;
  }

  const SourceText source_;
  const std::vector<WrittenOption> options_;
  std::vector<Column> columns_;
  bool is_single_source_ = false;
};

// The file's own vendor builds it, for the first of its devices if one is asked
// about.
absl::StatusOr<Compiled> Build(const Vendor& builder,
                               const std::vector<Column>& columns,
                               const SourceText& source, const Words& options) {
  ShowProgress("Compiling with " + builder.device_side_command[0]);
  const auto own = std::ranges::find(columns, &builder, &Column::vendor);
  return CompileSingleSource(
      builder, own != columns.end() ? own->profile : builder.profile, source,
      options);
}

absl::StatusOr<Report> DiffSingleSource(const Vendor& builder,
                                        const std::vector<Column>& columns,
                                        const SourceText& source,
                                        const Compiled& compiled) {
  SourceDiff diff(source, {});
  for (const Column& column : columns) {
    diff.AddSingleSource(column, builder, compiled);
    RETURN_IF_ERROR(Review(compiled, column.profile));
  }
  return diff.Finish();
}

absl::StatusOr<Report> Diff(const SourceDiffRequest& request) {
  ASSIGN_OR_RETURN(const std::vector<Vendor> vendors, LoadVendors());
  Words profiles = request.profiles;
  std::vector<const Dialect*> dialects;
  ASSIGN_OR_RETURN(const std::string api, ApiOfSource(request.file));
  ASSIGN_OR_RETURN(dialects.emplace_back(), LoadDialect(api));
  for (const Vendor& vendor : vendors) {
    if (request.profiles.empty()) profiles.push_back(vendor.profile);
    ASSIGN_OR_RETURN(dialects.emplace_back(), LoadDialect(vendor.Name()));
  }
  ASSIGN_OR_RETURN(std::string text, ReadSource(request.file));
  const SourceText source = {request.file, std::move(text),
                             request.name_expressions};
  std::vector<Column> columns;
  for (const std::string& profile : profiles) {
    Column& column = columns.emplace_back(Column{.profile = profile});
    ASSIGN_OR_RETURN(column.device, FindProfile(profile));
    ASSIGN_OR_RETURN(column.vendor, FindVendor(vendors, column.device->api));
    ASSIGN_OR_RETURN(column.dialect, LoadDialect(column.vendor->Name()));
  }
  ASSIGN_OR_RETURN(const Vendor* own, FindVendor(vendors, dialects[0]->api));
  if (HasHostCode(source.text)) {
    ASSIGN_OR_RETURN(const Compiled built,
                     Build(*own, columns, source, request.options));
    return DiffSingleSource(*own, columns, source, built);
  }
  SourceDiff diff(source, ReadOptions(request.options, dialects));
  for (const Column& column : columns) RETURN_IF_ERROR(diff.Add(column));
  // Kernels alone may need the host's headers too.
  if (diff.IsRefusedBy(own->api) &&
      absl::StrContains(source.text, "#include")) {
    ASSIGN_OR_RETURN(const Compiled built,
                     Build(*own, columns, source, request.options));
    if (built.status == 0)
      return DiffSingleSource(*own, columns, source, built);
  }
  RETURN_IF_ERROR(diff.ReviewImages(own->api));
  return diff.Finish();
}

}  // namespace
}  // namespace gpurtc::conform

namespace gpurtc {

absl::StatusOr<Report> DiffSource(const SourceDiffRequest& request) {
  return conform::Diff(request);
}

}  // namespace gpurtc
