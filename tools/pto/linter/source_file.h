// A file as it is on disk, and the findings that its comments silence.
#ifndef GPURTC_TOOLS_PTO_LINTER_SOURCE_FILE_H_
#define GPURTC_TOOLS_PTO_LINTER_SOURCE_FILE_H_

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clang {
class LangOptions;
}  // namespace clang

namespace gpurtc::pto {

// The comments are clang-tidy's. Lines count from 1.
class SourceFile {
 public:
  SourceFile(const std::filesystem::path& path,
             const clang::LangOptions& language);

  const std::vector<std::string>& lines() const { return lines_; }
  bool Silences(size_t line, const std::string& kind) const;

 private:
  struct Silence {
    std::string kinds;  // One kind, or the start of several and then a "*".
    size_t first;
    size_t last;  // 0 while its end has not come, and then it covers nothing.
  };

  void NoteComment(std::string_view text, std::string_view comment);

  std::vector<std::string> lines_;
  std::vector<Silence> silences_;
};

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_SOURCE_FILE_H_
