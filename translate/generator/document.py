"""YAML that remembers where each value came from, and files that extend others."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

FORMAT = 1
EVIDENCE = ("!documented", "!seen", "!assumed")
# These say what a file is, and claim nothing about a vendor.
UNMARKED_KEYS = ("format", "name", "api", "profile", "group")
# Names of the core, which no `rename` rule changes.
OWN_PREFIXES = ("gpurtc", "GPURTC_")
# In a header, these name files of C or C++.
FRAGMENT_KEYS = ("preamble", "appendix", "before_guards", "on_each_include")
IDENTIFIER = re.compile(r"[A-Za-z_]\w*")


class MappingError(Exception):
    """A fault in a YAML file. The message starts with its file and line."""


@dataclass(frozen=True)
class Node:
    where: str
    value: str | list[Node] | dict[str, Node] | None

    def error(self, message: str) -> MappingError:
        return MappingError(f"{self.where}: {message}")

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error("expected text")
        return self.value

    def integer(self) -> int:
        try:
            return int(self.text(), 0)
        except ValueError:
            raise self.error(f"expected a number, not '{self.value}'") from None

    def one_of(self, choices: Iterable[str]) -> str:
        valid = list(choices)
        if self.text() not in valid:
            raise self.error(f"'{self.value}' is not one of: {', '.join(valid)}")
        return self.text()

    def items(self) -> list[Node]:
        """A list's items; a lone value is a list of one."""
        if isinstance(self.value, dict):
            raise self.error("expected a list")
        if isinstance(self.value, list):
            return self.value
        return [] if self.value is None else [self]

    def texts(self) -> list[str]:
        return [item.text() for item in self.items()]

    def entries(self) -> dict[str, Node]:
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.error("expected a mapping")
        return self.value

    def only(self, *keys: str) -> Node:
        """Returns this mapping, having checked that it has no other keys."""
        for key, node in self.entries().items():
            if key not in keys:
                raise node.error(f"unknown key '{key}'; the keys are: {', '.join(keys)}")
        return self

    def __getitem__(self, key: str) -> Node:
        if key not in self.entries():
            raise self.error(f"'{key}' is missing")
        return self.entries()[key]

    def get(self, key: str) -> Node:
        """An absent key reads as an empty list or mapping."""
        return self.entries().get(key, Node(self.where, None))

    def text_or(self, key: str, default: str = "") -> str:
        return self[key].text() if key in self.entries() else default

    def flag(self, key: str) -> bool:
        return key in self.entries() and self[key].one_of(("true", "false")) == "true"


def _convert(path: Path, node: yaml.Node, line: int, marked: bool) -> Node:
    where = f"{path}:{line + 1}"
    if node.tag.startswith("!"):
        if node.tag not in EVIDENCE:
            raise MappingError(f"{where}: '{node.tag}' is not one of: {', '.join(EVIDENCE)}")
        marked = True
    if isinstance(node, yaml.MappingNode):
        entries: dict[str, Node] = {}
        for key, value in node.value:
            exempt = key.value in UNMARKED_KEYS and key.start_mark.column == 0
            entry = _convert(path, value, key.start_mark.line, marked or exempt)
            if key.value in entries:
                raise entry.error(f"'{key.value}' appears twice")
            entries[key.value] = entry
        return Node(where, entries)
    if isinstance(node, yaml.SequenceNode):
        return Node(where, [_convert(path, v, v.start_mark.line, marked) for v in node.value])
    if not marked:
        raise MappingError(f"{where}: mark this value as one of: {', '.join(EVIDENCE)}")
    return Node(where, None if node.value == "~" else node.value)


@functools.cache
def _parse(path: Path) -> Node:
    try:
        root = yaml.CSafeLoader(path.read_text(encoding="utf-8-sig")).get_single_node()
    except (OSError, yaml.YAMLError) as error:
        raise MappingError(f"{path}: {error}") from None
    if root is None:
        raise MappingError(f"{path}:1: the file is empty")
    return _convert(path, root, 0, marked=False)


def _rename(node: Node, rewrite: Callable[[str], str]) -> Node:
    match node.value:
        case str(text):
            return replace(node, value=rewrite(text))
        case list(items):
            return replace(node, value=[_rename(item, rewrite) for item in items])
        case dict(entries):
            # One parent may already spell a name as another's is rewritten.
            renamed: dict[str, Node] = {}
            for key, entry in entries.items():
                key, entry = rewrite(key), _rename(entry, rewrite)
                renamed[key] = merge(renamed[key], entry) if key in renamed else entry
            return replace(node, value=renamed)
    return node


def _rewriter(rules: Node) -> Callable[[str], str]:
    """Each identifier is rewritten by the first rule whose pattern it matches."""
    patterns = []
    for pattern, replacement in rules.entries().items():
        try:
            patterns.append((re.compile(pattern), replacement.text()))
        except re.error as error:
            raise replacement.error(f"bad pattern: {error}") from None

    @functools.cache
    def rewrite(identifier: str) -> str:
        if identifier.startswith(OWN_PREFIXES):
            return identifier
        for pattern, replacement in patterns:
            if pattern.search(identifier):
                return pattern.sub(replacement, identifier)
        return identifier

    return lambda text: IDENTIFIER.sub(lambda match: rewrite(match[0]), text)


def merge(base: Node, patch: Node) -> Node:
    """Mappings merge, ~ removes an entry, and any other value replaces."""
    if not isinstance(base.value, dict) or not isinstance(patch.value, dict):
        return patch
    merged = dict(base.value)
    # A function's key is its prototype, but its name alone identifies it.
    keys = {key.partition("(")[0]: key for key in merged}
    for key, node in patch.value.items():
        inherited = keys.get(key.partition("(")[0])
        if node.value is None and inherited is None:
            raise node.error(f"there is no '{key}' to remove")
        if inherited is None:
            merged[key] = node
        elif node.value is None:
            del merged[inherited]
        elif "(" in key or ("(" in inherited and isinstance(node.value, dict) and "takes" in node.value):
            del merged[inherited]
            merged[key] = node
        elif "(" in inherited and isinstance(merged[inherited].value, str):
            merged[inherited] = merge(replace(merged[inherited], value={"calls": merged[inherited]}), node)
        else:
            merged[inherited] = merge(merged[inherited], node)
    return Node(patch.where, merged)


def _read_fragment(name: Node, root_folder: Path) -> Node:
    """The text of a header fragment, without the comment at its top."""
    try:
        text = (root_folder / name.text()).read_text(encoding="utf-8")
    except OSError as error:
        raise name.error(str(error)) from None
    return replace(name, value=re.sub(r"\A(//.*\n)*\n*", "", text))


def _with_fragments(node: Node, root_folder: Path, is_path: bool = False) -> Node:
    """Puts each fragment's text in place of its path, so that `rename` rules apply to it."""
    if isinstance(node.value, dict):
        return replace(node, value={
            key: _with_fragments(entry, root_folder, is_path or key in FRAGMENT_KEYS)
            for key, entry in node.value.items()
        })
    return _read_fragment(node, root_folder) if is_path and node.value is not None else node


@functools.cache
def load(path: Path, extenders: tuple[Path, ...] = ()) -> Node:
    """Reads a file over those it `extends`, with its `rename` rules applied to them."""
    root = _parse(path)
    if root["format"].integer() != FORMAT:
        raise root["format"].error(f"only format {FORMAT} is known")
    inherited = Node(root.where, {})
    for name in root.get("extends").items():
        parent = path.parent.parent / name.text()
        if parent in (path, *extenders):
            raise name.error(f"'{name.text()}' extends itself")
        inherited = merge(inherited, load(parent, (*extenders, path)))
    own = {k: v for k, v in root.entries().items() if k not in ("format", "extends", "rename")}
    if "header" in own:
        own["header"] = _with_fragments(own["header"], path.parent.parent)
    return merge(_rename(inherited, _rewriter(root.get("rename"))), Node(root.where, own))
