"""Runs clang-tidy as build actions, so that only what has changed runs again."""

load("//tools/cc:flags.bzl", "ENVIRONMENT", "TOOLCHAINS", "TOOLCHAIN_ATTRS", "compile_flags")

def _clang_tidy_impl(target, ctx):
    if CcInfo not in target or not ctx.rule.kind.startswith("cc_"):
        return []
    context = target[CcInfo].compilation_context
    deps = getattr(ctx.rule.attr, "deps", [])
    copts = [ctx.expand_location(flag, deps) for flag in getattr(ctx.rule.attr, "copts", [])]
    groups = {}
    for source in getattr(ctx.rule.files, "srcs", []):
        if not source.is_source or source.extension not in ["c", "cc", "cpp"]:
            continue
        stamp = ctx.actions.declare_file("_tidy/%s/%s.passed" % (ctx.label.name, source.path))
        flags = compile_flags(ctx, context, is_cxx = source.extension != "c") + copts
        ctx.actions.run_shell(
            inputs = depset([source, ctx.file._config], transitive = [context.headers]),
            outputs = [stamp],
            command = 'clang-tidy-22 --quiet "$@" -fno-caret-diagnostics && touch ' + stamp.path,
            arguments = ["--config-file=" + ctx.file._config.path, source.path, "--"] + flags,
            mnemonic = "ClangTidy",
            progress_message = "Checking " + source.path,
            execution_requirements = {"no-sandbox": "1"},
            env = ENVIRONMENT,
        )
        groups["tidy:" + source.path] = depset([stamp])
    return [OutputGroupInfo(**groups)]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    doc = "Gives each source file an output group, tidy:PATH.",
    attrs = dict(TOOLCHAIN_ATTRS, _config = attr.label(default = "//:.clang-tidy", allow_single_file = True)),
    fragments = ["cpp"],
    toolchains = TOOLCHAINS,
    incompatible_use_toolchain_transition = True,
)
