"""Usage: run_kernels.py API LIB_DIR FILE [OPTION...]. Runs each KERNEL of FILE, as kernels/common.h describes."""
import ctypes as C
import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[1] / "conformance/kernels"))
from check_kernels import Device, Failure, compile_case  # noqa: E402

N = 1000
SIZE = C.c_size_t(4 * N)
Ints = C.c_int * N


def buffers(device):
    def allocate(call="MemAlloc", *more):
        pointer = C.c_void_p()
        device.call(call, C.byref(pointer), SIZE, *more)
        return pointer

    def holding(values):
        pointer = allocate()
        device.call("MemcpyHtoD", pointer, Ints(*values), SIZE)
        return pointer

    is_hip = device.prefix == "hip"
    freed = holding([])
    device.call("Free" if is_hip else "MemFree_v2", freed)
    managed = allocate("MallocManaged" if is_hip else "MemAllocManaged", 1)
    C.memset(managed, 0, 2 * N)
    pinned = allocate("HostMalloc" if is_hip else "MemHostAlloc", 0)
    return [holding(range(N)), holding([]), holding([]), allocate(), managed, freed, C.cast(HOST, C.c_void_p), pinned]


HOST = Ints()
api, lib_dir, path, *options = sys.argv[1:]
path = Path(path)
device = Device(api, lib_dir)
if api == "hiprtc":
    # Without NDEBUG, HIP traps at a mask that names an absent lane, and the checker's own rules would go untested.
    options += ["-DHIP_ENABLE_WARP_SYNC_BUILTINS", "-DNDEBUG"]
source = path.read_text()
if path.suffix == ".ptx":
    image = source.encode()
else:
    text = f'{(path.parent / "common.h").read_text()}\n#line 1 "{path}"\n{source}'
    image = compile_case(api, lib_dir, SimpleNamespace(name="all", source=text, options=[]), options)

module = C.c_void_p()
device.call("ModuleLoadData", C.byref(module), image)
kernels = list(enumerate(re.findall(r"^(?:// )?KERNEL\((\w+), (\d+), (\d+)(.*)\)", source, re.M)))
for index, (name, blocks, threads, more) in kernels[int(os.environ.get("FIRST_KERNEL", 0)):]:
    kernel, pointers = C.c_void_p(), buffers(device)
    device.call("ModuleGetFunction", C.byref(kernel), module, name.encode())
    shared = int(re.search(r"shared = (\d+)|$", more)[1] or 0)
    arguments = (C.c_void_p * len(pointers))(*map(C.addressof, pointers))
    launch = (kernel, int(blocks), 1, 1, int(threads), 1, 1, shared, None, arguments)
    device.call(*(("LaunchCooperativeKernel", *launch) if "cooperative" in more else ("LaunchKernel", *launch, None)))
    try:
        device.call("CtxSynchronize")
    except Failure:
        print("stopped", name, flush=True)  # The error is sticky, so the rest need a new process.
        os.execve(sys.executable, [sys.executable, "-B", *sys.argv], os.environ | {"FIRST_KERNEL": str(index + 1)})
if any(HOST):
    sys.exit("a kernel wrote to the host's memory")
