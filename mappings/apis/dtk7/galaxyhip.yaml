# HIP of Hygon's DTK 26.10, whose rules and symbol versions are assumed to be ROCm 7.1's.
format: 1
extends: !assumed [rocm7/amdhip64.yaml, dtk/differences.yaml]
rename: !seen {^hipDeviceProp_tR0600: hipDeviceProp_t_v2}

macros: !seen {HIP_VERSION_MINOR: 2, HIP_VERSION_PATCH: 26365}
