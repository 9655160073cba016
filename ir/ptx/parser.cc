#include "ir/ptx/parser.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "ir/ptx/declaration_parser.h"
#include "ir/ptx/scanner.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

// That of CUDA 13.0, which the driver reports.
constexpr unsigned kNewestVersion = 90;

// Directives of a function that only guide NVIDIA's code generator.
constexpr std::string_view kTuning[] = {
    "abi_preserve", "abi_preserve_control", "maxclusterrank", "maxnctapersm",
    "maxnreg",      "minnctapersm"};

class Parser {
 public:
  explicit Parser(std::string_view text) : scanner_(text) {}

  // Reads to the end of the text, or to the brace that closes a function.
  absl::StatusOr<std::vector<Statement>> ParseBody(bool is_function) {
    std::vector<Statement> statements;
    int depth = 0;
    origin_.reset();
    while (!scanner_.AtEnd()) {
      if (is_function && depth == 0 && scanner_.Sees('}')) break;
      ASSIGN_OR_RETURN(const bool skipped, SkipAnnotation());
      if (skipped || scanner_.Take(';')) continue;
      depth += scanner_.Sees('{') - scanner_.Sees('}');
      Statement& statement = statements.emplace_back();
      statement.line = scanner_.line();
      statement.origin = origin_;
      RETURN_IF_ERROR(ParseStatement(statement));
    }
    if (is_function) RETURN_IF_ERROR(scanner_.Expect('}'));
    return statements;
  }

  absl::StatusOr<Module> ParseModule() {
    Module module;
    RETURN_IF_ERROR(ParseHeader(module));
    while (!scanner_.AtEnd()) {
      ASSIGN_OR_RETURN(const bool skipped, SkipAnnotation());
      if (!skipped && !scanner_.Take(';'))
        RETURN_IF_ERROR(ParseDefinition(module));
    }
    module.files = std::move(files_);
    module.origins = std::move(origins_);
    return module;
  }

 private:
  using Position = std::array<uint64_t, 3>;  // File, line and column.

  absl::Status ParseHeader(Module& module) {
    if (!scanner_.TakeDirective("version"))
      return scanner_.Expected("'.version'");
    ASSIGN_OR_RETURN(const std::string_view version,
                     scanner_.Word("a version"));
    const size_t dot = std::min(version.find('.'), version.size() - 1);
    const absl::StatusOr<uint64_t> major =
        Scanner(version.substr(0, dot)).Integer();
    const absl::StatusOr<uint64_t> minor =
        Scanner(version.substr(dot + 1)).Integer();
    if (!major.ok() || !minor.ok())
      return scanner_.Error("the version is not MAJOR.MINOR");
    if (*major > kNewestVersion / 10 || *minor > 9 ||
        *major * 10 + *minor > kNewestVersion) {
      return MakeError(
          ErrorKind::kUnsupportedPtxVersion,
          "line %d: the PTX has version %s, and gpurtc reads up to %d.%d",
          scanner_.line(), std::string(version), kNewestVersion / 10,
          kNewestVersion % 10);
    }
    module.version = *major * 10 + *minor;

    if (!scanner_.TakeDirective("target"))
      return scanner_.Expected("'.target'");
    do {
      ASSIGN_OR_RETURN(const std::string word, scanner_.Identifier("a target"));
      if (word.starts_with("sm_") || word.starts_with("compute_"))
        module.target = "sm" + word.substr(word.find('_'));
    } while (scanner_.Take(','));
    if (module.target.empty())
      return scanner_.Error("the target names no architecture");

    // Before there was this directive, addresses were the host's.
    constexpr int kFirstWithAddressSize = 23;
    if (scanner_.TakeDirective("address_size")
            ? scanner_.Word("a size").value_or("") != "64"
            : module.version >= kFirstWithAddressSize)
      return scanner_.Error("'.address_size 64' must follow the target");
    return absl::OkStatus();
  }

  absl::Status SkipWords(int count) {
    for (int i = 0; i < count; ++i)
      RETURN_IF_ERROR(scanner_.Word("a number").status());
    return absl::OkStatus();
  }

  absl::StatusOr<Position> ParsePosition() {
    Position position;
    for (uint64_t& number : position) {
      ASSIGN_OR_RETURN(number, scanner_.Integer());
    }
    return position;
  }

  absl::Status ParseOrigin() {
    ASSIGN_OR_RETURN(const Position position, ParsePosition());
    SourceOrigin origin = {position[0], position[1], std::nullopt};
    while (scanner_.Take(',')) {
      ASSIGN_OR_RETURN(const std::string_view key, scanner_.Word("a key"));
      if (key == "inlined_at") {
        ASSIGN_OR_RETURN(const Position call, ParsePosition());
        origin.caller = origin_at_[call];
      } else {
        RETURN_IF_ERROR(SkipWords(1));
        if (scanner_.Take('+')) RETURN_IF_ERROR(SkipWords(1));
      }
    }
    origin_at_[position] = origin_ = origins_.size();
    origins_.push_back(origin);
    return absl::OkStatus();
  }

  // Takes debug information or a pragma, if one comes next.
  absl::StatusOr<bool> SkipAnnotation() {
    if (scanner_.TakeDirective("loc")) {
      RETURN_IF_ERROR(ParseOrigin());
    } else if (scanner_.TakeDirective("file")) {
      ASSIGN_OR_RETURN(const uint64_t number, scanner_.Integer());
      std::string& path = files_[number];
      while (scanner_.Sees('"')) {
        ASSIGN_OR_RETURN(const std::string_view part, scanner_.String());
        path = (std::filesystem::path(path) / part).string();
      }
      while (scanner_.Take(',')) RETURN_IF_ERROR(SkipWords(1));
    } else if (scanner_.TakeDirective("section")) {
      RETURN_IF_ERROR(scanner_.SkipPast('}'));
    } else if (scanner_.TakeDirective("pragma")) {
      RETURN_IF_ERROR(scanner_.SkipPast(';'));
    } else {
      return false;
    }
    return true;
  }

  absl::Status ParseDefinition(Module& module) {
    if (scanner_.TakeDirective("alias")) {
      Alias& alias = module.aliases.emplace_back();
      alias.line = scanner_.line();
      ASSIGN_OR_RETURN(alias.name, scanner_.Identifier("a name"));
      RETURN_IF_ERROR(scanner_.Expect(','));
      ASSIGN_OR_RETURN(alias.target, scanner_.Identifier("a function"));
      return scanner_.Expect(';');
    }
    const Visibility visibility = ParseVisibility(scanner_);
    if (SpaceNamed(scanner_.Directive()))
      return ParseDeclarations(scanner_, visibility, module.variables);
    Function& function = module.functions.emplace_back();
    function.line = scanner_.line();
    function.visibility = visibility;
    function.is_kernel = scanner_.TakeDirective("entry");
    if (!function.is_kernel) {
      if (!scanner_.TakeDirective("func"))
        return scanner_.Expected("a function or a variable");
      ASSIGN_OR_RETURN(function.results, ParseParameters(scanner_));
    }
    ASSIGN_OR_RETURN(function.name, scanner_.Identifier("a function's name"));
    ASSIGN_OR_RETURN(function.parameters, ParseParameters(scanner_));
    while (scanner_.Sees('.'))
      RETURN_IF_ERROR(ParseFunctionDirective(function));
    if (!scanner_.Take('{')) return scanner_.Expect(';');
    ASSIGN_OR_RETURN(function.body, ParseBody(/*is_function=*/true));
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<uint32_t>> ParseSizes() {
    constexpr uint64_t kLargest = 1 << 16;
    std::vector<uint32_t> sizes;
    do {
      ASSIGN_OR_RETURN(const uint64_t size, scanner_.Integer());
      if (size == 0 || size > kLargest)
        return scanner_.Error("the size is out of range");
      sizes.push_back(size);
    } while (sizes.size() < 3 && scanner_.Take(','));
    return sizes;
  }

  absl::Status ParseFunctionDirective(Function& function) {
    ASSIGN_OR_RETURN(const bool skipped, SkipAnnotation());
    if (skipped || scanner_.TakeDirective("noreturn") ||
        scanner_.TakeDirective("explicitcluster"))
      return absl::OkStatus();
    if (scanner_.TakeDirective("maxntid")) {
      ASSIGN_OR_RETURN(function.largest_block, ParseSizes());
    } else if (scanner_.TakeDirective("reqntid")) {
      ASSIGN_OR_RETURN(function.required_block, ParseSizes());
    } else if (scanner_.TakeDirective("reqnctapercluster")) {
      ASSIGN_OR_RETURN(const std::vector<uint32_t> sizes, ParseSizes());
      function.needs_cluster = std::ranges::max(sizes) > 1;
    } else if (std::ranges::count(kTuning, scanner_.Directive()) != 0) {
      scanner_.TakeDirective(scanner_.Directive());
      return scanner_.Integer().status();
    } else {
      return UnknownDirective();
    }
    return absl::OkStatus();
  }

  absl::Status UnknownDirective() const {
    return scanner_.Error("gpurtc does not support the directive '." +
                          std::string(scanner_.Directive()) + "'");
  }

  // Atoms up to `end`. Those of a vector inside an address join the others.
  absl::Status ParseList(char end, Operand& operand) {
    do {
      if (end == ']' && scanner_.Take('{')) {
        RETURN_IF_ERROR(ParseList('}', operand));
      } else {
        ASSIGN_OR_RETURN(operand.atoms.emplace_back(), scanner_.Expression());
      }
    } while (scanner_.Take(','));
    return scanner_.Expect(end);
  }

  absl::Status ParseOperand(bool is_of_call, Operand& operand) {
    if (is_of_call && scanner_.Take('(')) {
      operand.kind = Operand::Kind::kList;
      return scanner_.Take(')') ? absl::OkStatus() : ParseList(')', operand);
    }
    if (scanner_.Take('[')) {
      operand.kind = Operand::Kind::kAddress;
      RETURN_IF_ERROR(ParseList(']', operand));
      scanner_.TakeDirective("unified");
      return absl::OkStatus();
    }
    if (scanner_.Take('{')) {
      operand.kind = Operand::Kind::kVector;
      RETURN_IF_ERROR(ParseList('}', operand));
    } else {
      ASSIGN_OR_RETURN(operand.atoms.emplace_back(), scanner_.Expression());
    }
    if (scanner_.Take('|')) {
      operand.kind = Operand::Kind::kPair;
      ASSIGN_OR_RETURN(operand.atoms.emplace_back(), scanner_.Expression());
    }
    return absl::OkStatus();
  }

  absl::Status ParseOperands(Statement& statement) {
    if (scanner_.Take(';')) return absl::OkStatus();
    const bool is_call =
        statement.text == "call" || statement.text == "call.uni";
    do {
      RETURN_IF_ERROR(ParseOperand(is_call, statement.operands.emplace_back()));
    } while (scanner_.Take(','));
    return scanner_.Expect(';');
  }

  absl::Status ParseLabelled(Statement& statement) {
    if (scanner_.TakeDirective("branchtargets")) {
      statement.kind = Statement::Kind::kBranchTargets;
      return ParseOperands(statement);
    }
    // These are skipped, since a call's operands give its types.
    if (scanner_.TakeDirective("callprototype") ||
        scanner_.TakeDirective("calltargets")) {
      statement.kind = Statement::Kind::kDeclarations;
      return scanner_.SkipPast(';');
    }
    statement.kind = Statement::Kind::kLabel;
    return absl::OkStatus();
  }

  absl::Status ParseStatement(Statement& statement) {
    if (const bool opens = scanner_.Take('{'); opens || scanner_.Take('}')) {
      statement.kind =
          opens ? Statement::Kind::kOpenScope : Statement::Kind::kCloseScope;
      return absl::OkStatus();
    }
    if (scanner_.Sees('.')) {
      const Visibility visibility = ParseVisibility(scanner_);
      if (!SpaceNamed(scanner_.Directive())) return UnknownDirective();
      statement.kind = Statement::Kind::kDeclarations;
      return ParseDeclarations(scanner_, visibility, statement.declarations);
    }
    if (scanner_.Take('@')) {
      ASSIGN_OR_RETURN(statement.guard, scanner_.Expression());
    }
    ASSIGN_OR_RETURN(statement.text, scanner_.Word("an instruction"));
    return !statement.guard && scanner_.Take(':') ? ParseLabelled(statement)
                                                  : ParseOperands(statement);
  }

  Scanner scanner_;
  std::map<uint64_t, std::string> files_;
  std::vector<SourceOrigin> origins_;
  std::map<Position, std::optional<uint32_t>> origin_at_;
  std::optional<uint32_t> origin_;
};

}  // namespace

absl::StatusOr<std::vector<Statement>> ParseStatements(std::string_view text) {
  return Parser(text).ParseBody(/*is_function=*/false);
}

absl::StatusOr<Module> ParseModule(std::string_view text) {
  return Parser(text).ParseModule();
}

}  // namespace gpurtc::ptx
