# Every library that is generated, built and installed.
--- !documented
format: 1
unified: unified/gpurtc.yaml
vendors:
  - cuda/nvrtc.yaml
  - cuda/cuda.yaml
  - cuda/cudart.yaml
  - cuda/nvJitLink.yaml
  - hip/hiprtc.yaml
  - hip/amdhip64.yaml
  - musa/mtrtc.yaml
  - musa/musa.yaml
  - musa/musart.yaml
  - hggc/hgrtc.yaml
  - hggc/hgJitLink.yaml
  - hggc/hggc.yaml
  - hggc/hggcrt1.yaml
