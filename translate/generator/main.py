"""Generates every API's headers and forwarding functions from mappings/apis/."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from translate.generator import layout, render_core
from translate.generator.document import MappingError
from translate.generator.model import Library, all_libraries
from translate.generator.read_sdks import read_sdks
from translate.generator.render_bazel import render_bazel_list
from translate.generator.render_docs import render_calls_page
from translate.generator.render_header import render_headers
from translate.generator.render_shim import render_shim, render_static_shim, render_version_script


def _library_files(library: Library, headers: dict[str, str]) -> dict[str, str]:
    """`headers` gives the name of its header that goes at each path."""
    header_path = next(f"translate/{path}" for path, name in headers.items() if name == library.header.name)
    texts = render_headers(library)
    files = {path: texts[name] for path, name in headers.items()}
    files[f"generated/{library.id}.c"] = render_shim(library, header_path)
    files[f"generated/{library.id}.lds"] = render_version_script(library)
    if library.archive:
        files[f"generated/{library.id}_static.c"] = render_static_shim(library, header_path)
    return files


def generate(index: Path) -> dict[str, str]:
    """Returns each output's relative path and text."""
    core, unified, sdks = read_sdks(index)
    defaults = [library for sdk in sdks if sdk.is_default for library in sdk.libraries if not library.group]
    files = render_core.render_calls(core, unified.source) | {
        "generated/calls.md": render_calls_page(unified, sdks),
        "generated/error_kinds.cc": render_core.render_error_kinds(core, unified.source),
        "generated/libraries.c": render_core.render_library_list([unified, *defaults]),
    }
    for name, group in core.groups.items():
        files |= render_core.render_calls(group, str(Path(unified.source).with_stem(name)), name)
    files |= _library_files(unified, {f"include/{name}": name for name in unified.header.names})
    files[f"generated/{unified.id}.lds"] += render_core.PRIVATE_SYMBOLS
    headers = layout.header_paths(sdks)
    for library in all_libraries(sdks):
        files |= _library_files(library, {path: name for path, (owner, name) in headers.items() if owner == library.id})
    return files


def list_for_bazel(index: Path) -> dict[str, str]:
    core, _, sdks = read_sdks(index)
    return {"libraries.bzl": render_bazel_list(sdks, list(core.groups))}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="the list of SDKs, mappings/apis/sdks.yaml")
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
