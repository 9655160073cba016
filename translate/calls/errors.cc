// Errors, versions and entry points: the calls that need no device.
#include <dlfcn.h>
#include <fnmatch.h>

#include <cstring>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "support/refusal.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

absl::StatusOr<const Library*> FindLibrary(const char* name) {
  for (const Library* library : BuiltinLibraries()) {
    if (std::strcmp(library->name, name) == 0) return library;
  }
  const auto append = [](std::string* names, const Library* library) {
    names->append(library->name);
  };
  return MakeError(ErrorKind::kInvalidValue, "'%s' is not one of: %s.", name,
                   absl::StrJoin(BuiltinLibraries(), ", ", append));
}

absl::StatusOr<const gpurtcNamedCode*> RequireCode(const Library& library,
                                                   int code) {
  if (const gpurtcNamedCode* found = FindCode(library, code)) return found;
  return MakeError(ErrorKind::kInvalidValue, "%s has no code %d.", library.name,
                   code);
}

absl::string_view AdviceFor(const char* path, const char* advice) {
  for (const absl::string_view line : absl::StrSplit(advice, '\n')) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(line, absl::MaxSplits(':', 1));
    for (const absl::string_view glob : absl::StrSplit(parts.first, ' ')) {
      if (fnmatch(std::string(glob).c_str(), basename(path), 0) == 0)
        return parts.second;
    }
  }
  return "";
}

}  // namespace

absl::Status Refuse(Call& call, const char* advice) {
  std::string message =
      absl::StrFormat("%s is not supported.", call.function());
  if (advice != nullptr) message.append(" ").append(advice);
  return MakeRefusal(ErrorKind::kNotSupported, "%s", message);
}

// The advice follows the name of the program or library that made the call.
// It has a line for each kind of caller: globs for the file's name, a colon and
// the text. The first match counts. Null advice means that the caller tolerates
// the failure, so the user is not warned.
absl::Status RefuseCaller(Call& call, const void* return_address,
                          const char* advice) {
  if (advice == nullptr) {
    return MakeError(ErrorKind::kNotSupported, "%s is not supported.",
                     call.function());
  }
  Dl_info caller = {};
  const char* const name =
      dladdr(return_address, &caller) != 0 ? caller.dli_fname : "The program";
  return Refuse(call, absl::StrCat(name, AdviceFor(name, advice)).c_str());
}

absl::Status RefuseValue(Call& call, const char* name) {
  return MakeRefusal(ErrorKind::kNotSupported, "%s does not support %s.",
                     call.function(), name);
}

absl::Status RefuseArguments(Call& /*call*/, const char* requirement) {
  return MakeError(ErrorKind::kInvalidValue, "The call requires %s.",
                   requirement);
}

absl::Status ReportAddress(Call& /*call*/, const void** output,
                           const void* address) {
  *output = address;
  return absl::OkStatus();
}

absl::Status ReportValue(Call& /*call*/, int* output, int value) {
  *output = value;
  return absl::OkStatus();
}

absl::Status ReportPair(Call& /*call*/, int* first, int* second,
                        int first_value, int second_value) {
  *first = first_value;
  *second = second_value;
  return absl::OkStatus();
}

absl::Status ReportText(Call& /*call*/, const char** output, const char* text) {
  *output = text;
  return absl::OkStatus();
}

absl::Status ErrorName(Call& call, int code, const char** name) {
  *name = nullptr;
  ASSIGN_OR_RETURN(const gpurtcNamedCode* found,
                   RequireCode(call.library(), code));
  *name = found->name;
  return absl::OkStatus();
}

absl::Status ErrorDescription(Call& call, int code, const char** description) {
  *description = nullptr;
  ASSIGN_OR_RETURN(const gpurtcNamedCode* found,
                   RequireCode(call.library(), code));
  *description = found->description;
  return absl::OkStatus();
}

absl::Status ErrorDetail(Call& /*call*/, const char** detail) {
  *detail = LastErrorDetail();
  return absl::OkStatus();
}

absl::Status LastError(Call& call, int clear) {
  int& last = call.driver().thread().last_error;
  call.Return(clear != 0 ? std::exchange(last, 0) : last);
  return absl::OkStatus();
}

absl::Status LatestResult(Call& call, int clear) {
  int& latest = call.driver().thread().latest_result;
  call.Return(clear != 0 ? std::exchange(latest, 0) : latest);
  return absl::OkStatus();
}

absl::Status ErrorToVendor(Call& call, const char* library, gpurtcError error,
                           int* code) {
  ASSIGN_OR_RETURN(const Library* vendor, FindLibrary(library));
  RETURN_IF_ERROR(RequireCode(call.library(), error).status());
  *code = CodeFor(*vendor, error);
  return absl::OkStatus();
}

absl::Status ErrorFromVendor(Call& /*call*/, const char* library, int code,
                             gpurtcError* error) {
  ASSIGN_OR_RETURN(const Library* vendor, FindLibrary(library));
  ASSIGN_OR_RETURN(const gpurtcNamedCode* found, RequireCode(*vendor, code));
  *error = found->meaning;
  return absl::OkStatus();
}

absl::Status GetProcAddress(Call& call, const gpurtcEntryPoint* table,
                            int newest, const char* name, void** address,
                            int version, uint64_t flags, int* query) {
  if (version > newest || flags > GPURTC_LOOKUP_PER_THREAD_DEFAULT_STREAM) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Version %d is newer than the driver's %d, or flags %#x "
                     "are unknown.",
                     version, newest, flags);
  }
  // If the caller asks for per-thread symbols, they take precedence over newer
  // ones.
  const auto rank = [](const gpurtcEntryPoint& entry) {
    return std::pair(entry.per_thread_stream, entry.since);
  };
  const gpurtcEntryPoint* best = nullptr;
  gpurtcLookupResult outcome = GPURTC_LOOKUP_SYMBOL_NOT_FOUND;
  for (const gpurtcEntryPoint* entry = table; entry->name != nullptr; ++entry) {
    if (std::strcmp(entry->name, name) != 0) continue;
    outcome = GPURTC_LOOKUP_VERSION_NOT_SUFFICIENT;
    const bool wanted = entry->per_thread_stream == 0 ||
                        flags == GPURTC_LOOKUP_PER_THREAD_DEFAULT_STREAM;
    if (wanted && entry->since <= version &&
        (best == nullptr || rank(*entry) > rank(*best))) {
      best = entry;
    }
  }
  *address = best != nullptr ? best->address : nullptr;
  StoreIfWanted(query, best != nullptr ? GPURTC_LOOKUP_SUCCESS : outcome);
  if (best != nullptr || !call.quirks().absent_symbol_is_error)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "There is no function '%s'.",
                   name);
}

absl::Status GetDriverProcAddress(Call& call, const char* file,
                                  const char* lookup, const char* name,
                                  void** address, int version, uint64_t flags,
                                  int* query) {
  *address = nullptr;
  Dl_info runtime = {};
  const bool is_known = dladdr(&call.library(), &runtime) != 0;
  const std::string path =
      std::filesystem::path(is_known ? runtime.dli_fname : "")
          .replace_filename(file);
  // It is never closed, since the caller keeps the address.
  void* const library = dlopen(path.c_str(), RTLD_NOW);
  const auto find =
      reinterpret_cast<int (*)(const char*, void**, int, uint64_t, int*)>(
          library != nullptr ? dlsym(library, lookup) : nullptr);
  if (find == nullptr) {
    return MakeRefusal(ErrorKind::kNotSupported, "%s needs %s of %s.",
                       call.function(), lookup, path);
  }
  if (find(name, address, version, flags, query) == 0) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "%s", LastErrorDetail());
}

}  // namespace gpurtc::calls
