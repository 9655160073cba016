"""The C++ rules, with the precompiled header that suits a target's dependencies.

Most of a source file's compile time would go to the same few libraries' headers.
"""

load("@rules_cc//cc:defs.bzl", _cc_binary = "cc_binary", _cc_library = "cc_library", _cc_test = "cc_test")

# The first dependency that a target has picks its header.
_HEADERS = {
    "@llvm//:clang": "clang",
    "@llvm": "llvm",
    "@system//:gtest_main": "gtest",
    "@system//:gtest": "gtest",
}

def _define(rule, srcs = [], deps = [], copts = [], precompiled = True, **kwargs):
    """Calls `rule`. Pass `precompiled = False` with flags that change the language."""
    if precompiled and any([source.endswith(".cc") for source in srcs]):
        names = [name for dependency, name in _HEADERS.items() if dependency in deps]
        header = "//tools/cc:" + (names + ["standard"])[0]
        deps = deps + [header]

        # -MMD overrides the toolchain's -MD, which would list the header's own inputs.
        copts = copts + ["-MMD", "-Wno-unused-command-line-argument"]
        copts += ["-include-pch", "$(location %s)" % header]
    rule(srcs = srcs, deps = deps, copts = copts, **kwargs)

def cc_binary(**kwargs):
    _define(_cc_binary, **kwargs)

def cc_library(**kwargs):
    _define(_cc_library, **kwargs)

def cc_test(**kwargs):
    _define(_cc_test, **kwargs)

def installed_tool(linkopts = [], **kwargs):
    """A program that lies one folder below the prefix, and uses the core there."""
    cc_binary(
        # As a dependency it would add a search path outside the install tree.
        additional_linker_inputs = ["//translate:libgpurtc.so"],
        linkopts = linkopts + [
            "$(location //translate:libgpurtc.so)",
            "-Wl,-rpath,$$ORIGIN/../lib",
        ],
        **kwargs
    )
