# acFFT of SAIL SDK 2.1.1. T-Head's porting tool only renames cuFFT's calls, so the numbers and rules are cuFFT's.
--- !seen
format: 1
extends: !assumed [common/fft_nvidia.yaml]
rename:
  ^libraryPropertyType: hggcLibraryPropertyType
  ^libFormat: hggclibFormat
  ^LIB_FORMAT: HGGCLIB_FORMAT
  cuda: hggc
  ^cu: ac
  CUDA: HGGC
  CUFFT: ACFFT
name: acfft
api: hggc
profile: ppu
files: [libacfft.so]

macros: !assumed {ACFFT_VER_MAJOR: 1, ACFFT_VER_MINOR: 0, ACFFT_VER_PATCH: 0, ACFFT_VERSION: 1000}
