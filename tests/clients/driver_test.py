"""What clients rely on in the driver. The codes are those of an H200 with driver 580."""
import ctypes as C
import unittest

from tests.clients.installed import PREFIX, compile_kernel

CUDA = C.CDLL(str(PREFIX / "sdk/lib/libcuda.so.1"))
INVALID_VALUE, INVALID_DEVICE, INVALID_IMAGE, INVALID_CONTEXT, NO_BINARY = 1, 101, 200, 201, 209
ILLEGAL_STATE, NOT_SUPPORTED = 401, 801
PINNED, MANAGED = 1, 2
ANYWHERE, DEVICE, HOST, HOST_NODE = (0, 0), (1, 0), (2, 0), (3, 0)
KERNEL = 'extern "C" __global__ void k(int* x) { *x = 7; }'
Size = C.c_size_t


def call(name, *arguments):
    status = getattr(CUDA, "cu" + name)(*arguments)
    assert status == 0, f"cu{name} returned {status}"


def get(name, *arguments, kind=C.c_void_p):
    result = kind()
    call(name, C.byref(result), *arguments)
    return result


def status_of(name, *arguments):
    return getattr(CUDA, "cu" + name)(C.byref(C.c_void_p()), *arguments)


def ints(*values):
    return (C.c_int * 32)(*values)


def load_library(image):
    return get("LibraryLoadData", image, None, None, 0, None, None, 0)


class DriverTest(unittest.TestCase):
    def setUp(self):
        call("Init", 0)
        self.primary = get("DevicePrimaryCtxRetain", 0)
        call("CtxSetCurrent", self.primary)


class ContextTest(DriverTest):
    def test_detaching_the_primary_context_changes_nothing(self):
        call("CtxDetach", self.primary)
        self.assertEqual(get("CtxGetCurrent").value, self.primary.value)
        call("CtxSynchronize")

    def test_a_context_lasts_until_its_last_user_detaches(self):
        context = get("CtxCreate_v2", 0, 0)
        self.assertEqual(get("CtxAttach", 0).value, context.value)
        for current in (context, self.primary):
            call("CtxDetach", context)
            self.assertEqual(get("CtxGetCurrent").value, current.value)

    def test_only_the_current_context_detaches(self):
        get("CtxCreate_v2", 0, 0)
        self.assertEqual(CUDA.cuCtxDetach(get("CtxPopCurrent_v2")), INVALID_CONTEXT)


class LibraryTest(DriverTest):
    def test_a_bad_image_fails_when_its_code_is_wanted(self):
        too_old = compile_kernel(KERNEL, "-arch=sm_75")
        for image, code in [(b"no image at all" * 9, INVALID_IMAGE), (too_old, NO_BINARY)]:
            library = load_library(image)
            self.assertEqual(get("LibraryGetKernelCount", library, kind=C.c_uint).value, 0)
            self.assertEqual(status_of("LibraryGetKernel", library, b"k"), code)
            self.assertEqual(status_of("LibraryGetModule", library), code)
            call("LibraryUnload", library)

    def test_parameters_need_a_context_and_names_do_not(self):
        kernel = get("LibraryGetKernel", load_library(compile_kernel(KERNEL)), b"k")
        offset, size = Size(), Size()
        call("KernelGetParamInfo", kernel, Size(0), C.byref(offset), C.byref(size))
        self.assertEqual(size.value, 8)
        call("CtxSetCurrent", None)
        self.assertEqual(CUDA.cuKernelGetParamInfo(kernel, Size(0), C.byref(offset), None), INVALID_CONTEXT)
        self.assertEqual(get("KernelGetName", kernel, kind=C.c_char_p).value, b"k")

    def test_a_null_kernel_is_an_invalid_value(self):
        for name in ("FuncGetName", "KernelGetName", "FuncGetModule"):
            self.assertEqual(status_of(name, None), INVALID_VALUE, name)

    def test_the_device_runtime_links(self):
        link, image, ptx = C.c_void_p(), C.c_void_p(), compile_kernel(KERNEL, output="kernel.ptx")
        call("LinkCreate_v2", 0, None, None, C.byref(link))
        call("LinkAddFile_v2", link, 4, bytes(PREFIX / "sdk/lib64/libcudadevrt.a"), 0, None, None)
        call("LinkAddData_v2", link, 1, ptx, Size(len(ptx) + 1), b"k", 0, None, None)
        call("LinkComplete", link, C.byref(image), None)
        get("ModuleGetFunction", get("ModuleLoadData", image), b"k")

    def test_an_architecture_without_a_number_is_an_unknown_option(self):
        linker = C.CDLL(str(PREFIX / "sdk/lib/libnvJitLink.so.13"))
        for option, code in [(b"-arch=sm_XX", 1), (b"-arch=sm_50", 17), (b"-arch=sm_90", 0)]:
            self.assertEqual(linker.nvJitLinkCreate(C.byref(C.c_void_p()), 1, (C.c_char_p * 1)(option)), code)


class PoolTest(DriverTest):
    def access(self, pool, location):
        return get("MemPoolGetAccess", pool, ints(*location), kind=C.c_int).value

    def test_kernels_write_each_kind_of_memory(self):
        kernel = get("LibraryGetKernel", load_library(compile_kernel(KERNEL)), b"k")
        for kind, location, memory_type in [(PINNED, HOST, 1), (PINNED, HOST_NODE, 1), (MANAGED, ANYWHERE, 2),
                                            (MANAGED, DEVICE, 2)]:
            pool = get("MemPoolCreate", ints(kind, 0, *location))
            call("MemPoolSetAccess", pool, ints(*DEVICE, 3), Size(1))
            first, second = (get("MemAllocFromPoolAsync", Size(4), pool, None) for _ in range(2))
            call("LaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, None, (C.c_void_p * 1)(C.addressof(first)), None)
            call("CtxSynchronize")
            self.assertEqual(C.c_int.from_address(first.value).value, 7)
            self.assertEqual([get("PointerGetAttribute", number, first, kind=C.c_int).value for number in (2, 8)],
                             [memory_type, kind == MANAGED])
            self.assertEqual(CUDA.cuMemFreeHost(first), INVALID_VALUE)
            call("MemFree_v2", first)
            call("MemFreeAsync", second, None)

    def test_each_place_has_a_default_pool_and_a_current_one(self):
        places = [(PINNED, DEVICE), (PINNED, HOST), (MANAGED, DEVICE), (MANAGED, ANYWHERE)]
        defaults = [get("MemGetDefaultMemPool", ints(*location), kind).value for kind, location in places]
        self.assertEqual(len(set(defaults)), len(places))
        self.assertEqual(defaults[0], get("DeviceGetDefaultMemPool", 0).value)
        pool = get("MemPoolCreate", ints(PINNED, 0, *HOST))
        self.assertEqual(CUDA.cuMemSetMemPool(ints(*HOST), MANAGED, pool), INVALID_VALUE)
        call("MemSetMemPool", ints(*HOST), PINNED, pool)
        self.assertEqual(get("MemGetMemPool", ints(*HOST), PINNED).value, pool.value)
        call("MemPoolDestroy", pool)
        self.assertEqual(get("MemGetMemPool", ints(*HOST), PINNED).value, defaults[1])

    def test_places_that_do_not_exist(self):
        limited = (MANAGED, 0, *HOST, 0, 0, 1 << 26)
        for properties in [(PINNED, 0, *ANYWHERE), (PINNED, 0, 1, 9), (MANAGED, 0, 3, 99), (PINNED, 0, 4, 0), limited]:
            self.assertEqual(status_of("MemPoolCreate", ints(*properties)), INVALID_VALUE, properties)

    def test_access(self):
        for kind, location, initial, codes in [(PINNED, DEVICE, [3, 0], [0, NOT_SUPPORTED, INVALID_DEVICE]),
                                               (PINNED, HOST, [0, 3], [0, NOT_SUPPORTED, 0]),
                                               (MANAGED, DEVICE, [0, 0], [0, NOT_SUPPORTED, 0])]:
            pool = get("MemPoolCreate", ints(kind, 0, *location))
            self.assertEqual([self.access(pool, DEVICE), self.access(pool, HOST)], initial)
            for flags, code in zip((3, 1, 0), codes):
                self.assertEqual(CUDA.cuMemPoolSetAccess(pool, ints(*DEVICE, flags), Size(1)), code)
                self.assertEqual(self.access(pool, DEVICE), 3 if code else flags)


class CaptureTest(DriverTest):
    def frontier(self, stream):
        nodes, edges, count = C.POINTER(C.c_size_t)(), C.POINTER(C.c_uint64)(), Size()
        call("StreamGetCaptureInfo_v3", stream, ints(), None, None, C.byref(nodes), C.byref(edges), C.byref(count))
        self.assertEqual(edges[:count.value] if edges else [], [0] * count.value)
        return nodes[:count.value]

    def test_dependencies_are_added_and_replaced(self):
        stream, memory = get("StreamCreate", 0), get("MemAlloc_v2", Size(8))

        def update(node, flags):
            return CUDA.cuStreamUpdateCaptureDependencies_v2(stream, C.byref(Size(node)), None, Size(1), flags)

        def fill():
            call("MemsetD8Async", memory, 0, Size(8), stream)
            return self.frontier(stream)[0]

        self.assertEqual(update(0, 0), ILLEGAL_STATE)
        call("StreamBeginCapture_v2", stream, 0)
        first, second = fill(), fill()
        self.assertEqual((update(first, 1), self.frontier(stream)), (0, [first]))
        third = fill()
        self.assertEqual((update(second, 0), self.frontier(stream)), (0, [third, second]))
        self.assertEqual([update(0, 0), update(first, 2)], [INVALID_VALUE] * 2)
        count = Size()
        call("GraphNodeGetDependentNodes", Size(first), None, C.byref(count))
        self.assertEqual(count.value, 2)
        call("StreamEndCapture", stream, C.byref(C.c_void_p()))
