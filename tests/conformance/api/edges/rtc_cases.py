"""More scenarios for the runtime compilers: the corners of options, pragmas, logs and precompiled headers."""
import ctypes as C
import glob
import itertools
import os
import re

from bindings import HIP, KERNEL, NV, scenario, write_file
from rtc_kinds import condition_table, lone_name_table, options_table, split

UNUSED = "__global__ void k() { int never_used; }\n"

options_table("options.forms", [NV], "--time|t.csv", "--frandom-seed|1", "--create-pch|a.pch", "-opt-info|inline", "--pch-verbose|true",
              "--pch=true", "-I", "--include-path=", "--include-path inc", "--define-macro X", "-include", "-maxrregcount=", "-jtd=007", "--", "-")
options_table("options.values", [NV], "-split-compile=-1", "-split-compile=0", "-maxrregcount=32x", "--diag-suppress=abc", "--diag-error=0",
              "--diag-suppress=177, 550", "-D X Y", "-DF(a", "-DF(a, ...)=a", "-UX=1", "-U1X", "-D=", "-DX=(", "-Ddefined")
options_table("options.assembler", [NV], *(f"-Xptxas={flag}" for flag in (
    "-O3,-v", "-O3 -v", "-dlcm=cg", "-dlcm=zz", "--maxrregcount=32", "--warn-on-spills", "--warn-nonsense", "--compile-only",
    "--register-usage-level=10", "--disable-optimizer-constants", "--allow-expensive-optimizations=true")))
options_table("options.unlisted", [NV], "-Xcudafe|--diag_suppress=177", "-Xcudafe|--nonsense", "--cuda-api-version=13.0", "--cuda-api-version=x",
              "-no-lineinfo-ia", "--discard-value-names=true", "-dQ=false", "-Xopt|-O3")
options_table("options.contradictions", [NV], "-err-no|-no-err-no", "-dw|-rdc=true", "-dc|-rdc=false", "-dc|-rdc=false|-rdc=true", "-dlto|-ewp",
              "-pch|--create-pch=a", "-pch|--use-pch=a", "--use-pch=a|--create-pch=b", "--pch-dir=absent")
options_table("options.clang_driver", [HIP], "-hip-pch|-Og|-gdwarf-4|-pedantic|-x|hip|-fno-inline|-fwrapv|-fvisibility=hidden|-mcode-object-version=5",
              "-Wnonsense", "-Wl,-x", "-dlto", "--cuda-gpu-arch=gfx906", "-Ofoo", "-ffp-contract=foo", "-mxnack", "--genco", "-mllvm", "-E",
              " -O3", "-O3 -g", "--gpu-max-threads-per-block=abc", "-std=c++98")
options_table("options.more_architectures", [HIP], *(f"--offload-arch=gfx{n}" for n in (900, 940, 1031, 1201)), target=False)
condition_table("options.clang_effects", [HIP], "-std=c++2a => __cplusplus == 202002L", "-Wp,-DX=2 => X == 2",
                "-funsigned-char => defined(__CHAR_UNSIGNED__)", "defined(__AMD__) && defined(__linux__) && defined(__amdgcn_processor__)")
condition_table("macros.from_options", [NV], "!__CUDA_FTZ && __CUDA_PREC_DIV && __CUDA_PREC_SQRT && !__USE_FAST_MATH__",
                "defined(__USE_FAST_MATH__)", "--use_fast_math => __CUDA_FTZ && !__CUDA_PREC_DIV && !__CUDA_PREC_SQRT && __USE_FAST_MATH__",
                "-minimal => defined(CUDART_VERSION)", "-arch=sm_100|-device-float128 => defined(__CUDACC_RTC_FLOAT128__)",
                "__CUDA_MINIMUM_ARCH__ == 900 && __INCLUDE_LEVEL__ == 0")
lone_name_table("names.layout", KERNEL, "k // a comment", "k\n", "(k)", "k); int x = (1", "", apis=[NV])


@scenario("options.several_architectures", [NV])
def _(r):
    pairs = itertools.product(("sm_80", "compute_80", "compute_86", "sm_90a", "compute_100f"), repeat=2)
    rows = [*map("|".join, pairs), "sm_80|compute_86|compute_89", "compute_86|sm_80|compute_89", "sm_80a|sm_90", "sm_100f|sm_100a|sm_100",
            "sm_1|sm_80", "sm_80|sm_1", "sm_70|sm_80", "lto_80|sm_80", "sm_80|lto_80", "sm_80|compute_90|-dlto", "sm_80|compute_90|-dc"]
    programs = {row: r.build(KERNEL, *(each if each[0] == "-" else f"-arch={each}" for each in split(row)), target=False) for row in rows}
    return {row: {**program.present(), "target": re.findall(r"\.target (\w+)", program.read("PTX").decode()),
                  "warns": program.status == 0 and "warning" in program.log()} for row, program in programs.items()}


@scenario("args.null_program_and_another", [NV, HIP])
def _(r):
    getters = [f"Get{kind}{size}" for kind in (*r.outputs, "ProgramLog") for size in ("", "Size")]
    seen = {name: r.call(name, None, None) for name in (*getters, "AddNameExpression")}
    seen |= {"empty expression": r.AddNameExpression(None, ""), "lowered, no expression": r.GetLoweredName(None, None, C.c_char_p()),
             "lowered, no output": r.GetLoweredName(None, "k", None), "create, no source": r.CreateProgram(None, None, "a.cu", 0, None, None),
             "create, negative count": r.CreateProgram(None, KERNEL, "a.cu", -1, None, None),
             "create, no headers": r.CreateProgram(None, KERNEL, "a.cu", 1, None, None)}
    if r.api == NV:
        seen |= {"compile, negative count": r.CompileProgram(None, -1, None), "compile, no options": r.CompileProgram(None, 1, None),
                 "compile, unknown option": r.CompileProgram(None, 1, ["--nonsense"]), "heap size": r.GetPCHHeapSizeRequired(None, None),
                 "callback": r.SetFlowCallback(None, None, None)}
    return seen


@scenario("args.null_and_out_of_order", [NV, HIP])
def _(r):
    fresh, compiled = r.program().handle, r.build().handle
    return {"early, no expression": r.GetLoweredName(fresh, None, C.c_char_p()), "early, no output": r.GetLoweredName(fresh, "k", None),
            "unknown, no output": r.GetLoweredName(compiled, "k", None), "late, no expression": r.AddNameExpression(compiled, None),
            **{f"absent {kind}, no output": r.call(f"Get{kind}", fresh, None) for kind in r.outputs}}


@scenario("options.clang_language", [HIP])
def _(r):
    rows = {"-funsigned-char": "static_assert(char(-1) > 0, \"\");", "-fshort-enums": "enum E { A }; static_assert(sizeof(E) == 1, \"\");",
            "-ftemplate-depth=8": "template <int N> struct S : S<N - 1> {}; template <> struct S<0> {}; S<20>* s = new S<20>;"}
    return {flag: [r.compiles(source), r.compiles(source, flag)] for flag, source in rows.items()}


@scenario("options.from_the_environment", [HIP])
def _(r):
    os.environ["HIPRTC_COMPILE_OPTIONS_APPEND"] = "-DX=2 -DY=3"
    return {"added": r.holds("X == 2 && Y == 3"), "they win": r.holds("X == 2", "-DX=1")}


@scenario("log.repeated_options", [NV])
def _(r):
    return {row: "warning" in r.build(KERNEL, *split(row)).log() for row in ("-ftz=true|-ftz=true", "-ftz=true|-ftz=false", "-DA|-DB", "-Ia|-Ib")}


@scenario("log.diagnostic_pragmas", [NV])
def _(r):
    rows = ("nv_diag_suppress 177", "nv_diag_suppress = 550,177", "nv_diag_suppress declared_but_not_referenced", "nv_diag_error 177",
            "nv_diag_remark 177", "nv_diag_error 177|nv_diag_warning 177", "nv_diag_suppress 177|nv_diag_default 177",
            "nv_diagnostic push|nv_diag_suppress 177|nv_diagnostic pop", "diag_suppress 177")
    programs = {row: r.build("".join(f"#pragma {line}\n" for line in split(row)) + UNUSED) for row in rows}
    return {row: [program.status, "never_used" in program.log()] for row, program in programs.items()}


@scenario("log.other_pragmas", [NV])
def _(r):
    rows = ("nonsense", 'message("hello")', "nv_exec_check_disable", "nv_hdrstop", "nv_no_pch", "hg_no_pch", "once")
    return {row: r.build(f"#pragma {row}\n__device__ void f() {{}}").log().partition(":")[2].partition(":")[0] for row in rows}


@scenario("log.first_and_last_lines", [NV])
def _(r):
    sources = ("#error first\n#error second\n", "#warning look\n", '#include "absent.h"\n', "__global__ void k() { absent = 1; }", UNUSED)
    logs = {source: r.build(source).log().strip().split("\n") for source in sources}
    return {source: [log[0], *(line for line in log if "detected" in line or "terminated" in line)] for source, log in logs.items()}


@scenario("log.errors_survive_disabled_warnings", [NV])
def _(r):
    return {"status": r.compiles(UNUSED, "-w", "--diag-error=177")}


@scenario("include.special_files", [NV])
def _(r):
    return {path: r.compiles(f'#include "{path}"\n') for path in ("/dev/null", ".")}


def pch(r, source, *options):
    write_file("a.h", "#define A 1\n")
    write_file("b.h", "#define B 1\n")
    program = r.build(source + KERNEL, *options)
    return [program.status, r.GetPCHCreateStatus(program.handle), "using precompiled header" in program.log()]


@scenario("pch.which_sources_match", [NV])
def _(r):
    a, b = '#include "a.h"\n', '#include "b.h"\n'
    rows = {"same": a, "comment first": "// comment\n" + a, "longer": a + b, "other order": b + a, "none": ""}
    return {"create": pch(r, a, "--create-pch=a.pch"), "other macro": pch(r, a, "--use-pch=a.pch", "-DX"),
            **{label: pch(r, source, "--use-pch=a.pch") for label, source in rows.items()}}


@scenario("pch.what_can_be_created", [NV])
def _(r):
    write_file("open.h", "namespace a {")
    write_file("bad.h", "nonsense;")
    rows = ("", '#include "open.h"\n}', '#include "bad.h"\n', '#include "a.h"\nnonsense;', "#pragma nv_no_pch\n", "struct S;\n#pragma nv_no_pch\n")
    return {row: pch(r, row, "--create-pch=a.pch") for row in rows}


@scenario("pch.automatic_folder", [NV])
def _(r):
    os.mkdir("dir")
    return {"twice": [pch(r, '#include "a.h"\n', "-pch", "--pch-dir=dir") for _ in range(2)], "files": len(glob.glob("dir/*.pch"))}


def pch_environment(name, value):
    @scenario(f"pch.{name}={value}", [NV])
    def _(r):
        os.environ[name] = value
        return {"heap": r.get("GetPCHHeapSize"), "compile": pch(r, '#include "a.h"\n', "-pch")}


pch_environment("NVRTC_DISABLE_PCH", "0")
pch_environment("NVRTC_PCH_HEAP_SIZE", "0")
pch_environment("NVRTC_PCH_HEAP_SIZE", "5000")
pch_environment("NVRTC_PCH_HEAP_SIZE", "abc")
