"""Reads the probes: pieces of source, each with what the vendors' compilers make of it.

A probe in probes/*.txt is a heading and then source, in which K(...) is a kernel with the parameter `int* p`:

    == NAME COMPILER=accepts|refuses... OPTION...

A command such as nvcc has the verdict of its vendor's run-time compiler, unless it has its own. The verdicts of nvrtc
and nvcc were recorded from CUDA 13.0, those of hiprtc from ROCm 6.3.3, and hipcc's own from Clang 22 with the headers
of HIP 5.2, or of 6.3 in probes/hipcc/. Those of mtrtc and hgrtc follow their manuals and public code. A verdict that
ends in "!" is one that gpurtc does not share. A probe whose options mention $TOOLKIT is left out where NVIDIA's is not
installed.

The probes in probes/COMPILER/ are for that compiler alone. Those of hiprtc restate patterns and build failures of
public projects, which their names give. Those in probes/rocm-7/ are for that SDK alone, and follow the headers of
HIP 7.1.
"""
import re
from pathlib import Path
from types import SimpleNamespace

TOOLKIT = Path("/usr/local/cuda")
KERNEL = "#define K(...) __global__ void k(int* p) { __VA_ARGS__ }\n"
KEPT_FOR_HIP = ("-std", "--offload", "-D", "-m", "-ferror", "-fbracket")
RUN_TIME_COMPILER = {"nvcc": "nvrtc", "hipcc": "hiprtc", "mcc": "mtrtc", "hgcc": "hgrtc"}


def read_probes(compiler, sdk=None):
    api = RUN_TIME_COMPILER.get(compiler, compiler)
    folder = Path(__file__).parent / "probes"
    patterns = [f"{sdk}/*.txt"] if sdk else ["*.txt", f"{compiler}/*.txt"]
    for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
        for name, heading, source in re.findall(r"^== (\w+)(.*)\n((?:(?!== ).*\n)*)", path.read_text(), re.MULTILINE):
            verdicts = dict(re.findall(r" (\w+)=(accepts!?|refuses!?)", heading))
            verdict = verdicts.get(compiler, verdicts.get(api))
            if verdict and (TOOLKIT.exists() or "$TOOLKIT" not in heading):
                options = re.findall(r" (-\S+)", heading.replace("$TOOLKIT", str(TOOLKIT)))
                if api == "hiprtc":
                    options = [option for option in options if option.startswith(KEPT_FOR_HIP)]
                if api == "nvrtc" and "-arch" not in heading:
                    options.append("-arch=compute_90" if compiler == api else "-arch=sm_90")
                yield SimpleNamespace(name=name, source=KERNEL + source, options=options,
                                      accepted=verdict.startswith("accepts"), differs=verdict.endswith("!"))


def surprise(probe, accepted, log, is_vendors):
    """What is wrong with a compiler's answer, if anything."""
    if accepted != (probe.accepted != (probe.differs and not is_vendors)):
        return f"{probe.name} is {'accepted' if accepted else 'refused'}. {log}"
    if not accepted and not is_vendors and not re.search(r"\berror\b", log):
        return f"{probe.name} is refused with no error in the log. {log}"
    return None
