"""How the core and the vendors' libraries are linked."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//tools/cc:defs.bzl", precompiled_cc_library = "cc_library")

def shared_library(name, version_script, soname = None, linkopts = [], deps = [], **kwargs):
    """A library whose soname is `name` by default, and which exports only what the script lists."""
    cc_binary(
        name = name,
        linkopts = linkopts + [
            "-Wl,-soname," + (soname or name),
            "-Wl,--version-script=$(location %s)" % version_script,
            # Its own functions stay its own when a real vendor's are loaded too.
            "-Wl,-Bsymbolic,-z,defs",
            # The core's threads outlive a dlclose, and it keeps pointers to each library's description.
            "-Wl,-z,nodelete",
        ],
        linkshared = True,
        deps = deps + [version_script],
        **kwargs
    )

def call_group(name):
    """Decodes the calls of a family of libraries, for //libraries/NAME."""
    cc_library(
        name = name + "_forward",
        hdrs = ["generated/%s_forward.h" % name],
        visibility = ["//tools:__subpackages__"],
        deps = [":forward"],
    )
    precompiled_cc_library(
        name = name + "_calls",
        srcs = native.glob(["calls/%s/*" % name]) + [
            "generated/%s_calls.h" % name,
            "generated/%s_entry_points.cc" % name,
        ],
        alwayslink = True,
        deps = [
            ":calls",
            ":%s_forward" % name,
            "//driver:compute",
            "//libraries/" + name,
            "//support:refusal",
        ],
    )

def _static_archive(id, library):
    """An archive whose functions open the shared library."""
    cc_library(
        name = id + "_static",
        srcs = [
            "generated/%s_static.c" % id,
            "static_runtime.c",
            "static_runtime.h",
        ],
        linkstatic = True,
        local_defines = ['GPURTC_SONAME=\\"%s\\"' % library.soname],
        deps = [":sdk_headers"],
    )
    native.genrule(
        name = id + "_archives",
        srcs = [id + "_static"],
        outs = library.archives,
        cmd = "set -- $(SRCS); for copy in $(OUTS); do cp $$1 $$copy; done",
    )

def vendor_library(id, library):
    """The thin shared library and its archive. A default SDK's also gets a cc_library with its link name."""
    shared_library(
        name = library.target,
        soname = library.soname,
        srcs = ["generated/%s.c" % source for source in library.sources],
        linkopts = ["-Wl,--as-needed,-rpath,$$ORIGIN/../../lib"],
        version_script = "generated/%s.lds" % id,
        deps = [
            ":%s_forward" % library.group if library.group else ":forward",
            ":gpurtc",
            ":sdk_headers",
        ],
    )
    if library.archives:
        _static_archive(id, library)
    if library.is_default:
        cc_library(
            name = library.name,
            srcs = [library.target],
            visibility = [":clients"],
            deps = [
                ":gpurtc",
                ":sdk_headers",
            ],
        )
