// Turns broken rules into findings, for the files that were asked about.
#ifndef GPURTC_TOOLS_PTO_LINTER_FINDINGS_H_
#define GPURTC_TOOLS_PTO_LINTER_FINDINGS_H_

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "support/finding.h"
#include "tools/pto/linter/parse.h"

namespace gpurtc::pto {

class Findings {
 public:
  // `files` are as the user named them. `library` is the folder of the tile
  // library's headers, or empty.
  Findings(const std::vector<std::string>& files,
           std::filesystem::path library);

  // Checks one unit. A finding that another unit gave is not repeated. True
  // if it is the first to show that a reported file has a branch for some core.
  bool Check(const Parsed& unit);
  // Whether a unit has included this file.
  bool Covers(const std::filesystem::path& file) const;

  std::vector<Finding> Sorted() const;
  std::vector<std::string> Notes() const;

 private:
  class Unit;
  // File, line, kind and subject.
  using Key = std::tuple<std::string, uint32_t, std::string, std::string>;

  std::map<std::filesystem::path, std::string> named_;  // By real path.
  const std::filesystem::path library_;
  std::set<std::filesystem::path> covered_;
  std::set<std::filesystem::path> split_;
  std::map<Key, Finding> found_;
  std::set<Key> silenced_;
  std::set<Key> undecided_;
};

// Whether `file`, or what it links to, lies in `folder`: a real or empty path.
bool IsInside(const std::filesystem::path& file,
              const std::filesystem::path& folder);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_FINDINGS_H_
