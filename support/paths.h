// How reports name files, and which files a command may write over.
#ifndef GPURTC_SUPPORT_PATHS_H_
#define GPURTC_SUPPORT_PATHS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace gpurtc {

// As seen from the working folder, if it lies there.
std::string ShortPath(const std::string& path);

// As seen from the root of the git repository that holds the working folder, or
// without one from that folder. A file elsewhere keeps its absolute path, and a
// name that is no file, as that of source in memory, stays as it is.
std::string PathInRepository(const std::string& path);

// The files that a command with these words may read: each word, its value
// after "=", the file of a profile with an architecture, a program in PATH, and
// the standard input.
std::vector<std::string> FilesNamedBy(const std::vector<std::string>& words);

// Whether it is an existing file with the suffix of source code.
bool IsSourceFile(const std::string& path);

// These fail if writing `output` would destroy one of the other files, whatever
// links and spellings lead to it. Standard output and devices are always safe.
absl::Status CheckSpares(const std::string& output,
                         const std::vector<std::string>& inputs);
absl::Status CheckIsNotSource(const std::string& output, bool may_be_yaml);
absl::Status CheckDistinct(const std::string& output,
                           const std::string& other_output);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_PATHS_H_
