"""Renders docs/calls.md, the list of what each library implements."""

from __future__ import annotations

import textwrap

from translate.generator.model import Library, Sdk, all_libraries
from translate.generator.render_header import join

INTRODUCTION = """# Supported calls

<!-- Generated from mappings/apis/. To refresh it: bazel run //translate:update_calls_page -->

Each library implements the functions listed under it, with their older and per-thread symbols. It exports the vendor's
other public names too, so that prebuilt programs load. Those return the vendor's "not supported" code (in a compiler
library, its internal error) and print their name once on stderr. [The APIs](api.md) describes the behaviour.
A BLAS routine is listed once, for all [its types and forms](blas.md).
"""


def _names(library: Library) -> list[str]:
    working = (f for f in library.functions if f.declared and f.call.name != "Refuse" and f.name[0] != "_"
               and not f.per_thread)
    return sorted({function.family or function.plain_name or function.name for function in working})


def _paragraph(start: str, names: list[str]) -> list[str]:
    return ["", *textwrap.wrap(start + ", ".join(names), 120)] if names else []


def _section(library: Library, others: dict[str, Library]) -> list[str]:
    """The default SDK's functions, and how each other SDK's differ."""
    names = _names(library)
    lines = ["", f"## {library.soname}", *_paragraph("", names)]
    for sdk, other in others.items():
        lines += _paragraph(f"`{sdk}` also has: ", [name for name in _names(other) if name not in names])
        lines += _paragraph(f"`{sdk}` lacks: ", [name for name in names if name not in _names(other)])
    return lines


def render_calls_page(unified: Library, sdks: list[Sdk]) -> str:
    lines = [INTRODUCTION, "| Library | [SDK](sdks.md) | Header | Implemented | Only exported |",
             "|---|---|---|---:|---:|"]
    for library in [unified, *all_libraries(sdks)]:
        refusals = len(library.refused) + sum(f.call.name == "Refuse" for f in library.functions)
        users = ", ".join(f"`{sdk.name}`" for sdk in sdks if library in sdk.libraries)
        cells = (f"`{library.soname}`", users, f"`{library.header.name}`", len(_names(library)), refusals)
        lines.append(f"| {' | '.join(map(str, cells))} |")
    for library in [unified, *all_libraries([sdk for sdk in sdks if sdk.is_default])]:
        lines += _section(library, {
            sdk.name: other for sdk in sdks for other in sdk.libraries
            if other.name == library.name and other != library
        })
    return join(lines)
