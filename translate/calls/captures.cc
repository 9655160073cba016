// Stream capture.
#include <utility>

#include "translate/calls/arguments.h"

namespace gpurtc::calls {

using driver::CaptureMode;

absl::Status CaptureBegin(Call& call, gpurtcStream stream, int mode) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  ASSIGN_OR_RETURN(const CaptureMode decoded, DecodeCaptureMode(mode));
  return call.driver().graphs().BeginCapture(found, decoded);
}

absl::Status CaptureBeginToGraph(Call& call, gpurtcStream stream,
                                 gpurtcGraph graph, const gpurtcNode* nodes,
                                 size_t count, int mode) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  ASSIGN_OR_RETURN(const CaptureMode decoded, DecodeCaptureMode(mode));
  driver::CaptureTarget target = {.graph = nullptr, .was_given = true};
  ASSIGN_OR_RETURN(target.graph, call.driver().graphs().Find(FromC(graph)));
  ASSIGN_OR_RETURN(target.dependencies, DecodeDependencies(nodes, count));
  return found.BeginCapture(decoded, std::move(target));
}

absl::Status CaptureEnd(Call& call, gpurtcStream stream, gpurtcGraph* graph) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  const absl::StatusOr<driver::Handle> ended =
      call.driver().graphs().EndCapture(found,
                                        /*wants_graph=*/graph != nullptr);
  if (graph != nullptr) ToC(ended.value_or(0), graph);
  return ended.status();
}

absl::Status CaptureGetInfo(Call& call, gpurtcStream stream, int* status,
                            uint64_t* id, gpurtcGraph* graph,
                            const gpurtcNode** dependencies, const void** edges,
                            size_t* count) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  ASSIGN_OR_RETURN(const auto capture, found.QueryCapture());
  *status = !capture.has_value()   ? GPURTC_CAPTURE_NONE
            : capture->invalidated ? GPURTC_CAPTURE_INVALIDATED
                                   : GPURTC_CAPTURE_ACTIVE;
  if (*status != GPURTC_CAPTURE_ACTIVE) return absl::OkStatus();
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
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_DEPENDENCIES_SET));
  ASSIGN_OR_RETURN(const auto handles, DecodeDependencies(nodes, count));
  return found.DependOn(handles, flags == GPURTC_DEPENDENCIES_SET);
}

absl::Status CaptureExchangeMode(Call& call, int* mode) {
  ASSIGN_OR_RETURN(const CaptureMode decoded, DecodeCaptureMode(*mode));
  *mode = Encode(std::exchange(call.driver().thread().capture_mode, decoded));
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
