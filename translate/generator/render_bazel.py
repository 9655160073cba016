"""Renders libraries.bzl, since Bazel must know the generator's outputs before it runs it."""

from __future__ import annotations

from translate.generator import layout
from translate.generator.model import Library, Sdk


def _struct(**fields: object) -> str:
    return f"struct({', '.join(f'{name} = {value!r}' for name, value in fields.items())})"


def _table(name: str, rows: dict[str, str]) -> str:
    return "".join([f"{name} = {{\n", *(f"    {key!r}: {row},\n" for key, row in rows.items()), "}\n"])


def _library_row(library: Library, path: str, sdks: list[Sdk]) -> str:
    folders = [folder for sdk in sdks if library in sdk.libraries for folder in layout.folders(sdk)]
    return _struct(
        name=library.name,
        soname=library.soname,
        # Bazel links a program to a library by its file's name.
        target=library.soname if path.startswith(f"{layout.SHARED_FOLDER}/") else f"lib{library.id}.so",
        path=path,
        group=library.group,
        is_default=layout.SHARED_FOLDER in folders,
        sources=[each.id for each in (library, *library.embedded)],
        headers=[header for header, (owner, _) in layout.header_paths(sdks).items() if owner == library.id],
        archives=[f"{folder}/lib/{library.archive}" for folder in folders if library.archive],
    )


def render_bazel_list(sdks: list[Sdk], groups: list[str]) -> str:
    paths = layout.library_paths(sdks)
    libraries = {
        library.id: _library_row(library, paths[library.id], sdks)
        for sdk in sdks
        for library in sdk.libraries
    }
    rows = {
        sdk.name: _struct(api=sdk.api, commands=sdk.commands, monitors=sdk.monitors, folders=layout.folders(sdk),
                          libraries=[library.id for library in sdk.libraries])
        for sdk in sdks
    }
    links = {link: repr(target) for link, target in layout.links(sdks)}
    tables = _table("LIBRARIES", libraries) + _table("LIBRARY_LINKS", links) + _table("SDKS", rows)
    return f"{tables}GROUPS = {groups!r}\n"
