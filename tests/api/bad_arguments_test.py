"""Every exported function of all five APIs answers bad arguments with a code, and the process lives."""
import ctypes
import multiprocessing
import os
import re
import unittest

from tests.api.sdk import LIBRARIES, library_path

MADE_UP = 0x1230  # It is never mapped, so reading through it would crash.
# These libraries' handles have no type of their own.
OTHER_HANDLES = {"mtml": r"(const )?Mtml(Library|System|Device|Gpu|Memory|Vpu)\* \w+", "rocm_smi64": "uint32_t index"}


def is_handle(parameter, library):
    """cuFFT's is an int, hipBLAS's a void*, and hipRAND's another name for rocRAND's."""
    if library.name in OTHER_HANDLES:
        return re.fullmatch(OTHER_HANDLES[library.name], f"{parameter.type} {parameter.name}")
    return (library.types.get(parameter.type, "").startswith("struct")
            or parameter.type.endswith(("fftHandle", "blasHandle_t", "randGenerator_t")))


def takes_struct(function, library):
    """A struct that is passed by value would shift the handles after it."""
    return any(p.type in {"dim3", *(struct.name for struct in library.structs)} for p in function.parameters)


def start(library, dll):
    """Makes a context current, for a driver whose contexts are explicit."""
    for function in library.functions:
        if function.call.name == "Init":
            assert dll[function.name](0) == 0
        if function.call.name == "ManagementStart":
            assert dll[function.name](ctypes.byref(ctypes.c_void_p())) == 0
        if function.name.endswith("CtxCreate_v2"):
            assert dll[function.name](ctypes.byref(ctypes.c_void_p()), 0, 0) == 0


def call_all(index, started, case):
    """Returns the code of each function that the case gives arguments for."""
    for name in [name for name in os.environ if name.startswith("GPURTC_")]:
        del os.environ[name]
    os.environ["GPURTC_LOG"] = "off"
    library = LIBRARIES[index]
    dll = ctypes.CDLL(library_path(library))
    codes = {name: dll[name]() for name in library.refused if case == "null"}
    for function in library.functions:
        if any(struct.name == function.returns for struct in library.structs):
            continue  # Its first argument is the caller's room for the result.
        if started:
            start(library, dll)
        arguments = [ctypes.c_void_p(0) for _ in function.parameters]
        if case == "made up":
            if not any(is_handle(p, library) for p in function.parameters) or takes_struct(function, library):
                continue
            arguments = [ctypes.c_void_p(MADE_UP) if is_handle(p, library)
                         else ctypes.create_string_buffer(b"k", 4096) if p.type.endswith("*")
                         else ctypes.c_void_p(1) for p in function.parameters]
        code = dll[function.name](*arguments)
        if not function.returns:
            codes[function.name] = code
    return codes


def in_new_process(*arguments):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=lambda: sender.send(call_all(*arguments)))
    process.start()
    sender.close()
    try:
        return receiver.recv()  # Raises EOFError if the process died.
    finally:
        process.join()


class BadArgumentsTest(unittest.TestCase):
    def test_null_arguments(self):
        for index, library in enumerate(LIBRARIES):
            known = {code.value for code in library.result.codes}
            for started in (False, True):
                with self.subTest(library=library.name, started=started):
                    codes = in_new_process(index, started, "null")
                    self.assertLessEqual(set(codes.values()), known)
                    must_fail = library.refused + [f.name for f in library.functions
                                                   if f.call.not_null and not f.returns]
                    self.assertEqual([name for name in must_fail if codes[name] == 0], [])

    def test_made_up_handles(self):
        for index, library in enumerate(LIBRARIES):
            with self.subTest(library=library.name):
                codes = in_new_process(index, True, "made up")
                self.assertGreater(len(codes), 5)
                self.assertEqual([name for name, code in codes.items() if code == 0], [])
