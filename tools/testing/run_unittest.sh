#!/bin/sh
# Usage: run_unittest.sh FILE [UNITTEST_ARGUMENT...]
# Bazel's own report knows only the exit status, so this writes one that has each
# case, and marks those that were skipped. The runner wraps sys.stdout and
# sys.stderr: for their descriptors, use sys.__stdout__ and sys.__stderr__.
exec /usr/bin/python3 -B -m xmlrunner --verbose --output-file "$XML_OUTPUT_FILE" "$@"
