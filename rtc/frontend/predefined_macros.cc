#include "rtc/frontend/predefined_macros.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace gpurtc {
namespace {

std::string Undefinition(llvm::StringRef macro) {
  macro = macro.ltrim(' ');
  return "#undef " + macro.substr(0, macro.find_first_of("(= \n")).str() + "\n";
}

std::string Definition(llvm::StringRef macro) {
  const auto [name, value] = macro.split('\n').first.split('=');
  return Undefinition(macro) +
         absl::StrCat("#define ", name.str(), " ",
                      macro.contains('=') ? value.str() : "1", "\n\n");
}

}  // namespace

std::vector<std::string> PredefinedMacros(const CompileJob& job) {
  const Dialect& dialect = job.dialect;
  const Settings& settings = job.settings;
  std::vector<std::string> macros =
      job.pass == Pass::kRunTime ? dialect.macros : job.command_macros;
  if (settings.relocatable)
    llvm::append_range(macros, dialect.relocatable_macros);
  if (job.pass != Pass::kHost) {
    llvm::append_range(macros, job.target.architecture.macros);
    for (const char suffix : job.target.suffix)
      llvm::append_range(macros, dialect.suffix_macros.at(suffix));
  }
  llvm::append_range(macros, settings.option_macros);
  for (const std::string& name : dialect.warp_size_macros)
    macros.push_back(absl::StrCat(name, "=", job.target.warp_size));

  // For the tails.
  if (job.warp_size_is_constant)
    macros.push_back(absl::StrCat("__GPURTC_WARP_SIZE=", job.target.warp_size));
  if (settings.int128) macros.emplace_back("__GPURTC_INT128");
  if (settings.builtin_move_forward)
    macros.emplace_back("__GPURTC_MOVE_FORWARD");
  if (settings.builtin_initializer_list)
    macros.emplace_back("__GPURTC_INITIALIZER_LIST");

  const TargetArchitecture& architecture = job.target.architecture;
  const FloatMode& mode = settings.float_mode;
  const auto bit = [](bool on) { return on ? "1" : "0"; };
  for (std::string& macro : macros) {
    if (macro.find('$') == std::string::npos) continue;
    absl::StrReplaceAll({{"$NAME", architecture.name},
                         {"$NUMBER", std::to_string(architecture.number)},
                         {"$SWITCHES", job.target.switches},
                         {"$FTZ", bit(mode.flush_denormals)},
                         {"$PREC_DIV", bit(mode.precise_division)},
                         {"$PREC_SQRT", bit(mode.precise_sqrt)},
                         {"$FAST_MATH", bit(mode.fast_functions)}},
                        &macro);
  }
  return macros;
}

std::string MacroDefinitions(const CompileJob& job) {
  std::string text;
  for (const MacroChange& macro : job.settings.macros)
    text += macro.undefines ? Undefinition(macro.text) : Definition(macro.text);
  for (const std::string& macro : PredefinedMacros(job))
    text += Definition(macro);
  return text;
}

}  // namespace gpurtc
