"""Scenarios for the CUDA driver's virtual memory, interprocess handles and hints about ranges."""
import ctypes as C
import multiprocessing
import os
import struct
import threading

from bindings import driver_scenario as scenario, require

UNIT = 2 << 20
NONE, READ, READ_AND_WRITE = 0, 1, 3
ON_DEVICE = struct.pack("2i", 1, 0)
REQUIRED_BLOCK = """.version 7.0
.target sm_75
.address_size 64
.visible .entry k(.param .u64 count) .reqntid 8, 4 { .reg .u64 p; ld.param.u64 p, [count]; red.global.add.u32 [p], 1; ret; }"""


class Handle(C.Structure):
    _fields_ = [("bytes", C.c_ubyte * 64)]


def properties(kind=1, handles=0, location=1, device=0):
    return struct.pack("4i16x", kind, handles, location, device)


def reserve(d, units):
    return d.get("MemAddressReserve", units * UNIT, 0, 0, 0)


def create(d, units=1, **how):
    return d.get("MemCreate", units * UNIT, properties(**how), 0)


def allow(d, address, units, flags=READ_AND_WRITE, device=0):
    return d.MemSetAccess(address, units * UNIT, struct.pack("3i", 1, device, flags), 1)


def mapped(d, memory, flags=READ_AND_WRITE):
    address = reserve(d, 1)
    require(d.MemMap(address, UNIT, 0, memory, 0) or allow(d, address, 1, flags))
    return address


def beside(d, work):
    """Starts work(pipe) in another process, which must be before the driver starts. Its result is its last message."""
    ours, theirs = multiprocessing.Pipe()
    if os.fork() == 0:
        try:
            ours.close()
            d.start()
            theirs.send(work(theirs))
        finally:
            os._exit(0)
    theirs.close()
    return ours


@scenario("virtual.stripes_and_aliases")
def _(d):
    d.start()
    p, first, second = reserve(d, 3), create(d), create(d)
    seen = {"supported": [d.attribute(102), d.attribute(103)], "granularity": [d.out("MemGetAllocationGranularity", properties(), n) for n in range(3)],
            "aligned": [p % UNIT, d.get("MemAddressReserve", UNIT, 1 << 30, 0, 0) % (1 << 30)],
            "map": [d.MemMap(p + n * UNIT, UNIT, 0, memory, 0) for n, memory in enumerate((first, second, first))],
            "no access yet": [d.out("MemGetAccess", ON_DEVICE, p), d.MemcpyHtoD(p, b"1234", 4)],
            "allow": [allow(d, p, 3), d.out("MemGetAccess", ON_DEVICE, p + UNIT)], "release": [d.MemRelease(first), d.MemRelease(second)]}
    base, size = C.c_uint64(), C.c_size_t()
    return {**seen, "across": [d.MemcpyHtoD(p + UNIT - 4, struct.pack("2i", 5, 6), 8), d.fetch(p + UNIT - 4, "2i"), d.MemsetD8(p + UNIT + 8, 0, UNIT)],
            "alias": [d.run(d.kernel(), p), d.fetch(p + 2 * UNIT, "i"), d.fetch(p + 3 * UNIT - 4, "i")], "past the end": d.MemsetD8(p + 3 * UNIT - 4, 0, 8),
            "range": [d.MemGetAddressRange(base, size, p + UNIT + 8), (base.value - p) / UNIT, size.value / UNIT],
            "attributes": {str(n): d.out("PointerGetAttribute", n, p) for n in (1, 2, 8, 9, 10, 13, 16)}, "still mapped": d.MemAddressFree(p, 3 * UNIT),
            "unmap": [d.MemUnmap(p, 3 * UNIT), d.MemcpyHtoD(p, b"1234", 4), d.MemAddressFree(p, 3 * UNIT)]}


@scenario("virtual.bad_arguments")
def _(d):
    d.start()
    p, memory, small = reserve(d, 4), create(d, 2), create(d)
    return {"reserve": [d.status("MemAddressReserve", *row) for row in ((0, 0, 0, 0), (100, 0, 0, 0), (4096, 0, 0, 0), (UNIT, 3, 0, 0), (UNIT, 0, 8, 0), (UNIT, 0, 0, 1), (1 << 60, 0, 0, 0))],
            "create": [d.status("MemCreate", *row) for row in ((0, properties(), 0), (4096, properties(), 0), (UNIT, None, 0), (UNIT, properties(), 1), (UNIT, properties(kind=0), 0),
                                                               (UNIT, properties(location=0), 0), (UNIT, properties(device=9), 0), (UNIT, properties(handles=2), 0), (1 << 42, properties(), 0))],
            "map": [d.MemMap(*row) for row in ((p, 0, 0, memory, 0), (p + 4096, 2 * UNIT, 0, memory, 0), (p, UNIT, UNIT, memory, 0), (p, 3 * UNIT, 0, memory, 0), (p, 2 * UNIT, 0, memory, 1),
                                               (p, 2 * UNIT, 0, 0, 0), (UNIT, UNIT, 0, small, 0), (p, UNIT, 0, memory, 0))],
            "unmapped": [allow(d, p + 2 * UNIT, 1), d.status("MemGetAccess", ON_DEVICE, p + 2 * UNIT), d.MemUnmap(p + 2 * UNIT, UNIT), d.status("MemRetainAllocationHandle", p + 2 * UNIT)],
            "overlap": [d.MemMap(p + 2 * UNIT, 2 * UNIT, 0, memory, 0), d.MemMap(p + 3 * UNIT, UNIT, 0, small, 0)],
            "access": [allow(d, p + 2 * UNIT, 2, flags=2), allow(d, p + 2 * UNIT, 2, device=9), allow(d, p + UNIT, 3), allow(d, p + 2 * UNIT, 1), d.MemSetAccess(p + 2 * UNIT, 2 * UNIT, None, 0)],
            "unmap a part": d.MemUnmap(p + 3 * UNIT, UNIT), "unmap with a gap": d.MemUnmap(p + UNIT, 3 * UNIT),
            "free": [d.MemAddressFree(reserve(d, 2), UNIT), d.MemAddressFree(reserve(d, 2) + UNIT, UNIT), d.MemAddressFree(0, UNIT)], "release null": d.MemRelease(0)}


@scenario("virtual.handles")
def _(d):
    context = d.start()
    memory, private, descriptor, kept = create(d, handles=1), create(d), C.c_int(), C.create_string_buffer(32)
    p = mapped(d, memory)
    seen = {"properties": [d.MemGetAllocationPropertiesFromHandle(kept, memory), kept.raw == properties(handles=1)],
            "retain": [d.get("MemRetainAllocationHandle", p + 8) == memory, d.MemRelease(memory)],
            "export": [d.MemExportToShareableHandle(descriptor, private, 1, 0), d.MemExportToShareableHandle(descriptor, memory, 2, 0), d.MemExportToShareableHandle(descriptor, memory, 1, 0)],
            "import another file": d.status("MemImportFromShareableHandle", os.open(os.devnull, os.O_RDWR), 1)}
    imported = d.get("MemImportFromShareableHandle", descriptor.value, 1)
    os.close(descriptor.value)
    return {**seen, "shared": [d.MemsetD32(p, 7, 1), d.fetch(mapped(d, imported), "i")],
            "after its release": [d.MemRelease(memory), d.get("MemRetainAllocationHandle", p) == memory],
            "after its context": [d.CtxDestroy(context), d.start() != 0, d.fetch(p, "i")]}


@scenario("virtual.read_only")
def _(d):
    d.start()
    memory = create(d)
    p, view = mapped(d, memory), mapped(d, memory, READ)
    return {"read": [d.MemsetD32(p, 7, 1), d.fetch(view, "i"), d.out("PointerGetAttribute", 16, view)], "copy": d.MemcpyHtoD(view, b"1234", 4),
            "take away": [allow(d, p, 1, NONE), d.MemcpyHtoD(p, b"1234", 4)], "kernel": d.run(d.kernel(), view)}


@scenario("interprocess.memory")
def _(d):
    def borrow(pipe):
        small, large, handle = [Handle.from_buffer_copy(each) for each in pipe.recv()] + [Handle()]
        p, q = d.get("IpcOpenMemHandle_v2", small, 1), d.get("IpcOpenMemHandle_v2", large, 1)
        return {"sees": [d.fetch(p, "i"), d.fetch(q + UNIT, "i")], "writes": [d.run(d.kernel(), p), d.MemsetD32(q, 9, 1), d.CtxSynchronize()],
                "again": d.get("IpcOpenMemHandle_v2", small, 1) == p, "export": d.IpcGetMemHandle(C.byref(handle), p), "flags": d.status("IpcOpenMemHandle_v2", small, 2),
                "close": [d.IpcCloseMemHandle(p), d.fetch(p, "i"), d.IpcCloseMemHandle(p), d.IpcCloseMemHandle(p), d.IpcCloseMemHandle(q)]}
    pipe = beside(d, borrow)
    d.start()
    neighbour, p, q, small, large = d.alloc(64), d.alloc(64), d.alloc(2 * UNIT), Handle(), Handle()
    require(d.MemsetD32(neighbour, 4, 1) or d.MemsetD32(p, 5, 1) or d.MemsetD32(q + UNIT, 6, 1) or d.CtxSynchronize())
    require(d.IpcGetMemHandle(C.byref(small), p) or d.IpcGetMemHandle(C.byref(large), q + 8))
    pipe.send([bytes(small), bytes(large)])
    managed = d.get("MemAllocManaged", 64, 1)
    return {**pipe.recv(), "result": [d.fetch(each, "i") for each in (neighbour, p, q)], "own handle": d.status("IpcOpenMemHandle_v2", small, 1),
            "zeros": d.status("IpcOpenMemHandle_v2", Handle(), 1), "close its own": d.IpcCloseMemHandle(p),
            "capable": [d.out("PointerGetAttribute", 10, each) for each in (p, managed)],
            "other memory": [d.IpcGetMemHandle(C.byref(small), each) for each in (0, managed, d.get("MemAllocHost", 64), d.get("MemAllocAsync", 64, 0), mapped(d, create(d)))],
            "free": [d.MemFree(p), d.MemFree(q), d.fetch(neighbour, "i")]}


@scenario("interprocess.event")
def _(d):
    def follow(pipe):
        shared, memory = (Handle.from_buffer_copy(each) for each in pipe.recv())
        event, p, stream = d.get("IpcOpenEventHandle", shared), d.get("IpcOpenMemHandle_v2", memory, 1), d.get("StreamCreate", 1)
        seen = {"pending": [d.EventQuery(event), d.StreamWaitEvent(stream, event, 0), d.MemcpyDtoDAsync_v2(p + 4, p, 4, stream), d.StreamQuery(stream)]}
        pipe.send("waiting")
        return {**seen, "reached": [d.EventSynchronize(event), d.StreamSynchronize(stream), d.EventQuery(event)], "destroy": d.EventDestroy(event)}
    pipe = beside(d, follow)
    d.start()
    p, event, stream, gate, shared, memory = d.alloc(), d.get("EventCreate", 6), d.get("StreamCreate", 1), threading.Event(), Handle(), Handle()
    hold = C.CFUNCTYPE(None)(lambda: gate.wait(20) and None)
    require(d.IpcGetEventHandle(C.byref(shared), event) or d.IpcGetMemHandle(C.byref(memory), p))
    require(d.LaunchHostFunc(stream, hold, None) or d.MemsetD32Async(p, 8, 1, stream) or d.EventRecord(event, stream))
    pipe.send([bytes(shared), bytes(memory)])
    pipe.recv()
    gate.set()
    return {**pipe.recv(), "result": d.fetch(p, "2i"), "supported": d.attribute(125), "own handle": d.status("IpcOpenEventHandle", shared),
            "zeros": d.status("IpcOpenEventHandle", Handle()), "other events": [d.IpcGetEventHandle(C.byref(shared), each) for each in (0, d.get("EventCreate", 2))]}


@scenario("memory.range_attributes")
def _(d):
    d.start()
    half, plain, value = 1 << 20, d.alloc(), C.c_int()
    p = d.get("MemAllocManaged", 2 * half, 1)

    def get(attribute, address=p, size=half, count=1):
        values = (C.c_int * 4)(77, 77, 77, 77)
        return d.MemRangeGetAttribute(values, 4 * count, attribute, address, size) or values[:count]

    def every(**where):
        return [get(n, count=3 if n == 3 else 1, **where) for n in (1, 2, 3, 4, 5, 7)]
    return {"at first": every(), "advise": [d.MemAdvise(p, half, *row) for row in ((1, 0), (3, 0), (5, 0), (5, -1))] + [d.MemPrefetchAsync(p, half, 0, 0)],
            "advised": every() + [get(6), get(8)], "the other half": every(address=p + half), "both": every(size=2 * half),
            "for the host": [d.MemAdvise(p + half, half, 3, -1), d.MemPrefetchAsync(p + half, half, -1, 0), every(address=p + half)],
            "one byte": [d.MemAdvise(p + half + 5, 1, 1, 0), get(1, p + half, 4096), get(1, p + half, 1 << 17)],
            "undo": [d.MemAdvise(p, half, n, 0) for n in (2, 4, 6)] + every(),
            "bad": [get(0), get(9), get(1, count=2), get(3, count=0), get(1, size=0), get(1, plain, 8), d.MemRangeGetAttribute(None, 4, 1, p, 8)],
            "several": [d.MemRangeGetAttributes((C.c_void_p * 1)(C.addressof(value)), C.c_size_t(4), C.c_int(2), 1, p + half, 8), value.value]}


@scenario("launch.required_block")
def _(d):
    d.start()
    f, p = d.get("ModuleGetFunction", d.get("ModuleLoadData", REQUIRED_BLOCK), "k"), d.alloc()
    return {str(block): [d.MemsetD32(p, 0, 1), d.run(f, p, block=block), d.fetch(p, "i")] for block in ((8, 4, 1), (4, 8, 1), (32, 1, 1), (8, 2, 1), (8, 4, 2), (1, 1, 1))}
