"""Scenarios for the CUDA driver's cooperative launches, hints, graph editing, libraries and linker."""
import ctypes as C
import os
import struct

from bindings import KERNEL, driver_scenario as scenario, require, write_file

NOTHING = 'extern "C" __global__ void k() {}'
ADD = 'extern "C" __global__ void k(int *p, int add) { *p = *p * 2 + add; }'
CALLER = 'extern __device__ int f(); extern __device__ int v; extern "C" __global__ void k(int *p) { *p = f() + v; }'
CALLEE = "__device__ int v = 2; __device__ int f() { return 40; }"
INT, UINT = dict(kind=C.c_int), dict(kind=C.c_uint)
CUBIN, PTX, FATBINARY, OBJECT, LIBRARY, NVVM = range(6)


def ask(d, name, *args, kind=C.c_int):
    """For a getter whose output comes last: the value, or [status]."""
    value = kind(77)
    status = d.call(name, *args, value)
    return [status] if status else value.value


def launch_with(d, f, *attributes, grid=1, block=1):
    """Each attribute is (id, the integers of its value...)."""
    table = C.create_string_buffer(b"".join(struct.pack("i4x", a[0]) + struct.pack(f"{len(a) - 1}i", *a[1:]).ljust(64, b"\0") for a in attributes))
    return d.LaunchKernelEx(struct.pack("7IQQI4x", grid, 1, 1, block, 1, 1, 0, 0, C.addressof(table), len(attributes)), f, None, None)


def captured(d, f, p, *adds):
    stream, graph = d.get("StreamCreate", 1), C.c_uint64()
    require(d.StreamBeginCapture_v2(stream, 0))
    for add in adds:
        require(d.launch(f, p, struct.pack("i", add), stream=stream))
    require(d.StreamEndCapture(stream, graph))
    return graph.value


def nodes_of(d, getter, handle):
    nodes, count = (C.c_uint64 * 8)(), C.c_size_t(8)
    require(d.call(getter, handle, nodes, count))
    return nodes[:count.value]


def result_of(d, executable, p):
    require(d.MemsetD32(p, 0, 1))
    return [d.GraphLaunch(executable, 0), d.fetch(p, "i")]


@scenario("launch.cooperative")
def _(d):
    d.start()
    f = d.kernel(NOTHING)
    most = d.get("OccupancyMaxActiveBlocksPerMultiprocessor", f, 1024, 0, **INT) * d.attribute(16)

    def launch(grid, block):
        return [d.LaunchCooperativeKernel(f, grid, 1, 1, block, 1, 1, 0, 0, None), d.CtxSynchronize()]
    return {"supported": d.attribute(95), "full": launch(most, 1024), "too large": launch(most + 1, 1024), "no blocks": launch(0, 1),
            "block too large": launch(1, 1025), "null": d.LaunchCooperativeKernel(0, 1, 1, 1, 1, 1, 1, 0, 0, None),
            "as an attribute": [launch_with(d, f, (2, 1), grid=n, block=1024) for n in (most, most + 1)]}


@scenario("launch.configuration")
def _(d):
    d.start()
    f = d.kernel(NOTHING)
    return {"none": launch_with(d, f), "null": d.LaunchKernelEx(None, f, None, None), "unknown": launch_with(d, f, (999, 0)),
            "hints": {str(a): launch_with(d, f, a) for a in [(0,), (1,), (3, 1), (4, 1, 1, 1), (5, 0), (6, 1), (8, -1), (9, 0), (10, 0), (14, 50)]},
            "afterwards": d.CtxSynchronize()}


@scenario("launch.blocking")
def _(d):
    os.environ["CUDA_LAUNCH_BLOCKING"] = "1"
    d.start()
    f, p, stream = d.kernel(ADD), d.get("MemAllocHost", 4), d.get("StreamCreate", 1)
    C.c_int.from_address(p).value = 3
    return {"done at once": [d.launch(f, p, struct.pack("i", 1), stream=stream), C.c_int.from_address(p).value],
            "captured": len(nodes_of(d, "GraphGetNodes", captured(d, f, p, 1, 2))), "fault": d.launch(f, 0, struct.pack("i", 1))}


@scenario("launch.occupancy")
def _(d):
    d.start()
    f, grid, block = d.kernel(NOTHING), C.c_int(), C.c_int()

    def blocks(size, shared=0, flags=0):
        return d.out("OccupancyMaxActiveBlocksPerMultiprocessorWithFlags", f, size, shared, flags, **INT)
    return {"sizes": [blocks(n) for n in (0, -1, 1, 33, 96, 200, 672, 704)], "flags": [blocks(32, 0, n) for n in (1, 2)],
            "shared": [blocks(32, n) for n in (1, 6272, 6273, 7000, 16384, 32768, 45568, 45697, 49152)],
            "null": [d.OccupancyMaxActiveBlocksPerMultiprocessor(None, f, 32, 0), d.status("OccupancyMaxActiveBlocksPerMultiprocessor", 0, 32, 0),
                     d.OccupancyMaxPotentialBlockSize(None, block, f, None, 0, 0), d.OccupancyMaxPotentialBlockSize(grid, block, f, None, 0, -1)],
            "nothing fits": [d.OccupancyMaxPotentialBlockSize(grid, block, f, None, 1 << 20, 0), grid.value, block.value],
            "spare": [d.out("OccupancyAvailableDynamicSMemPerBlock", f, *shape) for shape in [(1, 32), (8, 256), (7, 64), (32, 32), (0, 32), (1, 0), (3, 1024)]],
            "reserved": d.attribute(111)}


@scenario("function.getters")
def _(d):
    d.start()
    image = d.image(ADD)
    module, library = d.get("ModuleLoadData", image), d.get("LibraryLoadData", image, None, None, 0, None, None, 0)
    f, kernel, offset, size = d.get("ModuleGetFunction", module, "k"), d.get("LibraryGetKernel", library, "k"), C.c_size_t(), C.c_size_t()
    return {"load": [d.FuncLoad(f), d.out("FuncIsLoaded", f, **INT), d.FuncLoad(0)], "module": d.get("FuncGetModule", f) == module,
            "library": [d.get("KernelGetLibrary", kernel) == library, d.status("KernelGetLibrary", 0)],
            "parameter": [d.KernelGetParamInfo(kernel, 1, offset, size), offset.value, size.value, d.KernelGetParamInfo(kernel, 2, offset, size)],
            "bad device": [d.status("KernelGetAttribute", 0, kernel, 99), d.KernelSetAttribute(8, 0, kernel, 99), d.KernelSetCacheConfig(kernel, 0, 99)],
            "banks": [d.out("CtxGetSharedMemConfig", **INT), d.CtxSetSharedMemConfig(2), d.out("CtxGetSharedMemConfig", **INT), d.CtxSetSharedMemConfig(9),
                      d.FuncSetSharedMemConfig(f, 1), d.FuncSetSharedMemConfig(f, 9)],
            "set": {str(n): d.FuncSetAttribute(f, n, 0) for n in (0, 4, 7, 10, 14, 15, 99)},
            "short list": d.ModuleEnumerateFunctions((C.c_uint64 * 4)(), 0, module), "long list": d.ModuleEnumerateFunctions((C.c_uint64 * 4)(), 4, module)}


@scenario("library.loading")
def _(d):
    require(d.Init(0))
    d.start()
    image, p, size = d.image("__managed__ int m = 5; __device__ int v;" + KERNEL), C.c_uint64(), C.c_size_t()
    write_file("k.cubin", image)
    library = d.get("LibraryLoadFromFile", "k.cubin", None, None, 0, None, None, 0)
    kernel = d.get("LibraryGetKernel", library, "k")
    return {"missing file": d.status("LibraryLoadFromFile", "absent", None, None, 0, None, None, 0),
            "null image": d.status("LibraryLoadData", None, None, None, 0, None, None, 0),
            "managed": [d.LibraryGetManaged(p, size, library, "m"), size.value, C.c_int.from_address(p.value).value if p.value else None],
            "missing managed": d.LibraryGetManaged(p, size, library, "x"), "missing global": d.LibraryGetGlobal(p, size, library, "x"),
            "no outputs": d.LibraryGetGlobal(None, None, library, "v"), "launch a kernel": d.run(kernel, d.alloc()),
            "no context": [d.CtxPopCurrent(None), d.status("LibraryLoadData", image, None, None, 0, None, None, 0), d.status("LibraryGetKernel", library, "k"),
                           d.status("KernelGetFunction", kernel), d.status("LibraryGetModule", library), d.status("KernelGetAttribute", 0, kernel, 0)]}


@scenario("memory.advice")
def _(d):
    d.start()
    p, plain, stream = d.get("MemAllocManaged", 1 << 16, 1), d.alloc(), d.get("StreamCreate", 0)
    on_device, on_host = 1, 2  # A location is passed as two packed integers.
    return {"advise": [d.MemAdvise(p, 1 << 16, 1, 0), d.MemAdvise_v2(p, 1 << 16, 3, on_host), d.MemAdvise(p, 1 << 16, 5, 0)],
            "prefetch": [d.MemPrefetchAsync_v2(p, 1 << 16, on_device, 0, stream), d.StreamSynchronize(stream)],
            "undo": [d.MemAdvise(p, 1 << 16, n, 0) for n in (2, 4, 6)],
            "bad advice": [d.MemAdvise(p, 8, 99, 0), d.MemAdvise(p, 0, 1, 0), d.MemAdvise(p, 8, 3, 99), d.MemAdvise(plain, 8, 1, 0)],
            "bad prefetch": [d.MemPrefetchAsync(p, 8, 99, 0), d.MemPrefetchAsync(p, 0, 0, 0), d.MemPrefetchAsync(plain, 8, 0, 0), d.MemPrefetchAsync_v2(p, 8, 0, 0, 0),
                             d.MemPrefetchAsync_v2(p, 8, on_device, 1, 0), d.MemPrefetchAsync(p, 8, -1, 0)],
            "attach": [d.StreamAttachMemAsync(stream, p, 0, n) for n in (4, 2, 1, 0, 3)],
            "bad attach": [d.StreamAttachMemAsync(0, p, 0, 4), d.StreamAttachMemAsync(stream, plain, 0, 1), d.StreamAttachMemAsync(stream, p, 8, 1)]}


@scenario("memory.more_pointer_attributes")
def _(d):
    d.start()
    p, pooled, managed, pool = d.alloc(), d.get("MemAllocAsync", 64, 0), d.get("MemAllocManaged", 64, 1), d.get("DeviceGetDefaultMemPool", 0)
    return {"values": {str(n): d.out("PointerGetAttribute", n, p) for n in (6, 8, 9, 13, 14, 16, 17)}, "pool": d.get("PointerGetAttribute", 17, pooled) == pool,
            "managed": d.out("PointerGetAttribute", 6, managed),
            "set": [d.PointerSetAttribute(C.c_int(1), 6, p), d.out("PointerGetAttribute", 6, p), d.PointerSetAttribute(C.c_int(1), 2, p), d.PointerSetAttribute(C.c_int(1), 6, 64)],
            "access": [d.out("MemPoolGetAccess", pool, struct.pack("2i", 1, 0), **INT), d.MemPoolSetAccess(pool, struct.pack("3i", 1, 0, 3), 1),
                       d.MemPoolSetAccess(pool, struct.pack("3i", 1, 0, 0), 1), d.MemPoolSetAccess(pool, struct.pack("3i", 1, 99, 3), 1)],
            "pool by location": [d.get(name, struct.pack("2i", 1, 0), 1) == pool for name in ("MemGetDefaultMemPool", "MemGetMemPool")],
            "free in order": [d.MemFreeAsync(p, 0), d.MemFreeAsync(managed, 0), d.MemFreeAsync(pooled + 8, 0)], "too much": d.status("MemAllocAsync", 1 << 50, 0)}


@scenario("context.peers")
def _(d):
    first, p = d.start(), d.alloc()
    second, q = d.start(), d.alloc()
    return {"copy": [d.MemsetD32(p, 7, 1), d.MemcpyPeer(q, second, p, first, 4), d.fetch(q, "i"), d.MemcpyPeerAsync(q, second, p, first, 4, 0)],
            "enable": [d.CtxEnablePeerAccess(first, 0), d.CtxEnablePeerAccess(second, 0), d.CtxEnablePeerAccess(0, 0), d.CtxEnablePeerAccess(first, 1)],
            "disable": d.CtxDisablePeerAccess(second), "attribute": [d.status("DeviceGetP2PAttribute", 1, 0, 0), d.status("DeviceGetP2PAttribute", 1, 0, 99)],
            "persisting cache": d.CtxResetPersistingL2Cache()}


@scenario("stream.attributes")
def _(d):
    d.start()
    first, second, value = d.get("StreamCreateWithPriority", 0, -2), d.get("StreamCreate", 0), C.create_string_buffer(64)

    def get(stream, n):
        return [d.StreamGetAttribute(stream, n, value), struct.unpack_from("i", value)[0]]
    identities = [ask(d, "StreamGetId", s, kind=C.c_uint64) for s in (0, 1, 2, first, second)]
    return {"identities": [identities.index(n) for n in identities], "null": d.StreamGetId(first, None), "at first": [get(first, n) for n in (1, 3, 8, 10)],
            "unknown": [d.StreamGetAttribute(first, n, value) for n in (0, 2, 99)],
            "set": [d.StreamSetAttribute(first, 3, struct.pack("i60x", 2)), get(first, 3), d.StreamSetAttribute(first, 8, struct.pack("i60x", -1)),
                    ask(d, "StreamGetPriority", first), d.StreamSetAttribute(first, 3, struct.pack("i60x", 9))],
            "copy": [d.StreamCopyAttributes(second, first), get(second, 3), get(second, 8)], "device": ask(d, "StreamGetDevice", first),
            "external event": [d.EventRecordWithFlags(d.get("EventCreate", 0), first, n) for n in (0, 1, 2)]}


@scenario("graph.structure")
def _(d):
    d.start()
    f, p = d.kernel(ADD), d.alloc()
    graph = captured(d, f, p, 1, 2, 3)
    a, b, c = nodes_of(d, "GraphGetNodes", graph)
    sources, targets, count = (C.c_uint64 * 8)(), (C.c_uint64 * 8)(), C.c_size_t(8)
    clone = d.get("GraphClone", graph)
    return {"edges": [d.GraphGetEdges(graph, sources, targets, count), sorted(zip(sources[:count.value], targets)) == sorted([(a, b), (b, c)])],
            "neighbours": [nodes_of(d, "GraphNodeGetDependencies", b) == [a], nodes_of(d, "GraphNodeGetDependentNodes", b) == [c]],
            "in the clone": [d.get("GraphNodeFindInClone", b, clone) == nodes_of(d, "GraphGetNodes", clone)[1], d.status("GraphNodeFindInClone", b, graph)],
            "remove an edge": [d.GraphRemoveDependencies(graph, C.c_uint64(b), C.c_uint64(c), 1) for _ in range(2)],
            "destroy a node": [d.GraphDestroyNode(c), result_of(d, d.get("GraphInstantiateWithFlags", graph, 0), p)],
            "the clone is whole": result_of(d, d.get("GraphInstantiateWithFlags", clone, 0), p),
            "flags": [ask(d, "GraphExecGetFlags", d.get("GraphInstantiateWithFlags", clone, 1), kind=C.c_uint64)] + [d.status("GraphInstantiateWithFlags", clone, n) for n in (2, 8, 16)]}


@scenario("graph.updates")
def _(d):
    d.start()
    f, p, report = d.kernel(ADD), d.alloc(), C.create_string_buffer(24)
    graph, parent, other = captured(d, f, p, 1, 2), d.get("GraphCreate", 0), d.get("GraphCreate", 0)
    executable, last = d.get("GraphInstantiateWithFlags", graph, 0), nodes_of(d, "GraphGetNodes", graph)[1]
    child = d.get("GraphAddChildGraphNode", parent, None, 0, graph)
    d.get("GraphAddEmptyNode", other, C.c_uint64(d.get("GraphAddEmptyNode", other, None, 0)), 1)

    def update(source):
        return [d.GraphExecUpdate_v2(executable, source, report), struct.unpack_from("i", report)[0], result_of(d, executable, p)]
    return {"disable": [d.GraphNodeSetEnabled(executable, last, 0), ask(d, "GraphNodeGetEnabled", executable, last), result_of(d, executable, p),
                        d.GraphNodeSetEnabled(executable, last, 1)],
            "same shape": update(captured(d, f, p, 10, 20)), "longer": update(captured(d, f, p, 1, 1, 1)), "other types": update(other),
            "child": [ask(d, "GraphNodeGetType", child), result_of(d, d.get("GraphInstantiateWithFlags", parent, 0), p)]}


@scenario("link.kinds_and_logs")
def _(d):
    d.start()
    caller, callee = (d.image(source, "-rdc=true") for source in (CALLER, CALLEE))
    text, log, state, image = d.image(CALLEE, "-rdc=true", kind="PTX"), C.create_string_buffer(4096), C.c_uint64(), C.c_uint64()
    values = (C.c_uint64 * 2)(C.addressof(log), 4096)
    require(d.LinkCreate(2, (C.c_int * 2)(5, 6), values, state))
    write_file("callee.ptx", text.rstrip(b"\0"))
    seen = {"named": [d.LinkAddData(state.value, CUBIN, caller, len(caller), "a", 0, None, None), d.LinkComplete(state.value, image, None), b"_Z1fv" in log.value]}
    require(d.LinkCreate(0, None, None, state))
    return {**seen, "from a file": [d.LinkAddData(state.value, CUBIN, caller, len(caller), None, 0, None, None), d.LinkAddFile(state.value, PTX, "callee.ptx", 0, None, None),
                                    d.LinkComplete(state.value, image, C.c_size_t())],
            "PTX as a binary": d.link((CUBIN, text))[0][0], "a binary as PTX": d.link((PTX, callee))[0][0],
            "garbage": [d.link((kind, b"garbage garbage\0"))[0][0] for kind in (FATBINARY, OBJECT, LIBRARY)],
            "null data": d.LinkAddData(state.value, PTX, None, 4, "a", 0, None, None), "no bytes": d.link((PTX, b""))[0][0],
            "newer": d.link((CUBIN, d.image(CALLEE, "-rdc=true", arch="sm_100")))[0], "older": d.link((CUBIN, d.image(CALLEE, "-rdc=true", arch="sm_80")))[0],
            "newer PTX": d.link((PTX, d.image(CALLEE, "-rdc=true", arch="compute_100", kind="PTX")))[0], "whole program": d.link((CUBIN, d.image(KERNEL)))[0],
            "complete but relocatable": d.status("ModuleLoadData", d.image(KERNEL, "-rdc=true")),
            "link-time IR": d.status("ModuleLoadData", d.image(KERNEL, "-dlto", kind="LTOIR")), "unknown option": d.LinkCreate(1, C.c_int(999), values, state)}
