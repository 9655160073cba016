#include "tools/conform/vendor_compiler.h"

#include <dlfcn.h>

#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "translate/generated/forward.h"

namespace gpurtc::conform {
namespace {

constexpr gpurtcCallSite kSite = {GPURTC_LIBRARY_GPURTC, "gpurtc diff", 0,
                                  nullptr};

class Compiler {
 public:
  Compiler(const Vendor& vendor, void* library)
      : vendor_(vendor), library_(library) {}

  // A function that the vendor lacks fails.
  template <typename... Arguments>
  int Call(const std::string& name, Arguments... arguments) const {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(
        dlsym(library_, vendor_.Spell(name).c_str()));
    return function != nullptr ? function(arguments...) : -1;
  }

  // Empty if the program has no such output.
  std::string Read(void* program, const std::string& getter) const {
    size_t size = 0;
    if (Call(getter + "Size", program, &size) != 0) return "";
    std::string bytes(size, '\0');
    if (size > 0 && Call(getter, program, bytes.data()) != 0) return "";
    return bytes == std::string(1, '\0') ? "" : bytes;
  }

 private:
  const Vendor& vendor_;
  void* const library_;
};

absl::Status Compile(const Compiler& compiler, void* program,
                     const SourceText& source,
                     const std::vector<std::string>& options,
                     Compiled& compiled) {
  for (const std::string& expression : source.name_expressions)
    compiler.Call("nvrtcAddNameExpression", program, expression.c_str());
  std::vector<const char*> words;
  words.reserve(options.size());
  for (const std::string& option : options) words.push_back(option.c_str());
  compiled.status = compiler.Call("nvrtcCompileProgram", program,
                                  static_cast<int>(words.size()), words.data());
  compiled.log = compiler.Read(program, "nvrtcGetProgramLog");
  std::erase(compiled.log, '\0');
  if (compiled.status != 0) return absl::OkStatus();

  for (const std::string& expression : source.name_expressions) {
    const char* name = "";
    compiler.Call("nvrtcGetLoweredName", program, expression.c_str(), &name);
    compiled.lowered_names.emplace_back(name);
  }
  for (const char* getter : {"nvrtcGetCUBIN", "nvrtcGetLTOIR", "nvrtcGetPTX"}) {
    const std::string bytes = compiler.Read(program, getter);
    if (!bytes.empty()) return Measure(bytes, compiled);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Measure(const std::string& image, Compiled& compiled) {
  compiled.image = image;
  const gpurtcKernelVisitor add = [](void* state, const char* name,
                                     uint64_t shared, uint64_t local,
                                     uint64_t parameters) {
    static_cast<Compiled*>(state)->kernels.push_back(
        {name, shared, local, parameters});
  };
  if (gpurtcForwardImageDescribe(&kSite, image.data(), image.size(), add,
                                 &compiled, &compiled.constant_size) == 0)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInternal, gpurtcGetErrorDetail());
}

absl::Status Review(const Compiled& compiled, const std::string& profile) {
  if (compiled.image.empty() ||
      gpurtcForwardImageReviewAll(&kSite, compiled.image.data(),
                                  compiled.image.size(), profile.c_str()) == 0)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInternal, gpurtcGetErrorDetail());
}

absl::StatusOr<Compiled> CompileWith(const Vendor& vendor,
                                     const std::string& profile,
                                     const SourceText& source,
                                     const std::vector<std::string>& options) {
  ASSIGN_OR_RETURN(const Libraries libraries, vendor.Ours());
  void* const library = dlopen(libraries.compiler.c_str(), RTLD_NOW);
  if (library == nullptr) return MakeError(ErrorKind::kFileNotFound, dlerror());
  setenv("GPURTC_PROFILE", profile.c_str(), /*replace=*/1);

  const Compiler compiler(vendor, library);
  Compiled compiled;
  void* program = nullptr;
  compiled.status =
      compiler.Call("nvrtcCreateProgram", &program, source.text.c_str(),
                    source.file.c_str(), 0, nullptr, nullptr);
  if (compiled.status != 0) {
    compiled.log = gpurtcGetErrorDetail();
    return compiled;
  }
  const absl::Cleanup destroy = [&] {
    compiler.Call("nvrtcDestroyProgram", &program);
  };
  RETURN_IF_ERROR(Compile(compiler, program, source, options, compiled));
  return compiled;
}

}  // namespace gpurtc::conform
