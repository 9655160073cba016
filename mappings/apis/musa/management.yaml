# What the management library and commands of MUSA 5 report. docs/internals/management.md explains the keys.
--- !seen
format: 1
profile: musa
versions: {driver_version: !assumed 5.2.0, library_version: !assumed 2.4.0, command_version: 2.3.2}
commands: {mthreads-gmi: musa/mthreads_gmi.yaml}
