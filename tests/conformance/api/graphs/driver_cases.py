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


def kernel_node(f, p, add, block=1, kern=0):
    values = (C.c_uint64 * 2)(p, add)
    pointers = (C.c_uint64 * 2)(C.addressof(values), C.addressof(values) + 8)
    node = C.create_string_buffer(struct.pack("Q7IQQQQ", f, 1, 1, 1, block, 1, 1, 0, C.addressof(pointers), 0, kern, 0))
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


@scenario("capture.waiting_outside")
def _(d):
    d.start()
    other, event, unused = d.get("StreamCreate", 1), d.get("EventCreate", 0), d.get("EventCreate", 0)
    require(d.EventRecord(event, other) or d.CtxSynchronize())

    def during(name, *args, mode):
        stream = capturing(d, mode)
        return [d.call(name, *args), end(d, stream)[0]]
    rows = {"query an event": ("EventQuery", event), "query an unused event": ("EventQuery", unused), "wait for an event": ("EventSynchronize", event),
            "time": ("EventElapsedTime", C.c_float(), event, event), "query a stream": ("StreamQuery", other), "wait for a stream": ("StreamSynchronize", other),
            "copy": ("MemcpyHtoD", d.alloc(), b"1234", 4)}
    return {label: [during(*row, mode=mode) for mode in range(3)] for label, row in rows.items()}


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


def ask(d, name, *args, layout="Q"):
    """For a getter whose output comes last: its fields, or the status."""
    output = C.create_string_buffer(256)
    return d.call(name, *args, output) or list(struct.unpack_from(layout, output))


def nodes_of(d, graph):
    nodes, count = (C.c_uint64 * 16)(), C.c_size_t(16)
    require(d.GraphGetNodes(graph, nodes, count))
    return nodes[:count.value]


def instance(d, graph, flags=0):
    return d.get("GraphInstantiateWithFlags", graph, flags)


def after(*nodes):
    return (C.c_uint64 * len(nodes))(*nodes) if nodes else None, len(nodes)


def allocation(size, device=0, kind=1, handles=0):
    return C.create_string_buffer(struct.pack("4i72x4Q", kind, handles, 1, device, 0, 0, size, 0))


def allocation_node(d, graph, size=64):
    """(node, address)"""
    parameters = allocation(size)
    return d.get("GraphAddMemAllocNode", graph, None, 0, parameters), struct.unpack_from("Q", parameters, 112)[0]


def fill(to, value, width=1):
    return struct.pack("QQIIQQ", to, 0, value, 4, width, 1)


def any_node(kind, parameters=b""):
    return C.create_string_buffer(struct.pack("i12x", kind) + bytes(parameters), 256)


@scenario("node.parameters_of_a_capture")
def _(d):
    d.start()
    f, p, host, note = d.kernel(AFFINE), d.alloc(), d.get("MemAllocHost", 8), HOST_FUNCTION(lambda _: None)
    stream = capturing(d)
    require(d.launch(f, p, number(7), grid=(2, 3, 1), block=(4, 1, 1), shared=16, stream=stream) or d.MemcpyDtoHAsync(host, p + 8, 4, stream)
            or d.MemsetD16Async(p, 9, 5, stream) or d.LaunchHostFunc(stream, note, 5))
    kernel, copy, memset, callback = nodes_of(d, finish(d, stream))
    function, *shape, arguments, extra = ask(d, "GraphKernelNodeGetParams_v2", kernel, layout="Q7IQQ")
    first, second = (C.c_uint64 * 2).from_address(arguments)
    sides = ask(d, "GraphMemcpyNodeGetParams", copy, layout="4QI4x6Q4QI4x6Q3Q")
    to, *filled = ask(d, "GraphMemsetNodeGetParams", memset, layout="Q8xIIQQ")
    return {"kernel": [function == f, shape, C.c_uint64.from_address(first).value == p, C.c_int.from_address(second).value, extra],
            "copy": [sides[4], sides[6] + sides[0] == p + 8, sides[15], sides[16] == host, sides[22:]], "fill": [to == p, filled],
            "host": ask(d, "GraphHostNodeGetParams", callback, layout="QQ") == [C.cast(note, C.c_void_p).value, 5],
            "wrong type": [ask(d, f"Graph{kind}NodeGetParams", kernel) for kind in ("Memcpy", "Memset", "Host", "MemAlloc", "MemFree")],
            "null": [d.GraphKernelNodeGetParams_v2(kernel, None), ask(d, "GraphKernelNodeGetParams_v2", 0)]}


@scenario("node.parameters_go_round")
def _(d):
    context = d.start()
    library = d.get("LibraryLoadData", d.image(AFFINE), None, None, 0, None, None, 0)
    k, p, graph, source = d.get("LibraryGetKernel", library, "k"), d.alloc(), d.get("GraphCreate", 0), (C.c_int * 1)(3)
    copy = d.get("GraphAddMemcpyNode", graph, None, 0, box(p, source, 4, to_shape=(4, 1), source_shape=(4, 1)), context)
    kernel, parameters = d.get("GraphAddKernelNode_v2", graph, *after(copy), kernel_node(0, p, 1, kern=k)), C.create_string_buffer(256)
    function, *_, kern, _ = ask(d, "GraphKernelNodeGetParams_v2", kernel, layout="Q7I4Q")
    return {"handles": [function == d.get("KernelGetFunction", k), kern == k],
            "copy": [d.GraphMemcpyNodeGetParams(copy, parameters), parameters.raw[:200] == box(p, source, 4, to_shape=(4, 1), source_shape=(4, 1))],
            "kernel": [d.GraphKernelNodeGetParams_v2(kernel, parameters), d.GraphKernelNodeSetParams_v2(kernel, parameters)],
            "replay": [replay(d, instance(d, graph)), d.fetch(p, "i")]}


@scenario("node.events")
def _(d):
    d.start()
    f, p, graph, gate = d.kernel(AFFINE), d.alloc(), d.get("GraphCreate", 0), threading.Event()
    awaited, recorded, other = (d.get("EventCreate", 0) for _ in range(3))
    wait = d.get("GraphAddEventWaitNode", graph, None, 0, awaited)
    record = d.get("GraphAddEventRecordNode", graph, *after(d.get("GraphAddKernelNode_v2", graph, *after(wait), kernel_node(f, p, 1))), recorded)
    executable, held, stream, hold = instance(d, graph), d.get("StreamCreate", 1), d.get("StreamCreate", 1), HOST_FUNCTION(lambda _: gate.wait(5) and None)
    require(replay(d, executable, stream)[1] or d.LaunchHostFunc(held, hold, None) or d.MemsetD32Async(p, 10, 1, held) or d.EventRecord(awaited, held))
    seen = {"held": [d.GraphLaunch(executable, stream), d.EventQuery(recorded)]}
    gate.set()
    return {**seen, "released": [d.EventSynchronize(recorded), d.fetch(p, "i")], "types": node_types(d, graph),
            "events": [ask(d, "GraphEventWaitNodeGetEvent", wait) == [awaited], ask(d, "GraphEventRecordNodeGetEvent", record) == [recorded]],
            "wrong type": [ask(d, "GraphEventWaitNodeGetEvent", record), d.GraphEventRecordNodeSetEvent(wait, other)],
            "null": [d.status("GraphAddEventRecordNode", graph, None, 0, 0), d.status("GraphAddEventWaitNode", graph, None, 0, 0)],
            "change": [d.GraphEventRecordNodeSetEvent(record, other), ask(d, "GraphEventRecordNodeGetEvent", record) == [other],
                       d.status("EventElapsedTime", recorded, other), d.GraphExecEventRecordNodeSetEvent(executable, record, other),
                       d.GraphExecEventWaitNodeSetEvent(executable, wait, recorded), replay(d, executable), d.status("EventElapsedTime", recorded, other)]}


@scenario("capture.external_events")
def _(d):
    d.start()
    start, stop, side = d.get("EventCreate", 0), d.get("EventCreate", 0), d.get("StreamCreate", 1)

    def after_recording(call):
        stream = capturing(d)
        return [d.EventRecordWithFlags(stop, stream, 1), call(), state(d, stream), state(d, side), end(d, stream)]
    seen = {"query": after_recording(lambda: d.EventQuery(stop)), "wait": after_recording(lambda: d.StreamWaitEvent(side, stop, 0))}
    stream = capturing(d)
    submitted = [d.StreamWaitEvent(stream, start, 1), d.EventRecordWithFlags(start, stream, 1), d.EventRecordWithFlags(stop, stream, 1)]
    graph = finish(d, stream)
    return {**seen, "submitted": submitted, "types": node_types(d, graph), "not launched": d.EventQuery(stop),
            "replay": [replay(d, instance(d, graph)), d.status("EventElapsedTime", start, stop)], "outside": d.StreamWaitEvent(stream, start, 1)}


@scenario("node.memory_outlives_the_graph")
def _(d):
    context = d.start()
    graph, freeing = d.get("GraphCreate", 0), d.get("GraphCreate", 0)
    node, p = allocation_node(d, graph)
    d.get("GraphAddMemsetNode", graph, *after(node), fill(p, 5), context)
    free = d.get("GraphAddMemFreeNode", freeing, None, 0, p)
    executable, freer = instance(d, graph), instance(d, freeing)
    seen = {"parameters": [ask(d, "GraphMemAllocNodeGetParams", node, layout="4i88x2Q") == [1, 0, 1, 0, 64, p], ask(d, "GraphMemFreeNodeGetParams", free) == [p]],
            "free too early": [d.MemFree(p), d.GraphLaunch(freer, 0)], "replay": [replay(d, executable), d.fetch(p, "i")],
            "still allocated": d.GraphLaunch(executable, 0), "free": [d.MemFree(p), d.MemFree(p)], "free in order": [replay(d, executable), d.MemFreeAsync(p, 0)],
            "free by a graph": [replay(d, executable), replay(d, freer), d.GraphLaunch(freer, 0)],
            "second instance": [d.status("GraphInstantiateWithFlags", graph, 0), d.GraphExecDestroy(executable)]}
    executable = instance(d, graph, 1)
    return {**seen, "freed on launch": [replay(d, executable), replay(d, executable)],
            "destroyed": [d.GraphExecDestroy(executable), d.GraphDestroy(graph), d.fetch(p, "i"), d.MemFree(p)]}


@scenario("node.memory_rules")
def _(d):
    d.start()
    graph, other, plain = d.get("GraphCreate", 0), d.get("GraphCreate", 0), d.alloc()
    node, p = allocation_node(d, graph)
    empty = d.get("GraphAddEmptyNode", graph, *after(node))
    stream = capturing(d)
    captured_free = [d.MemFreeAsync(plain, stream), state(d, stream), end(d, stream)]
    return {"bad allocations": [d.status("GraphAddMemAllocNode", graph, None, 0, each) for each in (allocation(0), allocation(8, device=9), allocation(8, kind=0), allocation(8, handles=1), None)],
            "bad frees": [d.status("GraphAddMemFreeNode", graph, *after(empty), address) for address in (0, plain, p + 8)], "capturing a plain free": captured_free,
            "not after its allocation": d.status("GraphAddMemFreeNode", other, None, 0, allocation_node(d, other)[1]),
            "twice": [d.status("GraphAddMemFreeNode", graph, *after(empty), p) for _ in range(2)], "elsewhere too": d.status("GraphAddMemFreeNode", other, None, 0, p),
            "clone": d.status("GraphClone", graph), "child": d.status("GraphAddChildGraphNode", d.get("GraphCreate", 0), None, 0, graph),
            "remove": [d.GraphRemoveDependencies(graph, C.c_uint64(node), C.c_uint64(empty), 1), d.GraphDestroyNode(empty), d.GraphDestroyNode(node)]}


@scenario("node.memory_in_use")
def _(d):
    d.start()
    graph = d.get("GraphCreate", 0)
    p = allocation_node(d, graph, 5 << 20)[1]

    def use():
        return [value if isinstance(value, int) else value[0] >= 5 << 20 for value in (ask(d, "DeviceGetGraphMemAttribute", 0, n) for n in range(5))]
    return {"at first": use(), "launched": [replay(d, instance(d, graph)), d.DeviceGraphMemTrim(0), use()], "freed": [d.MemFree(p), use()],
            "trimmed": [d.DeviceGraphMemTrim(0), use()], "set": [d.DeviceSetGraphMemAttribute(0, n, C.c_uint64(value)) for n, value in ((0, 0), (1, 1), (1, 0), (3, 0))],
            "reset": use(), "bad device": [d.DeviceGraphMemTrim(9), ask(d, "DeviceGetGraphMemAttribute", 9, 0)]}


@scenario("node.child")
def _(d):
    d.start()
    f, p, parent, inner, other = d.kernel(AFFINE), d.alloc(), *(d.get("GraphCreate", 0) for _ in range(3))
    for graph, add in (inner, 1), (other, 100):
        d.get("GraphAddKernelNode_v2", graph, None, 0, kernel_node(f, p, add))
    node = d.get("GraphAddChildGraphNode", parent, None, 0, inner)
    child, = ask(d, "GraphChildGraphNodeGetGraph", node)
    kernel, = nodes_of(d, child)

    def result(executable):
        return d.MemsetD32(p, 0, 1) or replay(d, executable)[1] or d.fetch(p, "i")[0]
    clone = d.get("GraphClone", parent)
    seen = {"is a copy": [child != inner, ask(d, "GraphChildGraphNodeGetGraph", node) == [child]], "edit": d.GraphKernelNodeSetParams_v2(kernel, kernel_node(f, p, 2))}
    executable = instance(d, parent)
    return {**seen, "results": [result(executable), result(instance(d, clone)), result(instance(d, inner))],
            "update inside": [d.GraphExecKernelNodeSetParams_v2(executable, kernel, kernel_node(f, p, 3)), result(executable)],
            "replace": [d.GraphExecChildGraphNodeSetParams(executable, node, other), result(executable)],
            "another shape": d.GraphExecChildGraphNodeSetParams(executable, node, d.get("GraphCreate", 0)), "destroy": d.GraphDestroy(child)}


@scenario("node.of_any_type")
def _(d):
    context = d.start()
    f, p, graph, inner, source = d.kernel(AFFINE), d.alloc(), d.get("GraphCreate", 0), d.get("GraphCreate", 0), (C.c_int * 1)(3)
    memory, kernel, changed, last = any_node(10, allocation(64).raw), kernel_node(f, p, 1), kernel_node(f, p, 50), []

    def add(parameters):
        last[:] = [d.get("GraphAddNode_v2", graph, after(*last)[0], None, len(last), parameters)]
        return last[0]
    add(memory)
    address, event = struct.unpack_from("Q", memory, 128)[0], struct.pack("Q", d.get("EventCreate", 0))
    add(any_node(2, fill(address, 1) + struct.pack("Q", context)))
    add(any_node(1, struct.pack("8xQ", context) + box(p, source, 4)))
    node = add(any_node(0, kernel.raw))
    for kind, parameters in (5, b""), (7, event), (6, event), (4, struct.pack("Q", inner)), (11, struct.pack("Q", address)):
        add(any_node(kind, parameters))
    executable = instance(d, graph)
    return {"types": node_types(d, graph), "replay": [replay(d, executable), d.fetch(p, "i")],
            "change": [d.GraphNodeSetParams(node, any_node(0, changed.raw)), d.GraphExecNodeSetParams(executable, node, any_node(0, changed.raw)), replay(d, executable), d.fetch(p, "i")],
            "wrong type": d.GraphNodeSetParams(node, any_node(7, event)), "unknown type": d.status("GraphAddNode", graph, None, 0, any_node(99)),
            "drawing": [d.GraphDebugDotPrint(graph, "graph.dot", 1), open("graph.dot").read().count(" -> "), d.GraphDebugDotPrint(graph, "absent/graph.dot", 0)]}
