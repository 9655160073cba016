#include "tools/diff/command.h"

#include <fstream>

#include "llvm/Support/FileSystem.h"
#include "mappings/vendors.h"
#include "support/error.h"
#include "tools/conform/source_diff.h"
#include "tools/diff/program_diff.h"
#include "tools/portability/review.h"

namespace gpurtc {
namespace {

bool IsProgram(const std::string& path) {
  // What is read from a pipe would be missing from the source.
  if (!llvm::sys::fs::is_regular_file(path)) return false;
  std::string start(4, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return start == "\177ELF" || start.starts_with("#!");
}

}  // namespace

int DiffCommand(const Arguments& arguments) {
  diff::ProgramDiffRequest program;
  SourceDiffRequest source;
  Arguments passed;
  ReportOptions reporting;
  CommandLine line(
      "gpurtc diff",
      "Shows what will differ on other vendors' devices: in a program that "
      "follows --, or in compiling a source file.",
      {"gpurtc diff -- ./my_program --size 1024",
       "gpurtc diff --profiles cuda,musa:mp_22 --format html -o diff.html -- "
       "python3 train.py",
       "gpurtc diff kernel.cu -- -DTILE=16 --use_fast_math"});
  line.Option("file", source.file,
              "Kernels, or a whole single-source file; its options follow --");
  line.List("--profiles", program.profiles,
            "The first is what is expected (default: cuda,ppu,musa,dcu)");
  line.Option("--rtol", program.tolerance.relative,
              "Relative tolerance for floats (default: 1e-4 for float)");
  line.Option("--atol", program.tolerance.absolute,
              "Absolute tolerance (default: rtol / 10 of a typical value)");
  line.Option("--timeout", program.timeout,
              "Seconds for each run (default: 20 times the first's, and 20)");
  line.Option("--name", source.name_expressions,
              "A name expression to instantiate in the source file");
  line.Reporting(reporting);
  line.Suppressing(reporting);
  line.Passed(passed);
  if (const auto code = line.Parse(arguments)) return *code;

  if (source.file.empty() ? passed.empty() : IsProgram(source.file)) {
    return Finish(MakeError(ErrorKind::kInvalidValue,
                            "Usage: gpurtc diff [OPTIONS] -- PROGRAM ARGS, or "
                            "gpurtc diff [OPTIONS] KERNEL.cu [-- OPTIONS]"));
  }
  if (program.profiles.empty()) {
    const absl::StatusOr<std::vector<VendorEntry>> vendors = ListVendors();
    if (!vendors.ok()) return Deliver(vendors.status(), reporting);
    for (const VendorEntry& vendor : *vendors)
      program.profiles.push_back(vendor.profile);
  }
  const absl::StatusOr<PortabilityReview> review =
      PortabilityReview::Start(PortabilityReview::Scope::kPort);
  if (!review.ok()) return Deliver(review.status(), reporting);
  program.command = source.options = passed;
  source.profiles = program.profiles;
  absl::StatusOr<Report> report =
      source.file.empty() ? diff::DiffProgram(program) : DiffSource(source);
  if (report.ok()) {
    report->target = source.file.empty() ? passed[0] : source.file;
    review->AddTo(*report);
  }
  return Deliver(report, reporting);
}

}  // namespace gpurtc
