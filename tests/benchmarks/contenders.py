"""The runtimes under test. Each runs in a process of its own, with its own libraries and variables."""
import os
import secrets
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from opencl_twin import twin

KERNELS = Path(__file__).parent / "kernels"
TURN_SECONDS = 0.05


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Contender:
    name: str
    program: Path
    variables: dict = field(default_factory=dict)
    respell: object = str
    ours: bool = False
    cached: bool = False

    def variant(self, name, **variables):
        return replace(self, name=name, variables=self.variables | variables)


class Process:
    """A running contender; runner.h lists its commands."""

    def __init__(self, contender):
        self.contender = contender
        self.folder = tempfile.TemporaryDirectory(prefix="gpurtc-bench-")
        caches = {"CUDA_CACHE_DISABLE": "0" if contender.cached else "1", "CUDA_CACHE_PATH": self.folder.name,
                  "POCL_KERNEL_CACHE": "0", "POCL_CACHE_DIR": self.folder.name}
        self.started = time.perf_counter()
        self.child = subprocess.Popen(
            [contender.program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1,
            env=os.environ | caches | contender.variables)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.communicate()
        self.folder.cleanup()

    def ask(self, command):
        try:
            print(command, file=self.child.stdin)
        except BrokenPipeError:
            pass
        for line in self.child.stdout:
            status, _, value = line.strip().partition(" ")
            if status == "ok":
                return value
            if status == "error":
                raise Failure(value)
        raise Failure(f"the process ended with status {self.child.wait()}")

    def source(self, kernel):
        """A file that no cache can have seen, unless the contender is meant to hit its own."""
        path = Path(self.folder.name, kernel)
        text = self.contender.respell((KERNELS / f"{kernel}.cu").read_text())
        path.write_text(text if self.contender.cached else f"{text}typedef int unique_{secrets.token_hex(8)};\n")
        return path

    def compile(self, kernel):
        return float(self.ask(f"compile {self.source(kernel)}"))

    def time(self):
        return float(self.ask(f"time {TURN_SECONDS}"))

    def peak_memory(self):
        return float(self.ask("memory"))

    def load(self, workload):
        return float(self.ask(f"load {workload} {self.source(workload.partition('.')[0])}"))


def gpurtc(runners, prefix):
    variables = {"LD_LIBRARY_PATH": str(prefix / "sdk/lib"), "GPURTC_PROFILE": "cuda"}
    return Contender("gpurtc", runners / "cuda_runner", variables, ours=True)


def opencl(name, runners, root):
    """The runtime installed under `root`: a conda environment, or / for the system's."""
    files = sorted((root / "etc/OpenCL/vendors").glob(f"*{name.lower()}*.icd"))
    if not files:
        raise Failure("not installed")
    variables = {"OCL_ICD_VENDORS": str(files[0])}
    if root != Path("/"):
        variables["LD_LIBRARY_PATH"] = str(root / "lib")
    return Contender(name, runners / "opencl_runner", variables, twin)


def openmp(runners):
    # By default its threads would spin through the next contender's turn.
    return Contender("OpenMP", runners / "openmp_runner", {"KMP_BLOCKTIME": "1"})


def nvrtc(runners):
    """NVIDIA's own compiler, which needs no GPU."""
    nvcc = shutil.which("nvcc")
    for root in (os.environ.get("CUDA_HOME"), nvcc and Path(nvcc).resolve().parents[1], "/usr/local/cuda"):
        # gpurtc's sdk/ has no library of built-ins.
        for library in Path(root).glob("lib*/libnvrtc-builtins.so.13*") if root else ():
            return Contender("NVRTC", runners / "cuda_runner", {"LD_LIBRARY_PATH": str(library.parent)})
    raise Failure("no CUDA 13 toolkit is installed")
