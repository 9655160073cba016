// The linker of nvJitLink and hgJitLink, which needs no device.
#ifndef GPURTC_DRIVER_CODE_JIT_LINK_H_
#define GPURTC_DRIVER_CODE_JIT_LINK_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "driver/code/images.h"
#include "ir/linker.h"

namespace gpurtc::driver {

// Not thread-safe.
class JitLink {
 public:
  // What the program says that an input is. A container is a fat binary, an
  // object or an archive.
  enum class Input : uint8_t {
    kUnknown,
    kBinary,
    kAssembly,
    kLinkTimeIr,
    kContainer,
    kAny
  };

  explicit JitLink(const CallingLibrary& library) : library_(library) {}

  // The options, which come before any input.
  absl::Status SetArchitecture(const std::string& name);
  void EnableLinkTimeIr() { link_time_ = true; }
  void RequestPtx() { makes_ptx_ = true; }
  absl::Status CheckOptions() const;

  absl::Status Add(Input kind, std::string_view bytes);
  absl::Status Complete();

  // The link makes only one of these. Each lasts as long as the link, and a NUL
  // follows the PTX.
  absl::StatusOr<std::string_view> Binary() const;
  absl::StatusOr<std::string_view> Ptx() const;

 private:
  absl::Status CheckKind(Input kind, const Image& unit) const;
  absl::Status CheckArchitecture(const Image& unit) const;

  const CallingLibrary library_;
  std::string architecture_;
  bool is_virtual_ = false;
  bool has_generations_ = false;  // Code runs on later architectures too.
  bool link_time_ = false;
  bool makes_ptx_ = false;
  ImageLinker linker_;
  std::string output_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_JIT_LINK_H_
