"""Turns the YAML files into the model, refusing whatever is unknown or missing."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from translate.generator import read_blas, read_functions, read_mirrors
from translate.generator.document import FRAGMENT_KEYS, Node, load
from translate.generator.model import (
    PREFIX,
    Code,
    Core,
    Enum,
    EntryPoint,
    Enumerator,
    Error,
    Field,
    Function,
    Header,
    Library,
    Result,
    Struct,
    Wrapper,
    attribute_constant,
    error_constant,
)

LIBRARY_KEYS = (
    *("name", "api", "profile", "files", "symbol_versions", "quirks", "header", "result"),
    *("macros", "enums", "types", "structs", "functions", "per_thread", "entry_points", "public_symbols"),
    *("views", "conversions", "link_options", "ambiguous_files", "archive", "embeds", "aliases"),
    *("finds_every_symbol", "unsupported", "defers_to", "group", "blas", "builds_on"),
)
CALL_GROUP_KEYS = ("functions", "private_enums", "private_structs", "includes")
VENDOR_ENUM_KEYS = ("names_attributes", "mirrors", "translates", "unsupported", "acts_as", "only_declared")
COMMON_GROUP = "any"
LINK_OPTIONS = ("architecture", "link_time", "ptx", "no_effect")
# An anonymous union goes by its last member.
FIELD_NAME = re.compile(r"(\w+)(?:\[\w+\])?(?: : \d+|; \})?$")


def _read_errors(groups: Node) -> dict[str, Error]:
    errors: dict[str, Error] = {}
    for group, members in groups.entries().items():
        for name, node in members.entries().items():
            if len(node.items()) != 2:
                raise node.error("expected [NUMBER, DESCRIPTION]")
            value, description = node.items()
            if any(error.value == value.integer() for error in errors.values()):
                raise node.error(f"{value.text()} is taken")
            errors[name] = Error(name, value.integer(), group, description.text())
    return errors


def _read_result(node: Node, core: Core) -> Result:
    node.only("type", "tag", "covers", "success", "prefix", "codes", "descriptions")
    descriptions = {int(k): v.text() for k, v in node.get("descriptions").entries().items()}
    codes = [Code(node["success"].text(), 0, ["success"], descriptions.get(0, "no error"))]
    mapped = {"success"}
    for suffix, entry in node["codes"].entries().items():
        value, *meanings = entry.items()
        for meaning in meanings:
            if meaning.one_of(core.errors) in mapped:
                raise meaning.error(f"'{meaning.text()}' has a code already")
            mapped.add(meaning.text())
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", suffix).lower()
        name, number = node["prefix"].text() + suffix, value.integer()
        codes.append(Code(name, number, [m.text() for m in meanings], descriptions.get(number, words)))

    groups = dict.fromkeys(error.group for error in core.errors.values())
    covered = [COMMON_GROUP, *(group.one_of(groups) for group in node.get("covers").items())]
    missing = [e.name for e in core.errors.values() if e.group in covered and e.name not in mapped]
    if missing:
        raise node["codes"].error(f"no code stands for: {', '.join(missing)}")
    return Result(node["type"].text(), node.text_or("tag"), codes)


def _read_enumerator(name: str, node: Node, core: Core | None) -> Enumerator:
    """Parses VALUE or [VALUE, X]. X is an attribute if `core` is given, else a comment or a counterpart."""
    if not 1 <= len(node.items()) <= 2:
        raise node.error("expected a value, or a list of two")
    value, *rest = node.items()
    if core is None:
        has_doc = rest and read_mirrors.named_counterpart(node) is None
        return Enumerator(name, value.text(), doc=rest[0].text() if has_doc else "")
    meaning = rest[0].one_of(core.attributes) if rest else "zero"
    return Enumerator(name, value.text(), meaning=attribute_constant(meaning))


def _read_other_enumerators(node: Node) -> Iterator[Enumerator]:
    """Those that the core has no number for."""
    prefix = node.text_or("prefix")
    for suffix, value in node.get("unsupported").entries().items():
        yield Enumerator(prefix + suffix, value.text(), is_refused=True)
    for suffix, pair in node.get("acts_as").entries().items():
        if len(pair.items()) != 2:
            raise pair.error("expected [VALUE, ENUMERATOR]")
        value, other = pair.items()
        yield Enumerator(prefix + suffix, value.text(), acts_as=prefix + other.one_of(node["values"].entries()))
    for suffix, value in node.get("only_declared").entries().items():
        yield Enumerator(prefix + suffix, value.text())


def _read_enum(name: str, node: Node, core: Core, *extra_keys: str) -> Enum:
    node.only("tag", "prefix", "guard", "values", *extra_keys)
    known = core if node.flag("names_attributes") else None
    values = [
        _read_enumerator(node.text_or("prefix") + suffix, value, known)
        for suffix, value in node["values"].entries().items()
    ]
    meanings = dict(read_mirrors.counterparts(node, "translates", core))
    values = [replace(value, meaning=meanings.get(value.name, value.meaning)) for value in values]
    return Enum(
        name=name,
        tag=node.text_or("tag", name),
        values=[*values, *_read_other_enumerators(node)],
        partial=node.flag("partial"),
        decodes_to=node.text_or("decodes_to"),
        unknown_is=node["unknown_is"].one_of(core.errors) if "unknown_is" in node.entries() else "invalid_value",
        prefix=node.text_or("prefix"),
        guard=node.text_or("guard"),
    )


def _read_field(node: Node, core: Core) -> Field:
    declaration, _, sources = node.text().partition(" = ")
    name = FIELD_NAME.search(declaration)
    if name is None:
        raise node.error(f"'{declaration}' is not a type and a name")
    constants = [
        s if s[0].isdigit() or s.isupper() else attribute_constant(replace(node, value=s).one_of(core.attributes))
        for s in sources.split()
    ]
    return Field(declaration, name[1], constants)


def _read_struct(name: str, node: Node, core: Core, *extra_keys: str) -> Struct:
    node.only("tag", "union", "guard", "fields", "replacing", *extra_keys)
    fields = [_read_field(field, core) for field in node["fields"].items()]
    for old, new in node.get("replacing").entries().items():
        names = [field.name for field in fields]
        if old not in names:
            raise new.error(f"there is no field '{old}' to replace")
        fields[names.index(old):names.index(old) + 1] = [_read_field(field, core) for field in new.items()]
    return Struct(
        name=name,
        tag=node.text_or("tag", name),
        keyword="union" if node.flag("union") else "struct",
        guard=node.text_or("guard"),
        fields=fields,
        in_arrays=node.flag("in_arrays"),
    )


def _read_macro(node: Node) -> str:
    """Parses TEXT or [TEXT, COUNTERPART]."""
    return node.items()[0].text() if read_mirrors.named_counterpart(node) else node.text()


def _read_wrapper(node: Node) -> Wrapper:
    """Parses a list of guards, or the long form."""
    if not isinstance(node.value, dict):
        return Wrapper(node.texts())
    node.only("guards", "appendix", "stands_alone", "only_macros", "function_types", "declares", "includes")
    has_types = "function_types" in node.entries()
    return Wrapper(
        guards=node["guards"].texts(),
        appendix=node.text_or("appendix"),
        stands_alone=node.flag("stands_alone"),
        only_macros=node.text_or("only_macros"),
        function_types=node["function_types"].one_of(("versioned", "plain")) if has_types else "",
        declares=node.text_or("declares"),
        includes=tuple(node.get("includes").texts()),
    )


def _fragments(node: Node) -> str:
    """One text, or several by name, so that a file which extends this one can add to them."""
    return "\n".join(text.text() for text in (node.value.values() if isinstance(node.value, dict) else node.items()))


def _read_header(node: Node) -> Header:
    node.only("name", "guards", "includes", "element_headers", "doc", "wrappers", *FRAGMENT_KEYS)
    return Header(
        name=node["name"].text(),
        guards=node["guards"].texts(),
        includes=node.get("includes").texts(),
        element_headers={name: types.texts() for name, types in node.get("element_headers").entries().items()},
        doc=node.text_or("doc"),
        wrappers={name: _read_wrapper(wrapper) for name, wrapper in node.get("wrappers").entries().items()},
        preamble=_fragments(node.get("preamble")),
        appendix=[text.text() for text in node.get("appendix").entries().values()],
        before_guards=node.text_or("before_guards"),
        on_each_include=node.text_or("on_each_include"),
    )


def _read_library(
    root: Node, path: Path, core: Core, result: Result, functions: list[Function], embedded: list[Library]
) -> Library:
    entry_points = read_functions.read_entry_points(root.get("entry_points"))
    versions = {name: node.texts() for name, node in root.get("symbol_versions").entries().items()}
    public_names = [entry.symbol for entry in entry_points]
    public_names += [symbol for group in root.get("public_symbols").entries().values() for symbol in group.texts()]
    public_names += [symbol for symbols in versions.values() for symbol in symbols]
    for more in root.get("embeds").entries().values():
        versions |= {name: versions[name] + node.texts() for name, node in more.entries().items()}
    functions = read_functions.with_aliases(functions, root.get("aliases"))
    functions = read_functions.with_per_thread_twins(functions, root.get("per_thread"), public_names)
    defined = {function.name for function in functions}
    defined |= {symbol for library in embedded for symbol in library.symbols}
    refused = [name for name in dict.fromkeys(public_names) if name not in defined]
    if root.flag("finds_every_symbol"):
        entry_points += [EntryPoint(name, 0, False, name) for name in [f.name for f in functions] + refused]
        entry_points += [EntryPoint(f.name, 0, True, f.per_thread_twin) for f in functions if f.per_thread_twin]
    folder, api = path.parent.name, root["api"].text()
    return Library(
        name=root["name"].text(),
        id=path.stem if folder in (api, "unified") else f"{folder}_{path.stem}",
        source=str(path),
        api=api,
        dialect=api,
        profile=root["profile"].text(),
        group=root.text_or("group"),
        files=root["files"].texts(),
        ambiguous_files=root.get("ambiguous_files").texts(),
        archive=root.text_or("archive"),
        defers_to=root["defers_to"].one_of(core.calls) if "defers_to" in root.entries() else "",
        embedded=embedded,
        quirks=[quirk for quirk in root.get("quirks").only(*core.quirks).entries() if root["quirks"].flag(quirk)],
        header=_read_header(root["header"]),
        result=result,
        macros={name: _read_macro(value) for name, value in root.get("macros").entries().items()},
        views={name: value.text() for name, value in root.get("views").entries().items()},
        conversions={name: value.text() for name, value in root.get("conversions").entries().items()},
        link_options={
            glob: f"GPURTC_LINK_{meaning.upper()}"
            for meaning, globs in root.get("link_options").only(*LINK_OPTIONS).entries().items()
            for glob in globs.texts()
        },
        enums=[
            _read_enum(name, node, core, *VENDOR_ENUM_KEYS)
            for name, node in root.get("enums").entries().items()
        ],
        types={name: value.text() for name, value in root.get("types").entries().items()
               if name not in root.get("structs").entries()},
        structs=[_read_struct(n, node, core, "mirrors") for n, node in root.get("structs").entries().items()],
        functions=functions,
        refused=refused,
        entry_points=entry_points,
        per_thread_macro=root.get("per_thread").text_or("macro"),
        assertions=read_mirrors.read_assertions(root, core),
        symbol_versions=versions,
    )


def _unified_functions(table: Node, core: Core, result: Result) -> Iterator[Function]:
    for key, node in table.entries().items():
        if not read_functions.defines_call(node):
            yield from read_functions.read_function(key, node, core, result)
        elif key.startswith(PREFIX):  # The others are private.
            call = read_functions.read_call(key, node)
            arguments = [parameter.name for parameter in call.parameters]
            yield Function(PREFIX + call.name, call.parameters, call, arguments, node.text_or("doc"))


def _read_calls(root: Node, core: Core) -> Core:
    """`core`, with this file's calls and private types in place of its own."""
    calls = [
        read_functions.read_call(key, node)
        for key, node in root["functions"].entries().items()
        if read_functions.defines_call(node)
    ]
    return replace(
        core,
        calls={call.name: call for call in calls},
        includes=root.get("includes").texts(),
        private_enums=[
            _read_enum(name, node, core, "partial", "decodes_to", "unknown_is")
            for name, node in root.get("private_enums").entries().items()
        ],
        private_structs=[
            _read_struct(name, node, core, "in_arrays") for name, node in root.get("private_structs").entries().items()
        ],
    )


def read_unified(path: Path, groups: list[str]) -> tuple[Core, Library]:
    """Each of `groups` is a file beside `path`."""
    root = load(path).only(*LIBRARY_KEYS, "errors", *CALL_GROUP_KEYS)
    core = Core(
        errors=_read_errors(root["errors"]),
        attributes=[
            name.lower()
            for enum in (root.get("enums").entries() | root.get("private_enums").entries()).values()
            if enum.text_or("prefix") == attribute_constant("")
            for name in enum["values"].entries()
        ],
        calls={},
        includes=[],
        public_enums=[],
        private_enums=[],
        private_structs=[],
        groups={},
    )
    core = replace(
        _read_calls(root, core),
        public_enums=[_read_enum(name, node, core) for name, node in root.get("enums").entries().items()],
        groups={name: _read_calls(load(path.with_stem(name)).only(*CALL_GROUP_KEYS), core) for name in groups},
    )
    codes = [Code(error_constant(n), e.value, [n], e.description) for n, e in core.errors.items()]
    result = Result(f"{PREFIX}Error", f"{PREFIX}Error", codes)
    functions = list(_unified_functions(root["functions"], core, result))
    return core, _read_library(root, path, core, result, functions, [])


def read_vendor(path: Path, core: Core, find: Callable[[str], Library]) -> Library:
    """`find` reads another library, given its path under mappings/apis/."""
    root = load(path).only(*LIBRARY_KEYS)
    if "group" in root.entries():
        core = core.with_group(root["group"].one_of(core.groups))
    base = find(root["builds_on"].text()) if "builds_on" in root.entries() else None
    result = replace(base.result, is_borrowed=True) if base else _read_result(root["result"], core)
    functions = [
        function
        for key, node in root["functions"].entries().items()
        for function in read_functions.read_function(key, node, core, result)
    ]
    functions += (read_functions.read_unsupported(*row, core) for row in root.get("unsupported").entries().items())
    functions += read_blas.read_blas(root.get("blas"), core)
    read_mirrors.check_casts(root, functions, core)
    library = _read_library(root, path, core, result, functions, [find(name) for name in root.get("embeds").entries()])
    if base is None:
        return library
    return replace(library, header=replace(library.header, includes=[base.header.name, *library.header.includes],
                                           element_headers=base.header.element_headers))
