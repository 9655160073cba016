# The driver of MUSA SDK 5.2.0. Its numbers are assumed to be CUDA's.
format: 1
extends: !assumed [common/driver.yaml]
rename: !seen
  cuda: musa
  CUDA: MUSA
  CUCONTEXT: MUCONTEXT
  ^cu(?=[A-Z]|uint): mu
  ^CU: MU
name: musa
api: musa
profile: musa
files: [!seen libmusa.so, !assumed libmusa.so.1]

macros: !assumed {MUSA_VERSION: 50200}

result:
  codes: !seen
    INVALID_VALUE:
      [1, invalid_value, invalid_launch, too_many_threads, invalid_pitch, invalid_copy_direction, invalid_channel_format,
       invalid_filter, invalid_normalization]
    LAUNCH_OUT_OF_RESOURCES: [701, launch_out_of_resources, launch_bound_exceeded]

# Its suffixes are those of CUDA 11.
functions: !seen {muCtxCreate_v4: ~, muCtxGetDevice_v2: ~, muCtxSynchronize_v2: ~}
entry_points: !seen
  muCtxCreate: {_v3: ~, _v4: ~}
  muCtxGetDevice: {_v2: ~}
  muCtxSynchronize: {_v2: ~}
