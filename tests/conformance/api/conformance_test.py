#!/usr/bin/python3
"""Usage: conformance_test.py API [CHECK_API_ARGUMENT...]

Runs the scenarios against the installed tree, with none of gpurtc's variables set.
"""
import os
import sys
from pathlib import Path

environment = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}
runner = Path(__file__).with_name("check_api.py")
os.execve(sys.executable, [sys.executable, runner, "--lib-dir", "prefix/sdk/lib", "--jobs", "2", "--api", *sys.argv[1:]], environment)
