"""Runs NAME.py's unittest cases with Debian's Python, which has the packages that ./dev installs."""

def python_test(name, data = [], size = "medium", tags = []):
    native.sh_test(
        name = name,
        size = size,
        tags = tags,
        srcs = ["//tools/testing:run_unittest.sh"],
        args = ["$(location %s.py)" % name],
        data = data + [name + ".py"],
    )
