#ifndef GPURTC_SUPPORT_CACHE_DISK_READS_H_
#define GPURTC_SUPPORT_CACHE_DISK_READS_H_

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "support/cache/disk_cache.h"

namespace gpurtc {

// Whether source text uses a macro that changes with the date or time.
bool MentionsTheClock(std::string_view text);

// The paths that a compilation looked at, and what it found there. Missing
// files are recorded too, since a header that appears later may shadow the one
// that was used. So is which paths are the same file, since `#pragma once`
// depends on that.
class DiskReads {
 public:
  void Note(const std::string& path);

  // Takes over the fields() of work that this compilation builds on.
  void Adopt(std::span<const std::string> fields);

  // False if the same files could give another result.
  bool repeatable() const { return repeatable_; }

  // Each path, its fingerprint, and any earlier path to the same file.
  CacheFields fields() const;
  static bool StillHold(std::span<const std::string> fields);

 private:
  struct File {
    std::string fingerprint;
    std::string identity;
  };

  std::map<std::string, File> files_;  // By path.
  bool repeatable_ = true;
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_CACHE_DISK_READS_H_
