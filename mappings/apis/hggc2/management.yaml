# What the management library and commands of SAIL's runtime API v2 report. docs/internals/management.md explains the keys.
--- !assumed
format: 1
extends: hggc/management.yaml
versions: {library_version: 12.2.1.1, api_version: "12.0", api_number: 12000}
