#include "tools/diff/recording.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>

#include "absl/hash/hash.h"
#include "driver/record/earlier_run.h"
#include "support/source_names.h"
#include "tools/conform/resources.h"

namespace gpurtc::diff {
namespace {

namespace fs = std::filesystem;
using journal::Buffer;
using journal::Copy;
using journal::Launch;
using journal::Mix;

std::vector<fs::path> ProcessFolders(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> folders;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entry.is_directory(error)) folders.push_back(entry);
  }
  std::ranges::sort(folders);
  return folders;
}

// `T` is a StatusFile, or the Status that it starts with.
template <typename T>
bool ReadStatus(const fs::path& process, T& status) {
  std::ifstream file(process / journal::kStatusFile, std::ios::binary);
  return file.read(reinterpret_cast<char*>(&status), sizeof(status)).good();
}

// Moves the latest events to the file that has the others.
bool FlushTail(const fs::path& process, const journal::StatusFile& state) {
  if (state.end <= state.flushed) return true;
  std::fstream file(process / journal::kEventsFile,
                    std::ios::binary | std::ios::in | std::ios::out);
  return file.seekp(state.flushed)
      .write(state.tail.data(), state.end - state.flushed)
      .flush()
      .good();
}

void AddTo(journal::Status& totals, const journal::Status& status) {
  if (totals.device_name[0] == 0) totals.device_name = status.device_name;
  totals.launches += status.launches;
  totals.unobserved_copies += status.unobserved_copies;
  totals.asked_warp_size += status.asked_warp_size;
  totals.has_exited &= status.has_exited || status.launches == 0;
  if (status.running_kernel != 0) totals.running_kernel = status.running_kernel;
  if (status.write_error != 0) totals.write_error = status.write_error;
}

// `kind` keeps the keys of launches, copies and failures apart.
template <typename... Parts>
uint64_t KeyOf(uint64_t kind, Parts... parts) {
  ((kind = Mix(kind, parts)), ...);
  return Mix(kind, 0) | 1;
}

}  // namespace

uint64_t Recording::LaunchesSoFar(const std::string& folder) {
  uint64_t launches = 0;
  for (const fs::path& process : ProcessFolders(folder)) {
    if (journal::Status status; ReadStatus(process, status))
      launches += status.launches;
  }
  return launches;
}

Recording::Recording(const std::string& folder) {
  summary_.totals.has_exited = true;
  for (const fs::path& process : ProcessFolders(folder)) AddProcess(process);
  for (const auto& [id, known] : kernels_) {
    if (known.launches != 0)
      summary_.launches[known.identifier] += known.launches;
  }
  std::error_code error;
  summary_.is_incomplete =
      summary_.totals.write_error != 0 ||
      !fs::exists(fs::path(folder) / journal::kIntactFile, error);
}

void Recording::AddProcess(const std::string& folder) {
  const fs::path path = folder;
  const auto state = std::make_unique<journal::StatusFile>();
  if (!ReadStatus(path, *state)) return;
  ++summary_.processes;
  if (!FlushTail(path, *state)) state->status.write_error = ENOSPC;
  AddTo(summary_.totals, state->status);
  AddKernels(path / journal::kKernelsFile);

  const Process& process =
      processes_.emplace_back(journal::MappedFile(path / journal::kEventsFile),
                              journal::MappedFile(path / journal::kMemoryFile),
                              path / journal::kMemoryFile, entries_.size());
  std::string_view rest = process.events.bytes();
  if (rest.size() < state->end && summary_.totals.write_error == 0)
    summary_.totals.write_error = EIO;
  journal::Event event;
  for (const char* start = rest.data(); Decode(rest, event);
       start = rest.data()) {
    Entry entry = {};
    entry.encoded = start;
    entry.process = processes_.size() - 1;
    std::visit([&](const auto& alternative) { Describe(alternative, entry); },
               event);
    entries_.push_back(entry);
  }
}

void Recording::AddKernels(const std::string& path) {
  const journal::MappedFile file(path);
  std::string_view rest = file.bytes();
  for (journal::Kernel kernel; Decode(rest, kernel);) {
    const bool is_routine = kernel.is_routine();
    const std::string identifier =
        is_routine ? kernel.neutral_name : conform::IdentifierOf(kernel.name);
    kernels_.try_emplace(kernel.id, kernel, SourceName(kernel.name), identifier,
                         absl::HashOf(is_routine ? identifier : kernel.name),
                         absl::HashOf(identifier));
  }
}

void Recording::AddMemory(const journal::Snapshot& snapshot, uint64_t size) {
  const std::string_view all = processes_.back().memory.bytes();
  if (!snapshot.kept() || snapshot.offset + size > all.size()) return;
  memory_.try_emplace(snapshot.hash,
                      Kept{all.substr(snapshot.offset, size),
                           static_cast<uint32_t>(processes_.size() - 1)});
}

void Recording::Describe(const Launch& launch, Entry& entry) {
  KnownKernel& known = kernels_[launch.kernel];
  ++known.launches;
  const auto [contents, lineage, sources, uploads] = launch.identity;
  const uint64_t template_hash = known.identifier_hash;
  entry.is_launch = true;
  entry.keys = {KeyOf(known.name_hash, contents, lineage),
                KeyOf(known.name_hash, lineage),
                KeyOf(known.name_hash, contents),
                KeyOf(known.name_hash, sources),
                KeyOf(template_hash, uploads),
                KeyOf(known.name_hash),
                KeyOf(template_hash)};
  for (const Buffer& buffer : launch.buffers) {
    AddMemory(buffer.before, buffer.size);
    AddMemory(buffer.after, buffer.size);
  }
}

void Recording::Describe(const Copy& copy, Entry& entry) {
  const uint64_t kind = 1 + copy.host_visible + copy.is_final;
  const uint64_t writer =
      copy.writer == journal::kNoEvent
          ? 0
          : entries_[processes_.back().first_event + copy.writer].keys.back();
  entry.is_final = copy.is_final;
  entry.keys = {KeyOf(kind, writer, copy.lineage, copy.offset, copy.size),
                KeyOf(kind, writer, copy.uploads, copy.offset, copy.size),
                KeyOf(kind, writer, copy.from, copy.offset),
                writer == 0 ? 0 : KeyOf(kind, writer, copy.size),
                KeyOf(kind, copy.from),
                writer == 0 ? 0 : KeyOf(kind, writer)};
  AddMemory(copy.contents, copy.size);
}

void Recording::Describe(const journal::Failure& failure, Entry& entry) {
  constexpr uint64_t kKind = 4;
  const uint64_t function = absl::HashOf(failure.function);
  const uint64_t code = absl::HashOf(failure.code);
  const uint64_t kernel = Known(failure.kernel).identifier_hash;
  entry.keys = {
      KeyOf(kKind, function, code, kernel, absl::HashOf(failure.message)),
      KeyOf(kKind, function, code, kernel), KeyOf(kKind, function, code),
      KeyOf(kKind, function, kernel)};
  ++summary_.failures[{failure.function, failure.code}];
  summary_.first_failures.try_emplace(failure.kind, failure.message);
}

void Recording::Read(size_t index, journal::Event& event) const {
  const Entry& entry = entries_[index];
  const Process& process = processes_[entry.process];
  std::string_view rest = process.events.bytes();
  rest.remove_prefix(entry.encoded - rest.data());
  Decode(rest, event);
  if (entry.process == 0) return;
  const auto renumber = [&](uint64_t& allocation,
                            journal::EventNumber& writer) {
    allocation += uint64_t{entry.process} << kAllocationBits;
    if (writer != journal::kNoEvent) writer += process.first_event;
  };
  if (auto* launch = std::get_if<Launch>(&event)) {
    for (Buffer& buffer : launch->buffers)
      renumber(buffer.allocation, buffer.writer);
  } else if (auto* copy = std::get_if<Copy>(&event)) {
    renumber(copy->from, copy->writer);
    if (copy->to != 0) copy->to += uint64_t{entry.process} << kAllocationBits;
  }
}

const Recording::KnownKernel& Recording::Known(uint64_t id) const {
  const auto found = kernels_.find(id);
  return found != kernels_.end() ? found->second : kernels_.at(0);
}

std::map<std::string, std::string> Recording::Sources() const {
  std::map<std::string, std::string> sources;
  for (const auto& [id, known] : kernels_)
    sources.insert(known.kernel.sources.begin(), known.kernel.sources.end());
  return sources;
}

std::optional<std::string_view> Recording::FindMemory(uint64_t hash) const {
  const auto found = memory_.find(hash);
  return found != memory_.end() ? std::optional(found->second.bytes)
                                : std::nullopt;
}

std::string Recording::DescribeForLaterRun() const {
  journal::EarlierRunContents earlier_run;
  for (const Process& process : processes_)
    earlier_run.memory_files.push_back(process.memory_path);
  for (const auto& [hash, kept] : memory_) earlier_run.known.push_back(hash);
  const auto add = [&](const Launch& launch, size_t i) {
    const Buffer& buffer = launch.buffers[i];
    earlier_run.known.push_back(SnapshotKey(launch, i, buffer.before.hash));
    if (!buffer.written) return;
    earlier_run.known.push_back(SnapshotKey(launch, i, buffer.after.hash));
    if (launch.replay_key == 0) return;
    journal::EarlierResult& result = earlier_run.results.emplace_back(
        ResultKey(launch, i), buffer.left_hash);
    if (const auto found = memory_.find(result.hash); found != memory_.end()) {
      result.file = found->second.process;
      result.offset = found->second.bytes.data() -
                      processes_[result.file].memory.bytes().data();
    }
  };
  journal::Event event;
  for (size_t index = 0; index < entries_.size(); ++index) {
    Read(index, event);
    if (const auto* copy = std::get_if<Copy>(&event))
      earlier_run.known.push_back(SnapshotKey(*copy));
    const auto* launch = std::get_if<Launch>(&event);
    for (size_t i = 0; launch != nullptr && i < launch->buffers.size(); ++i) {
      if (!launch->buffers[i].skipped) add(*launch, i);
    }
  }
  return EncodeEarlierRun(std::move(earlier_run));
}

}  // namespace gpurtc::diff
