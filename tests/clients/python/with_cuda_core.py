"""cuda.core: separate compilation, a pool of host memory, a graph that holds another, and one that loops."""
import numpy as np
from cuda.core import (Device, LaunchConfig, Linker, LinkerOptions, PinnedMemoryResource, Program, ProgramOptions,
                       launch)

CALLER = '__device__ int step(int); extern "C" __global__ void k(int* x) { x[threadIdx.x] = step(x[threadIdx.x]); }'
CALLEE = "__device__ int step(int x) { return 2 * x + 1; }"

device = Device()
device.set_current()
stream, arch = device.create_stream(), f"sm_{device.arch}"
units = [Program(source, "c++", ProgramOptions(arch=arch, relocatable_device_code=True)).compile("cubin")
         for source in (CALLER, CALLEE)]
kernel = Linker(*units, options=LinkerOptions(arch=arch)).link("cubin").get_kernel("k")

buffer = PinnedMemoryResource().allocate(4 * 32, stream=stream)
stream.sync()
values = np.from_dlpack(buffer).view(np.int32)
values[:] = np.arange(32)

inner, outer = (device.create_graph_builder() for _ in range(2))
launch(inner.begin_building(), LaunchConfig(grid=1, block=32), kernel, buffer)
inner.end_building()
launch(outer.begin_building(), LaunchConfig(grid=1, block=32), kernel, buffer)
outer.embed(inner)
outer.end_building().complete().launch(stream)
stream.sync()
np.testing.assert_array_equal(values, 4 * np.arange(32) + 3)

HALVE = """extern "C" __device__ void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
extern "C" __global__ void halve(cudaGraphConditionalHandle again, int* x) {
  ++x[0];
  cudaGraphSetConditional(again, x[31] /= 2);
}"""
halve = Program(HALVE, "c++", ProgramOptions(arch=arch)).compile("cubin").get_kernel("halve")
looping = device.create_graph_builder().begin_building()
again = looping.create_condition(default_value=1)
body = looping.while_loop(again).begin_building()
launch(body, LaunchConfig(grid=1, block=1), halve, again, buffer)
body.end_building()
looping.end_building().complete().launch(stream)
stream.sync()
np.testing.assert_array_equal(values[[0, 31]], [3 + 7, 0])
buffer.close(stream)
