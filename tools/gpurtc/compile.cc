#include "tools/gpurtc/compile.h"

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "gpurtc.h"
#include "mappings/sdks.h"
#include "mappings/vendors.h"
#include "support/error.h"
#include "tools/gpurtc/source_file.h"
#include "tools/report/report.h"

namespace gpurtc {
namespace {

absl::Status Check(gpurtcError error) {
  if (error == GPURTC_SUCCESS) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, gpurtcGetErrorDetail());
}

absl::Status Compile(gpurtcProgram program, const CompileRequest& request) {
  for (const std::string& expression : request.name_expressions) {
    RETURN_IF_ERROR(
        Check(gpurtcAddNameExpression(program, expression.c_str())));
  }
  std::vector<const char*> options;
  options.reserve(request.options.size());
  for (const std::string& option : request.options) {
    options.push_back(option.c_str());
  }
  absl::Status compiled = Check(gpurtcCompileProgram(
      program, static_cast<int>(options.size()), options.data()));
  const char* log = nullptr;
  RETURN_IF_ERROR(Check(gpurtcGetProgramLog(program, &log)));
  std::fputs(log, stderr);
  if (compiled.ok() || *log == '\0') return compiled;
  return MakeError(ErrorKind::kCompilation, "%s did not compile.",
                   request.source);
}

absl::Status Emit(gpurtcProgram program, const CompileRequest& request) {
  const std::string path =
      request.output.empty() && request.ptx ? "-" : request.output;
  for (const std::string& expression : request.name_expressions) {
    const char* lowered = nullptr;
    RETURN_IF_ERROR(
        Check(gpurtcGetLoweredName(program, expression.c_str(), &lowered)));
    std::fprintf(path == "-" ? stderr : stdout, "%s\t%s\n", expression.c_str(),
                 lowered);
  }
  if (path.empty()) return absl::OkStatus();
  const void* data = nullptr;
  size_t size = 0;
  RETURN_IF_ERROR(Check(gpurtcGetProgramOutput(
      program, request.ptx ? GPURTC_OUTPUT_PTX : GPURTC_OUTPUT_IMAGE, &data,
      &size)));
  std::string_view output(static_cast<const char*>(data), size);
  if (request.ptx && output.ends_with('\0')) output.remove_suffix(1);
  if (output.empty()) {
    return MakeError(ErrorKind::kInvalidOption,
                     "This dialect and these options give no %s.",
                     request.ptx ? "PTX" : "image; try --ptx");
  }
  return WriteOutput(path, output);
}

absl::StatusOr<std::string> ChooseDialect(const CompileRequest& request) {
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ChooseSdks(request.sdks));
  std::string api = request.dialect;
  if (api.empty()) {
    ASSIGN_OR_RETURN(api, ApiOfSource(request.source));
    // CUDA's suffix is also the other vendors', and what an unknown one gets.
    if (api == "cuda" && request.sdks.size() == 1) return request.sdks[0];
  }
  const auto chosen = std::ranges::find(sdks, api, &Sdk::api);
  if (request.sdks.size() == 1 &&
      (chosen == sdks.end() || chosen->name != request.sdks[0])) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The dialect is %s, and %s is not one of its SDKs.", api,
                     request.sdks[0]);
  }
  return chosen != sdks.end() ? chosen->name : api;
}

}  // namespace

absl::Status CompileFile(const CompileRequest& request) {
  ASSIGN_OR_RETURN(const std::string source, ReadSource(request.source));
  ASSIGN_OR_RETURN(const std::string dialect, ChooseDialect(request));
  gpurtcProgram program = nullptr;
  RETURN_IF_ERROR(Check(gpurtcCreateProgram(
      &program, source.c_str(), request.source.c_str(), 0, nullptr, nullptr,
      request.profile.empty() ? nullptr : request.profile.c_str(),
      dialect.c_str())));
  const absl::Cleanup destroy = [&program] { gpurtcDestroyProgram(&program); };
  RETURN_IF_ERROR(Compile(program, request));
  return Emit(program, request);
}

}  // namespace gpurtc
