# The vendors, in the order in which commands list and compare them.
# A source file with no suffix from this list is taken for the first vendor's.
format: 1

apis:
  cuda: {profile: cuda, source_suffix: .cu, sdk_variables: [CUDA_HOME, CUDA_PATH]}
  hggc: {profile: ppu, source_suffix: .hg, sdk_variables: [PPU_SDK, PPU_HOME]}
  musa: {profile: musa, source_suffix: .mu, sdk_variables: [MUSA_HOME, MUSA_PATH]}
  hip: {profile: dcu, source_suffix: .hip, sdk_variables: [ROCM_PATH, HIP_PATH]}
