"""Scenarios for the CUDA driver's conditional nodes, and for capturing into a graph that exists."""
import ctypes as C
import struct

from bindings import driver_scenario as scenario, require

SOURCE = """
extern "C" __device__ __cudart_builtin__ void CUDARTAPI cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
extern "C" __global__ void digit(int *p, long long d) { *p = *p * 10 + d; }
extern "C" __global__ void set(cudaGraphConditionalHandle h, const int *value) { cudaGraphSetConditional(h, *value); }
extern "C" __global__ void count_down(cudaGraphConditionalHandle h, int *left) { cudaGraphSetConditional(h, --*left); }
extern "C" __global__ void until(cudaGraphConditionalHandle h, volatile int *flag) { cudaGraphSetConditional(h, !*flag); }
"""
IF, WHILE, SWITCH = range(3)
KERNEL, HOST, CHILD, EMPTY, WAIT, RECORD, ALLOCATION, CONDITIONAL = 0, 3, 4, 5, 6, 7, 10, 13
ASSIGN_DEFAULT = 1
HOST_FUNCTION = C.CFUNCTYPE(None, C.c_void_p)


def any_node(kind, parameters=b""):
    return C.create_string_buffer(struct.pack("i12x", kind) + bytes(parameters), 256)


def handles(nodes):
    return (C.c_uint64 * len(nodes))(*nodes) if nodes else None


class Builder:
    """Adds each node after the last one of its graph. `digits` shows which kernels ran, in order."""

    def __init__(self, d, kind="CUBIN"):
        self.d, self.context, self.last = d, d.start(), {}
        self.module = d.get("ModuleLoadData", d.image(SOURCE, kind=kind))
        self.digits, self.cell = d.alloc(), d.alloc()

    def graph(self):
        return self.fresh(self.d.get("GraphCreate", 0))

    def fresh(self, graph):
        self.last.pop(graph, None)  # The driver reuses handles.
        return graph

    def condition(self, graph, default=0, flags=0):
        return self.d.get("GraphConditionalHandleCreate", graph, self.context, default, flags)

    def try_add(self, graph, parameters):
        before = self.last.get(graph, [])
        status, node = self.d.out("GraphAddNode", graph, handles(before), len(before), parameters)
        if status == 0:
            self.last[graph] = [node]
        return status

    def add(self, graph, parameters):
        require(self.try_add(graph, parameters))
        return self.last[graph][0]

    def function(self, name):
        return self.d.get("ModuleGetFunction", self.module, name)

    def kernel_node(self, name, *arguments):
        values = (C.c_uint64 * 2)(*arguments)
        pointers = (C.c_uint64 * 2)(C.addressof(values), C.addressof(values) + 8)
        node = any_node(KERNEL, struct.pack("Q7IQ", self.function(name), 1, 1, 1, 1, 1, 1, 0, C.addressof(pointers)))
        node.keeps = values, pointers
        return node

    def kernel(self, graph, name, *arguments):
        return self.add(graph, self.kernel_node(name, *arguments))

    def digit(self, graph, digit):
        return self.kernel(graph, "digit", self.digits, digit)

    def conditional_node(self, condition, kind, size, context=None):
        return any_node(CONDITIONAL, struct.pack("QIIQQ", condition, kind, size, 0, self.context if context is None else context))

    def bodies(self, graph, condition, kind, size=1):
        parameters = self.conditional_node(condition, kind, size)
        self.add(graph, parameters)
        made = list((C.c_uint64 * size).from_address(struct.unpack_from("Q", parameters, 32)[0]))
        return [self.fresh(body) for body in made]

    def choice(self, kind, size, first=1):
        """A graph that writes 8, the number of the body that `cell` chooses, and 9."""
        graph = self.graph()
        condition = self.condition(graph)
        self.digit(graph, 8)
        self.kernel(graph, "set", condition, self.cell)
        self.made = self.bodies(graph, condition, kind, size)
        self.node = self.last[graph][0]
        for number, body in enumerate(self.made, first):
            self.digit(body, number)
        self.digit(graph, 9)
        return graph

    def instance(self, graph):
        return self.d.get("GraphInstantiateWithFlags", graph, 0)

    def run(self, executable, cell=0):
        d = self.d
        require(d.MemsetD32(self.digits, 0, 1) or d.MemsetD32(self.cell, cell, 1))
        return d.GraphLaunch(executable, 0) or d.CtxSynchronize() or d.fetch(self.digits, "i")

    def types(self, graph):
        nodes, count, kind = (C.c_uint64 * 16)(), C.c_size_t(16), C.c_int()
        return self.d.GraphGetNodes(graph, nodes, count) or [self.d.GraphNodeGetType(node, kind) or kind.value for node in nodes[:count.value]]


@scenario("condition.chooses_a_body")
def _(d):
    b = Builder(d)
    executables = {name: b.instance(b.choice(*shape)) for name, shape in {"if": (IF, 1), "if else": (IF, 2), "switch": (SWITCH, 3)}.items()}
    return {name: [b.run(executable, value) for value in (0, 1, 2, 3, 256)] for name, executable in executables.items()}


@scenario("condition.set_from_ptx")
def _(d):
    b = Builder(d, "PTX")
    executable = b.instance(b.choice(IF, 2))
    return {"runs": [b.run(executable, value) for value in (0, 1)]}


@scenario("condition.loops")
def _(d):
    b, seen = Builder(d), {}
    for default in 0, 1:
        graph = b.graph()
        condition = b.condition(graph, default, ASSIGN_DEFAULT)
        body, = b.bodies(graph, condition, WHILE)
        b.digit(body, 1)
        b.kernel(body, "count_down", condition, b.cell)
        b.digit(graph, 9)
        executable = b.instance(graph)
        require(d.GraphDestroy(graph))
        seen[f"default {default}"] = [b.run(executable, 3), b.run(executable, 1)]
    return seen


@scenario("condition.nested")
def _(d):
    b = Builder(d)
    graph, child = b.graph(), b.graph()
    outer, inner = b.condition(graph, 1, ASSIGN_DEFAULT), b.condition(graph)
    loop, = b.bodies(graph, outer, WHILE)
    b.kernel(loop, "count_down", outer, b.cell)
    b.kernel(loop, "set", inner, b.cell)
    for number, body in enumerate(b.bodies(loop, inner, SWITCH, 3), 1):
        b.digit(body, number)
    b.digit(child, 7)
    b.add(loop, any_node(CHILD, struct.pack("Q", child)))
    return {"digits": b.run(b.instance(graph), 4), "types": [b.types(graph), b.types(loop)]}


@scenario("condition.default_of_a_body")
def _(d):
    b = Builder(d)
    graph = b.graph()
    outer = b.condition(graph, 1, ASSIGN_DEFAULT)
    loop, = b.bodies(graph, outer, WHILE)
    inner = b.condition(loop, 1, ASSIGN_DEFAULT)
    yes, no = b.bodies(loop, inner, IF, 2)
    b.digit(yes, 1)
    b.digit(no, 2)
    b.kernel(loop, "set", inner, b.cell + 4)
    b.kernel(loop, "count_down", outer, b.cell)
    executable = b.instance(graph)
    return {"runs": [b.run(executable, 3), b.run(executable, 2)]}


@scenario("condition.launch_does_not_wait")
def _(d):
    b = Builder(d)
    graph, flag, stream = b.graph(), d.get("MemHostAlloc", 4, 2), d.get("StreamCreate", 1)
    C.c_int.from_address(flag).value = 0
    condition = b.condition(graph, 1, ASSIGN_DEFAULT)
    b.kernel(b.bodies(graph, condition, WHILE)[0], "until", condition, flag)
    b.digit(graph, 9)
    executable = b.instance(graph)
    seen = {"launch": d.GraphLaunch(executable, stream), "later": d.launch(b.function("digit"), b.digits, 5, stream=stream), "query": d.StreamQuery(stream)}
    C.c_int.from_address(flag).value = 1
    return {**seen, "wait": d.StreamSynchronize(stream), "digits": d.fetch(b.digits, "i")}


@scenario("condition.fault_in_a_loop")
def _(d):
    b = Builder(d)
    graph = b.graph()
    b.kernel(b.bodies(graph, b.condition(graph, 1, ASSIGN_DEFAULT), WHILE)[0], "digit", 0, 1)
    return {"run": b.run(b.instance(graph))}


@scenario("condition.bad_arguments")
def _(d):
    b = Builder(d)

    def add(kind=IF, size=1, owner=None, context=None):
        graph = b.graph()
        return b.try_add(graph, b.conditional_node(b.condition(owner or graph), kind, size, context))
    graph = b.graph()
    used = b.condition(graph)
    b.bodies(graph, used, IF)
    return {"flags": d.status("GraphConditionalHandleCreate", graph, b.context, 0, 2), "no graph": d.status("GraphConditionalHandleCreate", 0, b.context, 0, 0),
            "no context": [d.status("GraphConditionalHandleCreate", graph, 0, 0, 0), add(context=0)],
            "sizes": [add(kind, size) for kind, size in ((IF, 0), (IF, 3), (WHILE, 2), (SWITCH, 0), (SWITCH, 100))], "kind": add(3),
            "no condition": b.try_add(graph, b.conditional_node(0, IF, 1)), "used twice": b.try_add(graph, b.conditional_node(used, IF, 1)),
            "another graph's": add(owner=b.graph())}


@scenario("condition.what_a_body_may_hold")
def _(d):
    b = Builder(d)
    note, event = HOST_FUNCTION(lambda _: None), struct.pack("Q", d.get("EventCreate", 0))
    host, child = any_node(HOST, struct.pack("QQ", C.cast(note, C.c_void_p).value, 0)), b.graph()
    b.add(child, host)

    def attempt(parameters):
        graph = b.graph()
        return [b.try_add(b.bodies(graph, b.condition(graph), IF)[0], parameters), d.status("GraphInstantiateWithFlags", graph, 0)]
    return {"empty": attempt(any_node(EMPTY)), "host": attempt(host), "wait": attempt(any_node(WAIT, event)), "record": attempt(any_node(RECORD, event)),
            "allocation": attempt(any_node(ALLOCATION, struct.pack("4i72x4Q", 1, 0, 1, 0, 0, 0, 64, 0))), "child with a host node": attempt(any_node(CHILD, struct.pack("Q", child)))}


@scenario("condition.limits_on_its_graph")
def _(d):
    b = Builder(d)
    graph = b.choice(IF, 1)
    body, node, unused = b.made[0], b.node, b.graph()
    b.condition(unused)
    executable = b.instance(graph)
    return {"unused condition": d.status("GraphInstantiateWithFlags", unused, 0), "clone": d.status("GraphClone", graph), "clone the body": d.status("GraphClone", body),
            "as a child": b.try_add(b.graph(), any_node(CHILD, struct.pack("Q", graph))), "destroy the body": d.GraphDestroy(body),
            "instantiate the body": d.status("GraphInstantiateWithFlags", body, 0), "turn off": d.GraphNodeSetEnabled(executable, node, 0),
            "change": d.GraphNodeSetParams(node, b.conditional_node(b.condition(unused), IF, 1)), "get its child": d.GraphChildGraphNodeGetGraph(node, C.c_uint64()),
            "two executables": d.status("GraphInstantiateWithFlags", graph, 0), "one after another": [d.GraphExecDestroy(executable), d.status("GraphInstantiateWithFlags", graph, 0)],
            "remove the node": d.GraphDestroyNode(node)}


@scenario("condition.whose_it_is")
def _(d):
    b = Builder(d)
    graph, lone, emptied = b.choice(IF, 2), b.graph(), b.graph()
    yes, no = b.made
    b.condition(lone)
    freed = b.condition(emptied)
    b.bodies(emptied, freed, IF)
    require(d.GraphDestroyNode(b.last.pop(emptied)[0]))
    return {"a body's, outside it": b.try_add(graph, b.conditional_node(b.condition(yes), IF, 1)),
            "another body's": b.try_add(no, b.conditional_node(b.condition(yes), IF, 1)),
            "clone with no node": d.status("GraphClone", lone), "its node is gone": d.status("GraphInstantiateWithFlags", emptied, 0),
            "for a new node": b.try_add(emptied, b.conditional_node(freed, IF, 1)),
            "moved as a child": b.try_add(b.graph(), any_node(CHILD, struct.pack("QI", b.choice(IF, 1), 1))),
            "another context": b.try_add(lone, b.conditional_node(b.condition(lone), IF, 1, d.get("CtxCreate_v2", 0, 0)))}


@scenario("condition.updates")
def _(d):
    b = Builder(d)
    executable = b.instance(b.choice(IF, 2))
    inner, info = b.last[b.made[0]][0], (C.c_int * 6)()

    def update(graph):
        return [d.GraphExecUpdate_v2(executable, graph, info), info[0], b.run(executable, 1), b.run(executable, 0)]
    return {"a body's kernel": [d.GraphExecNodeSetParams(executable, inner, b.kernel_node("digit", b.digits, 5)), b.run(executable, 1)],
            "turn it off": [d.GraphNodeSetEnabled(executable, inner, 0), b.run(executable, 1), d.GraphNodeSetEnabled(executable, inner, 1)],
            "same shape": update(b.choice(IF, 2, first=3)), "fewer bodies": update(b.choice(IF, 1)), "another kind": update(b.choice(SWITCH, 2))}


@scenario("capture.into_a_graph")
def _(d):
    b = Builder(d)
    graph, stream, ended = b.graph(), d.get("StreamCreate", 1), C.c_uint64()
    first = b.digit(graph, 1)

    def begin(target, *nodes, mode=0):
        return d.StreamBeginCaptureToGraph(stream, target, handles(nodes), None, len(nodes), mode)
    seen = {"captures": [begin(graph, first), d.launch(b.function("digit"), b.digits, 2, stream=stream), d.StreamEndCapture(stream, ended), ended.value == graph],
            "digits": b.run(b.instance(graph)), "no graph": begin(0), "mode": begin(graph, mode=3), "another graph's node": begin(b.graph(), first)}
    d.StreamEndCapture(stream, ended)
    seen["graph not wanted"] = [begin(graph), d.StreamEndCapture(stream, None), b.types(graph)]
    other = d.get("StreamCreate", 1)
    seen["twice at once"] = [begin(graph), d.StreamBeginCaptureToGraph(other, graph, None, None, 0, 0), d.StreamEndCapture(stream, ended), d.StreamEndCapture(other, ended)]
    return seen


@scenario("capture.id_when_a_graph_is_reused")
def _(d):
    b = Builder(d)
    graph, stream, ids = b.graph(), d.get("StreamCreate", 1), [C.c_uint64(), C.c_uint64()]
    for number in ids:
        require(d.StreamBeginCaptureToGraph(stream, graph, None, None, 0, 0) or d.StreamGetCaptureInfo_v2(stream, C.c_int(), number, None, None, None)
                or d.StreamEndCapture(stream, None))
    return {"differ": ids[0].value != ids[1].value}


@scenario("capture.into_a_body")
def _(d):
    b = Builder(d)
    stream, side, graph, nodes, count = d.get("StreamCreate", 1), d.get("StreamCreate", 1), C.c_uint64(), C.c_uint64(), C.c_size_t()
    require(d.StreamBeginCapture_v2(stream, 0) or d.launch(b.function("digit"), b.digits, 8, stream=stream)
            or d.StreamGetCaptureInfo_v2(stream, C.c_int(), None, graph, nodes, count))
    b.last[graph.value] = list((C.c_uint64 * count.value).from_address(nodes.value))
    condition = b.condition(graph.value, 1, ASSIGN_DEFAULT)
    body, = b.bodies(graph.value, condition, WHILE)
    require(d.StreamUpdateCaptureDependencies(stream, handles(b.last[graph.value]), 1, 1) or d.StreamBeginCaptureToGraph(side, body, None, None, 0, 0)
            or d.launch(b.function("digit"), b.digits, 1, stream=side) or d.launch(b.function("count_down"), condition, b.cell, stream=side)
            or d.StreamEndCapture(side, None) or d.launch(b.function("digit"), b.digits, 9, stream=stream) or d.StreamEndCapture(stream, graph))
    return {"digits": b.run(b.instance(graph.value), 3)}
