"""The installed tree, and the descriptions that its libraries were generated from."""
import os
import subprocess
import tempfile
from pathlib import Path

from translate.generator import layout
from translate.generator.model import all_libraries
from translate.generator.read_sdks import read_sdks

PREFIX = Path("prefix").absolute()
HIP_PLATFORM = "-D__HIP_PLATFORM_AMD__"
INCLUDE = [f"-I{PREFIX}/include", f"-I{PREFIX}/sdk/include", HIP_PLATFORM]
CORE, UNIFIED, SDKS = read_sdks(Path("mappings/apis/sdks.yaml"))
VENDORS = all_libraries(SDKS)
LIBRARIES = [UNIFIED, *VENDORS]
SCRATCH = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))


def library_path(library):
    return PREFIX / (f"lib/{library.soname}" if library is UNIFIED else layout.library_paths(SDKS)[library.id])


def sdk_folder(sdk):
    return PREFIX / layout.own_folder(sdk)


def run(*command, stdin="", check=True, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
    done = subprocess.run(command, input=stdin, env=environment | variables, capture_output=True, text=True,
                          timeout=120)
    if check and done.returncode != 0:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done


def build(source, *libraries):
    """Builds a program as a user would, and returns a function that runs it."""
    program = SCRATCH / Path(source).stem
    compiler = "gcc" if source.endswith(".c") else "g++"
    folders = [f"{PREFIX}/sdk/lib", f"{PREFIX}/lib"]
    # A vendor's library must find the core by itself.
    folder = folders[libraries == ("gpurtc",)]
    run(compiler, source, "-o", program, *INCLUDE, f"-L{folder}", *(f"-l{name}" for name in libraries))
    return lambda *arguments, **options: run(program, *arguments, LD_LIBRARY_PATH=folder, **options)


def exports(path):
    """Each symbol that a library defines, and its version."""
    rows = (line.split() for line in run("nm", "-D", "--defined-only", path).stdout.splitlines())
    return dict(name.partition("@@")[::2] for _, kind, name in rows if kind != "A")
