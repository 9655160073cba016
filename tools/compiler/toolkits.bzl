"""What build systems look for in each API's SDK, beside its headers and libraries."""

load("@api_libraries//:libraries.bzl", "LIBRARIES")
load("//tools/install:install_tree.bzl", "installed_files")

_FILES = {
    "cuda": {
        "cccl.txt": "include/cccl/cuda/README",
        "libcudadevrt.a": "lib/",
        "libdevice.txt": "nvvm/libdevice/README",
        "libnccl.a": "lib/",
    },
    "hip": {
        "cmake/absent-config.cmake": "lib/cmake/gpurtc-shared/",
        "cmake/hip-config.cmake": "lib/cmake/hip/",
        "cmake/hip-config-version.cmake": "lib/cmake/hip/",
        "cmake/hip-lang-config.cmake": "lib/cmake/hip-lang/",
        "cmake/hiprtc-config.cmake": "lib/cmake/hiprtc/",
        "cmake/rocm-library-config.cmake": "lib/cmake/gpurtc-shared/",
        "cmake/rocm-library-version.cmake": "lib/cmake/gpurtc-shared/",
        "hipconfig.sh": "bin/hipconfig",
        # The functions of roctx.h are inline.
        "libcudadevrt.a": "lib/libroctx64.a",
    },
    "musa": {
        "cmake/FindMUSA.cmake": "cmake/",
        "cmake/FindMUSAToolkit.cmake": "cmake/",
        "cmake/musa-config.cmake": "lib/cmake/musa/",
        "musa_clang.sh": "bin/clang",
    },
}

_LINKS = {
    "cuda": {
        "include/cccl/nv/README": "../cuda/README",
        "lib/libnccl_static.a": "libnccl.a",
    },
    "hggc": {"targets/x86_64-linux/include": "../../include"},
    "hip": {
        "lib/librocprofiler-sdk-roctx.a": "libroctx64.a",
        "lib/cmake/hip-lang/hip-lang-config-version.cmake": "../hip/hip-config-version.cmake",
        "lib/cmake/hiprtc/hiprtc-config-version.cmake": "../hip/hip-config-version.cmake",
        "llvm/bin/amdgpu-arch": "../../bin/amdgpu-arch",
        # CMake's HIP language refuses hipcc, and wants ROCm's own Clang.
        "llvm/bin/clang++": "../../../libexec/compiler",
    },
    "musa": {
        "bin/clang++": "clang",
        "lib/cmake/musatoolkit/musatoolkit-config.cmake": "../musa/musa-config.cmake",
    },
}

# CMake looks for these in our folder first, and then wherever NVIDIA's toolkit may be. So each that we lack is an empty
# archive, shared and static alike. A program that calls one fails to link, and not when it runs.
_CUDA_LIBRARIES = (
    "cublas cublasLt cudla cudnn cufft cufftw cufile cufile_rdma cupti curand cusolver cusolverMg cusparse nppc " +
    "nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps nvfatbin nvjpeg nvrtc-builtins nvToolsExt"
).split(" ")
_CUDA_ARCHIVES = (
    "cufft_static_nocallback cufilt culibos cusolver_lapack_static cusolver_metis_static nvptxcompiler_static"
).split(" ")

# ROCm's CMake packages, each with the library that it needs. One whose library we lack reports that, and ends the search.
_ROCM_PACKAGES = dict(
    {
        name: name
        for name in (
            "hipblas hipblaslt hipfft hiprand hipsolver hipsparse hipsparselt miopen rccl rocblas rocfft rocrand " +
            "rocsolver rocsparse"
        ).split(" ")
    },
    **{"hipblas-common": "hipblas", "rocm_smi": "rocm_smi64"}
)

def _empty_archives(libraries):
    taken = [library.name for library in libraries]
    taken += [path.rpartition("/lib")[2][:-len(".a")] for library in libraries for path in library.archives]
    names = _CUDA_ARCHIVES + _CUDA_LIBRARIES + [name + "_static" for name in _CUDA_LIBRARIES]
    return {"lib/lib%s.a" % name: "libcudadevrt.a" for name in names if name not in taken}

def _rocm_packages(libraries):
    links = {}
    for package, needed in _ROCM_PACKAGES.items():
        stem = "lib/cmake/%s/%s-config" % (package, package)
        is_present = needed in [library.name for library in libraries]
        links[stem + ".cmake"] = "../gpurtc-shared/%s-config.cmake" % ("rocm-library" if is_present else "absent")
        links[stem + "-version.cmake"] = "../gpurtc-shared/rocm-library-version.cmake"
    return links

def toolkit(folder, sdk):
    """Installs an SDK's compiler and those files in `folder`. Returns the target."""
    name = "%s_in_%s" % (sdk.api, folder)
    links = dict(_LINKS.get(sdk.api, {}), lib64 = "lib")
    libraries = [LIBRARIES[id] for id in sdk.libraries]
    if sdk.api == "cuda":
        links.update(_empty_archives(libraries))
    if sdk.api == "hip":
        links.update(_rocm_packages(libraries))
    for command in sdk.commands:
        links["bin/" + command] = "../../libexec/compiler"
    installed_files(
        name = name,
        files = {file: folder + "/" + path for file, path in _FILES.get(sdk.api, {}).items()},
        links = {folder + "/" + path: target for path, target in links.items()},
    )
    return name
