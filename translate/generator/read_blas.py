"""Expands the table of BLAS routines into one library's functions.

A row stands for a function for each of its type prefixes, in each batch form, with 32-bit and 64-bit sizes. Every
one of them fills in a gpurtcBlasCall. docs/internals/libraries.md explains the keys.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from translate.generator.document import Node, merge
from translate.generator.model import Core, Function, Parameter

KEYS = (
    *("routines", "prefixes", "parameters", "defaults", "types", "mixed", "prefix", "snake_case"),
    *("only", "except", "suffix", "unsuffixed", "macro", "again"),
)
CONSTANT = "GPURTC_BLAS_"
PLAIN, BATCHED, STRIDED = FORMS = ("", "Batched", "StridedBatched")
BATCH_MARK = "/"
UNTYPED = "-"
# How each kind of array is spaced in each form.
SPACINGS = {
    "array": {PLAIN: "STRIDED", BATCHED: "INDIRECT", STRIDED: "STRIDED"},
    "list": {PLAIN: "STRIDED", BATCHED: "ADJACENT", STRIDED: "STRIDED"},
    "result": dict.fromkeys(FORMS, "ADJACENT"),
    "scalar": dict.fromkeys(FORMS, "STRIDED"),
}
TRANSLATED = ("operation", "fill", "diagonal", "side", "data_type", "compute_type", "algorithm")


@dataclass(frozen=True)
class Word:
    """One parameter of a row, such as `+result:real`."""

    name: str
    is_written: bool
    role: str  # Which of the prefix's types it has, if not its kind's usual one.
    kind: str
    fields: list[str]  # Of gpurtcBlasCall.


@dataclass(frozen=True)
class Variant:
    """One function of a row."""

    prefix: str
    form: str
    is_wide: bool


def _read_words(row: Node, table: Node) -> list[Word]:
    words = []
    for text in row.text().split():
        name, _, role = text.removeprefix("+").partition(":")
        if name != BATCH_MARK and name not in table["parameters"].entries():
            raise row.error(f"'{name}' is not listed under 'parameters'")
        kind, *fields = [BATCH_MARK] if name == BATCH_MARK else table["parameters"][name].texts()
        words.append(Word(name, text.startswith("+"), role, kind, fields))
    return words


def _in_form(words: list[Word], form: str) -> Iterator[Word]:
    """Adds the batch count, and a stride after each array's last parameter."""
    if all(word.kind != BATCH_MARK for word in words):
        words = [*words, Word("", False, "", BATCH_MARK, [])]
    strided = {word.fields[0]: word.name for word in words if word.kind in ("array", "list") and form == STRIDED}
    for slot, group in itertools.groupby(words, lambda word: "".join(word.fields[:1]).partition(".")[0]):
        for word in group:
            if word.kind != BATCH_MARK:
                yield word
            elif form != PLAIN:
                yield Word("batchCount", False, "", "size", ["batch"])
        if slot in strided:
            yield Word(f"stride_{strided.pop(slot)}", False, "", "stride", [f"{slot}.stride"])


def _element_type(word: Word, variant: Variant, table: Node) -> str:
    """The name of its type in gpurtcBlasType."""
    if word.role in ("int", "index"):
        return "INT64" if word.role == "index" and variant.is_wide else "INT32"
    if variant.prefix == UNTYPED:
        return "IMPLIED"
    types = table["prefixes"][variant.prefix]
    role = word.role or ("scalar" if word.kind == "scalar" else "output" if word.is_written else "element")
    return types.text_or(role, types["element"].text())


def _parameters_and_fields(words: list[Word], variant: Variant, table: Node) -> tuple[list[Parameter], dict[str, str]]:
    types = table["types"]
    told = {field for word in words for field in word.fields}
    parameters = []
    fields: dict[str, str] = {}
    for word in words:
        if word.kind in SPACINGS:
            slot, spacing = word.fields[0], SPACINGS[word.kind][variant.form]
            element = "IMPLIED" if f"{slot}.type" in told else _element_type(word, variant, table)
            c_type = "void*" if element == "IMPLIED" else f"{types[element].text()}*"
            c_type = c_type if word.is_written else f"const {c_type}"
            if spacing == "INDIRECT" and (element != "IMPLIED" or types.text_or("untyped_batch") != "void*"):
                c_type += " const*"
            fields |= {f"{slot}.address": word.name, f"{slot}.spacing": CONSTANT + spacing}
            fields |= {f"{slot}.type": CONSTANT + element, f"{slot}.step": "1"}
        else:
            c_type = types["wide_size" if word.kind == "size" and variant.is_wide else word.kind].text()
            value = f"{c_type}_meaning((int){word.name})" if word.kind in TRANSLATED else word.name
            fields |= dict.fromkeys(word.fields, value)
        parameters.append(Parameter(c_type, word.name))
    return parameters, fields


def _matches(name: str, patterns: Node) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in patterns.texts())


def _variants(key: str, prefixes: Node, table: Node) -> Iterator[tuple[str, Variant]]:
    """Those that the library has, each with its name before the library's prefix and suffixes are added."""
    for prefix, form, is_wide in itertools.product(prefixes.text().split(), FORMS, (False, True)):
        stem, _, ending = key.partition("$")
        name = prefix.removeprefix(UNTYPED) + stem + form + ending
        full = name + ("_64" if is_wide else "")
        if _matches(full, table["only"]) and not _matches(full, table.get("except")):
            yield name, Variant(prefix, form, is_wide)


def _symbol(name: str, suffix: str, variant: Variant, table: Node) -> str:
    if table.flag("snake_case"):
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
    return table["prefix"].text() + name + suffix + ("_64" if variant.is_wide else "")


def _functions(key: str, row: Node, table: Node, core: Core) -> Iterator[Function]:
    if len(row.items()) != 3:
        raise row.error("expected [PREFIXES, OPERATION, PARAMETERS]")
    prefixes, meaning, takes = row.items()
    operation, *traits = meaning.text().split()
    words = _read_words(takes, table)
    common = {field: value.text() for field, value in table["defaults"].entries().items()}
    common |= {"operation": CONSTANT + operation} | {trait.lower(): "true" for trait in traits}
    if operation != "UNSUPPORTED" and any(word.kind.endswith("_type") for word in words):
        common["allowed"] = f'"{table["mixed"].text_or(key) or table["mixed"][operation].text()}"'
    for name, variant in _variants(key, prefixes, table):
        parameters, fields = _parameters_and_fields(list(_in_form(words, variant.form)), variant, table)
        compute = "IMPLIED" if variant.prefix == UNTYPED else table["prefixes"][variant.prefix]["element"].text()
        fields = common | {"compute": CONSTANT + compute} | fields
        literal = f"&(const gpurtcBlasCall){{{', '.join(f'.{field} = {value}' for field, value in fields.items())}}}"
        suffix = "" if _matches(name, table.get("unsuffixed")) else table.text_or("suffix")
        yield Function(
            name=_symbol(name, suffix, variant, table),
            parameters=[Parameter(table["types"]["handle"].text(), "handle"), *parameters],
            call=core.calls["Refuse" if operation == "UNSUPPORTED" else "BlasRun"],
            arguments=["NULL"] if operation == "UNSUPPORTED" else ["handle", literal],
            plain_name=_symbol(name, "", variant, table) if suffix else "",
            plain_name_macro=table.text_or("macro"),
            family=key.replace("$", ""),
        )


def read_blas(table: Node, core: Core) -> Iterator[Function]:
    if not table.only(*KEYS).entries():
        return
    for spelling in [table, *([merge(table, table["again"])] if "again" in table.entries() else [])]:
        for key, row in spelling["routines"].entries().items():
            yield from _functions(key, row, spelling, core)
