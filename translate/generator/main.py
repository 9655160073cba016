"""Generates every API's headers and forwarding functions from mappings/apis/."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from translate.generator import render_core
from translate.generator.document import MappingError, load
from translate.generator.read_library import read_libraries
from translate.generator.render_docs import render_calls_page
from translate.generator.render_header import render_headers
from translate.generator.render_shim import render_shim, render_static_shim, render_version_script


def generate(index: Path) -> dict[str, str]:
    """Returns each output's relative path and text."""
    core, libraries = read_libraries(index)
    unified = libraries[0]
    files = {
        "generated/forward.h": render_core.render_forward_header(core, unified),
        "generated/calls.h": render_core.render_calls_header(core, unified.source),
        "generated/entry_points.cc": render_core.render_entry_points(core, unified.source),
        "generated/calls.md": render_calls_page(libraries),
        "generated/error_kinds.cc": render_core.render_error_kinds(core, unified.source),
        "generated/libraries.c": render_core.render_library_list(libraries),
    }
    for library in libraries:
        folder = "include" if library is unified else "sdk/include"
        files |= {f"{folder}/{name}": text for name, text in render_headers(library).items()}
        files[f"generated/{library.name}.c"] = render_shim(library)
        files[f"generated/{library.name}_static.c"] = render_static_shim(library)
        files[f"generated/{library.name}.lds"] = render_version_script(library)
    files[f"generated/{unified.name}.lds"] += render_core.PRIVATE_SYMBOLS
    return files


def list_for_bazel(index: Path) -> dict[str, str]:
    """Bazel must know each library's files before it runs the generator, and the compilers' names."""
    rows = (
        f"    {library.name!r}: struct(soname = {library.files[0]!r}, links = {library.files[1:]!r}, "
        f"headers = {[library.header.name, *library.header.wrappers]!r}),\n"
        for library in read_libraries(index)[1][1:]
    )
    # A file's first command is the vendor's own. Any other is installed outside sdk/bin.
    commands = sorted({next(iter(load(path)["commands"].entries())) for path in index.parent.glob("*/command.yaml")})
    return {"libraries.bzl": f"LIBRARIES = {{\n{''.join(rows)}}}\nCOMMANDS = {commands!r}\n"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="the list of libraries, mappings/apis/libraries.yaml")
    parser.add_argument("output", type=Path, help="the folder to write to")
    parser.add_argument("--list", action="store_true", help="write only libraries.bzl, which names the outputs")
    arguments = parser.parse_args()
    try:
        files = (list_for_bazel if arguments.list else generate)(arguments.index)
    except MappingError as error:
        print(error, file=sys.stderr)
        return 1
    for name, text in files.items():
        path = arguments.output / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
