#include "rtc/commands/link.h"

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <set>
#include <utility>

#include "absl/strings/substitute.h"
#include "ir/linker.h"
#include "llvm/BinaryFormat/Magic.h"
#include "rtc/commands/passes.h"
#include "rtc/commands/sdk_folder.h"
#include "rtc/frontend/clang_driver.h"
#include "rtc/single_source/bundle.h"
#include "support/error.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

using UnitImages = std::vector<Image>;  // One for each architecture.

// A unit that lacks the architecture takes part with its first image.
absl::Status CheckLinks(const std::vector<UnitImages>& units,
                        const std::string& architecture) {
  ImageLinker linker;
  for (const UnitImages& images : units) {
    const auto own = std::ranges::find(images, architecture, &Image::arch);
    const Image& image = own != images.end() ? *own : images.front();
    // Its symbols are unknown, and no run will load this architecture.
    if (!image.unsupported.empty()) return absl::OkStatus();
    RETURN_IF_ERROR(linker.Add(image));
  }
  return linker.Finish().status();
}

// With relocatable code, a program links its units as it starts. This finds
// now what would fail then, on any architecture that all the units have.
absl::Status CheckDeviceSymbols(const Words& files) {
  std::vector<UnitImages> units;
  for (const std::string& file : files) {
    const std::string bytes = ContentsOf(file);
    for (const std::string_view bundle : FindRelocatableBundles(bytes)) {
      ASSIGN_OR_RETURN(units.emplace_back(),
                       ReadBundle(bundle.data(), bundle.size()));
    }
  }
  if (units.empty()) return absl::OkStatus();
  std::set<std::string> shared;
  for (const Image& image : units.front()) {
    if (std::ranges::all_of(units, [&](const UnitImages& images) {
          return std::ranges::count(images, image.arch, &Image::arch) > 0;
        }))
      shared.insert(image.arch);
  }
  if (shared.empty()) return CheckLinks(units, "");
  for (const std::string& architecture : shared)
    RETURN_IF_ERROR(CheckLinks(units, architecture));
  return absl::OkStatus();
}

// The values of a one-letter option, which may be a word of their own.
Words ValuesOf(const std::string& option, const Words& inputs) {
  Words values;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].starts_with(option)) continue;
    const bool apart = inputs[i] == option && i + 1 < inputs.size();
    values.push_back(apart ? inputs[++i] : inputs[i].substr(option.size()));
  }
  return values;
}

// Leaves out options, and their values.
Words FilesAmong(const Words& inputs) {
  Words files;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].starts_with('-')) files.push_back(inputs[i]);
    if (Contains({"-l", "-L", "-Xlinker"}, inputs[i])) ++i;
  }
  return files;
}

// The file that the host's linker takes for -lNAME; empty if it is the
// system's.
std::string FindLibrary(const std::string& name, const Words& folders) {
  const Words files = name.starts_with(':')
                          ? Words{name.substr(1)}
                          : Words{"lib" + name + ".so", "lib" + name + ".a"};
  for (const fs::path folder : folders) {
    for (const std::string& file : files) {
      if (access((folder / file).c_str(), R_OK) == 0) return folder / file;
    }
  }
  return "";
}

// The relocatable units in object files and archives.
struct Units {
  explicit Units(const Words& inputs) {
    Words named = inputs;  // An option reads as an empty file.
    for (const std::string& name : ValuesOf("-l", inputs))
      named.push_back(FindLibrary(name, ValuesOf("-L", inputs)));
    for (const std::string& file : named) {
      const std::string bytes = ContentsOf(file);
      if (!IsShared(bytes) && NoteIdentities(bytes)) files.push_back(file);
    }
  }

  static bool IsShared(const std::string& bytes) {
    return llvm::identify_magic(bytes) == llvm::file_magic::elf_shared_object;
  }

  // Reads the names of symbols. True if a unit was new.
  bool NoteIdentities(const std::string& bytes) {
    const size_t known = identities.size();
    for (size_t at = bytes.find(kUnitPrefix); at != std::string::npos;
         at = bytes.find(kUnitPrefix, at + 1)) {
      const size_t start = at + sizeof kUnitPrefix - 1;
      const size_t end = bytes.find_first_not_of("0123456789abcdef", start);
      if (end != start) identities.insert(bytes.substr(start, end - start));
    }
    return identities.size() > known;
  }

  Words files;
  std::set<std::string> identities;
};

class Linker {
 public:
  Linker(const Command& command, const Request& request, Runner& runner)
      : command_(command),
        request_(request),
        runner_(runner),
        output_(CombinedOutput(request)) {}

  absl::Status Archive(const Words& inputs) const {
    Words words = {"ar", "rcs", output_};
    Append(words, FilesAmong(inputs));
    if (!request_.dry_run) std::remove(output_.c_str());
    return runner_.Program(words);
  }

  absl::Status LinkDeviceCode(const Words& inputs) const {
    if (request_.dry_run) return absl::OkStatus();
    for (const std::string& file : FilesAmong(inputs)) {
      if (access(file.c_str(), R_OK) != 0)
        return MakeError(ErrorKind::kFileNotFound, "Cannot read '%s'.", file);
    }
    const Units units(inputs);
    RETURN_IF_ERROR(CheckDeviceSymbols(units.files));
    return WriteTies(units, output_);
  }

  absl::Status LinkProgram(Words inputs) const {
    RETURN_IF_ERROR(runner_.Clang(LinkArguments(inputs)));
    if (request_.dry_run) return absl::OkStatus();
    absl::Status symbols = CheckDeviceSymbols({output_});
    if (symbols.ok()) return symbols;
    // Only now, since a member that nothing needs might not link.
    const std::string ties = runner_.Temporary(".o");
    RETURN_IF_ERROR(WriteTies(Units(inputs), ties));
    inputs.insert(inputs.begin(), ties);
    if (runner_.Clang(LinkArguments(inputs)).ok())
      symbols = CheckDeviceSymbols({output_});
    if (!symbols.ok()) std::remove(output_.c_str());
    return symbols;
  }

 private:
  // The host's linker leaves out an archive's member that only device code
  // needs. This object refers to every unit. It also defines their common
  // symbols, so that it is itself taken from an archive along with any of them.
  absl::Status WriteTies(const Units& units, const std::string& object) const {
    std::string text = ".section .note.GNU-stack,\"\"\n.bss\n.balign 8\n";
    for (const std::string& identity : units.identities) {
      absl::SubstituteAndAppend(&text,
                                ".globl $0, $1\n.hidden $1\n.type $1, %object\n"
                                ".size $1, 8\n$1: .zero 8\n",
                                kUnitPrefix + identity,
                                kHandlePrefix + identity);
    }
    const std::string source = runner_.Temporary(".s");
    RETURN_IF_ERROR(WriteFile(source, text));
    return runner_.Program({"as", source, "-o", object});
  }

  // An old-style run path wins over a real toolkit in LD_LIBRARY_PATH.
  Words LinkArguments(const Words& inputs) const {
    const std::string libraries = SdkFolder() / "lib";
    Words words = {"-L" + libraries, "-Wl,--disable-new-dtags", "-Xlinker",
                   "-rpath=" + libraries};
    Append(words, request_.settings.clang_flags);
    Append(words, request_.host_arguments);
    Append(words, inputs);
    Append(words, command_.runtimes.at(request_.runtime));
    Append(words, {"-o", output_});
    return AdaptLinkArguments(std::move(words));
  }

  const Command& command_;
  const Request& request_;
  Runner& runner_;
  const std::string output_;
};

}  // namespace

Words AdaptLinkArguments(Words arguments) {
  // Its assembler is not in the libraries, and the system's linker cannot read
  // its bitcode.
  Append(arguments, {"-Qunused-arguments", "-fno-integrated-as", "-fno-lto"});
  // Clang's code needs LLVM's OpenMP library, which serves GCC's code too.
  bool uses_openmp = AsksForOpenMp(arguments);
  for (std::string& word : arguments) {
    if (word != "-lgomp" && word != "-lomp" && !word.ends_with("/libgomp.so"))
      continue;
    word = "-lomp";
    uses_openmp = true;
  }
  if (uses_openmp) {
    const std::string folder = ResourceFolder() / "lib";
    Append(arguments, {"-L" + folder, "-Xlinker", "-rpath=" + folder,
                       "-lgpurtc_openmp", "-lomp"});
  }
  return arguments;
}

std::string CombinedOutput(const Request& request) {
  if (request.phase == Phase::kArchive) return request.OutputOr("a.a");
  return request.OutputOr(request.phase == Phase::kLink ? kDefaultProgram
                                                        : "a_dlink.o");
}

absl::Status Combine(const Command& command, const Request& request,
                     Runner& runner, const Words& inputs) {
  const Linker linker(command, request, runner);
  if (request.phase == Phase::kArchive) return linker.Archive(inputs);
  return request.phase == Phase::kLink ? linker.LinkProgram(inputs)
                                       : linker.LinkDeviceCode(inputs);
}

}  // namespace gpurtc
