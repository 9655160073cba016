# What the management library and commands of CUDA 12.9 report. docs/internals/management.md explains the keys.
--- !documented
format: 1
extends: cuda/management.yaml
versions: {driver_version: 575.57.08, library_version: 12.575.57.08, api_version: "12.9", api_number: 12090}
