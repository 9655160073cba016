# NVML of driver 575, which comes with CUDA 12.9.
--- !documented
format: 1
extends: [cuda/nvml.yaml]

result:
  codes: {RESET_TYPE_NOT_SUPPORTED: ~}
macros: {NVML_API_VERSION: 12, NVML_API_VERSION_STR: '"12"', nvmlGpuFabricInfo_v3: ~}
types: {nvmlGpuFabricInfoV_t: struct nvmlGpuFabricInfo_v2_t}
structs: {nvmlGpuFabricInfo_v3_t: ~}
