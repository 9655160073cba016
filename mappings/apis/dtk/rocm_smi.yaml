# ROCm SMI of Hygon's DTK, which is assumed to have AMD's functions.
--- !assumed
format: 1
extends: [common/rocm_smi.yaml]
files: !seen [librocm_smi64.so.2, librocm_smi64.so]
macros: {rocm_smi_VERSION_MAJOR: 2, rocm_smi_VERSION_MINOR: 8, rocm_smi_VERSION_PATCH: 0}
