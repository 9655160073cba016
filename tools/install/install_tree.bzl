"""Lays out the tree that `./dev install` copies and end-to-end tests run."""

InstalledInfo = provider(
    doc = "One component's share of the install tree.",
    fields = {
        "files": "Path in the tree to the File, or directory, that goes there.",
        "links": "Path in the tree to the target of a symbolic link.",
    },
)

def _installed_files_impl(ctx):
    files = {}
    for target, destination in ctx.attr.files.items():
        sources = target.files.to_list()
        if not destination.endswith("/") and len(sources) != 1:
            fail("%s has several files, so '%s' must end with '/'" % (target.label, destination))
        for source in sources:
            name = ""
            if destination.endswith("/"):
                name = source.basename
                if ctx.attr.strip_prefix and source.short_path.startswith(ctx.attr.strip_prefix):
                    name = source.short_path[len(ctx.attr.strip_prefix):]
            files[destination + name] = source
    links = dict(ctx.attr.links)
    for part in ctx.attr.parts:
        files.update(part[InstalledInfo].files)
        links.update(part[InstalledInfo].links)
    return [InstalledInfo(files = files, links = links)]

installed_files = rule(
    implementation = _installed_files_impl,
    attrs = {
        "files": attr.label_keyed_string_dict(
            doc = "Target to its path in the tree, or to a folder that ends with '/'.",
            allow_files = True,
        ),
        "links": attr.string_dict(doc = "Path in the tree to a relative link target."),
        "parts": attr.label_list(doc = "Other installed_files to include.", providers = [InstalledInfo]),
        "strip_prefix": attr.string(
            doc = "Files under this source folder keep the rest of their path, not just their name.",
        ),
    },
)

def _installed_folder_impl(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name)
    root = ctx.files.srcs[0].path.partition(ctx.attr.after)
    ctx.actions.run_shell(
        inputs = ctx.files.srcs,
        outputs = [folder],
        command = 'to=$PWD/$1; cd "$2"; cp -L --parents -t "$to" "${@:3}"',
        arguments = [folder.path, root[0] + root[1]] +
                    [file.path.partition(ctx.attr.after)[2] for file in ctx.files.srcs],
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([folder]))]

installed_folder = rule(
    doc = "Gathers many files in a folder, which installed_files then copies in one go.",
    implementation = _installed_folder_impl,
    attrs = {
        "srcs": attr.label_list(allow_files = True),
        "after": attr.string(doc = "Each file keeps the part of its path that follows this."),
    },
)

def _install_tree_impl(ctx):
    tree = ctx.actions.declare_directory(ctx.label.name)
    inputs = []
    commands = [
        "set -e",
        'put() { mkdir -p "$(dirname "$2")"; cp -rLT --no-preserve=ownership "$1" "$2"; chmod -R u+w "$2"; }',
        'link() { mkdir -p "$(dirname "$2")"; ln -s "$1" "$2"; }',
    ]
    for part in ctx.attr.parts:
        for path, source in part[InstalledInfo].files.items():
            inputs.append(source)
            commands.append("put '%s' '%s/%s'" % (source.path, tree.path, path))
        for path, target in part[InstalledInfo].links.items():
            commands.append("link '%s' '%s/%s'" % (target, tree.path, path))
    ctx.actions.run_shell(
        inputs = inputs,
        outputs = [tree],
        command = "\n".join(commands),
        mnemonic = "InstallTree",
        # Copying is quicker than caching, which would also lose the links.
        execution_requirements = {"local": "1"},
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([tree]), runfiles = ctx.runfiles([tree]))]

install_tree = rule(
    implementation = _install_tree_impl,
    attrs = {"parts": attr.label_list(providers = [InstalledInfo])},
)
