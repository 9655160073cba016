# cuBLASLt of CUDA 13.0.
--- !documented
format: 1
extends: [cuda12/cublasLt.yaml]
builds_on: cuda/cublas.yaml
files: !seen [libcublasLt.so.13, libcublasLt.so]
symbol_versions: !seen {libcublasLt.so.12: ~, libcublasLt.so.13: []}

header:
  appendix: {emulation: cuda/cublasLt_init.h}

enums:
  cublasLtMatmulDescAttributes_t: {values: {EMULATION_DESCRIPTOR: 38}}
  cublasLtEmulationDescAttributes_t:
    tag: ""
    translates: gpurtcLtEmulationAttribute
    prefix: CUBLASLT_EMULATION_DESC_
    values:
      {STRATEGY: 0, SPECIAL_VALUES_SUPPORT: 1, FIXEDPOINT_MANTISSA_CONTROL: 2, FIXEDPOINT_MAX_MANTISSA_BIT_COUNT: 3,
       FIXEDPOINT_MANTISSA_BIT_OFFSET: 4, FIXEDPOINT_MANTISSA_BIT_COUNT_POINTER: 5}

types: {cublasLtEmulationDesc_t: struct cublasLtEmulationDescOpaque_t*}

structs:
  cublasLtEmulationDescOpaque_t: {fields: ["uint64_t data[8]"]}

conversions: !seen {VERSION: 130100, RUNTIME_VERSION: 13000}

functions:
  cublasLtEmulationDescCreate(cublasLtEmulationDesc_t* descriptor):
    LtCreateDescriptor(RULES, descriptor, START(GPURTC_LT_EMULATION, 0, 0, 0, 0, 0))
  cublasLtEmulationDescDestroy(cublasLtEmulationDesc_t descriptor): LtDestroyDescriptor(RULES, descriptor)
  cublasLtEmulationDescSetAttribute:
    takes: >
      cublasLtEmulationDesc_t descriptor, cublasLtEmulationDescAttributes_t attribute, const void* buffer, size_t size
    calls: LtSet(RULES, GPURTC_LT_EMULATION, descriptor, attribute, buffer, size)
  cublasLtEmulationDescGetAttribute:
    takes: >
      cublasLtEmulationDesc_t descriptor, cublasLtEmulationDescAttributes_t attribute, void* buffer, size_t size,
      size_t* written
    calls: LtGet(RULES, GPURTC_LT_EMULATION, descriptor, attribute, buffer, size, written)
  cublasLtEmulationDescInit_internal(cublasLtEmulationDesc_t descriptor, size_t size):
    LtInit(RULES, descriptor, size, START(GPURTC_LT_EMULATION, 0, 0, 0, 0, 0))
