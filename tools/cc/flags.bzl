"""The command line that Bazel would give the compiler, for our own actions."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")

# What a rule or aspect that calls compile_flags must declare.
TOOLCHAIN_ATTRS = {"_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain")}
TOOLCHAINS = ["@bazel_tools//tools/cpp:toolchain_type"]

# Keeps the checkout's path out of what Clang writes, so that it can be cached.
ENVIRONMENT = {"PWD": "/proc/self/cwd", "PATH": "/usr/bin:/bin:/usr/local/bin"}

def compile_flags(ctx, context, is_cxx = True):
    """The flags for a source file with the given compilation context."""
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    return cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = "c++-compile" if is_cxx else "c-compile",
        variables = cc_common.create_compile_variables(
            feature_configuration = features,
            cc_toolchain = toolchain,
            user_compile_flags = ctx.fragments.cpp.copts + (ctx.fragments.cpp.cxxopts if is_cxx else []),
            include_directories = context.includes,
            quote_include_directories = context.quote_includes,
            system_include_directories = context.system_includes,
            preprocessor_defines = depset(transitive = [context.defines, context.local_defines]),
            use_pic = True,
        ),
    )
