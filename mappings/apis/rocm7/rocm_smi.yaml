# ROCm SMI of ROCm 7.1.
--- !seen
format: 1
extends: [common/rocm_smi.yaml]
files: [librocm_smi64.so.1, librocm_smi64.so]
macros: {rocm_smi_VERSION_MAJOR: 7, rocm_smi_VERSION_MINOR: 8, rocm_smi_VERSION_PATCH: 0}
