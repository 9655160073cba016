# The runtime of CUDA 13.0.
--- !documented
format: 1
extends:
  - common/runtime_errors.yaml
  - common/runtime_device.yaml
  - common/runtime_symbols.yaml
  - common/runtime.yaml
name: cudart
api: cuda
profile: cuda
files: !seen [libcudart.so.13, libcudart.so]
symbol_versions: !seen {libcudart.so.13: []}
quirks: !seen {fault_outlives_reset: true}

header:
  name: cuda_runtime_api.h
  guards: [__CUDA_RUNTIME_API_H__, __DRIVER_TYPES_H__]
  wrappers:
    cuda_runtime.h: [__CUDA_RUNTIME_H__]
    cuda_profiler_api.h: [__CUDA_PROFILER_API_H__]

macros: {CUDART_VERSION: 13000, CUDARTAPI: "", CUDART_CB: ""}

per_thread:
  macro: CUDA_API_PER_THREAD_DEFAULT_STREAM
  except: [cudaStreamDestroy]
