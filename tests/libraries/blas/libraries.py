"""Opens the BLAS libraries. With VENDOR_CUDA set to a toolkit's folder, there is only NVIDIA's own."""
import functools
import os
from pathlib import Path

import tests.libraries.installed  # noqa: F401
from tests.api.sdk import SDKS, library_path
from tests.libraries.blas.vendors import Blas

REAL = os.environ.get("VENDOR_CUDA")
# Each description, with one SDK that has it.
DESCRIPTIONS = {
    library: sdk
    for sdk in (SDKS[:1] if REAL else SDKS)
    for library in sdk.libraries
    if library.name.endswith("blas")
}


@functools.cache
def open_library(library):
    sdk = DESCRIPTIONS[library]
    runtime = next(each for each in sdk.libraries if f"{sdk.api}MallocManaged" in each.symbols)
    path, runtime_path = (Path(REAL, "lib64", each.soname) if REAL else library_path(each)
                          for each in (library, runtime))
    return Blas(library.name, path, sdk.api, runtime_path)


def named(name):
    """The first library of that name, or None."""
    return next((open_library(library) for library in DESCRIPTIONS if library.name == name), None)
