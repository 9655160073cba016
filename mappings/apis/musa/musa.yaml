# The driver of MUSA SDK 5.2.0. Its result codes, attributes and the structs of copies, arrays
# and textures are CUDA's, and the rest is assumed to be.
format: 1
extends: !assumed [common/driver.yaml]
rename: !seen
  NVLINK: MTLINK
  cuda: musa
  CUDA: MUSA
  CUCONTEXT: MUCONTEXT
  ^cu(?=[A-Z]|uint): mu
  ^CU: MU
name: musa
api: musa
profile: musa
files: !seen [libmusa.so.1, libmusa.so]

macros: !assumed {MUSA_VERSION: 50200}

result:
  codes: !seen
    INVALID_VALUE:
      [1, invalid_value, invalid_launch, too_many_threads, invalid_pitch, invalid_copy_direction, invalid_channel_format,
       invalid_filter, invalid_normalization]
    LAUNCH_OUT_OF_RESOURCES: [701, launch_out_of_resources, launch_bound_exceeded]
    INSTRUCTION_BAR_ID_OOB: 769
    ILLEGAL_CLC_IDS: 770
    INVALID_MEMORY_SPACE: 771
    SRAM_PARITY_ERR_SL: 772
    SRAM_PARITY_ERR_LMS: 773
    SRAM_PARITY_ERR_VR: 774
    WGC_COUNTER_UNCLEARED: 775
    UNCOMPLETED_BARRIER_PHASE: 776
    ILLEGAL_CLC_INSTRUCTION: 777
    TCE_PAIR_NOT_SUPPORT: 778
    VECT_REG_RECONFIG: 779
    INVALID_SOFT_BKT: 780
    ATM_BPP_ERR: 781
    FIRMWARE_HANG: 782
    ABORTED: 783
    OUT_OF_BOUND: 784
    FP_INVALID_VECTOR: 785
    FP_INVALID_TENSOR: 786
    FP_OVERFLOW_VECTOR: 787
    FP_OVERFLOW_TENSOR: 788
    READ_WRITE_CONFLICT: 789
    READ_WRITER_NO_BARRIER: 790
    CLUSTER_WRITE_FAIL: 791
    CLUSTER_READ_FAIL: 792
    TME_ILLEGAL_PARAMETERS: 793
    TCE_ILLEGAL_ACTIVE_MASK: 794
    KILL_TIMEOUT: 795
    AXI_BUS_TIMEOUT: 796
    AXI_BUS_DECODE_ERROR: 797
    AXI_BUS_SLAVE_ERROR: 798
    CSW_TIMEOUT: 799
    STREAM_DETACHED: 917

functions: !seen
  muCtxGetDevice_v2: ~
  muCtxSynchronize_v2: ~
  muMemoryTransferBatchAsync:
    takes: >
      MUdeviceptr* to, MUdeviceptr* from, size_t* sizes, size_t count, MUmemcpyAttributes* attributes, size_t*
      first_copies, size_t attribute_count, size_t* failed, MUstream stream
    calls: CopyBatch

# A look-up by the plain name gives what the header's does.
entry_points: !seen
  muCtxCreate: {_v3: ~, _v4: ~}
  muStreamGetCaptureInfo: {_v3: ~, _v3_ptsz: ~}
  muCtxGetDevice: {_v2: ~}
  muCtxSynchronize: {_v2: ~}
