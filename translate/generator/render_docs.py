"""Renders docs/calls.md, the list of what each library implements."""

from __future__ import annotations

import textwrap

from translate.generator.model import Library
from translate.generator.render_header import join

INTRODUCTION = """# Supported calls

<!-- Generated from mappings/apis/. To refresh it: bazel run //translate:update_calls_page -->

Each library implements the functions listed under it, with their older and per-thread symbols. It exports the vendor's
other public names too, so that prebuilt programs load. Those return the vendor's "not supported" code (in a compiler
library, its internal error) and print their name once on stderr. [The APIs](api.md) describes the behaviour.
"""


def _names(library: Library) -> list[str]:
    working = (f for f in library.functions if f.declared and f.call.name != "Refuse" and f.name[0] != "_")
    return sorted({function.plain_name or function.name for function in working})


def render_calls_page(libraries: list[Library]) -> str:
    lines = [INTRODUCTION, "| Library | Header | Implemented | Only exported |", "|---|---|---:|---:|"]
    for library in libraries:
        refusals = len(library.refused) + sum(f.call.name == "Refuse" for f in library.functions)
        cells = (f"`{library.files[0]}`", f"`{library.header.name}`", len(_names(library)), refusals)
        lines.append(f"| {' | '.join(map(str, cells))} |")
    for library in libraries:
        lines += ["", f"## {library.files[0]}", "", *textwrap.wrap(", ".join(_names(library)), 120)]
    return join(lines)
