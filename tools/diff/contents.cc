#include "tools/diff/contents.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace gpurtc::diff {
namespace {

using journal::Use;
using journal::WordAt;

void MakePointersPortable(const journal::Launch& launch, Contents& contents) {
  std::vector<std::pair<uint64_t, size_t>> starts;
  uint64_t highest = 0;
  for (const journal::Buffer& buffer : launch.buffers) {
    starts.emplace_back(buffer.address, starts.size());
    highest = std::max(highest, buffer.address + buffer.size);
  }
  std::ranges::sort(starts);
  const size_t size = contents.after.size();
  std::string both;
  const auto convert = [&](std::string_view bytes, size_t place) {
    for (size_t at = 0; at + sizeof(void*) <= size; at += sizeof(void*)) {
      uint64_t word = WordAt(bytes, at, sizeof(void*));
      if (word < starts[0].first || word > highest) continue;
      const auto [start, index] = *std::prev(
          std::ranges::upper_bound(starts, std::pair(word, SIZE_MAX)));
      if (word - start > launch.buffers[index].size) continue;
      if (both.empty())
        both.append(contents.after).append(contents.before.value_or(""));
      word = PortablePointer::Make(index, word - start);
      std::memcpy(&both[place + at], &word, sizeof(word));
    }
  };
  convert(contents.after, 0);
  if (contents.before) convert(*contents.before, size);
  if (both.empty()) return;
  const std::string_view stored =
      *(contents.storage = std::make_shared<std::string>(std::move(both)));
  contents.after = stored.substr(0, size);
  if (contents.before) contents.before = stored.substr(size);
}

}  // namespace

std::optional<Contents> ContentsOf(const Run& run,
                                   const journal::Launch& launch,
                                   size_t buffer) {
  const journal::Buffer& listed = launch.buffers[buffer];
  const auto after =
      listed.skipped ? std::nullopt : run.FindMemory(listed.after.hash);
  if (!after.has_value()) return std::nullopt;
  Contents contents = {*after, run.FindMemory(listed.before.hash)};
  const Use use = UseOf(run.kernel(launch.kernel), launch, buffer);
  if ((use.types & (Use::kPointer | Use::kInt64 | Use::kCopied)) != 0)
    MakePointersPortable(launch, contents);
  return contents;
}

std::optional<Contents> ContentsOf(const Run& run, const journal::Copy& copy) {
  const auto bytes = run.FindMemory(copy.contents.hash);
  return bytes.has_value() ? std::optional(Contents{*bytes}) : std::nullopt;
}

}  // namespace gpurtc::diff
