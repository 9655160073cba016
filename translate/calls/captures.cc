// Stream capture.
#include <optional>
#include <utility>

#include "translate/calls/nodes.h"

namespace gpurtc::calls {
namespace {

using driver::CaptureMode;

absl::StatusOr<CaptureMode> ToMode(int number) {
  if (number < 0 || number > static_cast<int>(CaptureMode::kRelaxed)) {
    return MakeError(ErrorKind::kInvalidValue, "Capture mode %d is unknown.",
                     number);
  }
  return static_cast<CaptureMode>(number);
}

}  // namespace

absl::Status CaptureBegin(Call& call, gpurtcStream stream, int mode) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  ASSIGN_OR_RETURN(const CaptureMode known, ToMode(mode));
  const auto graph = std::make_shared<driver::Graph>();
  RETURN_IF_ERROR(found.BeginCapture(known, {graph}));
  call.driver().graphs().Add(graph, graph->handle());
  return absl::OkStatus();
}

absl::Status CaptureBeginToGraph(Call& call, gpurtcStream stream,
                                 gpurtcGraph graph, const gpurtcNode* nodes,
                                 size_t count, int mode) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  ASSIGN_OR_RETURN(const CaptureMode known, ToMode(mode));
  driver::CaptureTarget target = {.graph = nullptr, .is_programs = true};
  ASSIGN_OR_RETURN(target.graph, call.driver().graphs().Find(FromC(graph)));
  ASSIGN_OR_RETURN(target.dependencies, ToDependencies(nodes, count));
  return found.BeginCapture(known, std::move(target));
}

absl::Status CaptureEnd(Call& call, gpurtcStream stream, gpurtcGraph* graph) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  const std::optional<driver::CaptureInfo> capture = found.Capture();
  absl::Status ended = found.EndCapture();
  if (ended.ok() && graph != nullptr) {
    ToC(capture->graph, graph);
    return ended;
  }
  StoreIfWanted(graph, nullptr);
  if (capture.has_value() && !capture->graph_is_programs &&
      !found.Capture().has_value()) {
    call.driver().graphs().Remove(capture->graph).IgnoreError();
  }
  return ended;
}

absl::Status CaptureGetInfo(Call& call, gpurtcStream stream, int* status,
                            uint64_t* id, gpurtcGraph* graph,
                            const gpurtcNode** dependencies, const void** edges,
                            size_t* count) {
  enum Status { kNone, kActive, kInvalidated };
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  if (found.IsDefault() && found.context()->captures().HoldsDefaultQueue()) {
    return MakeError(
        ErrorKind::kCaptureImplicit,
        "The default stream is ordered against a stream that is capturing.");
  }
  const std::optional<driver::CaptureInfo> capture = found.Capture();
  *status = !capture.has_value()   ? kNone
            : capture->invalidated ? kInvalidated
                                   : kActive;
  if (*status != kActive) return absl::OkStatus();
  StoreIfWanted(id, capture->graph);
  if (graph != nullptr) ToC(capture->graph, graph);
  StoreIfWanted(dependencies, reinterpret_cast<const gpurtcNode*>(
                                  capture->dependencies.data()));
  StoreIfWanted(edges, capture->edge_data);
  StoreIfWanted(count, capture->dependencies.size());
  return absl::OkStatus();
}

absl::Status CaptureUpdateDependencies(Call& call, gpurtcStream stream,
                                       const gpurtcNode* nodes, size_t count,
                                       unsigned flags) {
  constexpr unsigned kReplace = 1;
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  RETURN_IF_ERROR(CheckFlags(flags, kReplace));
  ASSIGN_OR_RETURN(const auto handles, ToDependencies(nodes, count));
  return found.DependOn(handles, flags == kReplace);
}

absl::Status CaptureExchangeMode(Call& call, int* mode) {
  ASSIGN_OR_RETURN(const CaptureMode known, ToMode(*mode));
  *mode = static_cast<int>(
      std::exchange(call.driver().thread().capture_mode, known));
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
