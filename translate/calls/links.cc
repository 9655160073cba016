// Linking relocatable code.
#include <mutex>
#include <string>

#include "rtc/ir/linker.h"
#include "translate/calls/jit_options.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

struct Link {
  const Library* library = nullptr;
  const DeviceProfile* device = nullptr;  // Null for a compiler's link.
  JitOptions options;
  std::mutex mutex;
  ImageLinker linker;
  std::string output;
};

driver::HandleTable<Link>& Links() {
  static auto* const table = new driver::HandleTable<Link>("link state");
  return *table;
}

absl::Status Create(Call& call, const DeviceProfile* device,
                    unsigned option_count, const int* options, void** values,
                    gpurtcLink* link) {
  auto created = std::make_shared<Link>();
  created->library = &call.library();
  created->device = device;
  ASSIGN_OR_RETURN(created->options,
                   JitOptions::Parse(option_count, options, values));
  ToC(Links().Add(std::move(created)), link);
  return absl::OkStatus();
}

// Runs `use` with the link to itself, and writes its outcome to the link's log.
absl::Status WithLink(const Call& call, gpurtcLink link,
                      absl::FunctionRef<absl::Status(Link&)> use) {
  ASSIGN_OR_RETURN(const auto found, Links().Find(FromC(link)));
  if (found->library != &call.library()) {
    return MakeError(ErrorKind::kInvalidHandle, "The link belongs to %s.",
                     found->library->name);
  }
  const std::scoped_lock lock(found->mutex);
  return found->options.Report(use(*found));
}

absl::Status Add(Link& link, const void* data, size_t size) {
  ASSIGN_OR_RETURN(const Image unit, ReadLinkableImage(data, size));
  RETURN_IF_ERROR(CheckDialect(*link.library, unit));
  return link.linker.Add(unit);
}

absl::Status CheckKind(int is_known) {
  if (is_known != 0) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "The linker does not take this kind of input.");
}

}  // namespace

absl::Status LinkCreate(Call& call, unsigned option_count, const int* options,
                        void** values, gpurtcLink* link) {
  return Create(call, nullptr, option_count, options, values, link);
}

absl::Status LinkCreateForDevice(Call& call, unsigned option_count,
                                 const int* options, void** values,
                                 gpurtcLink* link) {
  return Create(call, &call.context()->device().profile(), option_count,
                options, values, link);
}

absl::Status LinkAddData(Call& call, gpurtcLink link, int is_known_kind,
                         const void* data, size_t size) {
  return WithLink(call, link, [&](Link& found) -> absl::Status {
    RETURN_IF_ERROR(CheckKind(is_known_kind));
    return Add(found, data, size);
  });
}

absl::Status LinkAddFile(Call& call, gpurtcLink link, int is_known_kind,
                         const char* path) {
  return WithLink(call, link, [&](Link& found) -> absl::Status {
    RETURN_IF_ERROR(CheckKind(is_known_kind));
    ASSIGN_OR_RETURN(const std::string bytes, driver::ReadFile(path));
    return Add(found, bytes.c_str(), bytes.size());
  });
}

absl::Status LinkComplete(Call& call, gpurtcLink link, void** image,
                          size_t* size) {
  return WithLink(call, link, [&](Link& found) -> absl::Status {
    ASSIGN_OR_RETURN(Image linked, found.linker.Finish());
    // PTX for an older architecture becomes a binary for the device's.
    const DeviceProfile* const device = found.device;
    const bool is_empty = linked.api.empty();
    linked.api = call.library().api;
    if ((linked.is_virtual || is_empty) && device != nullptr &&
        device->api == linked.api &&
        IsOlderArchitecture(linked.arch, device->arch)) {
      linked.arch = device->arch;
    }
    found.output = WriteImage(linked);
    *image = found.output.data();
    StoreIfWanted(size, found.output.size());
    return absl::OkStatus();
  });
}

absl::Status LinkDestroy(Call& /*call*/, gpurtcLink link) {
  return Links().Remove(FromC(link)).status();
}

}  // namespace gpurtc::calls
