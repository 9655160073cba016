"""Runs write_sdk_headers.py, whose outputs only the dialects' files name."""

def _sdk_headers_impl(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run_shell(
        inputs = [ctx.file._writer, ctx.file.sdks] + ctx.files.dialects,
        outputs = [folder],
        command = 'python3 -B "$@"',
        arguments = [file.path for file in [ctx.file._writer, folder, ctx.file.sdks]],
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([folder]))]

sdk_headers = rule(
    implementation = _sdk_headers_impl,
    attrs = {
        "dialects": attr.label(doc = "Each API's compiler.yaml."),
        "sdks": attr.label(allow_single_file = True),
        "_writer": attr.label(default = ":write_sdk_headers.py", allow_single_file = True),
    },
)
