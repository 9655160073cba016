"""A libFuzzer target, which as a test makes a short run from a fixed seed.

For a long run:

    bazel run //PACKAGE:NAME -- -runs=-1 -seed=0 -max_total_time=600
"""

load("@rules_cc//cc:defs.bzl", "cc_test")

_FLAGS = [
    "-fsanitize=fuzzer,address,undefined",
    "-fno-sanitize-recover=all",
]

def fuzz_test(name, instrumented, deps, seeds, runs = 5000):
    """Builds NAME.cc, which defines LLVMFuzzerTestOneInput.

    Args:
      name: The target.
      instrumented: The sources under test, which are compiled again with coverage
        and sanitizers, and the private headers that they need.
      deps: Libraries, linked as they are. One may hold the instrumented sources.
      seeds: The files of the first corpus.
      runs: How many inputs the test tries.
    """
    cc_test(
        name = name,
        size = "small",
        srcs = [name + ".cc"] + instrumented,
        args = [
            "-seed=1",
            "-runs=%d" % runs,
            "-timeout=20",
            "-seed_inputs=" + ",".join(["$(location %s)" % seed for seed in seeds]),
        ],
        copts = _FLAGS + ["-O1"],
        data = seeds,
        linkopts = _FLAGS + ["-fsanitize-link-c++-runtime"],
        tags = ["fuzz"],
        deps = deps + ["//support:sanitizer_options"],
    )
