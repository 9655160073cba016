"""Reads sdks.yaml, and every library that it lists."""

from __future__ import annotations

import functools
from dataclasses import replace
from pathlib import Path

from translate.generator.document import load
from translate.generator.model import Core, Library, Sdk
from translate.generator.read_library import read_unified, read_vendor


def _commands(folder: Path) -> list[str]:
    """The vendor's own. Its clang++ is installed outside bin/."""
    path = folder / "command.yaml"
    return [name for name in load(path)["commands"].entries() if name != "clang++"] if path.exists() else []


def _monitors(folder: Path) -> list[str]:
    path = folder / "management.yaml"
    return list(load(path)["commands"].entries()) if path.exists() else []


def read_sdks(index: Path) -> tuple[Core, Library, list[Sdk]]:
    """Returns the core, the unified API's library and the SDKs."""
    root = load(index).only("unified", "groups", "sdks")
    core, unified = read_unified(index.parent / root["unified"].text(), root.get("groups").texts())
    rows = root["sdks"].entries()
    owners = {row["folder"].text(): name for name, row in rows.items()}

    @functools.cache
    def find(name: str) -> Library:
        library = read_vendor(index.parent / name, core, find)
        return replace(library, dialect=owners[Path(name).parent.name])

    sdks: list[Sdk] = []
    for name, row in rows.items():
        api = row.only("title", "api", "folder", "libraries")["api"].text()
        sdks.append(Sdk(
            name=name,
            api=api,
            is_default=all(sdk.api != api for sdk in sdks),
            commands=_commands(index.parent / row["folder"].text()),
            monitors=_monitors(index.parent / row["folder"].text()),
            libraries=[find(library) for library in row["libraries"].texts()],
        ))
    return core, unified, sdks
