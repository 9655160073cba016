# What the management library and commands of DTK 26.04 report. docs/internals/management.md explains the keys.
--- !seen
format: 1
extends: hip/management.yaml
profile: dcu
versions:
  driver_version: 6.3.31-V1.5.0a
  library_version: !assumed 2.8.0
  command_version: !assumed 1.5.0
  vendor_name: C-3000 IC Design Co., Ltd.
  vendor_short_name: !assumed HYGON
  vendor_number: 7572
commands: {hy-smi: dtk/hy_smi.yaml, rocm-smi: dtk/hy_smi.yaml}
