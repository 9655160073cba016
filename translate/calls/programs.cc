// Runtime compilation.
#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

#include "driver/record/journal.h"
#include "mappings/dialect.h"
#include "mappings/profiles.h"
#include "rtc/program.h"
#include "support/mutex.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

constexpr char kDefaultDialect[] = "cuda";

struct OpenProgram {
  const std::string& log() const {
    return profile_error.empty() ? program->log() : profile_error;
  }

  // Null means the default, which is looked up when the program is compiled.
  const DeviceProfile* profile = nullptr;
  std::unique_ptr<Dialect> adapted_dialect;
  std::unique_ptr<Program> program;
  std::string profile_error;
};

struct GuardedProgram {
  GuardedProgram(const Library& library, OpenProgram program)
      : library(library), program(std::move(program)) {}

  const Library& library;
  // Recursive, because the cancel callback may ask about its program.
  RecursiveMutex mutex;
  OpenProgram program ABSL_GUARDED_BY(mutex);
};

driver::HandleTable<GuardedProgram>& Programs() {
  static auto* const table = new driver::HandleTable<GuardedProgram>(
      "program", ErrorKind::kInvalidProgram);
  return *table;
}

// Runs `use` under the program's lock.
absl::Status WithProgram(const Call& call, gpurtcProgram program,
                         absl::FunctionRef<absl::Status(OpenProgram&)> use) {
  ASSIGN_OR_RETURN(const auto open, Programs().Find(FromC(program)));
  if (&open->library != &call.library()) {
    return MakeError(ErrorKind::kInvalidProgram, "The program belongs to %s.",
                     open->library.name);
  }
  const MutexLock lock(open->mutex);
  return use(open->program);
}

template <typename Pointer>
absl::Status NotNull(Pointer argument, const char* name) {
  return argument == nullptr ? NullArgument(name) : absl::OkStatus();
}

// The same, unless `arguments` holds an error in the call's other arguments.
absl::Status WithProgram(const Call& call, gpurtcProgram program,
                         const absl::Status& arguments,
                         absl::FunctionRef<absl::Status(OpenProgram&)> use) {
  if (!call.quirks().checks_program_first) RETURN_IF_ERROR(arguments);
  return WithProgram(call, program, [&](OpenProgram& open) {
    return arguments.ok() ? use(open) : arguments;
  });
}

absl::StatusOr<std::vector<Header>> CopyHeaders(int count,
                                                const char* const* texts,
                                                const char* const* names) {
  if (count < 0 || (count > 0 && (texts == nullptr || names == nullptr))) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The header count %d is negative, or an array is null.",
                     count);
  }
  std::vector<Header> headers;
  for (int i = 0; i < count; ++i) {
    if (texts[i] == nullptr || names[i] == nullptr) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The text or the name of header %d is null.", i);
    }
    headers.push_back({.name = names[i], .text = texts[i]});
  }
  return headers;
}

absl::StatusOr<std::vector<std::string>> CopyOptions(
    int count, const char* const* options) {
  if (count < 0) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The option count %d is negative.", count);
  }
  std::vector<std::string> copies;
  for (int i = 0; i < count; ++i) {
    if (options == nullptr || options[i] == nullptr) {
      return MakeError(ErrorKind::kInvalidOption, "Option %d is null.", i);
    }
    copies.emplace_back(options[i]);
  }
  return copies;
}

std::map<std::string, std::string> FilesOf(const Source& source) {
  std::map<std::string, std::string> files = {{source.name, source.text}};
  for (const Header& header : source.headers) files[header.name] = header.text;
  return files;
}

// The bytes that a vendor's getter copies, which for PTX include the NUL.
absl::StatusOr<std::string> VendorOutput(const Call& call, Program& program,
                                         gpurtcVendorOutput output) {
  std::string_view bytes;
  switch (output) {
    case GPURTC_VENDOR_OUTPUT_BINARY: {
      ASSIGN_OR_RETURN(bytes, program.Output(OutputKind::kBinary));
      break;
    }
    case GPURTC_VENDOR_OUTPUT_PTX: {
      ASSIGN_OR_RETURN(bytes, program.Output(OutputKind::kPtx));
      return std::string(bytes) + '\0';
    }
    case GPURTC_VENDOR_OUTPUT_LINK_TIME_IR: {
      ASSIGN_OR_RETURN(bytes, program.Output(OutputKind::kLinkTimeIr));
      if (bytes.empty() && call.quirks().absent_ir_is_error) {
        return MakeError(ErrorKind::kInvalidProgram,
                         "The program was not compiled as relocatable code.");
      }
      break;
    }
    case GPURTC_VENDOR_OUTPUT_NONE:
      break;
  }
  return std::string(bytes);
}

std::string_view VendorLog(const Call& call, const OpenProgram& open) {
  const size_t terminator = call.quirks().log_lacks_terminator ? 0 : 1;
  return {open.log().c_str(), open.log().size() + terminator};
}

}  // namespace

absl::Status GetArchitectureCount(Call& call, int* count) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(call.library().dialect));
  *count = dialect->architectures.size();
  return absl::OkStatus();
}

absl::Status GetArchitectures(Call& call, int* numbers) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(call.library().dialect));
  std::ranges::transform(dialect->architectures, numbers,
                         &TargetArchitecture::number);
  return absl::OkStatus();
}

absl::Status CreateProgram(Call& call, gpurtcProgram* program,
                           const char* source, const char* name,
                           int header_count, const char* const* headers,
                           const char* const* header_names, const char* profile,
                           const char* dialect) {
  if (program == nullptr) {
    return MakeError(ErrorKind::kInvalidProgram, "The program is null.");
  }
  if (source == nullptr) return NullArgument("source");
  ASSIGN_OR_RETURN(std::vector<Header> copies,
                   CopyHeaders(header_count, headers, header_names));

  OpenProgram open;
  if (profile != nullptr) {
    ASSIGN_OR_RETURN(open.profile, FindProfile(profile));
  }
  if (dialect == nullptr) {
    dialect = call.quirks().speaks_every_dialect ? kDefaultDialect
                                                 : call.library().dialect;
  }
  ASSIGN_OR_RETURN(const Dialect* rules, LoadDialect(dialect));
  if (call.quirks().speaks_every_dialect) {
    open.adapted_dialect = std::make_unique<Dialect>(*rules);
    open.adapted_dialect->default_architecture.clear();
    rules = open.adapted_dialect.get();
  }
  ASSIGN_OR_RETURN(open.program,
                   Program::Create(*rules, {.name = name != nullptr ? name : "",
                                            .text = source,
                                            .headers = std::move(copies)}));
  ToC(Programs().Add(
          std::make_shared<GuardedProgram>(call.library(), std::move(open))),
      program);
  return absl::OkStatus();
}

absl::Status DestroyProgram(Call& call, gpurtcProgram* program) {
  if (program == nullptr) {
    return MakeError(ErrorKind::kInvalidProgram, "The program is null.");
  }
  const bool keeps_handle = call.quirks().destroy_keeps_handle;
  if (*program == nullptr && keeps_handle) return absl::OkStatus();
  RETURN_IF_ERROR(WithProgram(call, *program, [&](OpenProgram& /*open*/) {
    return Programs().Remove(FromC(*program)).status();
  }));
  if (!keeps_handle) *program = nullptr;
  return absl::OkStatus();
}

absl::Status AddNameExpression(Call& call, gpurtcProgram program,
                               const char* expression) {
  const absl::Status given = NotNull(expression, "expression");
  return WithProgram(call, program, given, [&](OpenProgram& open) {
    return open.program->AddNameExpression(expression);
  });
}

absl::Status SetCancelCallback(Call& call, gpurtcProgram program,
                               gpurtcCancelCallback callback, void* data) {
  const absl::Status given = NotNull(callback, "callback");
  return WithProgram(call, program, given, [&](OpenProgram& open) {
    open.program->SetCancelCallback(
        [callback, data] { return callback(data, nullptr) != 0; });
    return absl::OkStatus();
  });
}

absl::Status CompileProgram(Call& call, gpurtcProgram program, int option_count,
                            const char* const* options) {
  return WithProgram(call, program, [&](OpenProgram& open) -> absl::Status {
    ASSIGN_OR_RETURN(const auto copies, CopyOptions(option_count, options));
    const absl::StatusOr<const DeviceProfile*> device =
        open.profile != nullptr ? open.profile : call.DefaultProfile();
    if (!device.ok()) {
      open.profile_error =
          absl::StrFormat("error: %s\n", device.status().message());
      return device.status();
    }
    open.profile_error.clear();
    absl::Status compiled = open.program->Compile(
        copies, **device, open.profile != nullptr || ProfileIsChosen());
    if (!compiled.ok() && journal::IsKept()) {
      journal::BlameSources(FilesOf(open.program->source()), open.log());
    }
    return compiled;
  });
}

absl::Status GetPchHeapSize(Call& call, size_t* size) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(call.library().dialect));
  *size = PchHeapSize(*dialect);
  return absl::OkStatus();
}

absl::Status SetPchHeapSize(Call& call, size_t size) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(call.library().dialect));
  gpurtc::SetPchHeapSize(*dialect, size);
  return absl::OkStatus();
}

absl::Status GetRequiredPchHeapSize(Call& call, gpurtcProgram program,
                                    size_t* size) {
  const absl::Status given = NotNull(size, "size");
  return WithProgram(call, program, given, [&](const OpenProgram& open) {
    *size = open.program->pch_report().required_heap;
    return absl::OkStatus();
  });
}

absl::Status GetPchCreation(Call& call, gpurtcProgram program) {
  return WithProgram(call, program, [&](const OpenProgram& open) {
    switch (open.program->pch_report().creation) {
      case PchCreation::kNotAttempted:
        return MakeError(ErrorKind::kNotFound, "No PCH was to be created.");
      case PchCreation::kFailed:
        return MakeError(ErrorKind::kCompilation,
                         "The PCH could not be created; the log says why.");
      case PchCreation::kHeapExhausted:
        return MakeError(ErrorKind::kOutOfMemory, "The PCH heap is too small.");
      case PchCreation::kSucceeded:
        break;
    }
    return absl::OkStatus();
  });
}

absl::Status GetLoweredName(Call& call, gpurtcProgram program,
                            const char* expression, const char** name) {
  absl::Status given = NotNull(expression, "expression");
  given.Update(NotNull(name, "name"));
  return WithProgram(
      call, program, given, [&](OpenProgram& open) -> absl::Status {
        ASSIGN_OR_RETURN(*name, open.program->LoweredName(expression));
        return absl::OkStatus();
      });
}

absl::Status GetProgramLog(Call& call, gpurtcProgram program,
                           const char** log) {
  return WithProgram(call, program, [&](const OpenProgram& open) {
    *log = open.log().c_str();
    return absl::OkStatus();
  });
}

absl::Status GetLogSize(Call& call, gpurtcProgram program, size_t* size) {
  const absl::Status given = NotNull(size, "size");
  return WithProgram(call, program, given, [&](const OpenProgram& open) {
    *size = VendorLog(call, open).size();
    return absl::OkStatus();
  });
}

absl::Status CopyLog(Call& call, gpurtcProgram program, char* log) {
  const absl::Status given = NotNull(log, "log");
  return WithProgram(call, program, given, [&](const OpenProgram& open) {
    std::ranges::copy(VendorLog(call, open), log);
    return absl::OkStatus();
  });
}

absl::Status GetProgramOutput(Call& call, gpurtcProgram program,
                              gpurtcOutput output, const void** data,
                              size_t* size) {
  if (output != GPURTC_OUTPUT_IMAGE && output != GPURTC_OUTPUT_PTX) {
    return MakeError(ErrorKind::kInvalidValue, "Output %d is unknown.", output);
  }
  return WithProgram(call, program, [&](OpenProgram& open) -> absl::Status {
    std::string_view bytes;
    if (output == GPURTC_OUTPUT_IMAGE) {
      ASSIGN_OR_RETURN(bytes, open.program->Output(OutputKind::kBinary));
    }
    // The image for a virtual architecture is its PTX.
    if (bytes.empty()) {
      ASSIGN_OR_RETURN(bytes, open.program->Output(OutputKind::kPtx));
    }
    if (bytes.empty()) {
      return MakeError(ErrorKind::kInvalidProgram,
                       "No compilation of the program has made this output.");
    }
    *data = bytes.data();
    *size = bytes.size();
    return absl::OkStatus();
  });
}

absl::Status GetOutputSize(Call& call, gpurtcProgram program,
                           gpurtcVendorOutput output, size_t* size) {
  const absl::Status given = NotNull(size, "size");
  return WithProgram(
      call, program, given, [&](OpenProgram& open) -> absl::Status {
        ASSIGN_OR_RETURN(const auto bytes,
                         VendorOutput(call, *open.program, output));
        *size = bytes.size();
        return absl::OkStatus();
      });
}

absl::Status CopyOutput(Call& call, gpurtcProgram program,
                        gpurtcVendorOutput output, char* data) {
  const absl::Status given = NotNull(data, "data");
  return WithProgram(
      call, program, given, [&](OpenProgram& open) -> absl::Status {
        ASSIGN_OR_RETURN(const auto bytes,
                         VendorOutput(call, *open.program, output));
        std::ranges::copy(bytes, data);
        return absl::OkStatus();
      });
}

}  // namespace gpurtc::calls
