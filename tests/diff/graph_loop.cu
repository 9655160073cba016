// Runs a graph's loop twenty times, and then once more with a habit of 32
// lanes.
#include <cuda_runtime.h>

struct State {
  int count;
  int limit;
  int leader;
};

__global__ void step(State* state, cudaGraphConditionalHandle again) {
  const int leader = __shfl_sync(~0u, threadIdx.x, 0);
  if (threadIdx.x != 63) return;
  if (state->count == 40) state->leader = leader;
  cudaGraphSetConditional(again, ++state->count < state->limit);
}

__global__ void allow(State* state, int steps) { state->limit += steps; }
__global__ void report(const State* state, int* out) { *out = state->leader; }

int main() {
  State* state = nullptr;
  int* out = nullptr;
  cudaMalloc(&state, sizeof(State));
  cudaMemset(state, 0, sizeof(State));
  cudaMalloc(&out, sizeof(int));
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);

  cudaGraph_t graph = nullptr;
  cudaGraphCreate(&graph, 0);
  cudaGraphNodeParams loop = {};
  loop.type = cudaGraphNodeTypeConditional;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1,
                                   cudaGraphCondAssignDefault);
  cudaGraphNode_t node = nullptr;
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop);
  cudaStreamBeginCaptureToGraph(stream, loop.conditional.phGraph_out[0],
                                nullptr, nullptr, 0,
                                cudaStreamCaptureModeGlobal);
  step<<<1, 64, 0, stream>>>(state, loop.conditional.handle);
  cudaStreamEndCapture(stream, nullptr);
  cudaGraphExec_t executable = nullptr;
  cudaGraphInstantiate(&executable, graph, 0);

  for (int round = 0; round <= 20; ++round) {
    allow<<<1, 1, 0, stream>>>(state, round < 20 ? 2 : 1);
    cudaGraphLaunch(executable, stream);
  }
  report<<<1, 1, 0, stream>>>(state, out);
  return cudaStreamSynchronize(stream);
}
