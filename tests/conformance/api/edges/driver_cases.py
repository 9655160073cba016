"""More scenarios for the CUDA driver: state getters, stream order, pitched and managed memory."""
import ctypes as C
import struct
import threading

from bindings import KERNEL, driver_scenario as scenario, require

NOTHING = 'extern "C" __global__ void k() {}'
PAIR = 'extern "C" __global__ void k(int *p, int v) { *p = v; }'
STATIC_SHARED = 'extern "C" __global__ void k(int *p) { __shared__ int s[256]; s[threadIdx.x] = *p; __syncthreads(); *p = s[p[1]]; }'
HOST_FUNCTION = C.CFUNCTYPE(None, C.c_void_p)
INT, UINT = dict(kind=C.c_int), dict(kind=C.c_uint)


class Gate:
    """Holds a stream until open() is called."""

    def __init__(self, d, stream):
        self.event = threading.Event()
        self.function = HOST_FUNCTION(lambda _: self.event.wait(5) and None)
        require(d.LaunchHostFunc(stream, self.function, None))

    def open(self):
        self.event.set()


@scenario("device.getters")
def _(d):
    require(d.Init(0))
    text, major = C.create_string_buffer(64), C.c_int()
    return {"every attribute": [n for n in range(1, 150) if d.status("DeviceGetAttribute", n, 0)],
            "null attribute": d.DeviceGetAttribute(None, 1, 0), "null memory": d.DeviceTotalMem(None, 0),
            "memory of a bad device": d.status("DeviceTotalMem", 99), "name of a bad device": d.DeviceGetName(text, 64, 99),
            "null minor": d.DeviceComputeCapability(major, None, 0),
            "uuid": d.DeviceGetUuid_v2(text, 0), "null uuid": d.DeviceGetUuid_v2(None, 0),
            "bus id": [d.DeviceGetPCIBusId(text, 64, 0), len(text.value), d.out("DeviceGetByPCIBusId", text, **INT)],
            "unknown bus id": d.status("DeviceGetByPCIBusId", "00ff:ff:1f.0"),
            "its own peer": d.out("DeviceCanAccessPeer", 0, 0, **INT)}


@scenario("context.getters")
def _(d):
    context, least, greatest, version = d.start(), C.c_int(9), C.c_int(9), C.c_uint()
    return {"flags": d.out("CtxGetFlags", **UINT), "api version": [d.CtxGetApiVersion(context, version), version.value],
            "priorities": [d.CtxGetStreamPriorityRange(least, greatest), least.value, greatest.value],
            "no priorities wanted": d.CtxGetStreamPriorityRange(None, None), "null device": d.CtxGetDevice(None),
            "null current": d.CtxGetCurrent(None), "cache": [d.CtxSetCacheConfig(2), d.out("CtxGetCacheConfig", **INT)],
            "bad cache": d.CtxSetCacheConfig(9), "limits": [d.out("CtxGetLimit", n) for n in (0, 2, 3, 4, 5, 99)],
            "set stack": [d.CtxSetLimit(0, 4096), d.out("CtxGetLimit", 0)], "set unknown": d.CtxSetLimit(99, 1),
            "huge stack": d.CtxSetLimit(0, 1 << 30), "memory info, null": [d.MemGetInfo(None, None), d.MemGetInfo(C.c_size_t(), None)],
            "profiler": [d.ProfilerStart(), d.ProfilerStop()], "detach": [d.CtxDetach(context), d.out("CtxGetCurrent")]}


@scenario("context.destroyed_by_another_thread")
def _(d):
    context = d.start()
    thread = threading.Thread(target=lambda: d.CtxDestroy(context))
    thread.start()
    thread.join()
    return {"still current": d.get("CtxGetCurrent") == context, "allocate": d.status("MemAlloc", 16), "pop": d.status("CtxPopCurrent")}


@scenario("context.owns_its_memory")
def _(d):
    d.start()
    second, p, host = d.start(), d.alloc(), C.create_string_buffer(8)
    require(d.CtxPopCurrent(None))
    return {"from another context": d.MemcpyHtoD(p, host, 8), "destroy": d.CtxDestroy(second), "afterwards": d.MemcpyHtoD(p, host, 8),
            "free": d.MemFree(p)}


@scenario("context.calls_with_none_current")
def _(d):
    d.start()
    p, pinned, host, module = d.alloc(), d.get("MemAllocHost", 64), C.create_string_buffer(8), d.module()
    stream, event, f = d.get("StreamCreate", 0), d.get("EventCreate", 0), d.kernel(NOTHING)
    require(d.CtxPopCurrent(None))
    return {"copy": d.MemcpyHtoD(p, host, 8), "empty copy": d.MemcpyHtoD(p, host, 0), "memset": d.MemsetD8(p, 0, 8),
            "launch": d.launch(f), "launch on a stream": d.launch(f, stream=stream), "async copy": d.MemcpyHtoDAsync(p, pinned, 8, stream),
            "stream": d.StreamSynchronize(stream),
            "event": [d.EventRecord(event, stream), d.EventSynchronize(event), d.EventQuery(event), d.EventDestroy(event)],
            "function": d.status("ModuleGetFunction", module, "k"), "attribute": d.status("FuncGetAttribute", 0, f),
            "pointer": d.status("PointerGetAttribute", 2, p), "range": d.MemGetAddressRange(None, None, p),
            "destroy stream": d.StreamDestroy(stream), "unload": d.ModuleUnload(module), "free": [d.MemFree(p), d.MemFreeHost(pinned)]}


@scenario("primary.flags")
def _(d):
    require(d.Init(0))
    flags, active = C.c_uint(), C.c_int()
    return {"set": d.DevicePrimaryCtxSetFlags(0, 4), "state": [d.DevicePrimaryCtxGetState(0, flags, active), flags.value, active.value],
            "bad flags": d.DevicePrimaryCtxSetFlags(0, 3), "null state": d.DevicePrimaryCtxGetState(0, None, None),
            "reset while inactive": d.DevicePrimaryCtxReset(0), "bad device": d.status("DevicePrimaryCtxRetain", 99),
            "null output": d.DevicePrimaryCtxRetain(None, 0)}


@scenario("sticky.after_primary_reset")
def _(d):
    require(d.Init(0))
    require(d.CtxSetCurrent(d.get("DevicePrimaryCtxRetain", 0)))
    f, module = d.kernel('extern "C" __global__ void k() { __trap(); }'), d.module()
    stream, event = d.get("StreamCreate", 0), d.get("EventCreate", 0)
    return {"run": d.run(f), "event": [d.EventQuery(event), d.EventSynchronize(event), d.EventDestroy(event)],
            "stream": [d.StreamSynchronize(stream), d.StreamDestroy(stream)], "attribute": d.status("FuncGetAttribute", 0, f),
            "module": [d.status("ModuleGetFunction", module, "k"), d.ModuleUnload(module)], "flags": d.status("CtxGetFlags"),
            "reset": d.DevicePrimaryCtxReset(0), "retain": d.status("DevicePrimaryCtxRetain", 0), "allocate": d.status("MemAlloc", 16)}


@scenario("memory.copies")
def _(d):
    d.start()
    a, b, pinned, host = d.alloc(64), d.alloc(64), d.get("MemAllocHost", 64), C.create_string_buffer(b"12345678", 256)
    return {"any direction": [d.Memcpy(a, host, 8), d.Memcpy(b, a, 8), d.Memcpy(pinned, b, 8), d.CtxSynchronize(), C.string_at(pinned, 8).decode()],
            "host to host": d.Memcpy(C.create_string_buffer(8), host, 8), "over the end": d.Memcpy(a, host, 65),
            "DtoD over the end": d.MemcpyDtoD(a + 8, b, 64), "DtoD from host memory": d.MemcpyDtoD(a, host, 8),
            "DtoD from pinned": d.MemcpyDtoD(a, pinned, 8), "HtoD into pinned": d.MemcpyHtoD(pinned, host, 8),
            "HtoD into host memory": d.MemcpyHtoD(C.create_string_buffer(8), host, 8), "over the end of pinned": d.MemcpyDtoH(pinned + 32, a, 64),
            "memset pinned": d.MemsetD8(pinned, 1, 8), "memset host memory": d.MemsetD8(host, 1, 8), "afterwards": d.CtxSynchronize()}


@scenario("memory.host_flags")
def _(d):
    d.start()
    pinned, p, plain = d.get("MemHostAlloc", 64, 3), d.alloc(), C.create_string_buffer(1 << 14)
    status, mapped = d.out("MemHostGetDevicePointer", pinned + 8, 0)
    return {"flags": d.out("MemHostGetFlags", pinned, **UINT), "bad flags": d.status("MemHostAlloc", 64, 0x100),
            "flags of plain pinned": d.out("MemHostGetFlags", d.get("MemAllocHost", 8), **UINT), "zero size": d.out("MemHostAlloc", 0, 0),
            "mapped": [status, mapped == pinned + 8], "mapped, bad flags": d.status("MemHostGetDevicePointer", pinned, 1),
            "mapped, host memory": d.status("MemHostGetDevicePointer", plain, 0), "mapped, device memory": d.status("MemHostGetDevicePointer", p, 0),
            "free null": d.MemFreeHost(None), "free as device memory": d.MemFree(pinned), "register null": d.MemHostRegister(None, 8, 0),
            "register nothing": d.MemHostRegister(plain, 0, 0), "register, bad flags": d.MemHostRegister(plain, 64, 0x100),
            "register pinned": d.MemHostRegister(pinned, 64, 0), "register device memory": d.MemHostRegister(p, 64, 0),
            "overlap": [d.MemHostRegister(plain, 8192, 0), d.MemHostRegister(C.addressof(plain) + 4096, 8192, 0)],
            "free registered": d.MemFreeHost(plain), "unregister inside": d.MemHostUnregister(C.addressof(plain) + 8),
            "unregister pinned": d.MemHostUnregister(pinned), "unregister null": d.MemHostUnregister(None)}


@scenario("memory.managed")
def _(d):
    d.start()
    p = d.get("MemAllocManaged", 64, 1)
    return {"kernel writes": [d.run(d.kernel(), p), C.c_int.from_address(p).value], "managed": d.out("PointerGetAttribute", 8, p, **UINT),
            "type": d.out("PointerGetAttribute", 2, p, **UINT), "no flags": d.status("MemAllocManaged", 64, 0),
            "zero size": d.out("MemAllocManaged", 0, 1), "free as pinned": d.MemFreeHost(p), "free": d.MemFree(d.get("MemAllocManaged", 64, 2))}


@scenario("memory.pointer_attributes")
def _(d):
    context, p, pinned, host = d.start(), d.alloc(1000), d.get("MemAllocHost", 64), C.create_string_buffer(8)
    kind, ordinal = C.c_uint(9), C.c_int(9)

    def several(address):
        outputs = (C.c_void_p * 2)(C.addressof(kind), C.addressof(ordinal))
        return [d.PointerGetAttributes(2, (C.c_int * 2)(2, 9), outputs, address), kind.value, ordinal.value]
    return {"context": d.get("PointerGetAttribute", 1, p) == context, "device pointer": d.get("PointerGetAttribute", 3, p + 8) == p + 8,
            "host pointer": d.status("PointerGetAttribute", 4, p), "of pinned": d.get("PointerGetAttribute", 4, pinned) == pinned,
            "pinned type": d.out("PointerGetAttribute", 2, pinned, **UINT), "start": d.get("PointerGetAttribute", 11, p + 8) == p,
            "size": d.out("PointerGetAttribute", 12, p), "unknown": d.status("PointerGetAttribute", 999, p),
            "several": several(p), "several, host memory": several(host)}


@scenario("memory.pitched")
def _(d):
    d.start()
    p, pitch = C.c_uint64(), C.c_size_t()
    seen = {"allocate": [d.MemAllocPitch(p, pitch, 10, 3, 4), pitch.value], "bad element": d.MemAllocPitch(C.c_uint64(), C.c_size_t(), 10, 3, 3),
            "no width": d.MemAllocPitch(C.c_uint64(), C.c_size_t(), 0, 3, 4)}
    rows, step = p.value, pitch.value
    return {**seen, "fill": [d.MemsetD8(rows, 0, 3 * step), d.MemsetD2D8_v2(rows + 1, step, 7, 2, 2), [d.fetch(rows + y * step, "4B") for y in range(3)]],
            "wider than the pitch": d.MemsetD2D8_v2(rows, 4, 7, 8, 2), "too many rows": d.MemsetD2D8_v2(rows, step, 7, 8, 4)}


@scenario("memory.stream_ordered")
def _(d):
    d.start()
    stream = d.get("StreamCreate", 1)
    p = d.get("MemAllocAsync", 64, stream)
    return {"use": [d.launch(d.kernel(), p, stream=stream), d.StreamSynchronize(stream), d.fetch(p, "i")], "free": d.MemFreeAsync(p, stream),
            "zero size": d.out("MemAllocAsync", 0, stream), "free null": d.MemFreeAsync(0, stream), "plain free": d.MemFree(d.get("MemAllocAsync", 64, stream))}


@scenario("module.variables")
def _(d):
    d.start()
    module, p = d.module("__device__ int v[4];"), C.c_uint64()
    require(d.ModuleGetGlobal(p, None, module, "v"))
    return {"write": d.MemcpyHtoD(p.value, bytes(64), 16), "over the end": d.MemcpyHtoD(p.value, bytes(64), 20), "free": d.MemFree(p.value),
            "empty name": d.ModuleGetGlobal(p, None, module, ""), "null name": d.ModuleGetGlobal(p, None, module, None),
            "null module": d.ModuleGetGlobal(p, None, 0, "v"), "loading mode": d.status("ModuleGetLoadingMode")}


@scenario("launch.short_buffer")
def _(d):
    d.start()
    f, p = d.kernel(PAIR), d.alloc()
    packed, buffer = struct.pack("Qi", p, 5), C.create_string_buffer(16)
    return {"short": d.run_packed(f, packed, size=8), "size 0": d.run_packed(f, packed, size=0),
            "no size": d.run(f, extra=(C.c_uint64 * 3)(1, C.addressof(buffer), 0)), "only the end": d.run(f, extra=(C.c_uint64 * 1)(0)),
            "nothing to pass": d.run_packed(d.kernel(NOTHING), b""), "only the end, nothing to pass": d.run(d.kernel(NOTHING), extra=(C.c_uint64 * 1)(0))}


@scenario("launch.attributes")
def _(d):
    d.start()
    f, p, optin = d.kernel(STATIC_SHARED), d.alloc(), d.attribute(97)
    grid, block = C.c_int(), C.c_int()

    def blocks(size, shared):
        return d.out("OccupancyMaxActiveBlocksPerMultiprocessor", f, size, shared, **INT)
    return {"values": {str(n): d.out("FuncGetAttribute", n, f, **INT) for n in (0, 1, 2, 3, *range(5, 17))},
            "static counts": [d.run(f, p, shared=48128), d.run(f, p, shared=48129)],
            "opt in": [d.FuncSetAttribute(f, 8, optin - 1023), d.FuncSetAttribute(f, 8, -1)],
            "carve-out": [d.FuncSetAttribute(f, 9, n) for n in (-2, -1, 50, 101)], "cache": [d.FuncSetCacheConfig(f, n) for n in (1, 9)],
            "occupancy": [blocks(32, 0), blocks(100, 0), blocks(1024, 0), blocks(1025, 0), blocks(32, 50000)],
            "best block": [d.OccupancyMaxPotentialBlockSize(grid, block, f, None, 0, 0), grid.value // d.attribute(16), block.value],
            "best block, limited": [d.OccupancyMaxPotentialBlockSize(grid, block, f, None, 0, 200), grid.value // d.attribute(16), block.value]}


@scenario("stream.getters")
def _(d):
    context, stream = d.start(), d.get("StreamCreateWithPriority", 1, -1000)

    def ask(name, handle, out):
        return [d.call(name, handle, out), out.value]
    return {"flags": ask("StreamGetFlags", stream, C.c_uint()), "priority": ask("StreamGetPriority", stream, C.c_int()),
            "default": [ask("StreamGetFlags", 0, C.c_uint(9)), ask("StreamGetPriority", 0, C.c_int(9))], "per thread": ask("StreamGetFlags", 2, C.c_uint(9)),
            "context": ask("StreamGetCtx", stream, C.c_uint64()) == [0, context], "capturing": ask("StreamIsCapturing", stream, C.c_int(9)),
            "wait, bad flags": d.StreamWaitEvent(stream, d.get("EventCreate", 0), 8), "destroy per thread": d.StreamDestroy(2)}


@scenario("stream.default_stream_order")
def _(d):
    d.start()
    f, blocking, free = d.kernel(NOTHING), d.get("StreamCreate", 0), d.get("StreamCreate", 1)
    require(d.run(f)[1])
    gate = Gate(d, blocking)
    seen = {"default sees a blocking stream": d.StreamQuery(0)}
    gate.open()
    require(d.CtxSynchronize())
    gate = Gate(d, 0)
    seen.update({"idle blocking stream": d.StreamQuery(blocking), "blocking": [d.launch(f, stream=blocking), d.StreamQuery(blocking)],
                 "per thread": [d.launch(f, stream=2), d.StreamQuery(2)], "non-blocking": [d.launch(f, stream=free), d.StreamSynchronize(free), d.StreamQuery(0)]})
    gate.open()
    return {**seen, "afterwards": d.CtxSynchronize()}


@scenario("stream.pageable_source_is_captured")
def _(d):
    d.start()
    p, stream, host = d.alloc(), d.get("StreamCreate", 1), C.create_string_buffer(b"\7", 4)
    gate = Gate(d, stream)
    seen = {"copy": d.MemcpyHtoDAsync(p, host, 4, stream), "still held": d.StreamQuery(stream), "destroy while busy": d.StreamDestroy(stream)}
    host[0] = 9
    gate.open()
    return {**seen, "result": [d.CtxSynchronize(), d.fetch(p, "i")]}


@scenario("stream.calls_from_a_host_function")
def _(d):
    context, seen = d.start(), {}
    stream = d.get("StreamCreate", 1)
    function = HOST_FUNCTION(lambda _: seen.update({"adopt": d.CtxSetCurrent(context), "allocate": d.status("MemAlloc", 16), "synchronise": d.StreamSynchronize(stream),
                                                    "count": d.status("DeviceGetCount")}))
    callback = C.CFUNCTYPE(None, C.c_uint64, C.c_int, C.c_uint64)(lambda s, status, data: seen.update({"callback": [s == stream, status, data]}))
    statuses = [d.LaunchHostFunc(stream, function, None), d.StreamAddCallback(stream, callback, 77, 0), d.StreamAddCallback(stream, callback, 0, 1), d.StreamSynchronize(stream)]
    return {**seen, "statuses": statuses}


@scenario("library.getters")
def _(d):
    d.start()
    library = d.get("LibraryLoadData", d.image("__device__ int v = 3;" + KERNEL), None, None, 0, None, None, 0)
    kernel, p, size = d.get("LibraryGetKernel", library, "k"), C.c_uint64(), C.c_size_t()
    return {"global": [d.LibraryGetGlobal(p, size, library, "v"), size.value, d.fetch(p.value, "i")], "count": d.out("LibraryGetKernelCount", library, **UINT),
            "attribute": d.out("KernelGetAttribute", 0, kernel, 0, **INT), "set": [d.KernelSetAttribute(8, 64, kernel, 0), d.out("FuncGetAttribute", 8, d.get("KernelGetFunction", kernel), **INT)],
            "unload its module": d.ModuleUnload(d.get("LibraryGetModule", library)),
            "null library": d.status("LibraryGetKernel", 0, "k"), "null kernel": d.status("KernelGetFunction", 0), "unload null": d.LibraryUnload(0)}
