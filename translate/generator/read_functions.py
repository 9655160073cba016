"""Reads the calls of the core and the functions that forward to them."""

from __future__ import annotations

import re
from dataclasses import replace

from translate.generator.document import Node
from translate.generator.model import (
    PREFIX,
    STREAM_TYPE,
    VERSION_SUFFIX,
    Call,
    Core,
    EntryPoint,
    Function,
    Parameter,
    Result,
)

NEEDS = ("nothing", "driver", "context")
CALL_KEYS = ("takes", "needs", "not_null", "quiet", "doc")
FUNCTION_KEYS = (
    *("takes", "calls", "errors", "returns", "otherwise", "requires", "refuses", "before", "after"),
    *("also", "keeps_suffix", "declared", "in_archive", "doc"),
)
PARAMETER = re.compile(r"(?P<type>[^=]*[\s*])(?P<name>\w+)(?: = (?P<default>.+))?")
PER_THREAD_SUFFIXES = ("_ptds", "_ptsz")


def _split(text: str) -> list[str]:
    """Splits at the commas that are outside parentheses and strings."""
    parts, depth = [""], 0
    for token in re.findall(r'"[^"]*"|.', text):
        depth += (token == "(") - (token == ")")
        if token == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts] if text.strip() else []


def _name_and_list(text: str, node: Node) -> tuple[str, list[str] | None]:
    """Parses NAME or NAME(A, B)."""
    match = re.fullmatch(r"(\w+)(?:\((.*)\))?", text.strip(), re.DOTALL)
    if match is None:
        raise node.error(f"expected NAME or NAME(...), not '{text}'")
    return match[1], None if match[2] is None else _split(match[2])


def _prototype(key: str, node: Node) -> tuple[str, list[Parameter]]:
    name, declarations = _name_and_list(key, node)
    parameters = []
    for declaration in _split(node["takes"].text()) if declarations is None else declarations:
        match = PARAMETER.fullmatch(declaration)
        if match is None:
            raise node.error(f"'{declaration}' is not a type and a name")
        parameters.append(Parameter(match["type"].strip(), match["name"], match["default"] or ""))
    return name, parameters


def defines_call(node: Node) -> bool:
    """In the unified API's file, a function that forwards to no other is a call."""
    return isinstance(node.value, dict) and "calls" not in node.value


def read_call(key: str, node: Node) -> Call:
    name, parameters = _prototype(key, node.only(*CALL_KEYS))
    return Call(
        name=name.removeprefix(PREFIX),
        parameters=parameters,
        needs=node["needs"].one_of(NEEDS),
        not_null=[n.one_of(p.name for p in parameters) for n in node.get("not_null").items()],
        quiet=node.flag("quiet"),
    )


def _overrides(node: Node, core: Core, result: Result) -> tuple[tuple[str, int], ...]:
    values = {code.name: code.value for code in result.codes}
    return tuple(
        (replace(code, value=error).one_of(core.errors), values[code.one_of(values)])
        for error, code in node.entries().items()
    )


def read_function(key: str, node: Node, core: Core, result: Result) -> list[Function]:
    """The function, then its older symbols."""
    if isinstance(node.value, str):
        node = replace(node, value={"calls": node})
    name, parameters = _prototype(key, node.only(*FUNCTION_KEYS))
    target, arguments = _name_and_list(node["calls"].text(), node["calls"])
    call = core.calls[replace(node["calls"], value=target).one_of(core.calls)]
    if arguments is None:
        arguments = [parameter.name for parameter in parameters]
    if len(arguments) != len(call.parameters):
        raise node.error(f"{target} takes {len(call.parameters)} arguments, not {len(arguments)}")
    versioned = VERSION_SUFFIX.search(name) and not node.flag("keeps_suffix")
    function = Function(
        name=name,
        parameters=parameters,
        call=call,
        arguments=arguments,
        doc=node.text_or("doc"),
        errors=_overrides(node.get("errors"), core, result),
        returns=node.text_or("returns", "const char*" if node.text_or("otherwise") else ""),
        otherwise=node.text_or("otherwise"),
        requires=tuple(node.get("requires").texts()),
        refuses=tuple((flags, name) for flags, row in node.get("refuses").entries().items() for name in row.texts()),
        before=node.text_or("before"),
        after=node.text_or("after"),
        declared=node.text_or("declared") != "false",
        in_archive=node.text_or("in_archive"),
        plain_name=VERSION_SUFFIX.sub("", name) if versioned else "",
    )
    older = replace(function, declared=False, plain_name="")
    return [function] + [replace(older, name=symbol) for symbol in node.get("also").texts()]


def read_unsupported(name: str, types: Node, core: Core) -> Function:
    """A function that is declared, so that programs build, and that only reports being unsupported."""
    parts = (text.partition(" = ") for text in _split(types.text()))
    parameters = [Parameter(kind, f"argument{i}", default) for i, (kind, _, default) in enumerate(parts, 1)]
    plain_name = VERSION_SUFFIX.sub("", name) if VERSION_SUFFIX.search(name) else ""
    return Function(name, parameters, core.calls["Refuse"], ["NULL"], plain_name=plain_name)


def with_aliases(functions: list[Function], patterns: Node) -> list[Function]:
    """Adds a symbol for each function and pattern, in which $ stands for the function's name."""
    return functions + [
        replace(function, name=pattern.replace("$", function.name), declared=False, plain_name="")
        for pattern in patterns.only("patterns", "except").get("patterns").texts()
        for function in functions
        if function.name not in patterns.get("except").texts()
    ]


def with_per_thread_twins(functions: list[Function], rules: Node, public_names: list[str]) -> list[Function]:
    """Adds a symbol whose null stream is the thread's own for each that uses a stream."""
    if not rules.only("macro", "except", "also", "suffix", "declared").entries():
        return functions
    result = []
    for function in functions:
        types = [p.type for p in function.call.parameters]
        name = ""
        if STREAM_TYPE in types and function.name not in rules.get("except").texts():
            takes_stream = function.arguments[types.index(STREAM_TYPE)] != "NULL"
            name = function.name + rules.text_or("suffix", PER_THREAD_SUFFIXES[takes_stream])
        elif function.name in rules.get("also").texts():
            name = function.name + rules.text_or("suffix", PER_THREAD_SUFFIXES[True])
        if not name or (rules.text_or("suffix") and name not in public_names):
            result.append(function)
            continue
        twin = replace(function, name=name, per_thread=True, declared=rules.flag("declared"), plain_name="")
        result += [replace(function, per_thread_twin=name), twin]
    return result


def read_entry_points(table: Node) -> list[EntryPoint]:
    return [
        EntryPoint(
            name=name,
            since=since.integer(),
            per_thread=suffix.endswith(PER_THREAD_SUFFIXES),
            symbol=name + ("" if suffix == "plain" else suffix),
        )
        for name, versions in table.entries().items()
        for suffix, since in versions.entries().items()
    ]
