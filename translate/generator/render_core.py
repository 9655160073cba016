"""Renders the core's side of each call: its declaration, checks, tracing and tables."""

from __future__ import annotations

import re
from collections.abc import Iterator

from translate.generator.model import PREFIX, Call, Core, Enum, Library, Parameter, cxx_constant, error_constant
from translate.generator.render_header import (
    banner,
    c_linkage,
    enum_definition,
    guarded,
    join,
    members_first,
    parameter_list,
    struct_definition,
)
from translate.generator.render_shim import FORWARD, forward_header, library_definition, library_variable

SITE = Parameter("const gpurtcCallSite*", "site")
CALL = Parameter("Call&", "call")
REQUIREMENTS = {"driver": "call.RequireDriver()", "context": "call.RequireContext()"}
CORE_INCLUDES = ["#include <gpurtc.h>", "#include <stdbool.h>", '#include "translate/call_site.h"']
PRIVATE_SYMBOLS = f"GPURTC_PRIVATE {{ global: {FORWARD}*; }};\n"


def _forwarder(call: Call) -> str:
    return f"int {FORWARD}{call.name}({parameter_list([SITE, *call.parameters])})"


def _forward_header(core: Core, source: str, group: str) -> str:
    """What the vendors' libraries see of the core."""
    body = [
        *(line for enum in core.private_enums for line in enum_definition(enum)),
        *(line for struct in members_first(core.private_structs) for line in struct_definition(struct)),
        *(f"{_forwarder(call)};" for call in core.calls.values()),
    ]
    includes = [f'#include "translate/{forward_header()}"'] if group else CORE_INCLUDES
    return guarded(source, [f"GPURTC_{group.upper() or 'CORE'}_FORWARD_H_"], [*includes, "", *c_linkage(body)])


def _conversions(enum: Enum) -> Iterator[str]:
    """Converts between a private enum and the driver's. -Wswitch finds a member that only the driver's has."""
    name = enum.name.removeprefix(PREFIX)
    noun = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()
    pairs = [(v.name, f"{enum.decodes_to}::{cxx_constant(v.name.removeprefix(enum.prefix))}") for v in enum.values]
    yield f"inline absl::StatusOr<{enum.decodes_to}> Decode{name}(int number) {{\n  switch (number) {{"
    yield from (f"    case {number}: return {member};" for number, member in pairs)
    yield f'  }}\n  return MakeError(ErrorKind::{cxx_constant(enum.unknown_is)}, "{noun} %d is unknown.", number);\n}}'
    yield f"constexpr {enum.name} Encode({enum.decodes_to} value) {{\n  switch (value) {{"
    yield from (f"    case {member}: return {number};" for number, member in pairs)
    yield "  }\n  __builtin_unreachable();\n}\n"


def _calls_header(core: Core, source: str, group: str) -> str:
    """Declares each behaviour, so that a missing one fails the link."""
    body = [
        *(f'#include "{header}"' for header in [*core.includes, "translate/call.h"]),
        f'#include "translate/{forward_header(group)}"',
        "\nnamespace gpurtc::calls {\n",
        *(line for enum in core.private_enums if enum.decodes_to for line in _conversions(enum)),
        *(
            f"absl::Status {call.name}({parameter_list([CALL, *call.parameters])});"
            for call in core.calls.values()
        ),
        "\n}  // namespace gpurtc::calls",
    ]
    return guarded(source, [f"GPURTC_{group.upper() or 'CORE'}_CALLS_H_"], body)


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


def render_calls(core: Core, source: str, group: str = "") -> dict[str, str]:
    """The files of the core's own calls, or of one group's."""
    stem = f"generated/{group}_" if group else "generated/"
    start = [banner(source), f'#include "translate/{stem}calls.h"', "\nusing gpurtc::Call;\n"]
    return {
        forward_header(group): _forward_header(core, source, group),
        f"{stem}calls.h": _calls_header(core, source, group),
        f"{stem}entry_points.cc": join(start + [line for call in core.calls.values() for line in _entry_point(call)]),
    }


def _unified_error(core: Core) -> Iterator[str]:
    yield "gpurtcError UnifiedError(ErrorKind kind) {\n  switch (kind) {"
    for name in core.errors:
        if name != "unknown":
            yield f"    case ErrorKind::{cxx_constant(name)}: return {error_constant(name)};"
    yield "  }\n  return GPURTC_ERROR_INTERNAL;\n}\n"


def render_error_kinds(core: Core, source: str) -> str:
    lines = [banner(source), '#include "translate/library.h"', "\nnamespace gpurtc {\n"]
    return join([*lines, *_unified_error(core), "}  // namespace gpurtc"])


def render_library_list(libraries: list[Library]) -> str:
    """The core's own copy of each library's codes, which gpurtcErrorToVendor needs without loading it."""
    lines = [banner(libraries[0].source), '#include "translate/generated/forward.h"\n']
    lines += (line for library in libraries for line in library_definition(library))
    addresses = ", ".join(f"&{library_variable(library)}" for library in libraries)
    lines.append(f"const gpurtcApiLibrary* const gpurtcBuiltinLibraries[] = {{{addresses}}};")
    lines.append(f"const size_t gpurtcBuiltinLibraryCount = {len(libraries)};")
    return join(lines)
