"""Renders a library's exported functions, which only forward, and its version script."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from translate.generator.model import (
    PREFIX,
    Enum,
    Function,
    Library,
    Parameter,
    Struct,
    attribute_constant,
    error_constant,
)
from translate.generator.render_header import LIBRARY_MACRO, banner, join, parameter_list, return_type

FORWARD = f"{PREFIX}Forward"
# They pass on the arguments of any function that takes only this many pointers and integers.
ANY_PARAMETERS = [Parameter("void*", f"word{index}", "") for index in range(10)]


def library_variable(library: Library) -> str:
    return f"{library.id}_library"


def library_definition(library: Library) -> Iterator[str]:
    """Defines the gpurtcApiLibrary with which a library describes itself to the core."""
    name, codes = library.id, library.result.codes
    yield f"static const gpurtcNamedCode {name}_codes[] = {{"
    for code in codes:
        meaning = error_constant(code.meanings[0] if code.meanings else "unknown")
        yield f'    {{{code.value}, "{code.name}", {json.dumps(code.description)}, {meaning}}},'
    errors = [f"    {{{error_constant(meaning)}, {code.value}}}," for code in codes for meaning in code.meanings]
    yield f"}};\nstatic const gpurtcErrorCode {name}_errors[] = {{"
    yield from errors
    quirks = ", ".join(f".{quirk} = true" for quirk in library.quirks) or "0"
    yield f"}};\nstatic void* {name}_driver;"
    yield f"static const gpurtcApiLibrary {library_variable(library)} = {{"
    yield f'    "{library.name}", "{library.api}", "{library.dialect}", "{library.profile}", {{{quirks}}},'
    yield f"    {name}_codes, {len(codes)}, {name}_errors, {len(errors)}, &{name}_driver}};\n"


def _translation(enum: Enum) -> Iterator[str]:
    yield f"__attribute__((unused)) static int {enum.name}_meaning(int value) {{"
    yield "  switch (value) {"
    # Of two names for one value, the first decides.
    for value in {v.value: v for v in reversed(enum.values)}.values():
        yield f"    case {value.name}: return {value.meaning or 0};"
    yield "  }\n  return 0;\n}\n"


def _refused_names(enum: Enum) -> Iterator[str]:
    yield f"__attribute__((unused)) static const char* {enum.name}_refused(int value) {{"
    yield from (f'  if (value == (int){v.name}) return "{v.name}";' for v in enum.values if v.is_refused)
    yield "  return NULL;\n}\n"


def _layout(struct: Struct) -> Iterator[str]:
    rows = []
    for field in struct.fields:
        for index, source in enumerate(field.sources):
            member = field.name + (f"[{index}]" if len(field.sources) > 1 else "")
            value = f"{source}, 0" if source.startswith(attribute_constant("")) else f"0, {source}"
            place = f"offsetof({struct.name}, {member}), sizeof((({struct.name}*)0)->{member})"
            rows.append(f"    {{{place}, {value}}},")
    yield f"static const gpurtcField {struct.name}_fields[] = {{"
    yield from rows
    yield f"}};\nstatic const gpurtcLayout {struct.name}_layout = {{"
    yield f"    sizeof({struct.name}), {struct.name}_fields, {len(rows)}}};\n"


def _argument(argument: str, wanted: str, function: Function, library: Library) -> str:
    given = next((p.type for p in function.parameters if p.name == argument), wanted)
    if any(enum.name == given and enum.is_translated for enum in library.enums):
        return f"{given}_meaning((int){argument})"
    return argument if given == wanted else f"({wanted}){argument}"


def _site(name: str, library: Library, per_thread: bool = False, overrides: str = "NULL") -> str:
    owner = "GPURTC_LIBRARY_GPURTC" if library.name == PREFIX else f"&{library_variable(library)}"
    fields = f'{owner}, "{name}", {int(per_thread)}, {overrides}'
    return f"  static const gpurtcCallSite site = {{{fields}}};"


def _deferral(name: str, parameters: list[Parameter], library: Library) -> Iterator[str]:
    if library.defers_to:
        yield f"  void* theirs = NULL;\n  {FORWARD}{library.defers_to}(&site, &theirs);"
        yield f"  if (theirs) return ((__typeof__(&{name}))theirs)({', '.join(p.name for p in parameters)});"


def _refusal_parameters(library: Library) -> list[Parameter]:
    return ANY_PARAMETERS if library.defers_to else []


def _enums_in(expression: str, kind: str, library: Library) -> Iterator[tuple[str, Enum]]:
    """The value if it is an enum, or else each such member of it and of its members."""
    yield from ((expression, enum) for enum in library.enums if enum.name == kind)
    for struct in (s for s in library.structs if s.name == kind and s.keyword == "struct"):
        for field in struct.fields:
            field_type = field.declaration.removesuffix(f" {field.name}")
            yield from _enums_in(f"{expression}.{field.name}", field_type, library)


def _value_checks(function: Function, library: Library) -> Iterator[str]:
    """Refuses the flags and enumerators that are only declared, and replaces those that act as others."""
    if function.returns or function.call.name == "Refuse":
        return
    refuse = f"return ({library.result.type}){FORWARD}RefuseValue"
    yield from (f'  if (({flags}) & {name}) {refuse}(&site, "{name}");' for flags, name in function.refuses)
    for parameter in function.parameters:
        pointee = re.fullmatch(r"const (\w+)\*", parameter.type)
        whole, kind = (f"(*{parameter.name})", pointee[1]) if pointee else (parameter.name, parameter.type)
        for part, enum in _enums_in(whole, kind, library):
            if any(value.is_refused for value in enum.values):
                name = f"{enum.name}_refused((int){part})"
                yield f"  if ({f'{parameter.name} && ' if pointee else ''}{name}) {refuse}(&site, {name});"
            if not pointee:
                yield from (f"  if ({part} == {v.name}) {part} = {v.acts_as};" for v in enum.values if v.acts_as)


def _function(function: Function, library: Library) -> Iterator[str]:
    yield f"#undef {function.name}"
    yield f"{return_type(function, library)} {function.name}({parameter_list(function.parameters)}) {{"
    if function.errors:
        rows = "".join(f"{{{error_constant(error)}, {code}}}, " for error, code in function.errors)
        yield f"  static const gpurtcErrorCode overrides[] = {{{rows}{{GPURTC_SUCCESS, 0}}}};"
    yield _site(function.name, library, function.per_thread, "overrides" if function.errors else "NULL")
    yield from _deferral(function.name, function.parameters, library)
    for parameter in function.parameters:
        if not re.search(rf"\b{parameter.name}\b", " ".join(function.arguments)):
            yield f"  (void){parameter.name};"
    for condition in function.requires:
        yield f'  if (!({condition})) return ({library.result.type}){FORWARD}RefuseArguments(&site, "{condition}");'
    yield from _value_checks(function, library)
    arguments = [
        _argument(argument, wanted.type, function, library)
        for argument, wanted in zip(function.arguments, function.call.parameters, strict=True)
    ]
    call = f"{FORWARD}{function.call.name}({', '.join(['&site', *arguments])})"
    if function.returns == "void":
        yield f"  {call};\n}}\n"
    elif function.returns:
        yield f"  {function.returns} result = {{0}};"
        yield f"  return {call} == 0 ? result : {function.otherwise or 'result'};\n}}\n"
    elif function.before or function.after:
        yield f"  {function.before}\n  const int code = {call};\n  {function.after}"
        yield f"  return ({library.result.type})code;\n}}\n"
    else:
        yield f"  return ({library.result.type}){call};\n}}\n"


def _refusal(name: str, library: Library) -> Iterator[str]:
    parameters = _refusal_parameters(library)
    yield f"#undef {name}\n{library.result.type} {name}({parameter_list(parameters)}) {{"
    yield _site(name, library)
    yield from _deferral(name, parameters, library)
    yield f"  return ({library.result.type}){FORWARD}Refuse(&site, NULL);\n}}\n"


def _entry_points(library: Library) -> Iterator[str]:
    yield f"static const gpurtcEntryPoint entry_points[{len(library.entry_points) + 1}] = {{"
    for entry in library.entry_points:
        yield f'    {{"{entry.name}", {entry.since}, {int(entry.per_thread)}, (void*){entry.symbol}}},'
    yield "    {NULL, 0, 0, NULL}};"


def _link_options(library: Library) -> Iterator[str]:
    yield "static const gpurtcLinkOption link_options[] = {"
    yield from (f'    {{"{glob}", {meaning}}},' for glob, meaning in library.link_options.items())
    yield "    {NULL, 0}};\n"


def forward_header(group: str = "") -> str:
    return f"generated/{group}_forward.h" if group else "generated/forward.h"


def _start(library: Library, header_path: str) -> list[str]:
    elements = [name for names in library.header.element_headers.values() for name in names]
    return [
        banner(library.source),
        f"#define {LIBRARY_MACRO}",
        *(f"typedef struct {name} {name};" for name in elements),
        f'#include "{header_path}"',
        *(f'#include "{header_path.removesuffix(library.header.name)}{name}"'
          for name, wrapper in library.header.wrappers.items() if wrapper.declares),
    ]


def render_shim(library: Library, header_path: str) -> str:
    lines = _start(library, header_path)
    lines.append(f'#include "translate/{forward_header(library.group)}"\n')
    lines += (f'_Static_assert({theirs} == {ours}, "{library.source}");' for theirs, ours in library.assertions)
    lines += library_definition(library) if library.name != PREFIX else []
    if library.entry_points:
        lines.append(f"static const gpurtcEntryPoint entry_points[{len(library.entry_points) + 1}];\n")
    lines += (f"#define {name}(p) (p ? &{' '.join(view.split())} : NULL)" for name, view in library.views.items())
    lines += (f"#define {name} ({' '.join(text.split())})" for name, text in library.conversions.items())
    lines += _link_options(library) if library.link_options else []
    for enum in library.enums:
        lines += _translation(enum) if enum.is_translated else []
        lines += _refused_names(enum) if any(value.is_refused for value in enum.values) else []
    for struct in library.structs:
        lines += _layout(struct) if struct.holds_attributes else []
    for function in library.functions:
        lines += _function(function, library)
    for name in library.refused:
        lines += _refusal(name, library)
    if library.entry_points:
        lines += _entry_points(library)
    return join(lines)


def render_static_shim(library: Library, header_path: str) -> str:
    """Functions that call the shared library's, whose ABI outlasts any one release."""
    lines = _start(library, header_path)
    lines.append('#include "translate/static_runtime.h"\n')
    forms = [(f.name, return_type(f, library), f.parameters) for f in library.functions]
    targets = {function.name: function.in_archive for function in library.functions if function.in_archive}
    lines += (f"__typeof__({name}) {target};" for name, target in targets.items())
    forms += [(name, library.result.type, _refusal_parameters(library)) for name in library.refused]
    for name, returned, parameters in forms:
        call = f"GPURTC_SHARED({targets.get(name, name)})({', '.join(p.name for p in parameters)});"
        body = call if returned == "void" else f"return {call}"
        lines.append(f"#undef {name}\n{returned} {name}({parameter_list(parameters)}) {{ {body} }}")
    return join(lines)


def render_version_script(library: Library) -> str:
    versions = library.symbol_versions or {"": []}
    listed = {name for names in versions.values() for name in names}
    lines = [banner(library.source)]
    for index, (version, names) in enumerate(versions.items()):
        unlisted = [name for name in library.symbols if name not in listed] if index == 0 else []
        exported = [f"  global: {name};" for name in names + unlisted]
        lines += [f"{version} {{", *exported, *(["  local: *;"] if index == 0 else []), "};"]
    return join(lines)
