"""The vendors' libraries: what the generator writes for each, and how it is linked."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

def _library(api, files, headers):
    return struct(api = api, soname = files[0], links = files[1:], headers = headers)

def _runtime_headers(api):
    return [api + suffix for suffix in ["_runtime_api.h", "_runtime.h", "_profiler_api.h"]]

_CUDA_PARTS = [
    "builtin_types.h",
    "channel_descriptor.h",
    "device_functions.h",
    "device_launch_parameters.h",
    "driver_functions.h",
    "driver_types.h",
    "texture_types.h",
    "vector_functions.h",
]

_HIP_PARTS = [
    "hip/channel_descriptor.h",
    "hip/device_functions.h",
    "hip/driver_types.h",
    "hip/hip_common.h",
    "hip/hip_texture_types.h",
    "hip/hip_vector_types.h",
    "hip/math_functions.h",
    "hip/texture_types.h",
]

# Bazel must know these names before it runs the generator. Each library is
# described by mappings/apis/API/NAME.yaml, and a test holds the two together.
LIBRARIES = {
    "nvrtc": _library("cuda", ["libnvrtc.so.13", "libnvrtc.so"], ["nvrtc.h"]),
    "cuda": _library("cuda", ["libcuda.so.1", "libcuda.so"], ["cuda.h"]),
    "cudart": _library("cuda", ["libcudart.so.13", "libcudart.so"], _runtime_headers("cuda") + _CUDA_PARTS),
    "nvJitLink": _library("cuda", ["libnvJitLink.so.13", "libnvJitLink.so"], ["nvJitLink.h"]),
    "hiprtc": _library("hip", ["libhiprtc.so.6", "libhiprtc.so.5", "libhiprtc.so"], ["hip/hiprtc.h"]),
    "amdhip64": _library(
        "hip",
        ["libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"],
        ["hip/hip_runtime_api.h", "hip/hip_runtime.h", "hip/hip_version.h"] + _HIP_PARTS,
    ),
    "mtrtc": _library("musa", ["libmtrtc.so", "libmtrtc.so.5"], ["mtrtc.h"]),
    "musa": _library("musa", ["libmusa.so", "libmusa.so.1"], ["musa.h"]),
    "musart": _library("musa", ["libmusart.so", "libmusart.so.5"], _runtime_headers("musa")),
    "hgrtc": _library("hggc", ["libhgrtc.so"], ["hgrtc.h"]),
    "hgJitLink": _library("hggc", ["libhgJitLink.so"], ["hgJitLink.h"]),
    "hggc": _library("hggc", ["libhggc.so"], ["hggc.h"]),
    "hggcrt1": _library("hggc", ["libhggcrt1.so", "libhggcrt.13.0.so"], _runtime_headers("hggc")),
}

def shared_library(name, version_script, linkopts = [], deps = [], **kwargs):
    """A library whose soname is `name`, and which exports only what the script lists."""
    cc_binary(
        name = name,
        linkopts = linkopts + [
            "-Wl,-soname," + name,
            "-Wl,--version-script=$(location %s)" % version_script,
            # Its own functions stay its own when a real vendor's are loaded too.
            "-Wl,-Bsymbolic,-z,defs",
        ],
        linkshared = True,
        deps = deps + [version_script],
        **kwargs
    )

def vendor_library(name, library):
    """The thin shared library, and a cc_library called `name` that links it."""
    shared_library(
        name = library.soname,
        srcs = ["generated/%s.c" % name],
        linkopts = ["-Wl,--as-needed,-rpath,$$ORIGIN/../../lib"],
        version_script = "generated/%s.lds" % name,
        deps = [
            ":forward",
            ":gpurtc",
            ":sdk_headers",
        ],
    )
    cc_library(
        name = name,
        srcs = [library.soname],
        visibility = ["//visibility:public"],
        deps = [
            ":gpurtc",
            ":sdk_headers",
        ],
    )
