"""Runs the installed gpurtc command for the tests."""
from __future__ import annotations

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PREFIX = Path("prefix/bin/gpurtc").resolve().parents[1]
WORK = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GPURTC_")}


def gpurtc(*arguments: str | Path, status: int = 0, **variables: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([PREFIX / "bin/gpurtc", *arguments], cwd=WORK, env=ENVIRONMENT | variables,
                          capture_output=True, text=True)
    assert done.returncode == status, done
    return done


def report(command: str, *arguments: str | Path, status: int = 0, **variables: str) -> tuple[Any, dict[str, list[str]]]:
    """The findings, and the tables' rows by their first cells."""
    whole = json.loads(gpurtc(command, "--format", "json", *arguments, status=status, **variables).stdout)
    return whole["findings"], {row[0]: row[1:] for table in whole["tables"] for row in table["rows"]}


def write(name: str, text: str) -> str:
    (WORK / name).parent.mkdir(exist_ok=True)
    (WORK / name).write_text(text)
    return name
