"""The installed tree, as a client meets it."""
import os
import subprocess
import tempfile
from pathlib import Path

os.environ.pop("GPURTC_DATA_DIR", None)
PREFIX = Path("prefix/bin/gpurtc").resolve().parents[1]
GPURTC = PREFIX / "bin/gpurtc"
SCRATCH = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR"))).resolve()


def run(*command, check=True, **variables):
    done = subprocess.run(command, cwd=SCRATCH, env=os.environ | variables, capture_output=True, text=True,
                          timeout=120)
    if check and done.returncode != 0:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def write(name, text):
    (SCRATCH / name).write_text(text)
    return name


def compile_kernel(source, *options, output="kernel.bin"):
    run(GPURTC, "compile", write("kernel.cu", source), "-o", output, "--", *options)
    return (SCRATCH / output).read_bytes()
