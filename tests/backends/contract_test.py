"""What every backend's devices and queues must do. `gpu` runs over the fake driver, or with REAL_GPU=1 on a card."""
import ctypes as C
import faulthandler
import os
import sys
import threading
import unittest

sys.path.insert(0, "tests/support")
from processes import LIBRARIES, Device, Failure, build, in_process, kernel, launch  # noqa: E402

IS_REAL = "REAL_GPU" in os.environ
FAKE = None if IS_REAL else os.path.abspath("tests/gpu/libcuda.so.1")
OUT_OF_MEMORY, NOT_READY, ILLEGAL_ADDRESS, NOT_PERMITTED = 2, 600, 700, 800
CONDITIONAL_NODE, WHILE = 13, 1
HOST_FUNCTION = C.CFUNCTYPE(None, C.c_void_p)
CALLBACK = C.CFUNCTYPE(None, C.c_void_p, C.c_int, C.c_void_p)
SOURCE = """
__device__ int total = 5;
extern "C" __global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
extern "C" __global__ void count(int* out, int step) { *out = total += step; }
extern "C" __global__ void await(volatile int* number, int) {
  for (int tries = 0; tries < 20000000 && *number == 0; ++tries) __nanosleep(1000);
  *number = *number * 10 + 2;
}
extern "C" __device__ void cudaGraphSetConditional(unsigned long long, unsigned);
extern "C" __global__ void steer(unsigned long long condition, int value) { cudaGraphSetConditional(condition, value); }
extern "C" __global__ void fault(int*, int address) { *(volatile int*)(size_t)address = 1; }
"""

AT_ONCE = "the fake driver finishes each command at once, so a kernel cannot wait for the host"
CARD_EXCEPTIONS = {"test_a_reset_clears_a_fault": "NVIDIA's driver keeps a fault until the process ends"}
FAKE_EXCEPTIONS = {
    "test_a_cooperative_launch_runs": "the fake driver runs kernels through gpurtc.h, which has no cooperative launch",
    "test_a_stream_ordered_free_waits_for_no_other_stream": AT_ONCE,
    "test_an_allocation_that_needs_freed_memory_waits_for_no_other_stream": AT_ONCE,
}


class ConditionalNode(C.Structure):
    _fields_ = [("type", C.c_int), ("reserved", C.c_int * 3), ("condition", C.c_uint64), ("use", C.c_int),
                ("bodies", C.c_uint), ("graphs", C.POINTER(C.c_void_p)), ("context", C.c_void_p),
                ("padding", C.c_char * 208)]


class Session(Device):
    """A context with SOURCE loaded, a stream, and a pinned `number` that is 0."""

    def __init__(self):
        super().__init__("nvrtc", LIBRARIES)
        self.code, self.kept = build("nvrtc", SOURCE), []
        self.module, self.stream = self.get("ModuleLoadData", self.code), self.get("StreamCreate", 1)
        self.pinned = self.get("MemHostAlloc", C.c_size_t(4), 2)
        self.number = C.c_int.from_address(self.pinned.value)
        self.number.value = 0

    def get(self, name, *arguments, kind=C.c_void_p):
        result = kind()
        self.call(name, C.byref(result), *arguments)
        return result

    def start(self, name, value, stream=None, module=None, out=None, how="LaunchKernel"):
        function = self.get("ModuleGetFunction", module or self.module, name.encode())
        value = C.c_int(value)
        arguments = (C.c_void_p * 2)(C.addressof(out or self.pinned), C.addressof(value))
        self.call(how, function, 1, 1, 1, 1, 1, 1, 0, stream or self.stream, arguments, None)
        value.value = -1

    def call_host(self, function):
        self.kept.append(HOST_FUNCTION(lambda _: function()))
        self.call("LaunchHostFunc", self.stream, self.kept[-1], None)

    def hold(self):
        """Holds the stream's later work back, until the function that it returns is called."""
        gate = threading.Event()
        self.call_host(gate.wait)
        return gate.set

    def mark(self):
        event = self.get("EventCreate", 0)
        self.call("EventRecord", event, self.stream)
        return event

    def finish(self):
        self.call("CtxSynchronize")
        return self.number.value


def isolated(test):
    """Runs the test in a process of its own, with a Session."""
    def run(self):
        if reason := self.exceptions.get(test.__name__):
            self.skipTest(reason)

        def work():
            faulthandler.dump_traceback_later(60 * int(os.environ.get("GPURTC_LIMIT_SCALE", 1)), exit=True,
                                              file=sys.__stderr__)
            test(self, Session())
        result = in_process(self.profile, work, GPURTC_NVIDIA_DRIVER=FAKE)
        self.assertEqual(result.status, 0, result)
        self.assertNotIn("fake: refused", result.log)
        self.assertNotIn("ThreadSanitizer", result.log)  # Its reports do not end the child.
    return run


class Contract:
    exceptions: dict[str, str] = {}

    @isolated
    def test_kernels_reach_each_kind_of_memory_which_is_aligned(self, s):
        for allocate, flags, free in (("MemAlloc", [], "MemFree_v2"), ("MemAllocManaged", [1], "MemFree_v2"),
                                      ("MemHostAlloc", [2], "MemFreeHost")):
            places = [s.get(allocate, C.c_size_t(size), *flags) for size in (4, 5, 3 << 20)]
            for digit, place in enumerate(places):
                self.assertEqual(place.value % 256, 0)
                s.call("MemsetD32Async", place, 7, C.c_size_t(1), s.stream)
                s.start("append", digit, out=place)
            for digit, place in enumerate(places):
                s.call("MemcpyAsync", s.pinned, place, C.c_size_t(4), s.stream)
                self.assertEqual(s.finish(), 70 + digit)
                s.call(free, place)

    @isolated
    def test_kernels_reach_registered_memory_each_time(self, s):
        own = (C.c_int * 1024)()
        for digit in (1, 2):
            s.call("MemHostRegister_v2", own, C.c_size_t(4096), 2)
            s.start("append", digit, out=C.c_void_p(C.addressof(own)))
            s.finish()
            s.call("MemHostUnregister", own)
        self.assertEqual(own[0], 12)

    @isolated
    def test_memory_is_counted_and_running_out_is_not_a_fault(self, s):
        def available():
            return s.get("MemGetInfo_v2", C.byref(C.c_size_t()), kind=C.c_size_t).value
        before = available()
        place = s.get("MemAlloc", C.c_size_t(64 << 20))
        self.assertLessEqual(available(), before - (64 << 20))
        s.call("MemFree_v2", place)
        self.assertEqual(s.lib.cuMemAlloc_v2(C.byref(place), C.c_size_t(1 << 41)), OUT_OF_MEMORY)
        self.assertEqual(available(), before)
        s.start("append", 1)
        self.assertEqual(s.finish(), 1)

    @isolated
    def test_each_load_has_its_own_variables(self, s):
        other = s.get("ModuleLoadData", s.code)
        s.call("MemsetD32Async", s.get("ModuleGetGlobal_v2", None, other, b"total"), 20, C.c_size_t(1), s.stream)
        for module, total in ((s.module, 6), (other, 21), (s.module, 7)):
            s.start("count", 1, module=module)
            self.assertEqual(s.finish(), total)

    @isolated
    def test_a_kernel_outlasts_its_module(self, s):
        s.start("count", 1)
        s.call("ModuleUnload", s.module)
        self.assertEqual(s.finish(), 6)

    @isolated
    def test_a_cooperative_launch_runs(self, s):
        s.start("append", 3, how="LaunchCooperativeKernel")
        self.assertEqual(s.finish(), 3)

    @isolated
    def test_fills_and_copies_touch_exactly_their_bytes(self, s):
        for size in (1, 2, 4):
            for count in (0, 3):
                first, second = s.upload(bytes(32)), s.upload(b"-" * 32)
                s.call(f"MemsetD{8 * size}Async", C.c_void_p(first.value + 4), 0x61626364 % 256**size,
                       C.c_size_t(count), s.stream)
                s.call("MemcpyAsync", second, first, C.c_size_t(31), s.stream)
                s.finish()
                self.assertEqual(s.download(second, 32), (bytes(4) + b"dcba"[:size] * count).ljust(31, b"\0") + b"-")

    @isolated
    def test_host_functions_run_in_order_on_another_thread_and_may_not_call_the_api(self, s):
        seen = []

        def note():
            seen.append((s.number.value, threading.current_thread() is threading.main_thread(),
                         s.lib.cuMemAlloc_v2(C.byref(C.c_void_p()), C.c_size_t(4))))
        for digit in (1, 2):
            s.start("append", digit)
            s.call_host(note)
        s.finish()
        self.assertEqual(seen, [(1, False, NOT_PERMITTED), (12, False, NOT_PERMITTED)])

    @isolated
    def test_a_graphs_host_node_runs_in_order_at_each_launch(self, s):
        graph, seen = C.c_void_p(), []
        s.call("StreamBeginCapture_v2", s.stream, 0)
        s.start("append", 1)
        s.call_host(lambda: seen.append(s.number.value))
        s.start("append", 2)
        s.call("StreamEndCapture", s.stream, C.byref(graph))
        replay = s.get("GraphInstantiateWithFlags", graph, C.c_uint64(0))
        for _ in range(2):
            s.call("GraphLaunch", replay, s.stream)
        s.call("GraphExecDestroy", replay)
        self.assertEqual((s.finish(), seen), (1212, [1, 121]))

    @isolated
    def test_events_time_the_work_between_them(self, s):
        before = s.mark()
        s.call_host(lambda: threading.Event().wait(0.05))
        s.call("EventSynchronize", after := s.mark())
        self.assertGreater(s.get("EventElapsedTime", before, after, kind=C.c_float).value, 40)

    @isolated
    def test_submitting_does_not_wait_and_copies_the_arguments(self, s):
        release = s.hold()
        s.start("append", 4)
        event = s.mark()
        self.assertEqual((s.lib.cuStreamQuery(s.stream), s.lib.cuEventQuery(event)), (NOT_READY, NOT_READY))
        release()
        s.call("EventSynchronize", event)
        self.assertEqual((s.number.value, s.lib.cuEventQuery(event)), (4, 0))

    @isolated
    def test_an_event_holds_back_another_stream(self, s):
        other, release = s.get("StreamCreate", 1), s.hold()
        s.start("append", 1, other)
        s.call("StreamSynchronize", other)
        s.start("append", 2)
        s.call("StreamWaitEvent", other, s.mark(), 0)
        s.start("append", 3, other)
        self.assertEqual(s.lib.cuStreamQuery(other), NOT_READY)
        release()
        self.assertEqual(s.finish(), 123)

    @isolated
    def test_work_outlasts_its_stream(self, s):
        release = s.hold()
        s.start("append", 8)
        s.call("StreamDestroy_v2", s.stream)
        release()
        self.assertEqual(s.finish(), 8)

    @isolated
    def test_a_stream_ordered_free_waits_for_no_other_stream(self, s):
        other = s.get("StreamCreate", 1)
        s.start("await", 0)
        for _ in range(2):
            s.call("MemFreeAsync", s.get("MemAllocAsync", C.c_size_t(1 << 20), other), other)
            s.call("StreamSynchronize", other)
        s.number.value = 1
        self.assertEqual(s.finish(), 12)

    @isolated
    def test_an_allocation_that_needs_freed_memory_waits_for_no_other_stream(self, s):
        other, available = s.get("StreamCreate", 1), s.get("MemGetInfo_v2", C.byref(C.c_size_t()), kind=C.c_size_t)
        s.start("await", 0)
        for tenths in (6, 7):
            s.call("MemFreeAsync", s.get("MemAllocAsync", C.c_size_t(available.value // 10 * tenths), other), other)
            s.call("StreamSynchronize", other)
        s.number.value = 1
        self.assertEqual(s.finish(), 12)

    @isolated
    def test_a_host_function_holds_up_no_other_stream(self, s):
        release, seen = s.hold(), []
        s.stream = s.get("StreamCreate", 1)
        s.call("MemFreeAsync", s.get("MemAllocAsync", C.c_size_t(1 << 20), s.stream), s.stream)
        s.call_host(lambda: seen.append(1))
        s.call("StreamSynchronize", s.stream)
        self.assertEqual(seen, [1])
        release()
        s.finish()

    @isolated
    def test_a_conditional_graphs_launch_does_not_wait(self, s):
        graph, context = s.get("GraphCreate", 0), s.get("CtxGetCurrent")
        condition = s.get("GraphConditionalHandleCreate", graph, context, 1, 1, kind=C.c_uint64)
        node = ConditionalNode(type=CONDITIONAL_NODE, condition=condition, use=WHILE, bodies=1, context=context)
        s.get("GraphAddNode_v2", graph, None, None, C.c_size_t(0), C.byref(node))
        s.call("StreamBeginCaptureToGraph", s.stream, C.c_void_p(node.graphs[0]), None, None, C.c_size_t(0), 0)
        s.start("append", 2)
        s.start("steer", 0, out=condition)
        s.call("StreamEndCapture", s.stream, C.byref(C.c_void_p()))
        replay, release = s.get("GraphInstantiateWithFlags", graph, C.c_uint64(0)), s.hold()
        s.start("append", 1)
        s.call("GraphLaunch", replay, s.stream)
        s.start("append", 3)
        self.assertEqual(s.number.value, 0)
        release()
        self.assertEqual(s.finish(), 123)

    @isolated
    def test_a_fault_is_sticky(self, s):
        s.start("fault", 8)
        for _ in range(2):
            self.assertEqual(s.lib.cuStreamSynchronize(s.stream), ILLEGAL_ADDRESS)
        self.assertEqual(s.lib.cuMemAlloc_v2(C.byref(C.c_void_p()), C.c_size_t(4)), ILLEGAL_ADDRESS)

    @isolated
    def test_a_fault_drops_queued_work_and_reaches_callbacks(self, s):
        context, release, seen = s.get("CtxGetCurrent"), s.hold(), []
        s.start("fault", 8)
        s.start("append", 1)
        s.call_host(lambda: seen.append("host function"))
        callback = CALLBACK(lambda _, status, data: seen.append(status))
        s.call("StreamAddCallback", s.stream, callback, None, 0)
        event = s.mark()
        release()
        self.assertEqual((s.lib.cuEventSynchronize(event), s.number.value), (ILLEGAL_ADDRESS, 0))
        s.lib.cuCtxDestroy_v2(context)  # Unlike a wait, it finishes the work despite the fault.
        self.assertEqual(seen, [ILLEGAL_ADDRESS])

    @isolated
    def test_a_reset_clears_a_fault(self, _):
        hip = Device("hiprtc", LIBRARIES)  # CUDA's resets never do.
        with self.assertRaisesRegex(Failure, f"returned {ILLEGAL_ADDRESS}"):
            launch(hip, build("hiprtc", kernel("*(volatile int*)8 = 1;")))
        hip.call("DeviceReset")
        self.assertEqual(launch(hip, build("hiprtc", kernel("*out = 9;"))), 9)


class CudaTest(Contract, unittest.TestCase):
    profile = "cuda"


class PpuTest(Contract, unittest.TestCase):
    profile = "ppu"


class MusaTest(Contract, unittest.TestCase):
    profile = "musa"


class DcuTest(Contract, unittest.TestCase):
    profile = "dcu"


class GpuTest(Contract, unittest.TestCase):
    profile = "gpu"
    exceptions = CARD_EXCEPTIONS if IS_REAL else CARD_EXCEPTIONS | FAKE_EXCEPTIONS
