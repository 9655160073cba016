# What the management library and commands of ROCm 6.3 report. docs/internals/management.md explains the keys.
--- !seen
format: 1
profile: dcu
versions:
  driver_version: !assumed 6.10.5
  library_version: 7.4.0
  command_version: 3.0.0
  runtime_version: !assumed "1.14"
  vendor_name: Advanced Micro Devices, Inc. [AMD/ATI]
  vendor_short_name: AMD
  vendor_number: 4098
commands:
  rocm-smi: hip/rocm_smi_command.yaml
  rocminfo: hip/rocminfo.yaml
  rocm_agent_enumerator: hip/architecture_list.yaml
  amdgpu-arch: hip/architecture_list.yaml
