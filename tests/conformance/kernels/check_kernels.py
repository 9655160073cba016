#!/usr/bin/env python3
"""Compile and run each kernel case through a runtime-compilation API and compare
its output with the one recorded on a real GPU. README.md gives the case format."""
import argparse
import ctypes as C
import fnmatch
import hashlib
import math
import multiprocessing
import multiprocessing.connection
import re
import struct
import sys
import time
from pathlib import Path

# API name: compiler library, driver library, driver prefix, name of the compiled image
APIS = {
    "nvrtc": ("libnvrtc.so.13", "libcuda.so.1", "cu", "PTX"),
    "hiprtc": ("libhiprtc.so", "libamdhip64.so", "hip", "Code"),
    "mtrtc": ("libmtrtc.so", "libmusa.so", "mu", "FatBin"),
    "hgrtc": ("libhgrtc.so", "libhggc.so", "hg", "HGBIN"),
}
HIP_NAMES = {"MemAlloc": "Malloc", "LaunchKernel": "ModuleLaunchKernel", "CtxSynchronize": "DeviceSynchronize"}
HAS_V2 = {"CtxCreate", "MemAlloc", "MemcpyHtoD", "MemcpyDtoH"}
TYPES = {"u32": "I", "i32": "i", "u64": "Q", "f32": "f", "f64": "d"}
INPUT = hashlib.shake_128(b"gpurtc kernel oracle").digest(4 * 16384)
GUARD = b"\xa5" * 512
RECORD_RUNS = 3


class Failure(Exception):
    pass


class Case:
    def __init__(self, path):
        self.name, self.golden, self.source = path.stem, path.with_suffix(".golden"), path.read_text()
        head = dict(re.findall(r"^// ([a-z]+): *(.*)$", self.source.split("\n\n")[0], re.M))
        self.grid, self.block = (([int(n) for n in head[k].split()] + [1, 1])[:3] for k in ("grid", "block"))
        self.shared, self.launches = int(head["shared"]), int(head.get("launches", 1))
        self.options = [] if head["options"] == "none" else head["options"].split()
        self.tier, self.portable = head["tier"], head["portable"] == "yes"
        self.is_cooperative = head.get("cooperative") == "yes"
        kind, count = head["output"].split()
        self.code, self.fill = TYPES[kind], int(head.get("fill", "0xcd"), 0)
        self.size = int(count) * struct.calcsize(self.code)
        self.tolerances = [t.strip() for t in head["tolerance"].split(",")]
        for t in self.tolerances:
            if not re.fullmatch(r"exact|((ulp|abs|rel) [0-9.e-]+ ?)+", t):
                raise ValueError(f"bad tolerance '{t}'")


def load(lib_dirs, name):
    """Load from the named directories only, so that a system copy is never tested by mistake."""
    for folder in lib_dirs.split(":"):
        if Path(folder, name).exists():
            return C.CDLL(str(Path(folder, name).absolute()))
    raise Failure(f"{name} is not in {lib_dirs}")


def compile_case(api, lib_dirs, case, options):
    lib, image_name = load(lib_dirs, APIS[api][0]), APIS[api][3]

    def call(name, *args):
        if status := getattr(lib, api + name)(*args):
            raise Failure(f"{api}{name} returned {status}")

    def fetch(what):
        size = C.c_size_t()
        call(f"Get{what}Size", program, C.byref(size))
        data = C.create_string_buffer(size.value + 1)
        call(f"Get{what}", program, data)
        return data

    program, options = C.c_void_p(), [o.encode() for o in case.options + options]
    call("CreateProgram", C.byref(program), case.source.encode(), f"{case.name}.cu".encode(), 0, None, None)
    try:
        call("CompileProgram", program, len(options), (C.c_char_p * len(options))(*options))
    except Failure as error:
        raise Failure(f"{error}\n{fetch('ProgramLog').value.decode(errors='replace')[:2000].rstrip()}")
    image = fetch(image_name)
    call("DestroyProgram", C.byref(program))
    return image


class Device:
    def __init__(self, api, lib_dirs):
        self.lib, self.prefix, self.options = load(lib_dirs, APIS[api][1]), APIS[api][2], []
        device, context, major, minor = C.c_int(), C.c_void_p(), C.c_int(), C.c_int()
        self.call("Init", 0)
        if api != "hiprtc":
            self.call("DeviceGet", C.byref(device), 0)
            self.call("CtxCreate", C.byref(context), 0, device)
        if api == "nvrtc":
            self.call("DeviceGetAttribute", C.byref(major), 75, device)
            self.call("DeviceGetAttribute", C.byref(minor), 76, device)
            self.options = [f"--gpu-architecture=compute_{major.value}{minor.value}"]

    def call(self, name, *args):
        symbol = self.prefix + (HIP_NAMES.get(name, name) if self.prefix == "hip" else name)
        if name in HAS_V2 and hasattr(self.lib, symbol + "_v2"):
            symbol += "_v2"
        if status := getattr(self.lib, symbol)(*args):
            raise Failure(f"{symbol} returned {status}")

    def upload(self, data):
        base, data = C.c_void_p(), GUARD + data + GUARD
        self.call("MemAlloc", C.byref(base), C.c_size_t(len(data)))
        self.call("MemcpyHtoD", base, data, C.c_size_t(len(data)))
        return C.c_void_p(base.value + len(GUARD))

    def download(self, pointer, size):
        data = C.create_string_buffer(size + 2 * len(GUARD))
        self.call("MemcpyDtoH", data, C.c_void_p(pointer.value - len(GUARD)), C.c_size_t(len(data)))
        if not (data.raw.startswith(GUARD) and data.raw.endswith(GUARD)):
            raise Failure("the kernel wrote outside its buffers")
        return data.raw[len(GUARD):-len(GUARD)]

    def run(self, case, image):
        module, kernel = C.c_void_p(), C.c_void_p()
        self.call("ModuleLoadData", C.byref(module), image)
        self.call("ModuleGetFunction", C.byref(kernel), module, b"test")
        src, out = self.upload(INPUT), self.upload(bytes([case.fill]) * case.size)
        params = (C.c_void_p * 2)(C.addressof(src), C.addressof(out))
        for _ in range(case.launches):
            if case.is_cooperative:
                self.call("LaunchCooperativeKernel", kernel, *case.grid, *case.block, case.shared, None, params)
            else:
                self.call("LaunchKernel", kernel, *case.grid, *case.block, case.shared, None, params, None)
        self.call("CtxSynchronize")
        if self.download(src, len(INPUT)) != INPUT:
            raise Failure("the kernel changed its input")
        result = self.download(out, case.size)
        self.call("ModuleUnload", module)
        return result


def ordinal(value, code):
    """Position of a float among all floats of its type; neighbours differ by one."""
    position = int.from_bytes(struct.pack("<" + code, abs(value)), "little")
    return -position if value < 0 else position


def close(got, want, code, tolerance):
    if code not in "fd":
        return got == want
    if math.isnan(got) or math.isnan(want):
        return math.isnan(got) and math.isnan(want)
    if tolerance == "exact" or math.isinf(got) or math.isinf(want):
        return got == want and math.copysign(1, got) == math.copysign(1, want)
    bound = {kind: float(n) for kind, n in re.findall(r"(\w+) (\S+)", tolerance)}
    return (abs(ordinal(got, code) - ordinal(want, code)) <= bound.get("ulp", 0)
            or abs(got - want) <= max(bound.get("abs", 0), bound.get("rel", 0) * abs(want)))


def compare(case, result, golden):
    if len(golden) != case.size:
        raise Failure(f"the golden has {len(golden)} bytes, the header says {case.size}")
    if result == golden:
        return
    got, want = (memoryview(data).cast(case.code) for data in (result, golden))
    columns = case.tolerances
    bad = [i for i in range(len(want)) if not close(got[i], want[i], case.code, columns[i % len(columns)])]
    if bad:
        i, show = bad[0], hex if case.code in "IQ" else repr
        raise Failure(f"index {i}: got {show(got[i])}, want {show(want[i])} "
                      f"({columns[i % len(columns)]}); {len(bad)} of {len(want)} differ")


def check(args, case, pipe):
    """Runs in the child. Sends "" for a pass; a child that ends without sending has failed."""
    try:
        device = Device(args.api, args.lib_dir)
        image = compile_case(args.api, args.lib_dir, case, device.options + args.option)
        result = device.run(case, image)
        if not args.record:
            compare(case, result, case.golden.read_bytes())
        elif all(device.run(case, image) == result for _ in range(RECORD_RUNS - 1)):
            case.golden.write_bytes(result)
        else:
            raise Failure("the output varies from run to run")
        pipe.send("")
    except (Failure, OSError, AttributeError) as error:
        pipe.send(str(error) or repr(error))


def run_all(args, cases):
    """Yields (case, failure text) with up to args.jobs forked children at a time."""
    fork, waiting, running = multiprocessing.get_context("fork"), cases[::-1], []
    while waiting or running:
        while waiting and len(running) < args.jobs:
            case, (reader, writer) = waiting.pop(), fork.Pipe(duplex=False)
            child = fork.Process(target=check, args=(args, case, writer))
            child.start()
            running.append((child, case, reader, writer, time.monotonic() + args.timeout))
        multiprocessing.connection.wait([job[0].sentinel for job in running], 0.1)
        for job in list(running):
            child, case, reader, _, deadline = job
            if not child.is_alive():
                reported = child.exitcode == 0 and reader.poll()
                yield case, reader.recv() if reported else f"the process ended with status {child.exitcode}"
            elif time.monotonic() > deadline:
                child.kill()
                child.join()
                yield case, f"no result after {args.timeout:g} s"
            else:
                continue
            running.remove(job)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--api", required=True, choices=APIS)
    add("--lib-dir", required=True, help="directory of the two libraries; join several with ':'")
    add("--cases", type=Path, default=Path(__file__).parent / "cases")
    add("--tier", choices=("core", "extended"), help="default: both")
    add("--portable", action="store_true", help="only the cases that hold under every vendor")
    add("--only", default="", metavar="PATTERN", help="only names containing this shell pattern")
    add("--skip", type=Path, metavar="FILE", help="leave out the cases named first on this file's lines")
    add("--record", action="store_true", help="write the goldens; for a real GPU only")
    add("--toolkit", type=Path, help="take headers from this CUDA toolkit (with --record: /usr/local/cuda)")
    add("--option", action="append", default=[], help="extra compiler option, as in --option=-G")
    add("--jobs", type=int, default=1, help="cases run at a time")
    add("--timeout", type=float, default=60, help="seconds allowed to each case")
    args = parser.parse_args()
    if args.jobs < 1:
        parser.error("--jobs must be at least 1")
    if toolkit := args.toolkit or (args.record and Path("/usr/local/cuda")):
        args.option += [f"-I{toolkit}/include", f"-I{toolkit}/include/cccl"]

    cases, passed, failed = [], 0, 0
    for path in sorted(args.cases.glob("*.cu")):
        if fnmatch.fnmatchcase(path.stem, f"*{args.only}*"):
            try:
                cases.append(Case(path))
            except (KeyError, ValueError) as error:
                failed += 1
                print(f"FAIL {path.stem}: bad header: {error!r}", flush=True)
    cases = [c for c in cases if args.tier in (None, c.tier) and (c.portable or not args.portable)]
    if args.skip:
        skipped = set(re.findall(r"^\w+", args.skip.read_text(), re.M))
        cases = [c for c in cases if c.name not in skipped]
    for case, problem in run_all(args, cases):
        if problem:
            failed += 1
            print(f"FAIL {case.name}: {problem}", flush=True)
        else:
            passed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
