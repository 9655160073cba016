"""Gives each built-in header a file in sdk/include, for build systems that look for one and for host compilers.

Usage: write_sdk_headers.py FOLDER COMPILER_YAML...
"""
import sys
from pathlib import Path

import yaml

# The others are for device code alone, and give a host compiler only the vector types.
FOR_C = {"complex.h", "hip_complex.h", "math_constants.h"}
FOR_CXX = {"bf16.h", "fp16.h", "fp4_fp6.h", "fp8.h", "hip_bf16.h", "hip_fp16.h"}


def text_of(name: str, ours: str, api: str) -> str:
    text = ("// Generated. gpurtc's compilers have this header built in.\n#pragma GCC system_header\n"
            f"#if defined(__GPURTC_DEVICE) && !defined(__GPURTC_HOST_COMPILER)\n#include_next <{name}>\n"
            "#ifdef __GPURTC_RUNTIME\n#include __GPURTC_RUNTIME\n#endif\n"
            "#else\n#include <vector_types.h>\n")
    if ours in FOR_C | FOR_CXX:
        folder = "../" * (2 + name.count("/")) + "share/gpurtc/headers"
        parts = ["single_source/host_compiler.h", f"tails/{api}_names.h", f"library/{ours}"]
        includes = "".join(f'#include "{folder}/{part}"\n' for part in parts)
        text += includes if ours in FOR_C else f"#ifdef __cplusplus\n{includes}#endif\n"
    return text + "#endif\n"


def main(folder: str, *dialects: str) -> None:
    for dialect in map(Path, dialects):
        # This loader ignores the tags that mark a value as documented, seen or assumed.
        for name, ours in yaml.load(dialect.read_text(), yaml.BaseLoader).get("headers", {}).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text_of(name, ours, dialect.parent.name))


if __name__ == "__main__":
    main(*sys.argv[1:])
