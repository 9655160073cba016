"""Scenarios for nvJitLink, on what NVRTC compiles."""
import ctypes as C

from bindings import LIBRARY_FILES, NV, Library, any_error, require, scenario, write_file

LIBRARY_FILES["nvJitLink"] = ("libnvJitLink.so.13",)
CALLER = 'extern __device__ int f(); extern "C" __global__ void k(int *p) { *p = f(); }'
CALLEE = "__device__ int f() { return 40; }"
CUBIN, PTX, LTOIR, ANY = 1, 2, 3, 10
ARCH = "-arch=sm_90"


def linker(r):
    return Library("nvJitLink", "nvJitLink", r.folders)


def unit(r, source, kind, arch=ARCH):
    program = r.build(source, arch, "-dlto" if kind == LTOIR else "-rdc=true", target=False)
    return kind, program.read({CUBIN: "CUBIN", PTX: "PTX", LTOIR: "LTOIR"}[kind])


def read(j, link, name):
    """The output, or the status of asking for its size."""
    size = C.c_size_t()
    status = j.call(f"Get{name}Size", link, size)
    data = C.create_string_buffer(size.value + 1)
    return status or j.call(f"Get{name}", link, data) or data.raw[:size.value]


def add(j, options, *units):
    link = j.get("Create", len(options), options)
    return link, [j.AddData(link, kind, data, len(data), "unit") for kind, data in units]


def outcome(j, options, *units):
    link, added = add(j, options, *units)
    completed, binary, text = j.Complete(link), read(j, link, "LinkedCubin"), read(j, link, "LinkedPtx")
    return {"added": added, "completed": completed, "log": len(read(j, link, "ErrorLog")),
            "binary": binary if isinstance(binary, int) else binary.startswith(b"\x7fELF"),
            "PTX": text if isinstance(text, int) else b".entry k" in text and text.endswith(b"\0")}


@scenario("jit_link.options", [NV])
def _(r):
    j = linker(r)

    def create(*options):
        status, link = j.out("Create", len(options), list(options) or [""])
        return [status, len(read(j, link, "ErrorLog")) > 0]
    return {" ".join(options): create(*options) for options in [
        [ARCH], ["-arch=sm_90a"], ["-arch=sm_50"], ["-arch=foo"], ["--arch=sm_90"], ["-arch=compute_90"], [ARCH, "-bad"], [ARCH, "-ptx"], [ARCH, "-O2"],
        [ARCH, "-O3", "-ftz=1", "-maxrregcount=32", "-lineinfo", "-kernels-used=k"], ["-arch=compute_90", "-lto", "-ptx"]]} | {"no architecture": create("-lto")[0]}


@scenario("jit_link.outputs", [NV])
def _(r):
    j, lto = linker(r), [unit(r, CALLER, LTOIR), unit(r, CALLEE, LTOIR)]
    caller = unit(r, CALLER, CUBIN)
    return {"binary and PTX": outcome(j, [ARCH], caller, unit(r, CALLEE, PTX)), "any": outcome(j, [ARCH], (ANY, caller[1]), (ANY, unit(r, CALLEE, PTX)[1])),
            "link time": outcome(j, [ARCH, "-lto"], *lto), "mixed": outcome(j, [ARCH, "-lto"], lto[0], unit(r, CALLEE, CUBIN)),
            "to PTX": outcome(j, [ARCH, "-lto", "-ptx"], *lto), "nothing": outcome(j, [ARCH]), "too early": read(j, add(j, [ARCH])[0], "LinkedCubin")}


@scenario("jit_link.symbols_are_named", [NV])
def _(r):
    j = linker(r)

    def failure(options, *units):
        link, added = add(j, options, *units)
        return [added, any_error(j.Complete(link)), b"_Z1fv" in read(j, link, "ErrorLog")]
    callee = unit(r, CALLEE, LTOIR)
    return {"undefined": failure([ARCH], unit(r, CALLER, CUBIN)), "duplicate": failure([ARCH, "-lto"], unit(r, CALLER, LTOIR), callee, callee)}


@scenario("jit_link.inputs", [NV])
def _(r):
    j, binary, text, garbage = linker(r), unit(r, CALLEE, CUBIN)[1], unit(r, CALLEE, PTX)[1], b"garbage garbage garbage\0"
    write_file("callee.ptx", text)
    link, _ = add(j, [ARCH])

    def added(kind, arch):
        return any_error(add(j, [ARCH, "-lto"], unit(r, CALLEE, kind, f"-arch={arch}"))[1][0])
    return {"wrong kind": add(j, [ARCH], (PTX, binary), (CUBIN, text), (LTOIR, binary), (0, binary), (99, binary))[1],
            "garbage": add(j, [ARCH, "-lto"], *((kind, garbage) for kind in (CUBIN, PTX, LTOIR, ANY)))[1], "empty": add(j, [ARCH], (CUBIN, b""))[1],
            "without -lto": add(j, [ARCH], unit(r, CALLEE, LTOIR))[1], "files": [j.AddFile(link, PTX, "callee.ptx"), j.AddFile(link, PTX, "absent")],
            "older": [added(kind, "sm_80") for kind in (CUBIN, PTX, LTOIR)], "newer": [added(kind, "sm_100") for kind in (CUBIN, PTX, LTOIR)],
            "same generation": add(j, ["-arch=sm_86"], unit(r, CALLEE, CUBIN, "-arch=sm_80"))[1]}


@scenario("jit_link.arguments", [NV])
def _(r):
    j, major, minor = linker(r), C.c_uint(), C.c_uint()
    link = C.c_uint64(add(j, [ARCH])[0])
    require(j.Version(major, minor))
    return {"version": [major.value, minor.value], "twice": [j.Complete(link.value), j.Complete(link.value)],
            "null": [j.Create(None, 1, [ARCH]), j.status("Create", 1, None), j.AddData(0, CUBIN, b"x", 1, None), j.AddFile(link.value, CUBIN, None),
                     j.Complete(0), j.GetErrorLogSize(link.value, None), j.Version(None, None), j.Destroy(None)],
            "destroy": [j.Destroy(link), link.value, j.Destroy(link)]}
