"""Scenarios for the CUDA driver's stream capture, graphs and memory pools."""
import ctypes as C
import struct
import threading

from bindings import driver_scenario as scenario, require

AFFINE = 'extern "C" __global__ void k(int *p, int add) { *p = *p * 2 + add; }'
GLOBAL, THREAD_LOCAL, RELAXED = range(3)
HOST_FUNCTION = C.CFUNCTYPE(None, C.c_void_p)


def number(value):
    return struct.pack("i", value)


def in_thread(function):
    results = []
    thread = threading.Thread(target=lambda: results.append(function()))
    thread.start()
    thread.join()
    return results[0]


def capturing(d, mode=GLOBAL, flags=1):
    stream = d.get("StreamCreate", flags)
    require(d.StreamBeginCapture_v2(stream, mode))
    return stream


def state(d, stream):
    status = C.c_int(9)
    return d.StreamIsCapturing(stream, status) or status.value


def end(d, stream):
    """[status, whether there is a graph]"""
    graph = C.c_uint64()
    return [d.StreamEndCapture(stream, graph), graph.value != 0]


def finish(d, stream):
    graph = C.c_uint64()
    require(d.StreamEndCapture(stream, graph))
    return graph.value


def node_types(d, graph, getter="GraphGetNodes"):
    nodes, count, kind = (C.c_uint64 * 16)(), C.c_size_t(16), C.c_int()
    require(d.call(getter, graph, nodes, count))
    return sorted(d.GraphNodeGetType(node, kind) or kind.value for node in nodes[:count.value])


def replay(d, executable, stream=0):
    return [d.GraphLaunch(executable, stream), d.StreamSynchronize(stream)]


def kernel_node(f, p, add, block=1):
    values = (C.c_uint64 * 2)(p, add)
    pointers = (C.c_uint64 * 2)(C.addressof(values), C.addressof(values) + 8)
    node = C.create_string_buffer(struct.pack("Q7IQQQQ", f, 1, 1, 1, block, 1, 1, 0, C.addressof(pointers), 0, 0, 0))
    node.keeps = values, pointers
    return node


def box(to, source, width, height=1, depth=1, to_shape=(0, 0), source_shape=(0, 0), z=0):
    """A copy from host to device memory; a shape is (pitch, height)."""
    side = "4QI4xQQQQQQ"
    return (struct.pack(side, 0, 0, 0, 0, 1, C.addressof(source), 0, 0, 0, *source_shape)
            + struct.pack(side, 0, 0, z, 0, 2, 0, to, 0, 0, *to_shape) + struct.pack("3Q", width, height, depth))


@scenario("capture.replays")
def _(d):
    d.start()
    f, p, host, calls = d.kernel(AFFINE), d.alloc(), C.c_int(), []
    note = HOST_FUNCTION(calls.append)
    stream = capturing(d)
    submitted = [d.MemcpyHtoDAsync(p, host, 4, stream), d.launch(f, p, number(1), stream=stream), d.MemsetD8Async(p + 4, 7, 4, stream),
                 d.LaunchHostFunc(stream, note, 5), state(d, stream)]
    graph = finish(d, stream)
    executable, host.value = d.get("GraphInstantiateWithFlags", graph, 0), 10
    return {"submitted": submitted, "nothing ran": [d.fetch(p, "i"), list(calls)], "types": node_types(d, graph), "roots": node_types(d, graph, "GraphGetRootNodes"),
            "destroy the graph": d.GraphDestroy(graph), "replay": [replay(d, executable, stream), d.fetch(p, "iB"), list(calls)],
            "again": [replay(d, executable), d.fetch(p, "i"), calls], "destroy": d.GraphExecDestroy(executable)}


@scenario("capture.fork_and_join")
def _(d):
    d.start()
    f, p, side, event = d.kernel(AFFINE), d.alloc(), d.get("StreamCreate", 1), d.get("EventCreate", 0)

    def fork():
        stream = capturing(d)
        require(d.launch(f, p, number(1), stream=stream) or d.EventRecord(event, stream) or d.StreamWaitEvent(side, event, 0)
                or d.launch(f, p, number(2), stream=side))
        return stream
    stream = fork()
    seen = {"side joins": state(d, side)}
    require(d.EventRecord(event, side) or d.StreamWaitEvent(stream, event, 0) or d.launch(f, p, number(3), stream=stream))
    executable = d.get("GraphInstantiateWithFlags", finish(d, stream), 0)
    seen.update({"side is free": state(d, side), "replay": [replay(d, executable), d.fetch(p, "i")], "stale event": [d.EventQuery(event), d.StreamWaitEvent(side, event, 0)],
                 "unjoined": [end(d, fork()), state(d, side)]})
    stream = fork()
    return {**seen, "ended in the side stream": [end(d, side), state(d, stream), end(d, stream)]}


@scenario("capture.bad_order")
def _(d):
    d.start()
    idle, stream, other = d.get("StreamCreate", 0), capturing(d), capturing(d)
    return {"legacy": d.StreamBeginCapture_v2(0, RELAXED), "bad mode": d.StreamBeginCapture_v2(idle, 7), "not begun": end(d, idle),
            "twice": [d.StreamBeginCapture_v2(stream, GLOBAL), state(d, stream), end(d, stream)],
            "another thread": [in_thread(lambda: end(d, other)), state(d, other)]}


@scenario("capture.forbidden_calls")
def _(d):
    context = d.start()
    f, p, host = d.kernel(AFFINE), d.alloc(), C.create_string_buffer(4)
    event, outside = d.get("EventCreate", 0), d.get("EventCreate", 0)
    require(d.EventRecord(outside, 0) or d.CtxSynchronize())
    empty = d.get("GraphInstantiateWithFlags", d.get("GraphCreate", 0), 0)
    callback = C.CFUNCTYPE(None)(lambda: None)

    def during(call, **how):
        stream = capturing(d, **how)
        return [call(stream), state(d, stream), d.launch(f, p, number(0), stream=stream), end(d, stream)]

    def allocate(_):
        return d.status("MemAlloc", 8)

    def elsewhere(stream):
        return in_thread(lambda: d.CtxSetCurrent(context) or allocate(stream))
    return {"synchronise": during(d.StreamSynchronize), "query": during(d.StreamQuery), "context": during(lambda _: d.CtxSynchronize(), mode=RELAXED),
            "event": during(lambda s: d.EventRecord(event, s) or d.EventSynchronize(event)), "outside event": during(lambda s: d.StreamWaitEvent(s, outside, 0)),
            "legacy joins": during(lambda s: d.EventRecord(event, s) or d.StreamWaitEvent(0, event, 0)),
            "legacy, blocking": during(lambda _: d.MemcpyHtoD(p, host, 4), flags=0), "legacy, non-blocking": during(lambda _: d.launch(f, p, number(0))),
            "legacy's state": during(lambda _: state(d, 0), flags=0), "bad launch": during(lambda s: d.launch(f, p, number(0), block=(0, 1, 1), stream=s)),
            "callback": during(lambda s: d.StreamAddCallback(s, callback, 0, 0)), "graph": during(lambda s: d.GraphLaunch(empty, s)),
            "allocate": [during(allocate, mode=mode) for mode in range(3)], "allocate elsewhere": [during(elsewhere, mode=mode) for mode in range(3)]}


@scenario("capture.merge")
def _(d):
    d.start()
    first, second, event = capturing(d), capturing(d), d.get("EventCreate", 0)
    return {"wait": d.EventRecord(event, first) or d.StreamWaitEvent(second, event, 0), "end": [end(d, first), end(d, second)]}


@scenario("capture.memory")
def _(d):
    d.start()
    f, out, stream = d.kernel(AFFINE), d.alloc(), capturing(d)
    p = d.get("MemAllocAsync", 64, stream)
    require(d.MemsetD32Async(p, 4, 1, stream) or d.launch(f, p, number(1), stream=stream) or d.MemcpyDtoDAsync_v2(out, p, 4, stream) or d.MemFreeAsync(p, stream))
    graph = finish(d, stream)
    executable = d.get("GraphInstantiateWithFlags", graph, 0)
    return {"types": node_types(d, graph), "replay": [replay(d, executable), replay(d, executable), d.fetch(out, "i")]}


@scenario("graph.built_by_hand")
def _(d):
    context = d.start()
    f, p, graph, source = d.kernel(AFFINE), d.alloc(), d.get("GraphCreate", 0), (C.c_int * 1)(3)
    last = d.get("GraphAddKernelNode_v2", graph, None, 0, kernel_node(f, p, 100))
    copy = d.get("GraphAddMemcpyNode", graph, None, 0, box(p, source, 4), context)
    first = d.get("GraphAddKernelNode", graph, C.c_uint64(copy), 1, kernel_node(f, p, 1))
    require(d.GraphAddDependencies(graph, C.c_uint64(first), C.c_uint64(last), 1))
    executable = d.get("GraphInstantiate_v2", graph, None, None, 0)
    other = (C.c_int * 1)(5)
    return {"replay": [replay(d, executable), d.fetch(p, "i")],
            "the graph changes alone": [d.GraphKernelNodeSetParams_v2(last, kernel_node(f, p, 0)), replay(d, executable), d.fetch(p, "i")],
            "update": [d.GraphExecKernelNodeSetParams_v2(executable, last, kernel_node(f, p, 200)),
                       d.GraphExecMemcpyNodeSetParams(executable, copy, box(p, other, 4), context), replay(d, executable), d.fetch(p, "i")],
            "wrong type": d.GraphExecKernelNodeSetParams_v2(executable, copy, kernel_node(f, p, 0)),
            "bad block": d.status("GraphAddKernelNode_v2", graph, None, 0, kernel_node(f, p, 0, block=2000)),
            "over the end": d.status("GraphAddMemcpyNode", graph, None, 0, box(p, source, 5000), context),
            "same edge": d.GraphAddDependencies(graph, C.c_uint64(first), C.c_uint64(last), 1),
            "cycle": [d.GraphAddDependencies(graph, C.c_uint64(last), C.c_uint64(copy), 1), d.status("GraphInstantiateWithFlags", graph, 0)],
            "bad flags": d.status("GraphCreate", 1), "null": [d.GraphDestroy(0), d.GraphLaunch(0, 0), d.GraphExecDestroy(0)]}


@scenario("graph.user_object")
def _(d):
    d.start()
    graph, destroyed = d.get("GraphCreate", 0), threading.Event()
    destroy = HOST_FUNCTION(lambda _: destroyed.set())
    thing = d.get("UserObjectCreate", 0, destroy, 1, 1)
    require(d.GraphRetainUserObject(graph, thing, 1, 1))
    executable = d.get("GraphInstantiateWithFlags", graph, 0)
    return {"no references": d.status("UserObjectCreate", 0, destroy, 0, 1), "no flags": d.status("UserObjectCreate", 0, destroy, 1, 0),
            "graph gone": [d.GraphDestroy(graph), replay(d, executable), destroyed.is_set()],
            "all gone": [d.GraphExecDestroy(executable), d.CtxSynchronize(), destroyed.wait(10)]}


@scenario("memory.box")
def _(d):
    d.start()
    p, source = d.alloc(18), C.create_string_buffer(bytes(range(1, 9)))
    shape = dict(to_shape=(3, 2), source_shape=(2, 2))
    return {"copy": [d.Memcpy3D_v2(box(p, source, 2, 2, 2, z=1, **shape)), d.fetch(p, "18B")],
            "over the end": d.Memcpy3D_v2(box(p, source, 2, 2, 2, z=2, **shape))}


@scenario("memory.pools")
def _(d):
    d.start()
    default, stream = d.get("DeviceGetDefaultMemPool", 0), d.get("StreamCreate", 1)
    pool = d.get("MemPoolCreate", struct.pack("4i72x", 1, 0, 1, 0))

    def attribute(n):
        value = C.c_uint64()
        return d.MemPoolGetAttribute(pool, n, value) or value.value
    seen = {"defaults": [attribute(n) for n in range(1, 9)], "current": d.get("DeviceGetMemPool", 0) == default,
            "choose": [d.DeviceSetMemPool(0, pool), d.get("DeviceGetMemPool", 0) == pool]}
    a, b = d.get("MemAllocAsync", 4096, stream), d.get("MemAllocFromPoolAsync", 1024, pool, stream)
    return {**seen, "used": [d.MemFreeAsync(a, stream), d.StreamSynchronize(stream), attribute(7), attribute(8)],
            "threshold": [d.MemPoolSetAttribute(pool, 4, C.c_uint64(1 << 40)), attribute(4)],
            "peak": [d.MemPoolSetAttribute(pool, 8, C.c_uint64(5)), d.MemPoolSetAttribute(pool, 8, C.c_uint64(0)), attribute(8)],
            "read-only": d.MemPoolSetAttribute(pool, 7, C.c_uint64(0)), "unknown": attribute(99), "trim": d.MemPoolTrimTo(pool, 0),
            "destroy": [d.MemPoolDestroy(pool), d.get("DeviceGetMemPool", 0) == default, d.MemFree(b)], "destroy the default": d.MemPoolDestroy(default),
            "no type": d.status("MemPoolCreate", bytes(88)), "null": d.MemPoolDestroy(0)}
