#!/bin/sh
exec /usr/bin/python3 -B -m unittest --verbose "$@"
