# NVTX, with which a program marks ranges for a profiler.
--- !documented
format: 1

header:
  wrappers:
    nvtx3/nvToolsExt.h: {guards: [__GPURTC_NVTX_H], stands_alone: true, appendix: common/annotations.h}
