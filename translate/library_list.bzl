"""A repository whose libraries.bzl names the files of each library in mappings/apis/sdks.yaml."""

def _watch(ctx, package, folder, suffixes):
    """Makes Bazel run the rule again when one of the folder's files changes."""
    root = ctx.path(Label("//%s:BUILD.bazel" % package)).dirname
    for path in ctx.path("%s/%s" % (root, folder)).readdir():
        if path.basename.endswith(suffixes):
            ctx.path(Label("//%s:%s%s" % (package, folder, path.basename)))

def _library_list_impl(ctx):
    index = ctx.path(Label("//mappings:apis/sdks.yaml"))
    _watch(ctx, "translate/generator", "", (".py",))
    for folder in index.dirname.readdir():
        if "." not in folder.basename:
            _watch(ctx, "mappings", "apis/%s/" % folder.basename, (".yaml",))
    listed = ctx.execute(
        ["/usr/bin/python3", "-B", "-m", "translate.generator.main", "--list", "mappings/apis/sdks.yaml", ctx.path("")],
        working_directory = str(index.dirname.dirname.dirname),
    )
    if listed.return_code != 0:
        fail(listed.stderr)
    ctx.file("BUILD.bazel")

library_list = repository_rule(implementation = _library_list_impl)
