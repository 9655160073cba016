"""Lists the cases that a run of `bazel test` skipped. Bazel's own summary counts them as passed.

Usage: list_skipped.py FILE, where FILE is the run's --build_event_json_file.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def junit_reports(events: Path) -> Iterator[tuple[str, Path]]:
    """Yields the label and the JUnit file of each test that passed, cached or not."""
    for line in events.read_text().splitlines():
        event = json.loads(line)
        result = event.get("testResult", {})
        if result.get("status") != "PASSED":
            continue
        for output in result.get("testActionOutput", []):
            if output["name"] == "test.xml":
                yield event["id"]["testResult"]["label"], Path(unquote(urlparse(output["uri"]).path))


def skipped_cases(report: Path) -> Iterator[tuple[str, str]]:
    """Yields the name of each skipped case, and the reason."""
    for case in ElementTree.parse(report).iter("testcase"):
        skipped = case.find("skipped")
        if skipped is not None:
            yield case.attrib["name"], " ".join(skipped.get("message", "").split())


def main(events: Path) -> None:
    skipped = {(label, *case) for label, report in junit_reports(events) for case in skipped_cases(report)}
    for label, name, reason in sorted(skipped):
        print(f"SKIPPED {label} {name}: {reason}")
    if skipped:
        print(f"Skipped cases, in targets that are shown as passed: {len(skipped)}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
