#include "rtc/commands/passes.h"

#include <algorithm>
#include <fstream>
#include <initializer_list>
#include <map>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "mappings/profiles.h"
#include "rtc/build_record.h"
#include "rtc/commands/find_file.h"
#include "rtc/commands/header_map.h"
#include "rtc/commands/sdk_folder.h"
#include "rtc/frontend/predefined_macros.h"
#include "support/data_directory.h"
#include "support/error.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

constexpr char kBuiltinMap[] = "builtin.hmap";
constexpr char kFallbackMap[] = "fallback.hmap";

void AppendForFrontEnd(Words& words, std::initializer_list<std::string> more) {
  for (const std::string& word : more) Append(words, {"-Xclang", word});
}

// A value that ends in ",..." is a list, with an item for each architecture.
std::string ExpandForAll(llvm::StringRef macro,
                         const std::vector<DeviceTarget>& targets) {
  if (!macro.consume_back(",...")) return targets[0].Expand(std::string(macro));
  const size_t start = macro.find('=') + 1;
  std::map<int, std::string> items;
  for (const DeviceTarget& target : targets)
    items[target.architecture->number] =
        target.Expand(std::string(macro.substr(start)));
  return absl::StrCat(std::string(macro.substr(0, start)),
                      llvm::join(llvm::make_second_range(items), ","));
}

std::string Quoted(const std::string& text) {
  return '"' + absl::CEscape(text) + '"';
}

// Tells apart the static names of relocatable units, even from one source.
std::string IdentityOf(const Unit& unit) {
  return absl::StrCat(std::filesystem::absolute(unit.source.name).string(), " ",
                      unit.request.output, " ",
                      absl::StrJoin(unit.request.settings.clang_flags, " "));
}

// The vendors' compilers use GCC for host code, so programs count on its omp.h.
std::string GccOpenMpHeader() {
  return FindFile("/usr/lib/gcc", "*/*/include/omp.h");
}

Words SearchPath(const fs::path& header_maps) {
  return {"-I" + (SdkFolder() / "include").string(), "-idirafter",
          header_maps / kFallbackMap};
}

// After the user's own folders, and before the system's, which may hold part of
// another version.
Words HeaderLibraryPath(const Command& command) {
  Words words = {"-isystem", SdkFolder() / "include/cccl"};
  for (const HeaderLibrary& library : command.header_libraries) {
    if (library.folder.empty()) continue;
    Append(words,
           {library.shares_folder ? "-idirafter" : "-isystem", library.folder});
  }
  return words;
}

bool HasOwnStreams(const Unit& unit) {
  return unit.request.per_thread_stream &&
         !unit.command.per_thread_macro.empty();
}

// Our headers come before the user's folders, which may hold the vendor's.
Words CommonArguments(const Unit& unit) {
  const Command& command = unit.command;
  const Dialect& dialect = *command.dialect;
  Words words = {
      "-Qunused-arguments",
      "--no-offload-new-driver",
      "-nogpuinc",
      "-nogpulib",
      "--cuda-path=/nonexistent",
      "--rocm-path=/nonexistent",
      "-Wno-unknown-cuda-version",
      "-cuid=" + IdentityOf(unit),
      "-include",
      OurHeaders() / "single_source/program.h",
      "-D__GPURTC_PRELUDE=" + Quoted("../prelude/" + dialect.prelude + ".h"),
      "-D__GPURTC_TAIL=" + Quoted("../tails/" + dialect.prelude_tail),
      "-D__GPURTC_RUNTIME=<" + command.runtime_header + ">"};
  if (command.includes_runtime_header)
    words.emplace_back("-D__GPURTC_INCLUDES_RUNTIME");
  if (dialect.language.follows_edg) words.emplace_back("-D__GPURTC_EDG");
  Append(words, SearchPath(unit.header_maps));
  // A runtime header may read part of a tail again.
  Append(words, {"-idirafter", OurHeaders() / "tails"});
  words.push_back("-I" + (unit.header_maps / kBuiltinMap).string());
  for (const auto& [name, ours] : dialect.headers)
    words.push_back("--system-header-prefix=" + name);
  if (unit.request.settings.relocatable) words.emplace_back("-fgpu-rdc");
  if (unit.is_standard_input) words.emplace_back("-iquote.");
  Append(words, command.clang_arguments);
  Append(words, unit.request.settings.clang_flags);
  Append(words, HeaderLibraryPath(command));
  return words;
}

absl::StatusOr<CompileJob> MakeJob(const Unit& unit, Pass pass,
                                   const DeviceTarget& wanted) {
  const Command& command = unit.command;
  Settings settings = unit.request.settings;
  settings.architecture = wanted.Name() + wanted.switches;
  ASSIGN_OR_RETURN(const DeviceProfile* device,
                   CurrentProfile(command.profile));
  // Only a run-time compiler may lack separate compilation.
  const bool relocatable = std::exchange(settings.relocatable, false);
  ASSIGN_OR_RETURN(Target target, ChooseTarget(*command.dialect, settings,
                                               *device, ProfileIsChosen()));
  settings.relocatable = relocatable;
  target.is_assembled =
      wanted.has_machine_code && unit.request.phase != Phase::kPtx;
  // The program may run later under any profile.
  if (target.architecture.warp_size != 0)
    target.warp_size = target.architecture.warp_size;
  CompileJob job = {*command.dialect, unit.source, {},
                    settings,         target,      unit.budget};
  job.pass = pass;
  job.driver_arguments = CommonArguments(unit);
  for (const std::string& macro : command.macros)
    job.command_macros.push_back(ExpandForAll(macro, unit.targets));
  if (HasOwnStreams(unit))
    job.command_macros.push_back(command.per_thread_macro);
  return job;
}

// Takes from a pass's words those that steer the preprocessor through the
// program's own files.
BuildRecord RecordOf(const Unit& unit, const CompileJob& job) {
  Words pass;
  for (const std::string& macro : PredefinedMacros(job))
    pass.push_back("-D" + macro);
  Append(pass, job.driver_arguments);
  const Words kOptions = {"-D",       "-U",         "-I",      "-iquote",
                          "-isystem", "-idirafter", "-include"};
  BuildRecord record = {.main_file = unit.source.name,
                        .options = unit.request.ignored_options};
  for (size_t i = 0; i < pass.size(); ++i) {
    const auto option = std::ranges::find_if(
        kOptions,
        [&](const std::string& name) { return pass[i].starts_with(name); });
    if (option == kOptions.end()) continue;
    std::string value = pass[i].substr(option->size());
    if (value.empty() && i + 1 < pass.size()) value = pass[++i];
    const bool is_ours = value.starts_with("__GPURTC") ||
                         value.starts_with(OurHeaders().string()) ||
                         value.starts_with(SdkFolder().string()) ||
                         value.starts_with(unit.header_maps.string());
    if (!is_ours && !value.empty())
      record.preprocessor_arguments.push_back(*option + value);
  }
  return record;
}

}  // namespace

fs::path OurHeaders() { return DataDirectory() / "headers"; }

void WriteHeaderMaps(const Dialect& dialect, const fs::path& folder) {
  std::ofstream(folder / kBuiltinMap)
      << HeaderMap(OurHeaders() / "library", dialect.headers);
  std::ofstream(folder / kFallbackMap) << HeaderMap(
      fs::path(GccOpenMpHeader()).parent_path(), {{"omp.h", "omp.h"}});
}

absl::StatusOr<CompileJob> DevicePass(const Unit& unit,
                                      const DeviceTarget& target) {
  ASSIGN_OR_RETURN(CompileJob job, MakeJob(unit, Pass::kDevice, target));
  Append(job.command_macros, unit.command.device_macros);
  Words& words = job.driver_arguments;
  // Clang leaves OpenMP out of this pass, but the source must read the same.
  if (AsksForOpenMp(job.settings.clang_flags))
    words.emplace_back("-D_OPENMP=202011");
  if (!unit.is_standard_input)
    job.build_record = WriteBuildRecord(RecordOf(unit, job));
  // The host's pass gives the warnings.
  Append(words, {"-w", "-fno-lto"});
  AppendForFrontEnd(words, {"-target-sdk-version=12.0"});
  // Clang's CUDA mode looks for this name at each <<<...>>>.
  words.push_back("-D__" + unit.command.prefix +
                  "PushCallConfiguration=__cudaPushCallConfiguration");
  Append(words, {"-x", "cuda", unit.source.name});
  return job;
}

absl::StatusOr<CompileJob> HostPass(const Unit& unit,
                                    const std::string& fat_binary) {
  const Command& command = unit.command;
  ASSIGN_OR_RETURN(CompileJob job, MakeJob(unit, Pass::kHost, unit.targets[0]));
  for (const std::string& macro : command.host_macros)
    job.command_macros.push_back(ExpandForAll(macro, unit.targets));
  Words& words = job.driver_arguments;
  Append(words,
         {"--offload-host-only", "--offload-arch=gfx906",
          "-D__GPURTC_HOST_PASS", "-D__GPURTC_PREFIX=" + command.prefix,
          "-D__GPURTC_LIBRARIES=" + Quoted(SdkFolder() / "lib"),
          // The table of significant addresses would keep the renamed symbols.
          "-fno-addrsig"});
  const std::string launch =
      command.prefix + "LaunchKernel" +
      (HasOwnStreams(unit) ? command.per_thread_suffix : "");
  if (launch != "hipLaunchKernel")  // Which Clang calls by itself.
    words.push_back("-D__GPURTC_LAUNCH=" + launch);
  if (job.settings.relocatable) {
    const absl::Hex hash(llvm::MD5Hash(IdentityOf(unit)));
    Append(words, {absl::StrCat("-D__GPURTC_UNIT_HANDLE=", kHandlePrefix, hash),
                   absl::StrCat("-D__GPURTC_UNIT=", kUnitPrefix, hash)});
  }
  AppendForFrontEnd(words, {"-aux-triple", "nvptx64-nvidia-cuda"});
  if (!fat_binary.empty())
    AppendForFrontEnd(words, {"-fcuda-include-gpubinary", fat_binary});
  Append(words, unit.request.host_arguments);
  Append(words, {"-fno-lto", "-x", "hip", unit.source.name});
  return job;
}

Words PlainPass(const Command& command, const Request& request,
                const Input& input, const fs::path& header_maps) {
  const bool is_c = input.kind == Input::Kind::kC;
  Words words = SearchPath(header_maps);
  words.emplace_back("-Qunused-arguments");
  Append(words, request.settings.clang_flags);
  Append(words, request.host_arguments);
  Append(words, HeaderLibraryPath(command));
  if (is_c)
    std::erase_if(words, [](const std::string& word) {
      return word.starts_with("-std=") && word.find("++") != std::string::npos;
    });
  Append(words, {"-fno-lto", "-x", is_c ? "c" : "c++", input.text});
  return words;
}

}  // namespace gpurtc
