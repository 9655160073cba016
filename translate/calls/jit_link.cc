// The linker libraries, nvJitLink and hgJitLink.
#include "driver/code/jit_link.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <string>

#include "absl/strings/str_cat.h"
#include "support/mutex.h"
#include "support/read_file.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::JitLink;

struct OpenLink {
  explicit OpenLink(const Call& call)
      : library(call.library()), link(call.calling_library()) {}

  const Library& library;
  Mutex mutex;
  JitLink link ABSL_GUARDED_BY(mutex);
  std::string error_log ABSL_GUARDED_BY(mutex);
};

driver::HandleTable<OpenLink>& JitLinks() {
  static auto* const table = new driver::HandleTable<OpenLink>("link");
  return *table;
}

absl::StatusOr<std::shared_ptr<OpenLink>> FindLink(const Call& call,
                                                   gpurtcLink link) {
  ASSIGN_OR_RETURN(auto open, JitLinks().Find(FromC(link)));
  if (&open->library == &call.library()) return open;
  return MakeError(ErrorKind::kInvalidHandle, "The link belongs to %s.",
                   open->library.name);
}

// Runs `use` under the link's lock, and logs its failure.
absl::Status WithLink(const Call& call, gpurtcLink link,
                      absl::FunctionRef<absl::Status(JitLink&)> use) {
  ASSIGN_OR_RETURN(const auto open, FindLink(call, link));
  const MutexLock lock(open->mutex);
  absl::Status outcome = use(open->link);
  if (!outcome.ok())
    absl::StrAppend(&open->error_log, "error: ", outcome.message(), "\n");
  return outcome;
}

absl::Status ApplyOption(const gpurtcLinkOption* table, const char* option,
                         JitLink& link) {
  if (option == nullptr) return NullArgument("options[i]");
  const gpurtcLinkOption* row = table;
  while (row->glob != nullptr && fnmatch(row->glob, option, FNM_EXTMATCH) != 0)
    ++row;
  if (row->glob == nullptr)
    return MakeError(ErrorKind::kInvalidOption, "The option '%s' is unknown.",
                     option);
  if (row->meaning == GPURTC_LINK_ARCHITECTURE)
    return link.SetArchitecture(std::strchr(option, '=') + 1);
  if (row->meaning == GPURTC_LINK_LINK_TIME) link.EnableLinkTimeIr();
  if (row->meaning == GPURTC_LINK_PTX) link.RequestPtx();
  return absl::OkStatus();
}

JitLink::Input DecodeInput(int kind) {
  switch (kind) {
    case GPURTC_JIT_LINK_BINARY:
      return JitLink::Input::kBinary;
    case GPURTC_JIT_LINK_ASSEMBLY:
      return JitLink::Input::kAssembly;
    case GPURTC_JIT_LINK_LTOIR:
      return JitLink::Input::kLinkTimeIr;
    case GPURTC_JIT_LINK_FATBIN:
    case GPURTC_JIT_LINK_OBJECT:
    case GPURTC_JIT_LINK_LIBRARY:
      return JitLink::Input::kContainer;
    case GPURTC_JIT_LINK_ANY:
      return JitLink::Input::kAny;
    default:
      return JitLink::Input::kUnknown;
  }
}

// Text comes with its NUL, unless it is empty.
absl::StatusOr<std::string_view> Output(const JitLink& link,
                                        const std::string& error_log,
                                        gpurtcLinkOutput output) {
  std::string_view text = "";
  if (output == GPURTC_LINKED_BINARY) return link.Binary();
  if (output == GPURTC_LINKED_ERRORS) text = error_log;
  if (output == GPURTC_LINKED_PTX) {
    ASSIGN_OR_RETURN(text, link.Ptx());
  }
  return std::string_view(text.data(), text.empty() ? 0 : text.size() + 1);
}

}  // namespace

// The handle is valid even after a failure, so that its log can be read.
absl::Status JitLinkCreate(Call& call, gpurtcLink* link,
                           const gpurtcLinkOption* table, unsigned count,
                           const char* const* options) {
  if (count > 0 && options == nullptr) return NullArgument("options");
  ToC(JitLinks().Add(std::make_shared<OpenLink>(call)), link);
  return WithLink(call, *link, [&](JitLink& found) -> absl::Status {
    for (const char* option : std::span(options, count))
      RETURN_IF_ERROR(ApplyOption(table, option, found));
    return found.CheckOptions();
  });
}

absl::Status JitLinkDestroy(Call& /*call*/, gpurtcLink* link) {
  RETURN_IF_ERROR(JitLinks().Remove(FromC(*link)).status());
  *link = nullptr;
  return absl::OkStatus();
}

absl::Status JitLinkAddData(Call& call, gpurtcLink link, int kind,
                            const void* data, size_t size) {
  return WithLink(call, link, [&](JitLink& found) {
    return found.Add(DecodeInput(kind), {static_cast<const char*>(data), size});
  });
}

absl::Status JitLinkAddFile(Call& call, gpurtcLink link, int kind,
                            const char* path) {
  return WithLink(call, link, [&](JitLink& found) -> absl::Status {
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
    return found.Add(DecodeInput(kind), bytes);
  });
}

absl::Status JitLinkComplete(Call& call, gpurtcLink link) {
  return WithLink(call, link, [](JitLink& found) { return found.Complete(); });
}

// A failure here stays out of the log, whose size the caller may have asked
// for.
absl::Status JitLinkGetOutput(Call& call, gpurtcLink link,
                              gpurtcLinkOutput output, size_t* size,
                              void* data) {
  if (size == nullptr && data == nullptr) return NullArgument("output");
  ASSIGN_OR_RETURN(const auto open, FindLink(call, link));
  const MutexLock lock(open->mutex);
  ASSIGN_OR_RETURN(const std::string_view bytes,
                   Output(open->link, open->error_log, output));
  StoreIfWanted(size, bytes.size());
  if (data != nullptr) std::ranges::copy(bytes, static_cast<char*>(data));
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
