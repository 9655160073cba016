"""What build systems look for in each API's SDK, beside its headers and libraries."""

load("//tools/install:install_tree.bzl", "installed_files")

_FILES = {
    "cuda": {
        "cccl.txt": "include/cccl/cuda/README",
        "libcudadevrt.a": "lib/",
        "libdevice.txt": "nvvm/libdevice/README",
    },
    "hip": {
        "cmake/hip-config.cmake": "lib/cmake/hip/",
        "cmake/hip-config-version.cmake": "lib/cmake/hip/",
        "cmake/hip-lang-config.cmake": "lib/cmake/hip-lang/",
        "cmake/hiprtc-config.cmake": "lib/cmake/hiprtc/",
        "hipconfig.sh": "bin/hipconfig",
    },
    "musa": {
        "cmake/FindMUSA.cmake": "cmake/",
        "cmake/musa-config.cmake": "lib/cmake/musa/",
    },
}

_LINKS = {
    "cuda": {"include/cccl/nv/README": "../cuda/README"},
    "hip": {
        "lib/cmake/hip-lang/hip-lang-config-version.cmake": "../hip/hip-config-version.cmake",
        "lib/cmake/hiprtc/hiprtc-config-version.cmake": "../hip/hip-config-version.cmake",
        # CMake's HIP language refuses hipcc, and wants ROCm's own Clang.
        "llvm/bin/clang++": "../../../libexec/compiler",
    },
}

def toolkit(folder, sdk):
    """Installs an SDK's compiler and those files in `folder`. Returns the target."""
    name = "%s_in_%s" % (sdk.api, folder)
    links = dict(_LINKS.get(sdk.api, {}), lib64 = "lib")
    if sdk.command:
        links["bin/" + sdk.command] = "../../libexec/compiler"
    installed_files(
        name = name,
        files = {file: folder + "/" + path for file, path in _FILES.get(sdk.api, {}).items()},
        links = {folder + "/" + path: target for path, target in links.items()},
    )
    return name
