"""Where each SDK's generated files are installed.

Each SDK has a folder of its own, sdk-NAME/. The folder sdk/ has every API's
default SDK, and also every soname, so that a prebuilt program finds its own
generation there. Of libraries or headers that share a name, it has the first.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from translate.generator.model import Library, Sdk

SHARED_FOLDER = "sdk"


def own_folder(sdk: Sdk) -> str:
    return f"sdk-{sdk.name}"


def folders(sdk: Sdk) -> list[str]:
    """Those that have the SDK's headers, commands and link names."""
    return [own_folder(sdk), SHARED_FOLDER] if sdk.is_default else [own_folder(sdk)]


def library_paths(sdks: list[Sdk]) -> dict[str, str]:
    """The file of each library, by its id."""
    paths: dict[str, str] = {}
    for sdk in sdks:
        for library in sdk.libraries:
            shared = f"{SHARED_FOLDER}/lib/{library.soname}"
            own = f"{own_folder(sdk)}/lib/{library.soname}"
            paths.setdefault(library.id, own if shared in paths.values() else shared)
    return paths


def header_paths(sdks: list[Sdk]) -> dict[str, tuple[str, str]]:
    """The id of the library that each installed header comes from, and the header's name."""
    paths: dict[str, tuple[str, str]] = {}
    for sdk in sdks:
        for library in sdk.libraries:
            for folder in folders(sdk):
                for name in library.header.names:
                    paths.setdefault(f"{folder}/include/{name}", (library.id, name))
    return paths


def _names(library: Library, folder: str) -> list[str]:
    return library.files if folder == SHARED_FOLDER else library.files + library.ambiguous_files


def links(sdks: list[Sdk]) -> Iterator[tuple[str, str]]:
    """Each symbolic link to a library, and its target."""
    paths = library_paths(sdks)
    for sdk in sdks:
        for library in sdk.libraries:
            for link in (f"{folder}/lib/{name}" for folder in folders(sdk) for name in _names(library, folder)):
                if link != paths[library.id]:
                    yield link, posixpath.relpath(paths[library.id], posixpath.dirname(link))
