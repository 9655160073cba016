# What the management library and commands of ROCm 7.1 report. docs/internals/management.md explains the keys.
--- !assumed
format: 1
extends: hip/management.yaml
versions: {driver_version: 6.16.6, library_version: 7.8.0, command_version: 4.0.0, runtime_version: "1.18"}
