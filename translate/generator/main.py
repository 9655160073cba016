"""Generates every API's headers and forwarding functions from mappings/apis/."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from translate.generator import render_core
from translate.generator.document import MappingError
from translate.generator.read_library import read_unified, read_vendor
from translate.generator.render_docs import render_calls_page
from translate.generator.render_header import render_headers
from translate.generator.render_shim import render_shim, render_static_shim, render_version_script


def generate(unified_path: Path, vendor_paths: list[Path]) -> dict[str, str]:
    """Returns each output's relative path and text."""
    core, unified = read_unified(unified_path)
    libraries = [unified, *(read_vendor(path, core) for path in vendor_paths)]
    files = {
        "generated/forward.h": render_core.render_forward_header(core, libraries),
        "generated/calls.h": render_core.render_calls_header(core, unified.source),
        "generated/entry_points.cc": render_core.render_entry_points(core, unified.source),
        "generated/calls.md": render_calls_page(libraries),
        "generated/tables.cc": render_core.render_tables(core, libraries),
    }
    for library in libraries:
        folder = "include" if library is unified else "sdk/include"
        files |= {f"{folder}/{name}": text for name, text in render_headers(library).items()}
        files[f"generated/{library.name}.c"] = render_shim(library)
        files[f"generated/{library.name}_static.c"] = render_static_shim(library)
        files[f"generated/{library.name}.lds"] = render_version_script(library)
    files[f"generated/{unified.name}.lds"] += render_core.PRIVATE_SYMBOLS
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder to write to")
    parser.add_argument("unified", type=Path, help="the unified API's file")
    parser.add_argument("vendors", type=Path, nargs="*", help="a file for each vendor library")
    arguments = parser.parse_args()
    try:
        files = generate(arguments.unified, arguments.vendors)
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
