# What the management library and commands of SAIL 2.1.1 report. docs/internals/management.md explains the keys.
--- !seen
format: 1
profile: ppu
versions:
  {driver_version: 2.1.1-rbd225, library_version: !assumed 13.2.1.1, command_version: "1.28", sdk_version: 2.1.1,
   api_version: "13.0", api_number: 13000}
commands: {ppu-smi: hggc/ppu_smi.yaml}
