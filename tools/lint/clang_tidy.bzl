"""Runs clang-tidy as build actions, so that only what has changed runs again."""

def _flags(context, copts):
    flags = ["-D" + name for name in context.defines.to_list() + context.local_defines.to_list()]
    flags += ["-I" + path for path in context.includes.to_list()]
    flags += ["-iquote" + path for path in context.quote_includes.to_list()]
    flags += ["-isystem" + path for path in context.system_includes.to_list()]
    return flags + copts

def _clang_tidy_impl(target, ctx):
    if CcInfo not in target or not ctx.rule.kind.startswith("cc_"):
        return []
    context = target[CcInfo].compilation_context
    flags = _flags(context, ctx.fragments.cpp.copts + getattr(ctx.rule.attr, "copts", []))
    groups = {}
    for source in getattr(ctx.rule.files, "srcs", []):
        if not source.is_source or source.extension not in ["c", "cc", "cpp"]:
            continue
        stamp = ctx.actions.declare_file("_tidy/%s/%s.passed" % (ctx.label.name, source.path))
        language = [] if source.extension == "c" else ctx.fragments.cpp.cxxopts
        ctx.actions.run_shell(
            inputs = depset([source, ctx.file._config], transitive = [context.headers]),
            outputs = [stamp],
            command = 'clang-tidy-22 --quiet "$@" -fno-caret-diagnostics && touch ' + stamp.path,
            arguments = ["--config-file=" + ctx.file._config.path, source.path, "--"] + language + flags,
            mnemonic = "ClangTidy",
            progress_message = "Checking " + source.path,
            execution_requirements = {"no-sandbox": "1"},
            use_default_shell_env = True,
        )
        groups["tidy:" + source.path] = depset([stamp])
    return [OutputGroupInfo(**groups)]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    doc = "Gives each source file an output group, tidy:PATH.",
    attrs = {"_config": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
    fragments = ["cpp"],
)
