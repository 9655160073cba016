#!/bin/sh
# Usage: exec skip.sh REASON
# Reports a whole shell test as skipped. REASON goes into XML as it is.
set -eu

echo "Skipped: $1"
cat >"$XML_OUTPUT_FILE" <<END
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="$TEST_TARGET" tests="1" skipped="1">
    <testcase name="all cases"><skipped message="$1"/></testcase>
  </testsuite>
</testsuites>
END
