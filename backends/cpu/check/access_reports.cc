#include "backends/cpu/check/access_reports.h"

#include "support/error.h"

namespace gpurtc::cpu::check {

std::string AccessReports::DescribeAccess(const Thread& thread, uint64_t size,
                                          How how) const {
  return absl::StrFormat("%s %s %d byte%s", reporter_.Subject(thread.index),
                         VerbFor(how.use), size, size == 1 ? "" : "s");
}

void AccessReports::Report(Kind kind, const Access& access, const char* problem,
                           uint32_t use) {
  reporter_.Report(
      kind, access.thread.index, access.how.site, 0, [&](Finding& finding) {
        const std::string object = access.object.Describe();
        finding.message = absl::StrFormat(
            "%s at offset %d of %s, %s",
            DescribeAccess(access.thread, access.size, access.how),
            static_cast<int64_t>(access.address - access.object.begin), object,
            problem);
        if (kind == Kind::kMisaligned)
          finding.message += std::to_string(access.how.alignment_mask + 1);
        finding.message += '.';
        if (use != 0)
          finding.related.push_back(
              reporter_.Place(use, "the value is used here"));
        finding.details.emplace_back("allocation", object);
      });
}

void AccessReports::InvalidAddress(Access access) {
  const Object& object = access.object;
  if (!object.Holds(access.address, access.size)) {
    const bool is_before =
        static_cast<int64_t>(access.address - object.begin) < 0;
    Report(object.IsFreed() ? Kind::kUseAfterFree : Kind::kOutOfBounds, access,
           is_before ? "before its start" : "past its end");
  } else if (object.IsFreed()) {
    Report(Kind::kUseAfterFree, access,
           object.space == Space::kMapped ? "which has been unmapped"
                                          : "which has been freed");
  } else {
    Report(Kind::kMisaligned, access, "which is not aligned to ");
  }
}

void AccessReports::Unwritten(Access access, uint32_t use) {
  Report(Kind::kUninitialized, access, "which nothing has written", use);
}

void AccessReports::UnwrittenLocal(const Thread& thread, uint32_t use,
                                   uint32_t declaration) {
  reporter_.Report(
      Kind::kUninitialized, thread.index, use, 0, [&](Finding& finding) {
        finding.message =
            reporter_.Subject(thread.index) +
            " uses a value from a local variable that nothing has written.";
        if (SourcePlace place =
                reporter_.Place(declaration, "the variable is first used here");
            place.line != 0)
          finding.related.push_back(std::move(place));
        finding.details.emplace_back("allocation", "a local variable");
      });
}

void AccessReports::Forbidden(Access access) {
  Report(Kind::kOutOfBounds, access,
         IsReadable(access.address) && access.how.Writes()
             ? "which is read-only"
             : "to which the device has been given no access");
}

void AccessReports::Wild(const Thread& thread, uintptr_t address, uint64_t size,
                         How how) {
  // Asking the system about each address would be slow.
  const auto [known, is_new] = wild_.try_emplace(how.site);
  if (is_new)
    known->second =
        !objects_.IsInBlock(address) && Memory::Get().IsHostMemory(address);
  const bool is_host = known->second;
  if (const Object* near =
          is_host || !is_new ? nullptr : objects_.Near(address))
    return InvalidAddress({thread, *near, address, size, how});
  reporter_.Report(
      is_host ? Kind::kHostPointer : Kind::kOutOfBounds, thread.index, how.site,
      0, [&](Finding& finding) {
        constexpr uintptr_t kNullReach = uintptr_t{1} << 20;
        const char* const where =
            is_host ? "in ordinary host memory, out of a device's reach"
            : objects_.IsInBlock(address)
                ? "local memory, but in no live variable of this thread"
            : address < kNullReach ? "reached through a null pointer"
                                   : "in no allocation";
        finding.message =
            absl::StrFormat("%s at %#x, which is %s.",
                            DescribeAccess(thread, size, how), address, where);
        if (is_host) finding.details.emplace_back("allocation", "host memory");
      });
}

void AccessReports::Subscript(const Thread& thread, int64_t index,
                              uint64_t length, uint32_t site) {
  reporter_.Report(
      Kind::kOutOfBounds, thread.index, site, 0, [&](Finding& finding) {
        const std::string array =
            absl::StrFormat("a member array of %d elements", length);
        finding.message =
            absl::StrFormat("%s uses the index %d in %s.",
                            reporter_.Subject(thread.index), index, array);
        finding.details.emplace_back("allocation", array);
      });
}

void AccessReports::BadFree(const Thread& thread, uintptr_t address,
                            uint32_t site) {
  const Object* const object = objects_.Find(thread, address);
  const bool is_second = object != nullptr && object->IsFreed();
  reporter_.Report(
      is_second ? Kind::kUseAfterFree : Kind::kOutOfBounds, thread.index, site,
      0, [&](Finding& finding) {
        finding.message =
            reporter_.Subject(thread.index) +
            (is_second ? " frees " + object->Describe() + " a second time."
                       : absl::StrFormat(
                             " frees %#x, which no kernel's malloc returned.",
                             address));
        if (object != nullptr)
          finding.details.emplace_back("allocation", object->Describe());
      });
}

}  // namespace gpurtc::cpu::check
