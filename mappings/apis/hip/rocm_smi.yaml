# ROCm SMI of ROCm 6.3.
--- !seen
format: 1
extends: [common/rocm_smi.yaml]
files: [librocm_smi64.so.7, librocm_smi64.so]
macros: {rocm_smi_VERSION_MAJOR: 7, rocm_smi_VERSION_MINOR: 4, rocm_smi_VERSION_PATCH: 0}
