"""cuda.core: separate compilation, a pool of host memory, and a graph that holds another."""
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
buffer.close(stream)
