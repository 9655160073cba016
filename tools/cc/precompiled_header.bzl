"""Precompiles a header with the flags that the build's C++ sources get."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")
load(":flags.bzl", "ENVIRONMENT", "TOOLCHAINS", "TOOLCHAIN_ATTRS", "compile_flags")

def _precompiled_header_impl(ctx):
    context = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context
    output = ctx.actions.declare_file(ctx.label.name + ".pch")
    ctx.actions.run_shell(
        inputs = depset([ctx.file.src] + ctx.files.hdrs, transitive = [context.headers]),
        outputs = [output],
        # Read as a system header, so that Bazel finds nothing undeclared in it.
        command = 'echo "#include <%s>" | "$@"' % ctx.file.src.path,
        arguments = [find_cpp_toolchain(ctx).compiler_executable] + compile_flags(ctx, context) + [
            "-isystem.",
            "-fpch-instantiate-templates",
            "-Xclang=-fno-pch-timestamp",
            "-xc++-header",
            "-",
            "-o" + output.path,
        ],
        env = ENVIRONMENT,
        mnemonic = "Precompile",
        execution_requirements = {"no-sandbox": "1"},
    )
    return [
        DefaultInfo(files = depset([output])),
        CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset([output]))),
    ]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = dict(
        TOOLCHAIN_ATTRS,
        src = attr.label(allow_single_file = True),
        hdrs = attr.label_list(allow_files = True),
        deps = attr.label_list(providers = [CcInfo]),
    ),
    fragments = ["cpp"],
    toolchains = TOOLCHAINS,
    incompatible_use_toolchain_transition = True,
)
