// PTX as the parser returns it.
#ifndef GPURTC_IR_PTX_SYNTAX_H_
#define GPURTC_IR_PTX_SYNTAX_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpurtc::ptx {

struct Type {
  // Narrow and packed formats are kBits: registers hold them as integers.
  enum class Kind : uint8_t { kBits, kSigned, kFloat };

  Kind kind = Kind::kBits;
  unsigned bits = 0;
};

// For a name without its dot: "u32".
std::optional<Type> TypeNamed(std::string_view name);

enum class Space : uint8_t {
  kGeneric,
  kRegister,
  kParameter,
  kLocal,
  kShared,
  kGlobal,
  kConstant,
};

// For a name without its dot: "shared::cta".
std::optional<Space> SpaceNamed(std::string_view name);

enum class Visibility : uint8_t { kPrivate, kVisible, kWeak, kExternal };

// A number, or a name and a displacement.
struct Atom {
  enum class Kind : uint8_t { kName, kInteger, kFloat, kDouble };

  // A number's representation in `type`.
  uint64_t BitsAs(Type type) const;

  Kind kind = Kind::kName;
  std::string name;
  uint64_t bits = 0;
  bool is_negated = false;       // As in !p.
  bool counts_elements = false;  // As in a[3], rather than a+12.
};

struct Operand {
  enum class Kind : uint8_t {
    kSingle,
    kPair,     // a|b
    kVector,   // {a, b}
    kAddress,  // [a+4]; that of a texture or tensor has further atoms.
    kList,     // (a, b), in a call. Only this may be empty.
  };

  Kind kind = Kind::kSingle;
  std::vector<Atom> atoms;
};

// An address within a variable's initial value.
struct Relocation {
  uint64_t offset = 0;
  Atom target;
};

struct Declaration {
  uint64_t ElementSize() const { return (type.bits + 7) / 8 * lanes; }
  uint64_t Size() const { return ElementSize() * count; }

  std::string name;
  int line = 0;
  Space space = Space::kRegister;
  Visibility visibility = Visibility::kPrivate;
  Type type;
  unsigned lanes = 1;
  uint64_t alignment = 1;
  bool is_managed = false;
  bool is_array = false;
  uint64_t count = 1;             // Over all dimensions; 0 for a[].
  std::optional<uint64_t> range;  // %r<4> declares %r0 to %r3.
  std::string contents;           // The rest is zero.
  std::vector<Relocation> relocations;
};

// What a .loc directive says.
struct SourceOrigin {
  uint64_t file = 0;
  uint64_t line = 0;
  std::optional<uint32_t> caller;  // An earlier origin, if it was inlined.
};

struct Statement {
  enum class Kind : uint8_t {
    kOpenScope,
    kCloseScope,
    kLabel,
    kBranchTargets,  // The operands are the labels.
    kDeclarations,
    kInstruction,
  };

  Kind kind = Kind::kInstruction;
  int line = 0;
  std::optional<uint32_t> origin;  // Among the module's.
  // A label, or an opcode with its modifiers: "add.u32".
  std::string text;
  std::optional<Atom> guard;
  std::vector<Operand> operands;
  std::vector<Declaration> declarations;
};

struct Function {
  std::string name;
  int line = 0;
  Visibility visibility = Visibility::kPrivate;
  bool is_kernel = false;
  std::vector<Declaration> results;
  std::vector<Declaration> parameters;
  // From .maxntid and .reqntid: none, or one to three sizes.
  std::vector<uint32_t> largest_block;
  std::vector<uint32_t> required_block;
  bool needs_cluster = false;
  std::optional<std::vector<Statement>> body;
};

struct Alias {
  std::string name;
  std::string target;
  int line = 0;
};

struct Module {
  unsigned version = 0;  // 8.5 is 85.
  std::string target;    // "sm_90a".
  std::vector<Declaration> variables;
  std::vector<Function> functions;  // Declarations too.
  std::vector<Alias> aliases;
  std::map<uint64_t, std::string> files;
  std::vector<SourceOrigin> origins;
};

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_SYNTAX_H_
