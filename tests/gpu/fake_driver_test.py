#!/usr/bin/env python3
"""The fake driver refuses wrong arguments. With REAL_GPU=1, NVIDIA's driver must give the same errors."""
import ctypes as C
import os
import sys
import unittest

sys.path.insert(0, "tests/support")
from processes import in_process  # noqa: E402

IS_REAL = "REAL_GPU" in os.environ
VALUE, DEVICE, CONTEXT, HANDLE, REGISTERED, NOT_REGISTERED = 1, 101, 201, 400, 712, 713
PTX = b".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry test() { ret; }"
size = C.c_size_t


def wrong_answers():
    C.CDLL(os.path.abspath("prefix/lib/libgpurtc.so"))
    driver = C.CDLL("libcuda.so.1" if IS_REAL else os.path.abspath("tests/gpu/libcuda.so.1"))
    wrong, out = [], C.byref((C.c_char * 64)())

    def expect(error, name, *arguments):
        if (got := getattr(driver, "cu" + name)(*arguments)) != error:
            wrong.append(f"line {sys._getframe(1).f_lineno}: cu{name} returned {got}, not {error}")

    def get(name, *arguments):
        expect(0, name, C.byref(result := C.c_void_p()), *arguments)
        return result

    def past(address, offset):
        return C.c_void_p(address.value + offset)

    expect(VALUE, "Init", 1 << 20)
    expect(0, "Init", 0)
    expect(DEVICE, "DeviceGet", out, 99)
    expect(DEVICE, "DevicePrimaryCtxRetain", out, -1)
    expect(VALUE, "DeviceGetAttribute", out, 9999, 0)
    expect(CONTEXT, "MemAlloc_v2", out, size(4))
    expect(0, "CtxSetCurrent", get("DevicePrimaryCtxRetain", 0))

    memory, pinned, own = get("MemAlloc_v2", size(512)), get("MemHostAlloc", size(512), 0), (C.c_char * 8192)()
    expect(VALUE, "MemAlloc_v2", out, size(0))
    expect(VALUE, "MemAllocManaged", out, size(4), 0)
    expect(VALUE, "MemFree_v2", past(memory, 256))
    expect(VALUE, "MemFree_v2", pinned)
    expect(VALUE, "MemFreeHost", memory)
    expect(0, "MemcpyAsync", past(memory, 1), own, size(511), None)
    expect(VALUE, "MemcpyAsync", past(memory, 1), own, size(512), None)
    expect(VALUE, "MemcpyAsync", own, memory, size(513), None)
    expect(VALUE, "MemsetD32Async", memory, 0, size(129), None)
    expect(VALUE, "MemsetD16Async", past(memory, 1), 0, size(1), None)
    expect(VALUE, "MemsetD8Async", own, 0, size(1), None)
    expect(NOT_REGISTERED, "MemHostUnregister", own)
    expect(0, "MemHostRegister_v2", C.byref(own, 4096), size(4096), 0)
    expect(REGISTERED, "MemHostRegister_v2", own, size(8192), 0)

    stream, event, module = get("StreamCreate", 1), get("EventCreate", 0), get("ModuleLoadDataEx", PTX, 0, None, None)
    function = get("ModuleGetFunction", module, b"test")
    expect(VALUE, "StreamCreate", out, 0x100)
    expect(VALUE, "EventCreate", out, 0x100)
    expect(VALUE, "StreamWaitEvent", stream, event, 0x100)
    expect(HANDLE, "EventElapsedTime", out, event, event)
    expect(VALUE, "FuncGetAttribute", out, 9999, function)
    expect(VALUE, "LaunchKernel", function, 0, 1, 1, 1, 1, 1, 0, stream, None, None)
    expect(VALUE, "ModuleLoadDataEx", out, PTX, 1, C.byref(C.c_int(9999)), out)
    if not IS_REAL:  # NVIDIA's driver may crash on a stale handle.
        expect(0, "StreamDestroy_v2", stream)
        expect(HANDLE, "StreamQuery", stream)
        expect(HANDLE, "EventRecord", event, stream)
        expect(HANDLE, "LaunchKernel", function, 1, 1, 1, 1, 1, 1, 0, stream, None, None)
        expect(HANDLE, "EventQuery", stream)
        expect(CONTEXT, "CtxSetCurrent", event)
        expect(0, "ModuleUnload", module)
        expect(HANDLE, "ModuleUnload", module)
    return wrong


class ArgumentTest(unittest.TestCase):
    def test_wrong_arguments_are_refused(self):
        result = in_process(None, wrong_answers)
        self.assertEqual(result.value, [])
        if not IS_REAL:
            self.assertIn("fake: refused cuEventRecord, which needs IsStream(stream)", result.log)


if __name__ == "__main__":
    unittest.main()
