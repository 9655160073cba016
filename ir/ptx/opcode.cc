#include "ir/ptx/opcode.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace gpurtc::ptx {
namespace {

constexpr std::string_view kHints[] = {"aligned", "ca", "cs",   "gl",
                                       "gpu",     "lu", "mmio", "nc",
                                       "sync",    "wb", "weak", "wt"};

// Every instruction of PTX 9.0, to tell one that gpurtc lacks from a mistake.
constexpr char kInstructionNames[] =
    " abs activemask add addc alloca and applypriority atom bar barrier bfe "
    "bfi "
    "bfind bmsk bra brev brkpt brx call clusterlaunchcontrol clz cnot copysign "
    "cos cp createpolicy cvt cvta discard div dp2a dp4a elect ex2 exit fence "
    "fma fns getctarank griddepcontrol isspacep istypep ld ldmatrix ldu lg2 "
    "lop3 mad mad24 madc mapa match max mbarrier membar min mma mov movmatrix "
    "mul mul24 multimem nanosleep neg not or pmevent popc prefetch prefetchu "
    "prmt rcp red redux rem ret rsqrt sad selp set setmaxnreg setp shf shfl "
    "shl shr sin slct sqrt st stackrestore stacksave stmatrix sub subc suld "
    "suq sured sust szext tanh tcgen05 tensormap testp tex tld4 trap txq "
    "vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax "
    "vmax2 vmax4 vmin vmin2 vmin4 vote vset vset2 vset4 vshl vshr vsub vsub2 "
    "vsub4 wgmma wmma xor ";

bool IsHint(std::string_view base, std::string_view word) {
  if (word == "uni") return base != "vote";
  // Programs poll with it, since it reads past the multiprocessor's own cache.
  if (word == "cg") return base != "ld";
  if (word == "cluster") return base != "barrier";
  return std::ranges::count(kHints, word) != 0 || word.starts_with("L1::") ||
         word.starts_with("L2::");
}

}  // namespace

Opcode::Opcode(std::string_view name)
    : text(name), base(name.substr(0, name.find('.'))) {
  for (name.remove_prefix(base.size()); !name.empty();) {
    const std::string_view word = name.substr(1, name.find('.', 1) - 1);
    name.remove_prefix(1 + word.size());
    has_cache_policy |= word == "L2::cache_hint";
    if (TypeNamed(word)) {
      types.push_back(word);
    } else if (const std::optional<Space> space = SpaceNamed(word);
               space && base != "isspacep") {
      spaces.push_back(*space);
    } else if (!IsHint(base, word)) {
      words.push_back(word.substr(0, word.find("::")));
    }
  }
}

bool Opcode::Has(std::string_view word) const {
  return std::ranges::count(words, word) != 0;
}

bool Opcode::HasOnly(std::initializer_list<std::string_view> allowed) const {
  return std::ranges::all_of(words, [&](std::string_view word) {
    return std::ranges::count(allowed, word) != 0;
  });
}

Space Opcode::SpaceAt(size_t index) const {
  if (spaces.empty()) return Space::kGeneric;
  return spaces[index < spaces.size() ? index : 0];
}

absl::Status Opcode::Unsupported() const {
  const bool is_ptx = absl::StrContains(
      kInstructionNames, absl::StrCat(" ", std::string(base), " "));
  return MakeError(is_ptx ? ErrorKind::kNotSupported : ErrorKind::kCompilation,
                   "gpurtc does not support the instruction '%s'",
                   std::string(text));
}

}  // namespace gpurtc::ptx
