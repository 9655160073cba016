#include "tools/diff/marks.h"

#include <utility>

namespace gpurtc::diff {

using journal::Buffer;
using journal::Launch;

std::optional<size_t> Setting::Counterpart(const Buffer& ours) const {
  const journal::Route& route = ours.routes[0];
  const bool by_route =
      are_kin && (route.argument >= 0 || !route.variable.empty());
  std::optional<size_t> found;
  for (size_t i = 0; i < actual.launch.buffers.size(); ++i) {
    const Buffer& theirs = actual.launch.buffers[i];
    const bool same_route = theirs.routes[0].argument == route.argument &&
                            theirs.routes[0].variable == route.variable;
    const bool same_number = theirs.allocation == ours.allocation;
    if (same_number && (same_route || !by_route)) return i;
    if (by_route && theirs.routes[0].field == route.field && same_route) {
      found = i;
    }
  }
  return found;
}

Mark Marks::Of(uint64_t allocation) const {
  const auto found = marks_.find(allocation);
  return found != marks_.end() ? found->second : Mark();
}

void Marks::Set(uint64_t allocation, Mark mark) {
  if (mark.standing == Standing::kSame) {
    marks_.erase(allocation);
  } else {
    marks_[allocation] = std::move(mark);
  }
}

Setting Marks::SettingOf(const Launched& expected, const Launched& actual,
                         bool is_in_step) const {
  const Launch& ours = expected.launch;
  const Launch& theirs = actual.launch;
  Setting setting = {expected, actual, NameOf(expected.kernel())};
  setting.are_kin =
      expected.run.IdentifierOf(ours) == actual.run.IdentifierOf(theirs);
  setting.inputs_differ = ours.arguments != theirs.arguments;
  setting.is_configured_alike = is_in_step && !setting.inputs_differ &&
                                ours.grid == theirs.grid &&
                                ours.block == theirs.block &&
                                expected.kernel().name == actual.kernel().name;
  for (const Buffer& buffer : ours.buffers) {
    const auto index = setting.Counterpart(buffer);
    if (!buffer.TotalUse().read ||
        (index && !buffer.skipped &&
         buffer.before.hash == theirs.buffers[*index].before.hash)) {
      continue;
    }
    setting.inputs_differ |= !buffer.skipped;
    const Mark mark = Of(buffer.allocation);
    if (mark.standing > setting.origin.standing) setting.origin = mark;
  }
  if (setting.origin.standing >= Standing::kUnseen) {
    setting.is_configured_alike = false;
  }
  return setting;
}

void Marks::Skip(const Launched& expected, std::optional<Ledger::Entry> cause) {
  const Launch& launch = expected.launch;
  const std::string kernel = NameOf(expected.kernel());
  for (const Buffer& buffer : launch.buffers) {
    if (!buffer.TotalUse().written()) continue;
    Mark mark = {.standing = cause ? Standing::kWrong : Standing::kUnseen,
                 .entry = cause.value_or(0),
                 .use = buffer.TotalUse(),
                 .kernel = kernel,
                 .is_skipped = true};
    for (const Buffer& input : launch.buffers) {
      const Mark read = Of(input.allocation);
      if (!input.TotalUse().read || read.standing <= mark.standing ||
          read.standing == Standing::kRegrouped) {
        continue;
      }
      mark.standing = read.standing;
      mark.entry = read.entry;
    }
    Set(buffer.allocation, std::move(mark));
  }
}

}  // namespace gpurtc::diff
