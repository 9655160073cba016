#!/usr/bin/python3
"""Usage: conformance_test.py API [CHECK_API_ARGUMENT...]

Passes if exactly the scenarios that known_failures.txt lists for the API fail.
"""
import os
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def known_failures(api):
    rows = (line.split() for line in (HERE / "known_failures.txt").read_text().splitlines())
    return {name for row in rows if row and row[0] == f"{api}:" for name in row[1:]}


def main(api, *arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
    command = [sys.executable, HERE / "check_api.py", "--api", api, "--lib-dir", "prefix/sdk/lib", "--jobs", "2", *arguments]
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True).stdout
    print(output)
    failed = set(re.findall(r"^FAIL (\S+)", output, re.MULTILINE))
    if not re.search(rf"^[1-9]\d* passed, {len(failed)} failed$", output, re.MULTILINE):
        return "The runner did not finish."
    known = set() if arguments else known_failures(api)
    problems = [f"{name} fails." for name in sorted(failed - known)]
    problems += [f"{name} does not fail: take it out of known_failures.txt." for name in sorted(known - failed)]
    return "\n".join(problems) or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
