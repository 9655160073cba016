"""Gives each built-in header a file in its SDKs' include/, for build systems that look for one and for host compilers.

Usage: write_sdk_headers.py PREFIX SDKS_YAML
"""
import sys
from pathlib import Path
from typing import Any

import yaml

# The others are for device code alone, and give a host compiler only the vector types.
FOR_C = {"complex.h", "hip_complex.h", "math_constants.h"}
FOR_CXX = {"bf16.h", "dtk_bf16.h", "dtk_fp8.h", "fp16.h", "fp4_fp6.h", "fp8.h", "hip_bf16.h", "hip_fp16.h",
           "hip_fp4.h", "random/acrand.h", "random/curand.h", "random/hiprand.h", "random/murand.h", "random/rocrand.h"}


def text_of(name: str, ours: str, api: str) -> str:
    folder = "../" * (2 + name.count("/")) + "share/gpurtc/headers"
    built_in = f"#include_next <{name}>\n"
    if "/" in name:
        # A build may put the header's own folder on the path, and then no later folder has it.
        built_in = f'#if __has_include_next(<{name}>)\n{built_in}#else\n#include "{folder}/library/{ours}"\n#endif\n'
    text = ("// Generated. gpurtc's compilers have this header built in.\n#pragma GCC system_header\n"
            f"#if defined(__GPURTC_DEVICE) && !defined(__GPURTC_HOST_COMPILER)\n{built_in}"
            "#ifdef __GPURTC_RUNTIME\n#include __GPURTC_RUNTIME\n#endif\n"
            "#else\n#include <vector_types.h>\n")
    if ours in FOR_C | FOR_CXX:
        parts = ["single_source/host_compiler.h", f"tails/{api}_names.h", f"library/{ours}"]
        includes = "".join(f'#include "{folder}/{part}"\n' for part in parts)
        text += includes if ours in FOR_C else f"#ifdef __cplusplus\n{includes}#endif\n"
    return text + "#endif\n"


def load(path: Path) -> Any:
    # This loader ignores the tags that mark a value as documented, seen or assumed.
    return yaml.load(path.read_text(), yaml.BaseLoader)


def headers_of(dialect: Path) -> dict[str, str]:
    """The vendor's name and ours for each header, with those of the files that it extends."""
    file = load(dialect)
    parents = file.get("extends", [])
    headers: dict[str, str] = {}
    for parent in [parents] if isinstance(parents, str) else parents:
        headers |= headers_of(dialect.parent.parent / parent)
    return {name: ours for name, ours in (headers | file.get("headers", {})).items() if ours != "~"}


def main(prefix: str, index: str) -> None:
    apis = set()
    for sdk_name, sdk in load(Path(index))["sdks"].items():
        folders = [f"sdk-{sdk_name}"] + ([] if sdk["api"] in apis else ["sdk"])
        apis.add(sdk["api"])
        for name, ours in headers_of(Path(index).parent / sdk["folder"] / "compiler.yaml").items():
            for path in (Path(prefix, folder, "include", name) for folder in folders):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text_of(name, ours, sdk["api"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
