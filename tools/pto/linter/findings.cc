#include "tools/pto/linter/findings.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "tools/pto/linter/rules.h"
#include "tools/pto/linter/source_file.h"

namespace gpurtc::pto {
namespace {

namespace fs = std::filesystem;
using clang::FileEntry;

fs::path RealPath(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

}  // namespace

class Findings::Unit {
 public:
  Unit(Findings& findings, const Parsed& unit)
      : findings_(findings),
        unit_(unit),
        sources_(unit.sema.getSourceManager()) {
    for (auto file = sources_.fileinfo_begin(); file != sources_.fileinfo_end();
         ++file) {
      const fs::path name = file->first.getName().str();
      paths_[file->first] = RealPath(name);
      if (IsInside(name, findings.library_)) in_library_.insert(file->first);
    }
    NoteContent(*unit.sema.getASTContext().getTranslationUnitDecl());
    for (const auto& [file, path] : paths_) {
      findings_.covered_.insert(path);
      if (findings_.named_.contains(path)) {
        Want(file, /*even_library=*/!with_content_.contains(file));
      }
    }
  }

  bool HasNewSplitByCore() {
    bool is_new = false;
    for (const FileEntry* file : unit_.directives.split_by_core) {
      is_new |= wanted_.contains(file) &&
                findings_.split_.insert(paths_[file]).second;
    }
    return is_new;
  }

  void Add(const Violation& violation) {
    const Clause& clause = *violation.clause;
    std::vector<SourcePlace> places;
    std::optional<size_t> main;
    bool silenced = false;
    for (const Place& place : violation.places) {
      const auto location =
          clang::SourceLocation::getFromRawEncoding(place.location);
      // What a macro does is charged to the line that uses it.
      for (const auto& [written, note] :
           {std::pair(sources_.getFileLoc(location), place.note.c_str()),
            std::pair(sources_.getSpellingLoc(location), "in this macro")}) {
        const FileEntry* entry =
            sources_.getFileEntryForID(sources_.getFileID(written));
        if (!paths_.contains(entry)) continue;
        const fs::path& path = paths_[entry];
        const SourceFile& file =
            files_.try_emplace(path, path, unit_.sema.getLangOpts())
                .first->second;
        const unsigned line = sources_.getSpellingLineNumber(written);
        const std::string name = findings_.named_.contains(path)
                                     ? findings_.named_[path]
                                     : path.string();
        if (line > file.lines().size() ||
            llvm::any_of(places, [&](const SourcePlace& shown) {
              return shown.file == name && shown.line == line;
            })) {
          continue;
        }
        silenced |= file.Silences(line, clause.kind);
        // A library's helper is shown at the call that leads to it.
        if (!main && wanted_.contains(entry)) main = places.size();
        places.push_back({name, line, file.lines()[line - 1], note});
      }
    }
    if (!main) return;
    const SourcePlace place = places[*main];
    places.erase(places.begin() + *main);
    const Key key = {
        place.file, place.line, clause.kind,
        violation.subject.empty() ? clause.rule : violation.subject};
    if (silenced || violation.undecided) {
      (silenced ? findings_.silenced_ : findings_.undecided_).insert(key);
      return;
    }
    findings_.found_.emplace(
        key,
        Finding{.kind = clause.kind,
                .kernel = violation.function,
                .message = absl::StrCat(clause.advice ? "Advice: " : "",
                                        clause.rule, "\nFix: ", clause.fix),
                .place = place,
                .related = places,
                .details = {{"fix", clause.fix},
                            {"rule", clause.rule},
                            {"severity", clause.advice ? "advice" : "error"}}});
  }

 private:
  void NoteContent(const clang::DeclContext& scope) {
    for (const clang::Decl* declared : scope.decls()) {
      if (llvm::isa<clang::UsingDirectiveDecl>(declared) ||
          (llvm::isa<clang::FunctionDecl>(declared) &&
           llvm::cast<clang::FunctionDecl>(declared)->isMain())) {
        continue;
      }
      with_content_.insert(sources_.getFileEntryForID(
          sources_.getFileID(sources_.getFileLoc(declared->getLocation()))));
    }
  }

  void Want(const FileEntry* file, bool even_library) {
    if (!visited_.emplace(file, even_library).second) return;
    wanted_.insert(file);
    for (const auto& [includer, included] : unit_.directives.inclusions) {
      if (includer == file &&
          (even_library || !in_library_.contains(included))) {
        Want(included, even_library);
      }
    }
  }

  Findings& findings_;
  const Parsed& unit_;
  const clang::SourceManager& sources_;
  std::map<const FileEntry*, fs::path> paths_;
  std::map<fs::path, SourceFile> files_;
  std::set<const FileEntry*> with_content_;  // They do more than include.
  std::set<std::pair<const FileEntry*, bool>> visited_;
  std::set<const FileEntry*> in_library_;
  std::set<const FileEntry*> wanted_;
};

Findings::Findings(const std::vector<std::string>& files, fs::path library)
    : library_(std::move(library)) {
  for (const std::string& file : files) named_.emplace(RealPath(file), file);
}

bool Findings::Check(const Parsed& unit) {
  Unit placer(*this, unit);
  for (const Violation& violation : CheckRules(unit)) placer.Add(violation);
  return placer.HasNewSplitByCore();
}

bool Findings::Covers(const fs::path& file) const {
  return covered_.contains(RealPath(file));
}

std::vector<Finding> Findings::Sorted() const {
  std::vector<Finding> sorted;
  sorted.reserve(found_.size());
  for (const auto& [key, finding] : found_) sorted.push_back(finding);
  return sorted;
}

std::vector<std::string> Findings::Notes() const {
  std::vector<std::string> notes;
  if (!silenced_.empty()) {
    notes.push_back(
        absl::StrCat("Silenced by comments: ", silenced_.size(), "."));
  }
  for (const Key& key : undecided_) {
    if (found_.contains(key)) continue;
    const auto& [file, line, kind, subject] = key;
    notes.push_back(absl::StrCat(
        file, ":", line, " breaks ", kind,
        " if its operand is a tile. Instantiate the template to find out."));
  }
  return notes;
}

bool IsInside(const fs::path& file, const fs::path& folder) {
  const std::string start = folder / "";
  return !folder.empty() &&
         (RealPath(file).string().starts_with(start) ||
          (RealPath(file.parent_path()) / "").string().starts_with(start));
}

}  // namespace gpurtc::pto
