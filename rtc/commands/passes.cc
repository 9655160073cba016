#include "rtc/commands/passes.h"

#include <glob.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <initializer_list>
#include <map>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "rtc/build_record.h"
#include "rtc/commands/header_map.h"
#include "support/data_directory.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

constexpr char kBuiltinMap[] = "builtin.hmap";
constexpr char kFallbackMap[] = "fallback.hmap";

void AppendForFrontEnd(Words& words, std::initializer_list<std::string> more) {
  for (const std::string& word : more) Append(words, {"-Xclang", word});
}

void Define(Words& words, const Words& macros, const DeviceTarget& target) {
  for (const std::string& macro : macros)
    words.push_back("-D" + target.Expand(macro));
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
  return absl::StrCat(std::filesystem::absolute(unit.source).string(), " ",
                      unit.request.output, " ",
                      absl::StrJoin(unit.request.common_arguments, " "));
}

// The vendors' compilers use GCC for host code, so programs count on its omp.h.
// Clang has one only with its own OpenMP package.
std::string GccOpenMpHeader() {
  glob_t found = {};
  glob("/usr/lib/gcc/*/*/include/omp.h", 0, nullptr, &found);
  const std::string path = found.gl_pathc != 0 ? found.gl_pathv[0] : "";
  globfree(&found);
  return path;
}

Words SearchPath(const fs::path& header_maps) {
  return {"-I" + (SdkFolder() / "include").string(), "-idirafter",
          SdkFolder() / "include/cccl", "-idirafter",
          header_maps / kFallbackMap};
}

// Another build of Clang may lack the libraries that the plugin needs.
void LoadPlugin(Words& words, const Dialect& dialect) {
  if (!ChosenClang().empty() || dialect.assembly.constraints.empty()) return;
  words.push_back("-fplugin=" +
                  (InstallPrefix() / "libexec/clang_plugin.so").string());
  if (dialect.language.follows_edg)
    words.emplace_back("-fplugin-arg-gpurtc-edg");
  for (const auto& [vendors, clangs] : dialect.assembly.constraints)
    words.push_back(absl::StrCat("-fplugin-arg-gpurtc-", vendors, "=", clangs));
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
      "-Qunused-arguments", "--no-offload-new-driver", "-nogpuinc", "-nogpulib",
      "--cuda-path=/nonexistent", "--rocm-path=/nonexistent",
      "-Wno-unknown-cuda-version", "-cuid=" + IdentityOf(unit), "-include",
      OurHeaders() / "single_source/program.h",
      "-D__GPURTC_PRELUDE=" + Quoted("../prelude/" + dialect.prelude + ".h"),
      "-D__GPURTC_TAIL=" + Quoted("../tails/" + dialect.prelude_tail),
      "-D__GPURTC_RUNTIME=<" + command.runtime_header + ">",
      // Clang's mode in either pass says nothing about the dialect.
      "-U__CUDA__", "-U__CUDA_ARCH__", "-U__NVPTX__", "-U__PTX__", "-U__HIP__",
      "-U__HIPCC__"};
  Append(words, SearchPath(unit.header_maps));
  words.push_back("-I" + (unit.header_maps / kBuiltinMap).string());
  for (const auto& [name, ours] : dialect.headers)
    words.push_back("--system-header-prefix=" + name);
  const DeviceTarget& first = unit.targets[0];
  for (const std::string& macro : command.macros)
    words.push_back("-D" + ExpandForAll(macro, unit.targets));
  if (unit.request.device.relocatable != 0) {
    words.emplace_back("-fgpu-rdc");
    Define(words, dialect.relocatable_macros, first);
  }
  if (HasOwnStreams(unit)) Define(words, {command.per_thread_macro}, first);
  if (unit.is_standard_input) words.emplace_back("-iquote.");
  LoadPlugin(words, dialect);
  Append(words, command.clang_arguments);
  Append(words, unit.request.common_arguments);
  return words;
}

std::string WarpSizeOf(const DeviceTarget& target) {
  return absl::StrCat(target.architecture->warp_size);
}

void DefineWarpSize(Words& words, const Unit& unit, const std::string& value) {
  Words names = unit.command.dialect->warp_size_macros;
  if (unit.warp_size_is_constant) names.emplace_back("__GPURTC_WARP_SIZE");
  for (const std::string& name : names)
    words.push_back(absl::StrCat("-D", name, "=", value));
}

// Takes from a pass's words those that steer the preprocessor through the
// program's own files.
BuildRecord RecordOf(const Unit& unit, const Words& pass) {
  const Words kOptions = {"-D",       "-U",         "-I",      "-iquote",
                          "-isystem", "-idirafter", "-include"};
  BuildRecord record = {.main_file = unit.source,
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

std::string ChosenClang() {
  const char* chosen = std::getenv("GPURTC_CLANG");
  return chosen != nullptr ? chosen : "";
}

fs::path OurHeaders() { return DataDirectory() / "headers"; }

fs::path SdkFolder() { return InstallPrefix() / "sdk"; }

void WriteHeaderMaps(const Dialect& dialect, const fs::path& folder) {
  std::ofstream(folder / kBuiltinMap)
      << HeaderMap(OurHeaders() / "library", dialect.headers);
  std::ofstream(folder / kFallbackMap) << HeaderMap(
      fs::path(GccOpenMpHeader()).parent_path(), {{"omp.h", "omp.h"}});
}

Words DevicePass(const Unit& unit, const DeviceTarget& target) {
  const gpurtcDeviceSettings& settings = unit.request.device;
  Words words = CommonArguments(unit);
  Define(words, unit.command.device_macros, target);
  Define(words, target.architecture->macros, target);
  for (const char suffix : target.suffix)
    Define(words, unit.command.dialect->suffix_macros.at(suffix), target);
  // Source that reads a macro of the warp size needs a constant. A stray
  // character fails this pass, which is then repeated with one.
  const bool may_bind_at_load =
      !unit.warp_size_is_constant && unit.request.phase < Phase::kPreprocess;
  DefineWarpSize(words, unit, may_bind_at_load ? "@" : WarpSizeOf(target));
  if (!unit.is_standard_input) {
    AppendForFrontEnd(
        words, {"-dwarf-debug-flags", WriteBuildRecord(RecordOf(unit, words))});
  }
  // As in rtc/frontend/clang_arguments.h. The host's pass gives the warnings.
  Append(words, {"--cuda-device-only",
                 absl::StrCat("--cuda-gpu-arch=", kClangArchitecture),
                 "--cuda-feature=+ptx80", "-w", "-O2", "-fno-lto",
                 "-fno-threadsafe-statics", "-fno-strict-aliasing",
                 "-fno-strict-float-cast-overflow", "-fno-strict-return",
                 "-fno-sized-deallocation",
                 settings.contract != 0 ? "-ffp-contract=fast-honor-pragmas"
                                        : "-ffp-contract=off"});
  // A program may be checked long after it is built, so it always has lines.
  words.emplace_back(unit.request.device_debug ? "-g"
                     : settings.line_info != 0 ? "-gline-directives-only"
                                               : "-gline-tables-only");
  words.emplace_back("--cuda-noopt-device-debug");
  AppendForFrontEnd(words, {"-disable-llvm-passes", "-disable-lifetime-markers",
                            "-fno-math-builtin", "-no-enable-noundef-analysis",
                            "-target-sdk-version=12.0"});
  // Clang's CUDA mode looks for this name at each <<<...>>>.
  if (unit.command.prefix != "cuda")
    words.push_back("-D__" + unit.command.prefix +
                    "PushCallConfiguration=__cudaPushCallConfiguration");
  Append(words, {"-x", "cuda", unit.source});
  return words;
}

Words HostPass(const Unit& unit, const std::string& fat_binary) {
  const Command& command = unit.command;
  Words words = CommonArguments(unit);
  DefineWarpSize(words, unit, WarpSizeOf(unit.targets[0]));
  Append(words,
         {"--offload-host-only", "--offload-arch=gfx906",
          "-D__GPURTC_HOST_PASS", "-D__GPURTC_PREFIX=" + command.prefix,
          "-D__GPURTC_LAUNCH=" + command.prefix + "LaunchKernel" +
              (HasOwnStreams(unit) ? "_ptsz" : ""),
          "-D__GPURTC_LIBRARIES=" + Quoted(SdkFolder() / "lib"),
          // The table of significant addresses would keep the renamed symbols.
          "-fno-addrsig"});
  if (unit.request.device.relocatable != 0) {
    const absl::Hex hash(llvm::MD5Hash(IdentityOf(unit)));
    Append(words,
           {absl::StrCat("-D__GPURTC_BINARY_HANDLE=", kHandlePrefix, hash),
            absl::StrCat("-D__GPURTC_UNIT=", kUnitPrefix, hash)});
  }
  AppendForFrontEnd(words, {"-aux-triple", "nvptx64-nvidia-cuda"});
  if (!fat_binary.empty())
    AppendForFrontEnd(words, {"-fcuda-include-gpubinary", fat_binary});
  Append(words, unit.request.host_arguments);
  Append(words, {"-fno-lto", "-x", "hip", unit.source});
  return words;
}

Words PlainPass(const Request& request, const Input& input,
                const fs::path& header_maps) {
  const bool is_c = input.kind == Input::Kind::kC;
  Words words = SearchPath(header_maps);
  words.emplace_back("-Qunused-arguments");
  Append(words, request.common_arguments);
  Append(words, request.host_arguments);
  if (is_c)
    std::erase_if(words, [](const std::string& word) {
      return word.starts_with("-std=") && word.find("++") != std::string::npos;
    });
  Append(words, {"-x", is_c ? "c" : "c++", input.text});
  return words;
}

}  // namespace gpurtc
