# hipFFT of ROCm 7.1.
--- !assumed
format: 1
extends: [hip/hipfft.yaml]

macros: {hipfftVersionPatch: 21}
conversions: {RELEASE: 10035}
