// The file has two sorted arrays, each after its length, and then paths that
// end in a zero byte.
#include "driver/record/earlier_run.h"

#include <algorithm>

#include "absl/strings/str_split.h"

namespace gpurtc::journal {
namespace {

template <typename T>
void PutArray(const std::vector<T>& array, std::string& out) {
  const uint64_t count = array.size();
  out.append(reinterpret_cast<const char*>(&count), sizeof(count));
  out.append(reinterpret_cast<const char*>(array.data()), count * sizeof(T));
}

template <typename T>
std::span<const T> TakeArray(std::string_view& in) {
  const auto* const count = reinterpret_cast<const uint64_t*>(in.data());
  in.remove_prefix(sizeof(*count) + *count * sizeof(T));
  return {reinterpret_cast<const T*>(count + 1), *count};
}

}  // namespace

std::string EncodeEarlierRun(EarlierRunContents contents) {
  std::ranges::sort(contents.known);
  contents.known.erase(std::ranges::unique(contents.known).begin(),
                       contents.known.end());
  std::ranges::sort(contents.results, {}, &EarlierResult::key);
  std::string out;
  PutArray(contents.known, out);
  PutArray(contents.results, out);
  for (const std::string& path : contents.memory_files) out += path + '\0';
  return out;
}

EarlierRun::EarlierRun(const std::string& path) : file_(path) {
  if (!exists()) return;
  std::string_view in = file_.bytes();
  known_ = TakeArray<uint64_t>(in);
  results_ = TakeArray<EarlierResult>(in);
  memory_paths_ = absl::StrSplit(std::string(in), '\0');
}

bool EarlierRun::Contains(uint64_t key_or_hash) const {
  return std::ranges::binary_search(known_, key_or_hash);
}

const EarlierResult* EarlierRun::FindResult(uint64_t key) const {
  const auto found =
      std::ranges::lower_bound(results_, key, {}, &EarlierResult::key);
  return found != results_.end() && found->key == key ? &*found : nullptr;
}

std::string_view EarlierRun::BytesOf(const EarlierResult& result, size_t size) {
  if (result.file == EarlierResult::kNotKept) return {};
  const std::string_view all =
      memory_files_.try_emplace(result.file, memory_paths_[result.file])
          .first->second.bytes();
  return result.offset + size <= all.size() ? all.substr(result.offset, size)
                                            : "";
}

}  // namespace gpurtc::journal
