"""Compiles and launches through the vendors' libraries, each time in a new process."""
import ctypes as C
import multiprocessing
import os
import re
import sys
import tempfile
from types import SimpleNamespace

sys.path.insert(0, "tests/conformance/kernels")
from check_kernels import Device, Failure, compile_case  # noqa: E402

LIBRARIES = "prefix/sdk/lib"
ARCH_OPTION = {"hgrtc": "--ppu-arch="}


def kernel(body="*out = warpSize;", before="", attributes=""):
    return f'{before} extern "C" __global__ void {attributes} test(int* out) {{ {body} }}'


def child(variables, work, pipe, log):
    for name in ("GPURTC_PROFILE", "GPURTC_DATA_DIR", "HOME"):
        os.environ.pop(name, None)
    os.environ.update({name: value for name, value in variables.items() if value})
    os.dup2(log.fileno(), sys.__stderr__.fileno())
    try:
        pipe.send(SimpleNamespace(status=0, value=work(), failed=None))
    except Failure as failure:
        call, status = re.match(r"(\w+) returned (\d+)", str(failure)).groups()
        pipe.send(SimpleNamespace(status=int(status), value=str(failure), failed=call))


def in_process(profile, work, **variables):
    """A process reads its variables once, so each question gets a new one."""
    fork = multiprocessing.get_context("fork")
    reader, writer = fork.Pipe(duplex=False)
    with tempfile.TemporaryFile("w+") as log:
        process = fork.Process(target=child, args=({"GPURTC_PROFILE": profile, **variables}, work, writer, log))
        process.start()
        writer.close()
        try:
            result = reader.recv()
        except EOFError:
            result = None
        process.join()
        log.seek(0)
        assert result, log.read()
        result.log = log.read()
    return result


def build(api, source, arch=None, options=()):
    options = [*options] + ([ARCH_OPTION.get(api, "--gpu-architecture=") + arch] if arch else [])
    return compile_case(api, LIBRARIES, SimpleNamespace(name="test", source=source, options=options), []).raw


def image(api, source=kernel(), arch=None, profile=None):
    result = in_process(profile, lambda: build(api, source, arch))
    assert result.status == 0, result
    return result.value


def launch(device, code, threads=1, shared=0, times=1, wait=True, blocks=1):
    module, function, out = C.c_void_p(), C.c_void_p(), device.upload(bytes(4))
    device.call("ModuleLoadData", C.byref(module), code)
    device.call("ModuleGetFunction", C.byref(function), module, b"test")
    arguments = (C.c_void_p * 1)(C.addressof(out))
    for _ in range(times):
        device.call("LaunchKernel", function, blocks, 1, 1, threads, 1, 1, shared, None, arguments, None)
    return int.from_bytes(device.download(out, 4), "little") if wait else None


def run(api, code, profile=None, **shape):
    return in_process(profile, lambda: launch(Device(api, LIBRARIES), code, **shape))
