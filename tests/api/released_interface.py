"""The files, functions, commands and options that the user docs promise.

Run this to add the new ones to released/interface.txt:

    python3 tests/api/released_interface.py bazel-bin/prefix
"""
import re
import subprocess
import sys
from pathlib import Path

RECORD = Path(__file__).parent / "released/interface.txt"


def output(*command):
    return subprocess.check_output(command, text=True)


def options(gpurtc, *words):
    text = output(gpurtc, *words, "--help")
    owner = " ".join(["gpurtc", *words])
    for names in re.findall(r"(?m)^  (-\S+)", text):
        yield from ((owner, name) for name in names.split(","))
    for section in re.findall(r"(?ms)^(?:Subc|C)ommands:\n(.*?)(?:\n\n|\Z)", text):
        for command in re.findall(r"(?m)^  (\w\S*)", section):
            yield owner, command
            yield from options(gpurtc, *words, command)


def current(prefix):
    """Pairs of an owner and one of its names."""
    pairs = set(options(prefix / "bin/gpurtc"))
    for pattern in ("bin/*", "include/*", "lib/libgpurtc*", "sdk/bin/*", "sdk/include/**/*.h", "sdk/lib/lib*"):
        pairs |= {("files", str(path.relative_to(prefix))) for path in prefix.glob(pattern)}
    for path in [prefix / "lib/libgpurtc.so", *prefix.glob("sdk/lib/*.so*")]:
        for line in output("nm", "-D", "--defined-only", path).splitlines():
            _, kind, name = line.split()
            # Only compilers and headers refer to the names with an underscore.
            if kind != "A" and not name.startswith("_") and not name.endswith("GPURTC_PRIVATE"):
                pairs.add((path.name, name.replace("@@", "@")))
    return pairs


def recorded():
    blocks = (block.splitlines() for block in RECORD.read_text().split("\n\n"))
    return {(lines[0].rstrip(":"), name.strip()) for lines in blocks for name in lines[1:]}


if __name__ == "__main__":
    prefix = Path(sys.argv[1])
    # A library's symbols are recorded once, and not again under each link to it.
    links = {path.name for path in prefix.glob("sdk/lib/*") if path.is_symlink()}
    pairs = sorted(recorded() | {(owner, name) for owner, name in current(prefix) if owner not in links})
    RECORD.write_text("\n".join(f"{owner}:\n" + "".join(f"  {name}\n" for at, name in pairs if at == owner)
                                for owner in sorted({owner for owner, _ in pairs})))
