# cuBLASLt of CUDA 12.9.
--- !documented
format: 1
extends: [common/lt_nvidia.yaml, common/lt_algorithms.yaml, cuda12/cublasLt_kernels.yaml]
builds_on: cuda12/cublas.yaml
name: cublasLt
api: cuda
profile: cuda
files: !seen [libcublasLt.so.12, libcublasLt.so]
archive: !seen libcublasLt_static.a
symbol_versions: !seen {libcublasLt.so.12: []}

types:
  cublasLtLoggerCallback_t: void (*)(int level, const char* function, const char* message)

conversions:
  KERNEL_LIMITS: !seen true
  FP8_ARCHITECTURES: '"sm_89 sm_9? sm_1??"'
  VERSION: !seen 120901
  RUNTIME_VERSION: !seen 12090

functions:
  cublasLtGetVersion(): {calls: "ReportValue((int*)&result, VERSION)", returns: size_t}
  cublasLtGetCudartVersion(): {calls: "ReportValue((int*)&result, RUNTIME_VERSION)", returns: size_t}
  cublasLtGetProperty(libraryPropertyType type, int* value):
    requires: (unsigned)type <= 2
    calls: "ReportValue(value, type == 0 ? VERSION / 10000 : type == 1 ? VERSION / 100 % 100 : VERSION % 100)"
  cublasLtGetStatusName(cublasStatus_t status):
    {calls: "ErrorName(status, &result)", otherwise: '"unrecognized status"'}
  cublasLtGetStatusString(cublasStatus_t status):
    {calls: "ErrorDescription(status, &result)", otherwise: '"unrecognized status"'}
  cublasLtHeuristicsCacheGetCapacity(size_t* capacity): LtCacheCapacity(capacity, false)
  cublasLtHeuristicsCacheSetCapacity(size_t capacity): LtCacheCapacity(&capacity, true)

unsupported:
  cublasLtLoggerSetCallback: cublasLtLoggerCallback_t
  cublasLtLoggerSetFile: FILE*
  cublasLtLoggerOpenFile: const char*
  cublasLtLoggerSetLevel: int
  cublasLtLoggerSetMask: int
  cublasLtLoggerForceDisable: ""

# NVIDIA's other libraries import these. The list is CUDA 13's.
public_symbols: !assumed
  undeclared:
    [cublasLtACCMatmul, cublasLtACCMatmulAlgoCapGetAttribute, cublasLtACCMatmulAlgoCheck,
     cublasLtACCMatmulAlgoGetHeuristic, cublasLtACCMatmulAlgoGetIds, cublasLtACCMatmulAlgoInit,
     cublasLtAlgoCharacteristicGetAttribute, cublasLtBIIMatmul, cublasLtBIIMatmulAlgoCapGetAttribute,
     cublasLtBIIMatmulAlgoCheck, cublasLtBIIMatmulAlgoGetHeuristic, cublasLtBIIMatmulAlgoGetIds,
     cublasLtBIIMatmulAlgoInit, cublasLtBSBMatmul, cublasLtBSBMatmulAlgoCapGetAttribute, cublasLtBSBMatmulAlgoCheck,
     cublasLtBSBMatmulAlgoGetHeuristic, cublasLtBSBMatmulAlgoGetIds, cublasLtBSBMatmulAlgoInit, cublasLtBSSMatmul,
     cublasLtBSSMatmulAlgoCapGetAttribute, cublasLtBSSMatmulAlgoCheck, cublasLtBSSMatmulAlgoGetHeuristic,
     cublasLtBSSMatmulAlgoGetIds, cublasLtBSSMatmulAlgoInit, cublasLtCCCMatmul, cublasLtCCCMatmulAlgoCapGetAttribute,
     cublasLtCCCMatmulAlgoCheck, cublasLtCCCMatmulAlgoGetHeuristic, cublasLtCCCMatmulAlgoGetIds,
     cublasLtCCCMatmulAlgoInit, cublasLtClearNvjetCache, cublasLtCtxInit, cublasLtDDDMatmul,
     cublasLtDDDMatmulAlgoCapGetAttribute, cublasLtDDDMatmulAlgoCheck, cublasLtDDDMatmulAlgoGetHeuristic,
     cublasLtDDDMatmulAlgoGetIds, cublasLtDDDMatmulAlgoInit, cublasLtGetEnvironmentMode, cublasLtHHHMatmul,
     cublasLtHHHMatmulAlgoCapGetAttribute, cublasLtHHHMatmulAlgoCheck, cublasLtHHHMatmulAlgoGetHeuristic,
     cublasLtHHHMatmulAlgoGetIds, cublasLtHHHMatmulAlgoInit, cublasLtHSHMatmul, cublasLtHSHMatmulAlgoCapGetAttribute,
     cublasLtHSHMatmulAlgoCheck, cublasLtHSHMatmulAlgoGetHeuristic, cublasLtHSHMatmulAlgoGetIds,
     cublasLtHSHMatmulAlgoInit, cublasLtHSSMatmul, cublasLtHSSMatmulAlgoCapGetAttribute, cublasLtHSSMatmulAlgoCheck,
     cublasLtHSSMatmulAlgoGetHeuristic, cublasLtHSSMatmulAlgoGetIds, cublasLtHSSMatmulAlgoInit,
     cublasLtHeuristicLutSerializeEntry, cublasLtHeuristicsCacheCreate, cublasLtHeuristicsCacheDestroy,
     cublasLtHeuristicsCacheGet, cublasLtHeuristicsCachePut, cublasLtKCCMatmul, cublasLtKCCMatmulAlgoCapGetAttribute,
     cublasLtKCCMatmulAlgoCheck, cublasLtKCCMatmulAlgoGetHeuristic, cublasLtKCCMatmulAlgoGetIds,
     cublasLtKCCMatmulAlgoInit, cublasLtKCKMatmul, cublasLtKCKMatmulAlgoCapGetAttribute, cublasLtKCKMatmulAlgoCheck,
     cublasLtKCKMatmulAlgoGetHeuristic, cublasLtKCKMatmulAlgoGetIds, cublasLtKCKMatmulAlgoInit, cublasLtLegacyGemmACC,
     cublasLtLegacyGemmBII, cublasLtLegacyGemmBSS, cublasLtLegacyGemmCCC, cublasLtLegacyGemmDDD, cublasLtLegacyGemmHHH,
     cublasLtLegacyGemmHSH, cublasLtLegacyGemmHSS, cublasLtLegacyGemmSSS, cublasLtLegacyGemmTSS, cublasLtLegacyGemmTST,
     cublasLtLegacyGemmZZZ, cublasLtMatmulAlgoConfigGetAttributeRange, cublasLtSSSMatmul,
     cublasLtSSSMatmulAlgoCapGetAttribute, cublasLtSSSMatmulAlgoCheck, cublasLtSSSMatmulAlgoGetHeuristic,
     cublasLtSSSMatmulAlgoGetIds, cublasLtSSSMatmulAlgoInit, cublasLtSetEnvironmentMode, cublasLtShutdownCtx,
     cublasLtTSSMatmul, cublasLtTSSMatmulAlgoCapGetAttribute, cublasLtTSSMatmulAlgoCheck,
     cublasLtTSSMatmulAlgoGetHeuristic, cublasLtTSSMatmulAlgoGetIds, cublasLtTSSMatmulAlgoInit, cublasLtTSTMatmul,
     cublasLtTSTMatmulAlgoCapGetAttribute, cublasLtTSTMatmulAlgoCheck, cublasLtTSTMatmulAlgoGetHeuristic,
     cublasLtTSTMatmulAlgoGetIds, cublasLtTSTMatmulAlgoInit, cublasLtVCCMatmul, cublasLtVCCMatmulAlgoCapGetAttribute,
     cublasLtVCCMatmulAlgoCheck, cublasLtVCCMatmulAlgoGetHeuristic, cublasLtVCCMatmulAlgoGetIds,
     cublasLtVCCMatmulAlgoInit, cublasLtVCVMatmul, cublasLtVCVMatmulAlgoCapGetAttribute, cublasLtVCVMatmulAlgoCheck,
     cublasLtVCVMatmulAlgoGetHeuristic, cublasLtVCVMatmulAlgoGetIds, cublasLtVCVMatmulAlgoInit, cublasLtZZZMatmul,
     cublasLtZZZMatmulAlgoCapGetAttribute, cublasLtZZZMatmulAlgoCheck, cublasLtZZZMatmulAlgoGetHeuristic,
     cublasLtZZZMatmulAlgoGetIds, cublasLtZZZMatmulAlgoInit, cublasLt_for_cublas_BII, cublasLt_for_cublas_BSS,
     cublasLt_for_cublas_DDD, cublasLt_for_cublas_HHH, cublasLt_for_cublas_HSH, cublasLt_for_cublas_HSS,
     cublasLt_for_cublas_SSS, cublasLt_for_cublas_TSS, cublasLt_for_cublas_TST]
