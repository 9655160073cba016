# hipFFT of Hygon's DTK 26.10.
format: 1
extends: !assumed [rocm7/hipfft.yaml]
