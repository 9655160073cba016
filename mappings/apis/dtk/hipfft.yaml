# hipFFT of Hygon's DTK 26.04.
format: 1
extends: !assumed [hip/hipfft.yaml]
