"""Finds what must hold for a vendor's constants and structs to reach the core unchanged.

A library's functions cast their arguments to the core's types. Each enum, macro
and struct that is passed so names its counterpart, and this module turns that
into pairs of C expressions. The library's generated code asserts that they are
equal, so the C compiler checks every value, offset and size.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from translate.generator.document import Node
from translate.generator.model import Core, Function, Struct

Assertion = tuple[str, str]


def named_counterpart(node: Node) -> Node | None:
    """The CONSTANT of [VALUE, CONSTANT], if it is one of the core's."""
    items = node.items()
    return items[1] if len(items) == 2 and items[1].text().startswith("GPURTC_") else None


def _letters(name: str) -> str:
    return name.replace("_", "").upper()


def counterparts(node: Node, key: str, core: Core) -> Iterator[tuple[str, str]]:
    """Pairs each enumerator with one of the enums that `key` lists.

    Unless it names its counterpart, that is the longest name which its own contains.
    """
    known = {enum.name: enum for enum in core.public_enums + core.private_enums}
    mirrored = [known[name.one_of(known)] for name in node.get(key).items()]
    if not mirrored:
        return
    constants = {_letters(v.name.removeprefix(enum.prefix)): v.name for enum in mirrored for v in enum.values}
    for suffix, value in node["values"].entries().items():
        name = node.text_or("prefix") + suffix
        matches = [letters for letters in constants if letters in _letters(suffix)]
        if named := named_counterpart(value):
            yield name, named.one_of(constants.values())
        elif matches:
            yield name, constants[max(matches, key=len)]
        elif not any(enum.partial for enum in mirrored):
            raise value.error(f"{mirrored[0].name} has no counterpart of '{suffix}'; name one as [VALUE, CONSTANT]")


def _field_paths(struct: Struct, structs: dict[str, Struct]) -> Iterator[str]:
    for field in struct.fields:
        if nested := structs.get(field.declaration.removesuffix(f" {field.name}")):
            yield from (f"{field.name}.{path}" for path in _field_paths(nested, structs))
        else:
            yield field.name


def _struct_assertions(name: str, node: Node, core: Core) -> Iterator[Assertion]:
    """Each field of the core's struct maps to one of the vendor's, to several in a union, or to none."""
    known = {struct.name: struct for struct in core.private_structs}
    for ours, pairs in node.get("mirrors").entries().items():
        struct = known[replace(pairs, value=ours).one_of(known)]
        listed = [key.partition("[")[0] + "." for key in pairs.entries()]
        missing = [path for path in _field_paths(struct, known) if not f"{path}.".startswith(tuple(listed))]
        if missing:
            raise pairs.error(f"no field stands for: {', '.join(missing)}")
        for our_field, fields in pairs.entries().items():
            for field in fields.texts():
                yield f"offsetof({name}, {field})", f"offsetof({ours}, {our_field})"
                yield f"sizeof((({name}*)0)->{field})", f"sizeof((({ours}*)0)->{our_field})"
        if struct.in_arrays:
            yield f"sizeof({name})", f"sizeof({ours})"


def read_assertions(root: Node, core: Core) -> list[Assertion]:
    constants = [value.name for enum in core.public_enums + core.private_enums for value in enum.values]
    assertions = [
        (f"(intptr_t){name}", named.one_of(constants))
        for name, node in root.get("macros").entries().items()
        if (named := named_counterpart(node))
    ]
    for node in root.get("enums").entries().values():
        assertions += [(f"(int){theirs}", f"(int){ours}") for theirs, ours in counterparts(node, "mirrors", core)]
    for name, node in root.get("structs").entries().items():
        assertions += _struct_assertions(name, node, core)
    return assertions


def check_casts(root: Node, functions: list[Function], core: Core) -> None:
    """Refuses a cast to one of the core's structs from a struct that does not mirror it."""
    structs = root.get("structs").entries()
    private = {struct.name for struct in core.private_structs}
    for function in functions:
        types = {parameter.name: parameter.type for parameter in function.parameters}
        for argument, parameter in zip(function.arguments, function.call.parameters, strict=True):
            given, wanted = (re.sub(r"^const |\*$", "", text) for text in (types.get(argument, ""), parameter.type))
            if wanted in private and given in structs and wanted not in structs[given].get("mirrors").entries():
                raise structs[given].error(f"{function.name} passes {given} as {wanted}, so it needs 'mirrors'")
