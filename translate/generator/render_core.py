"""Renders the core's side of each call: its declaration, checks, tracing and tables."""

from __future__ import annotations

import json
from collections.abc import Iterator

from translate.generator.model import Call, Core, Library, Parameter, error_constant
from translate.generator.render_header import (
    banner,
    c_linkage,
    enum_definition,
    guarded,
    join,
    parameter_list,
)
from translate.generator.render_shim import FORWARD, library_constant

SITE = Parameter("const gpurtcCallSite*", "site")
CALL = Parameter("Call&", "call")
REQUIREMENTS = {"driver": "call.RequireDriver()", "context": "call.RequireContext()"}
PRIVATE_SYMBOLS = f"GPURTC_PRIVATE {{ global: {FORWARD}*; }};\n"


def _forwarder(call: Call) -> str:
    return f"int {FORWARD}{call.name}({parameter_list([SITE, *call.parameters])})"


def render_forward_header(core: Core, libraries: list[Library]) -> str:
    """What the vendors' libraries see of the core. The unified library comes first."""
    unified = libraries[0]
    body = [
        f"enum {{ {', '.join(map(library_constant, libraries))} }};\n",
        *(line for e in unified.enums if e.private for line in enum_definition(e)),
        *(f"{_forwarder(call)};" for call in core.calls.values()),
    ]
    includes = [f"#include <{unified.header.name}>", '#include "translate/call_site.h"', ""]
    return guarded(unified.source, ["GPURTC_FORWARD_H_"], includes + c_linkage(body))


def render_calls_header(core: Core, source: str) -> str:
    """Declares each behaviour, so that a missing one fails the link."""
    body = [
        '#include "translate/call.h"',
        '#include "translate/generated/forward.h"',
        "\nnamespace gpurtc::calls {\n",
        *(
            f"absl::Status {call.name}({parameter_list([CALL, *call.parameters])});"
            for call in core.calls.values()
        ),
        "\n}  // namespace gpurtc::calls",
    ]
    return guarded(source, ["GPURTC_CALLS_H_"], body)


def _entry_point(call: Call) -> Iterator[str]:
    names = [parameter.name for parameter in call.parameters]
    yield f"{_forwarder(call)} {{"
    yield "  Call call(*site);"
    traced = ", ".join(f'{{"{name}", {name}}}' for name in names)
    yield f"  if (call.traced()) call.Trace({{{traced}}});"
    yield f"  return call.{'RunQuietly' if call.quiet else 'Run'}([&]() -> absl::Status {{"
    if call.needs in REQUIREMENTS:
        yield f"    RETURN_IF_ERROR({REQUIREMENTS[call.needs]});"
    for name in call.not_null:
        yield f'    if ({name} == nullptr) return gpurtc::NullArgument("{name}");'
    yield f"    return gpurtc::calls::{call.name}({', '.join(['call', *names])});"
    yield "  });\n}\n"


def render_entry_points(core: Core, source: str) -> str:
    lines = [banner(source), '#include "translate/generated/calls.h"', "\nusing gpurtc::Call;\n"]
    return join(lines + [line for call in core.calls.values() for line in _entry_point(call)])


def _code_tables(library: Library) -> Iterator[str]:
    yield f"constexpr NamedCode {library.name}_codes[] = {{"
    for code in library.result.codes:
        meaning = error_constant(code.meanings[0] if code.meanings else "unknown")
        yield f'    {{{code.value}, "{code.name}", {json.dumps(code.description)}, {meaning}}},'
    yield f"}};\nconstexpr gpurtcErrorCode {library.name}_errors[] = {{"
    for code in library.result.codes:
        yield from (f"    {{{error_constant(m)}, {code.value}}}," for m in code.meanings)
    yield "};\n"


def _unified_error(core: Core) -> Iterator[str]:
    yield "gpurtcError UnifiedError(ErrorKind kind) {\n  switch (kind) {"
    for name in core.errors:
        if name != "unknown":
            kind = "k" + name.title().replace("_", "")
            yield f"    case ErrorKind::{kind}: return {error_constant(name)};"
    yield "  }\n  return GPURTC_ERROR_INTERNAL;\n}\n"


def render_tables(core: Core, libraries: list[Library]) -> str:
    apis = list(dict.fromkeys(library.api for library in libraries))
    lines = [banner(libraries[0].source), '#include "translate/library.h"']
    lines.append("\nnamespace gpurtc {\nnamespace {\n")
    for library in libraries:
        lines += _code_tables(library)
    lines.append("constexpr Library kLibraries[] = {")
    for library in libraries:
        quirks = ", ".join(f".{quirk} = true" for quirk in library.quirks)
        lines.append(
            f'    {{"{library.name}", "{library.api}", {apis.index(library.api)}, '
            f'"{library.profile}", {{{quirks}}}, {library.name}_codes, {library.name}_errors}},'
        )
    lines.append("};\n\n}  // namespace\n")
    lines.append("std::span<const Library> AllLibraries() { return kLibraries; }\n")
    return join([*lines, *_unified_error(core), "}  // namespace gpurtc"])
