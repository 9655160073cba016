"""Renders a library's headers, which are valid as C and as C++."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from translate.generator.model import Enum, Enumerator, Function, Library, Parameter, Struct, Wrapper

WIDTH = 80
DEFAULT_MACRO = "GPURTC_DEFAULT_ARGUMENT"
LIBRARY_MACRO = "GPURTC_BUILDING_LIBRARY"
PER_THREAD_MACRO = "GPURTC_PER_THREAD_SYMBOL"
TYPE_NAME = re.compile(r"(?:struct |union )?\w+")


def banner(source: str) -> str:
    return f"/* Generated from {source}. Do not edit. */"


def join(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def comment(text: str) -> list[str]:
    if not text:
        return []
    return textwrap.wrap(f"/* {text.strip()} */", WIDTH, subsequent_indent=" * ")


def parameter_list(parameters: list[Parameter]) -> str:
    return ", ".join(f"{p.type} {p.name}" for p in parameters) or "void"


def return_type(function: Function, library: Library) -> str:
    return function.returns or library.result.type


def c_linkage(body: Iterable[str]) -> list[str]:
    opening = ["#ifdef __cplusplus", 'extern "C" {', "#endif", ""]
    return [*opening, *body, "", "#ifdef __cplusplus", "}", "#endif"]


def guarded(source: str, guards: list[str], body: Iterable[str], first: str = "") -> str:
    defines = (f"#define {guard}" for guard in guards)
    return join([banner(source), f"{first}#ifndef {guards[0]}", *defines, "", *body, "", "#endif"])


ENUM_BASE = """/* A C caller may pass any int, which in C++ needs a fixed underlying type. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define GPURTC_ENUM_BASE : int
#else
#define GPURTC_ENUM_BASE
#endif
"""


def _is_read_by_core(enum: Enum) -> bool:
    return enum.name.startswith("gpurtc")


def enum_definition(enum: Enum) -> Iterator[str]:
    base = ["GPURTC_ENUM_BASE"] if _is_read_by_core(enum) else []
    if enum.guard:
        yield f"#ifndef {enum.guard}\n#define {enum.guard}"
    yield " ".join(filter(None, ["typedef enum", enum.tag, *base, "{"]))
    for value in enum.values:
        comma = "" if value is enum.values[-1] else ","
        yield f"  {value.name} = {value.value}{comma}" + (f" /* {value.doc} */" if value.doc else "")
    yield f"}} {enum.name};\n" + ("#endif\n" if enum.guard else "")


def struct_definition(struct: Struct) -> Iterator[str]:
    if struct.guard:
        yield f"#ifndef {struct.guard}\n#define {struct.guard}"
    yield f"{struct.keyword} {struct.tag} {{"
    yield from (f"  {field.declaration};" for field in struct.fields)
    yield "};"
    if struct.guard:
        yield "#endif"
    yield f"typedef {struct.keyword} {struct.tag} {struct.name};\n"


def _typedef(name: str, definition: str) -> str:
    if "(*)" in definition:
        return f"typedef {definition.replace('(*)', f'(*{name})', 1)};"
    element, bracket, lengths = definition.partition("[")
    return f"typedef {element} {name}{bracket}{lengths};"


def _declaration(function: Function, library: Library) -> Iterator[str]:
    if function.doc:
        yield ""
    yield from comment(function.doc)
    # A no-break space keeps each parameter on one line.
    parameters = [
        (f"{p.type} {p.name}" + (f" {DEFAULT_MACRO}({p.default})" if p.default else "")).replace(
            " ", "\xa0"
        )
        for p in function.parameters
    ]
    twin = f" {PER_THREAD_MACRO}({function.per_thread_twin})" if function.per_thread_twin else ""
    text = f"{return_type(function, library)} {function.name}({', '.join(parameters) or 'void'}){twin};"
    for line in textwrap.wrap(text, WIDTH, subsequent_indent="    ", break_long_words=False):
        yield line.replace("\xa0", " ")
    if function.plain_name:
        line = f"#define {function.plain_name} {function.name}"
        yield f"#ifdef {function.plain_name_macro}\n{line}\n#endif" if function.plain_name_macro else line


def _declarations(library: Library) -> Iterator[str]:
    functions = [function for function in library.functions if function.declared]
    helpers = []
    if any(p.default for function in functions for p in function.parameters):
        helpers.append((DEFAULT_MACRO, "__cplusplus", "= x"))
    if library.per_thread_macro:
        helpers.append((PER_THREAD_MACRO, library.per_thread_macro, "__asm__(#x)"))
    for name, condition, expansion in helpers:
        yield f"#ifdef {condition}\n#define {name}(x) {expansion}\n#else\n#define {name}(x)\n#endif"
    for function in functions:
        yield from _declaration(function, library)
    yield from (f"#undef {name}" for name, _, _ in helpers)


def members_first(structs: list[Struct]) -> list[Struct]:
    """Each struct comes after those that it names, whichever file added them."""
    waiting = {struct.name: struct for struct in structs}
    ordered: list[Struct] = []

    def place(name: str) -> None:
        if struct := waiting.pop(name, None):
            for word in re.findall(r"\w+", " ".join(field.declaration for field in struct.fields)):
                place(word)
            ordered.append(struct)

    for each in structs:
        place(each.name)
    return ordered


def _result_type(library: Library) -> Iterator[str]:
    result = library.result
    codes = [Enumerator(code.name, str(code.value), doc=code.description) for code in result.codes]
    if not result.is_borrowed:
        yield from enum_definition(Enum(result.type, result.tag, codes))


def _types(library: Library) -> Iterator[str]:
    for enum in library.enums:
        yield from enum_definition(enum)
    # A type that names a struct without its keyword must follow it.
    structs = {struct.name for struct in library.structs}
    late = [name for name, text in library.types.items() if structs.intersection(TYPE_NAME.findall(text))]
    yield from (_typedef(name, definition) for name, definition in library.types.items() if name not in late)
    yield ""
    for struct in members_first(library.structs):
        yield from struct_definition(struct)
    yield from (_typedef(name, library.types[name]) for name in late)


def _function_types(library: Library, has_plain_names: bool) -> Iterator[str]:
    """A pointer type for each function that GetProcAddress returns, named after the version that brought it."""
    functions = {function.name: function for function in library.functions}
    for entry in library.entry_points:
        if function := functions.get(entry.symbol[:-5] if entry.per_thread else entry.symbol):
            name = f"PFN_{entry.name}_v{entry.since}" + (entry.symbol[-5:] if entry.per_thread else "")
            yield f"typedef {return_type(function, library)} (*{name})({parameter_list(function.parameters)});"
            if has_plain_names and not entry.per_thread:
                for plain in filter(None, (function.name, function.plain_name)):
                    yield f"#undef PFN_{plain}\n#define PFN_{plain} {name}"


def _defines(macros: dict[str, str], pattern: str = ".*") -> Iterator[str]:
    return (f"#define {name} {value}" for name, value in macros.items() if re.fullmatch(pattern, name))


def _part(library: Library, wrapper: Wrapper | None) -> Library:
    """The library with only what the wrapper declares, or else the main header. The first match decides."""
    declaring = [each for each in library.header.wrappers.values() if each.declares]

    def is_here(name: str) -> bool:
        return next((each for each in declaring if re.search(each.declares, name)), None) is wrapper

    return replace(
        library,
        macros={name: value for name, value in library.macros.items() if is_here(name)},
        types={name: value for name, value in library.types.items() if is_here(name)},
        enums=[enum for enum in library.enums if is_here(enum.name)],
        structs=[struct for struct in library.structs if is_here(struct.name)],
        functions=[function for function in library.functions if is_here(function.name)],
    )


def _wrapper_body(wrapper: Wrapper, library: Library) -> Iterator[str]:
    if wrapper.only_macros:
        yield from _defines(library.macros, wrapper.only_macros)
        return
    main = [] if wrapper.stands_alone else [library.header.name]
    yield from (f"#include <{name}>" for name in (*main, *wrapper.includes))
    if wrapper.declares:
        part = _part(library, wrapper)
        yield from ["", *_defines(part.macros), *c_linkage([*_types(part), *_declarations(part)])]
    if wrapper.function_types:
        yield from _function_types(library, wrapper.function_types == "plain")
    if wrapper.appendix:
        yield f"\n{wrapper.appendix.rstrip()}"


def render_headers(library: Library) -> dict[str, str]:
    """Returns each header's name and text."""
    header, main = library.header, _part(library, None)
    body = [
        *comment(header.doc),
        *([header.preamble] if header.preamble else []),
        *(f"#include <{name}>" for name in header.includes),
        *(f"#ifndef {LIBRARY_MACRO}\n#include <{name}>\n#endif" for name in header.element_headers),
        "",
        *_defines(main.macros),
        *([ENUM_BASE] if any(map(_is_read_by_core, library.enums)) else []),
        "",
        *c_linkage([*_result_type(library), *_types(main), *_declarations(main)]),
        *(f"\n{text.rstrip()}" for text in header.appendix),
    ]
    files = {header.name: guarded(library.source, header.guards, body, header.before_guards)}
    for name, wrapper in header.wrappers.items():
        files[name] = guarded(library.source, wrapper.guards, _wrapper_body(wrapper, library), header.before_guards)
    return {name: text + header.on_each_include for name, text in files.items()}
