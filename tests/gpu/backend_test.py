#!/usr/bin/env python3
"""The gpu profile, against the fake driver. With REAL_GPU=1, the cases that hold for any card run on a real one."""
import ctypes as C
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, "tests/support")
from processes import LIBRARIES, Device, build, in_process, kernel, launch  # noqa: E402

IS_REAL = "REAL_GPU" in os.environ
FAKE = None if IS_REAL else os.path.abspath("tests/gpu/libcuda.so.1")
APIS = ("nvrtc", "hiprtc", "mtrtc", "hgrtc")
NO_DEVICE, OUT_OF_MEMORY = 100, 2
MULTIPROCESSORS, MAX_DYNAMIC_SHARED, HEAP_LIMIT = 16, 8, 2
fake_only = unittest.skipIf(IS_REAL, "needs the fake driver")
os.environ.pop("GPURTC_DATA_DIR", None)


def on_card(work, **variables):
    result = in_process("gpu", work, **{"GPURTC_NVIDIA_DRIVER": FAKE, **variables})
    assert "fake: refused" not in result.log, result.log
    return result


def run(api, source, **shape):
    return on_card(lambda: launch(Device(api, LIBRARIES), build(api, source), **shape))


def get(device, name, *arguments, kind=C.c_void_p):
    result = kind()
    device.call(name, C.byref(result), *arguments)
    return result


def start(device, function, out, stream=None, shared=0):
    device.call("LaunchKernel", function, 1, 1, 1, 1, 1, 1, shared, stream, (C.c_void_p * 1)(C.addressof(out)), None)


def loaded(source):
    device = Device("nvrtc", LIBRARIES)
    module = get(device, "ModuleLoadData", build("nvrtc", source))
    return device, module, get(device, "ModuleGetFunction", module, b"test")


def word_at(device, address):
    word = C.c_int()
    device.call("MemcpyDtoH", C.byref(word), address, C.c_size_t(4))
    return word.value


class FindingTheCardTest(unittest.TestCase):
    @fake_only
    def test_no_driver_or_card_is_the_vendors_error_and_one_line(self):
        for api in APIS:
            for variables in ({"GPURTC_NVIDIA_DRIVER": "/absent/libcuda.so.1"}, {"FAKE_CARDS": "0"}):
                result = on_card(lambda: Device(api, LIBRARIES), **variables)
                self.assertEqual(result.status, NO_DEVICE, api)
                self.assertRegex(result.log, r"\A[^\n]*No NVIDIA driver or card was found[^\n]*\n\Z")

    def test_checking_is_refused_not_skipped(self):
        result = on_card(lambda: Device("nvrtc", LIBRARIES), GPURTC_CHECK="all")
        self.assertEqual(result.status, NO_DEVICE)
        self.assertIn("cannot check kernels on a real card", result.log)

    @fake_only
    def test_the_real_driver_is_found_behind_ours_and_neither_takes_the_others_calls(self):
        ours = os.path.abspath(LIBRARIES)
        script = """import ctypes as C
hip, name = C.CDLL("libamdhip64.so"), C.create_string_buffer(64)
print(hip.hipInit(0), hip.hipDeviceGetName(name, 64, 0), name.value, hasattr(C.CDLL("libcuda.so.1"), "cuGraphLaunch"))
"""
        folders = f"{ours}:{Path(FAKE).parent}"
        sanitizer = {name: value for name, value in os.environ.items() if name.endswith(("SAN_OPTIONS", "LD_PRELOAD"))}
        # A sanitizer rules out the deep binding that the second case needs.
        for preload in [sanitizer] if sanitizer else [{}, {"LD_PRELOAD": f"{ours}/libcuda.so.1"}]:
            variables = {"GPURTC_PROFILE": "gpu", "LD_LIBRARY_PATH": folders, **preload}
            output = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
            self.assertEqual(output, "0 0 b'Fake card 0' True\n")

    @fake_only
    def test_each_card_is_a_device_with_its_own_limits(self):
        def work():
            device = Device("nvrtc", LIBRARIES)
            count = get(device, "DeviceGetCount", kind=C.c_int).value
            sizes = [get(device, "DeviceGetAttribute", MULTIPROCESSORS, i, kind=C.c_int).value for i in range(count)]
            get(device, "CtxCreate", 0, 1)
            return sizes, launch(device, build("nvrtc", kernel()))
        result = on_card(work, FAKE_CARDS="2")
        self.assertEqual(result.value, ([7, 8], 32))
        self.assertEqual([line for line in result.log.splitlines() if "context" in line], ["fake: context 1"])
        self.assertIn("fake: target 80", result.log)


class RunningTest(unittest.TestCase):
    def test_every_api_runs_on_32_lanes(self):
        for api in APIS:
            self.assertEqual(run(api, kernel()).value, 32, api)
        ballot = kernel("unsigned long long all = __ballot(1); *out = __popcll(all) + (int)(all >> 32);")
        self.assertEqual(run("hiprtc", ballot, threads=64).value, 32)

    def test_code_that_needs_64_lanes_is_refused_by_name(self):
        source = kernel("constexpr int lanes = warpSize; *out = lanes;")
        code = in_process("dcu", lambda: build("hiprtc", source)).value
        result = on_card(lambda: launch(Device("hiprtc", LIBRARIES), code), GPURTC_LOG="info")
        self.assertEqual(result.status, 209)
        self.assertIn("warpSize as the constant 64", result.log)

    def test_an_image_with_no_code_loads(self):
        def work():
            device, state, image = Device("nvrtc", LIBRARIES), C.c_void_p(), C.c_void_p()
            device.call("LinkCreate_v2", 0, None, None, C.byref(state))
            device.call("LinkComplete", state, C.byref(image), None)
            return get(device, "ModuleLoadData", image).value != 0
        self.assertIs(on_card(work).value, True)

    def test_faults_are_the_callers_vendors_errors(self):
        for api, body, status in (("nvrtc", "*(volatile int*)8 = 1;", 700), ("mtrtc", "assert(*out == 1);", 710),
                                  ("hiprtc", "__builtin_trap();", 719)):
            self.assertEqual(run(api, kernel(body)).status, status, body)
        result = on_card(lambda: get(Device("hiprtc", LIBRARIES), "MemAlloc", C.c_size_t(1 << 41)))
        self.assertEqual(result.status, OUT_OF_MEMORY)

    @fake_only
    def test_a_stream_callback_is_given_the_fault(self):
        def work():
            device, _, fault = loaded(kernel("*(volatile int*)8 = 1;"))
            stream, out, seen = get(device, "StreamCreate", 1), device.upload(bytes(4)), []
            note = C.CFUNCTYPE(None, C.c_void_p, C.c_int, C.c_void_p)(lambda _, status, data: seen.append(status))
            device.call("StreamAddCallback", stream, note, None, 0)
            start(device, fault, out, stream)
            device.call("StreamAddCallback", stream, note, None, 0)
            device.lib.cuStreamSynchronize(stream)
            return seen, device.lib.cuStreamAddCallback(stream, note, None, 0)
        self.assertEqual(on_card(work).value, ([0, 700], 700))

    @fake_only
    def test_a_busy_card_postpones_only_the_frees_that_would_wait_for_it(self):
        def work(size, pooled):
            device = Device("nvrtc", LIBRARIES)
            stream = get(device, "StreamCreate", 1)
            for _ in range(2):
                place = get(device, *(("MemAllocAsync", size, stream) if pooled else ("MemAlloc", size)))
                device.call("MemFreeAsync", place, stream)
                device.call("StreamSynchronize", stream)
        for size, pooled, busy, frees in ((64, False, None, (2, 0)), (64, False, "1", (0, 0)),
                                          (600 << 20, False, "1", (1, 0)), (600 << 20, True, "1", (0, 2))):
            result = on_card(lambda: work(C.c_size_t(size), pooled), FAKE_BUSY=busy)
            self.assertEqual(result.status, 0, result)
            self.assertEqual((result.log.count("fake: free"), result.log.count("fake: pool free")), frees)

    def test_printf_reaches_standard_output(self):
        with tempfile.TemporaryFile() as output:
            def work():
                os.dup2(output.fileno(), 1)
                launch(Device("hgrtc", LIBRARIES), build("hgrtc", kernel('printf("%d %s\\n", 6 * 7, "words");')))
                C.CDLL(None).fflush(None)
            on_card(work)
            output.seek(0)
            self.assertEqual(output.read(), b"42 words\n")

    def test_variables_and_large_shared_memory(self):
        def work():
            device, module, function = loaded(kernel("big[20000] = scale; *out = *(volatile int*)&big[20000] * 2;",
                                                     "__constant__ int scale, unused; extern __shared__ int big[];"))
            device.call("MemsetD32_v2", get(device, "ModuleGetGlobal_v2", None, module, b"scale"), 21, C.c_size_t(1))
            device.call("FuncSetAttribute", function, MAX_DYNAMIC_SHARED, 90000)
            start(device, function, out := device.upload(bytes(4)), shared=90000)
            return word_at(device, out)
        self.assertEqual(on_card(work).value, 42)

    def test_the_host_reaches_a_managed_variable_of_another_compilers_ptx(self):
        def work():
            device = Device("nvrtc", LIBRARIES)
            module = get(device, "ModuleLoadData", b""".version 8.0 .target sm_80 .address_size 64
                .global .attribute(.managed) .align 4 .u32 shown = 5;
                .global .align 4 .u32 hidden = 7;""")
            return C.c_int.from_address(get(device, "ModuleGetGlobal_v2", None, module, b"shown").value).value
        result = on_card(work)
        self.assertEqual(result.value, 5)
        self.assertEqual(result.log.count("fake: managed variable"), 0 if IS_REAL else 1)

    def test_streams_events_and_graphs_keep_their_order(self):
        def work():
            device, _, add_one = loaded(kernel("++*out;"))
            first, second = (get(device, "StreamCreate", 1) for _ in range(2))
            before, after = (get(device, "EventCreate", 0) for _ in range(2))
            out, graph, seen = device.upload(bytes(4)), C.c_void_p(), []
            device.call("StreamBeginCapture_v2", first, 0)
            start(device, add_one, out, first)
            start(device, add_one, out, first)
            device.call("StreamEndCapture", first, C.byref(graph))
            replay = get(device, "GraphInstantiateWithFlags", graph, C.c_uint64(0))
            device.call("EventRecord", before, first)
            for _ in range(50):
                device.call("GraphLaunch", replay, first)
            device.call("EventRecord", after, first)
            device.call("StreamWaitEvent", second, after, 0)
            start(device, add_one, out, second)
            device.call("LaunchHostFunc", second, note := C.CFUNCTYPE(None, C.c_void_p)(seen.append), C.c_void_p(7))
            device.call("StreamSynchronize", second)
            del note
            return word_at(device, out), seen, get(device, "EventElapsedTime", before, after, kind=C.c_float).value > 0
        self.assertEqual(on_card(work).value, (101, [7], True))

    def test_kernels_reach_every_kind_of_memory(self):
        def work():
            device, _, add_one = loaded(kernel("++*out;"))
            device.call("CtxSetLimit", HEAP_LIMIT, C.c_size_t(16 << 20))
            own = (C.c_int * 1024)()
            device.call("MemHostRegister_v2", own, C.c_size_t(4096), 2)
            places = [C.c_void_p(C.addressof(own)), get(device, "MemAllocManaged", C.c_size_t(12), 1),
                      get(device, "MemHostAlloc", C.c_size_t(4), 2)]
            for place in places:
                C.c_int.from_address(place.value).value = 4
                start(device, add_one, place)
            device.call("MemFreeAsync", get(device, "MemAllocAsync", C.c_size_t(64), None), None)
            device.call("CtxSynchronize")
            device.call("MemHostUnregister", own)
            return [C.c_int.from_address(place.value).value for place in places]
        result = on_card(work)
        self.assertEqual(result.value, [5, 5, 5])
        for note in () if IS_REAL else ("heap limit 16777216", "register 4096", "managed 12", "pool free",
                                        "unregister"):
            self.assertIn("fake: " + note, result.log)

    @fake_only
    def test_each_limit_reaches_the_driver_under_its_own_number(self):
        limits = {0: ("stack", 2048), 1: ("printf", 1 << 21), 2: ("heap", 1 << 24), 4: ("launch", 4096),
                  5: ("fetch", 32), 6: ("persisting", 1 << 20)}

        def work():
            device = Device("nvrtc", LIBRARIES)
            before = [get(device, "CtxGetLimit", number, kind=C.c_size_t).value for number in limits]
            for number, (_, value) in limits.items():
                device.call("CtxSetLimit", number, C.c_size_t(value))
            return before, [get(device, "CtxGetLimit", number, kind=C.c_size_t).value for number in limits]
        result = on_card(work)
        self.assertEqual(result.value, ([1024, 1 << 20, 8 << 20, 2048, 64, 0], [value for _, value in limits.values()]))
        self.assertEqual([line for line in result.log.splitlines() if "limit" in line],
                         [f"fake: {name} limit {value}" for name, value in limits.values()])

    def test_a_sample_of_the_oracle(self):
        for pattern in ("cxx_[sv]", "global_", "heap_", "ptx_lo", "warp_reduce"):
            result = subprocess.run(
                [sys.executable, "tests/conformance/kernels/check_kernels.py", "--api=nvrtc", f"--lib-dir={LIBRARIES}",
                 f"--only={pattern}"], env={**os.environ, "GPURTC_PROFILE": "gpu", "GPURTC_NVIDIA_DRIVER": FAKE or ""},
                capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stdout)


if __name__ == "__main__":
    unittest.main()
