// A file through which a program's processes hand their findings to the command
// that watches them, as one JSON object to a line.
//
// A process that cannot write must still be able to say so. The command puts an
// empty marker beside the file, and such a process removes it, which takes
// neither disk space nor a descriptor.
#ifndef GPURTC_SUPPORT_FINDING_FILE_H_
#define GPURTC_SUPPORT_FINDING_FILE_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "support/finding.h"

namespace gpurtc {

// The kind of an entry whose message is a note, and no finding.
inline constexpr char kNoteKind[] = "note";

absl::Status CreateFindingFile(const std::string& path);

// Safe from any thread and process. Returns false if the entry is lost. If the
// loss cannot be recorded either, the process exits with 2.
bool AppendFinding(const std::string& path, const Finding& finding);

struct FindingFile {
  std::vector<Finding> entries;
  absl::Status loss;  // An error if entries are missing.
};

FindingFile ReadFindingFile(const std::string& path);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_FINDING_FILE_H_
