#include "support/source_names.h"

#include <cstdlib>

#include "llvm/ADT/SmallVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

namespace gpurtc {

std::string SourceName(const std::string& symbol) {
  // The demangler would read a short plain name, such as "f", as a type.
  if (!symbol.starts_with("_Z")) return symbol;
  char* const text = llvm::itaniumDemangle(symbol, /*ParseParams=*/false);
  std::string name = text != nullptr ? text : symbol;
  std::free(text);
  return name;
}

std::string WithSourceNames(std::string_view text) {
  static const llvm::Regex kMangled("(^|[^[:alnum:]_/])(_Z[[:alnum:]_$]+)");
  std::string named;
  llvm::StringRef rest = text;
  for (llvm::SmallVector<llvm::StringRef> groups;
       kMangled.match(rest, &groups);) {
    named.append(rest.begin(), groups[2].begin());
    named += SourceName(groups[2].str());
    rest = rest.drop_front(groups[2].end() - rest.begin());
  }
  return named + rest.str();
}

}  // namespace gpurtc
