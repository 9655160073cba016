"""How the core and the vendors' libraries are linked."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

def shared_library(name, version_script, linkopts = [], deps = [], **kwargs):
    """A library whose soname is `name`, and which exports only what the script lists."""
    cc_binary(
        name = name,
        linkopts = linkopts + [
            "-Wl,-soname," + name,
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
        visibility = [":clients"],
        deps = [
            ":gpurtc",
            ":sdk_headers",
        ],
    )
