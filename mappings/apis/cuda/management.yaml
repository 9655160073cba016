# What the management library and commands of CUDA 13.0 report. docs/internals/management.md explains the keys.
--- !documented
format: 1
profile: cuda
versions: {driver_version: 580.65.06, library_version: 13.580.65.06, api_version: "13.0", api_number: 13000}
commands: {nvidia-smi: cuda/nvidia_smi.yaml, __nvcc_device_query: cuda/device_query.yaml}
