# muFFT of MUSA SDK 5.2. Its handle and its version's enum are hipFFT's, so its rules are assumed to be too.
--- !seen
format: 1
extends: !assumed [common/fft_amd.yaml]
rename: {^libFormat: mulibFormat, ^LIB_FORMAT: MULIB_FORMAT, cuda: musa, ^cu: mu, CUDA: MUSA, ^CU: MU}
name: mufft
api: musa
profile: musa
files: [libmufft.so.1, libmufft.so]

header:
  name: mufft.h
  guards: !assumed [_MUFFT_H_]
  includes: [musa_runtime_api.h]
  element_headers: {muComplex.h: [muComplex, muDoubleComplex]}
  wrappers:
    mufftXt.h: {guards: !assumed [_MUFFTXT_H_], declares: Xt|Callback|libFormat|_DESCRIPTOR_}

conversions: {RELEASE: !assumed 10000}

public_symbols: {devices: [mufftXtQueryPlan]}
