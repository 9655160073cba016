# What every FFT library has, in cuFFT's spelling. Each defines RULES, a set of gpurtcFftRule.
--- !documented
format: 1
group: fft
quirks: {implicit_context: true}

result:
  type: cufftResult
  tag: cufftResult_t
  success: CUFFT_SUCCESS
  prefix: CUFFT_
  codes:
    ALLOC_FAILED: [2, out_of_memory]
    INTERNAL_ERROR: [5, internal]
    SETUP_FAILED: [7, invalid_profile, no_device, not_initialized]
    INVALID_SIZE: [8, invalid_size]
    UNALIGNED_DATA: 9
    INCOMPLETE_PARAMETER_LIST: 10
    INVALID_DEVICE: [11, invalid_device]
    PARSE_ERROR: 12
    NO_WORKSPACE: [13, buffer_too_small]
    LICENSE_ERROR: 15
    NOT_SUPPORTED: [16, not_supported]

macros:
  CUFFT_FORWARD: [-1, GPURTC_FFT_FORWARD]
  CUFFT_INVERSE: [1, GPURTC_FFT_INVERSE]
  MAX_CUDA_DESCRIPTOR_GPUS: 64

enums:
  cufftType:
    tag: cufftType_t
    mirrors: gpurtcFftType
    prefix: CUFFT_
    values: {R2C: 0x2a, C2R: 0x2c, C2C: 0x29, D2Z: 0x6a, Z2D: 0x6c, Z2Z: 0x69}
  cufftXtCallbackType:
    tag: cufftXtCallbackType_t
    mirrors: gpurtcFftCallbackType
    prefix: CUFFT_CB_
    values:
      {LD_COMPLEX: [0, GPURTC_FFT_LOAD_COMPLEX], LD_COMPLEX_DOUBLE: [1, GPURTC_FFT_LOAD_COMPLEX_DOUBLE],
       LD_REAL: [2, GPURTC_FFT_LOAD_REAL], LD_REAL_DOUBLE: 3, ST_COMPLEX: [4, GPURTC_FFT_STORE_COMPLEX],
       ST_COMPLEX_DOUBLE: 5, ST_REAL: 6, ST_REAL_DOUBLE: [7, GPURTC_FFT_STORE_REAL_DOUBLE], UNDEFINED: 8}
  cufftXtSubFormat:
    tag: cufftXtSubFormat_t
    prefix: CUFFT_
    values:
      {XT_FORMAT_INPUT: 0, XT_FORMAT_OUTPUT: 1, XT_FORMAT_INPLACE: 2, XT_FORMAT_INPLACE_SHUFFLED: 3,
       XT_FORMAT_1D_INPUT_SHUFFLED: 4, FORMAT_UNDEFINED: 5}
  cufftXtCopyType:
    tag: cufftXtCopyType_t
    prefix: CUFFT_COPY_
    values: {HOST_TO_DEVICE: 0, DEVICE_TO_HOST: 1, DEVICE_TO_DEVICE: 2, UNDEFINED: 3}
  libFormat:
    tag: libFormat_t
    prefix: LIB_FORMAT_
    values: {CUFFT: 0, UNDEFINED: 1}

types:
  cufftHandle: int
  cufftReal: float
  cufftDoubleReal: double
  cufftComplex: cuComplex
  cufftDoubleComplex: cuDoubleComplex
  cufftCallbackLoadC: cufftComplex (*)(void* array, size_t offset, void* data, void* shared)
  cufftCallbackLoadZ: cufftDoubleComplex (*)(void* array, size_t offset, void* data, void* shared)
  cufftCallbackLoadR: cufftReal (*)(void* array, size_t offset, void* data, void* shared)
  cufftCallbackLoadD: cufftDoubleReal (*)(void* array, size_t offset, void* data, void* shared)
  cufftCallbackStoreC: void (*)(void* array, size_t offset, cufftComplex element, void* data, void* shared)
  cufftCallbackStoreZ: void (*)(void* array, size_t offset, cufftDoubleComplex element, void* data, void* shared)
  cufftCallbackStoreR: void (*)(void* array, size_t offset, cufftReal element, void* data, void* shared)
  cufftCallbackStoreD: void (*)(void* array, size_t offset, cufftDoubleReal element, void* data, void* shared)

structs:
  cudaXtDesc:
    tag: cudaXtDesc_t
    fields:
      [int version, int nGPUs, "int GPUs[MAX_CUDA_DESCRIPTOR_GPUS]", "void* data[MAX_CUDA_DESCRIPTOR_GPUS]",
       "size_t size[MAX_CUDA_DESCRIPTOR_GPUS]", void* cudaXtState]
  cudaLibXtDesc:
    tag: cudaLibXtDesc_t
    fields: [int version, cudaXtDesc* descriptor, libFormat library, int subFormat, void* libDescriptor]

# The gpurtcFftShape that each kind of function's parameters describe.
conversions:
  SHAPE_1D: >
    &(gpurtcFftShape){.rank = 1, .lengths = &nx, .number_size = sizeof nx, .batch = batch, .type = type}
  SHAPE_2D: >
    &(gpurtcFftShape){.rank = 2, .lengths = (int[]){nx, ny}, .number_size = sizeof nx, .batch = 1, .type = type}
  SHAPE_3D: >
    &(gpurtcFftShape){.rank = 3, .lengths = (int[]){nx, ny, nz}, .number_size = sizeof nx, .batch = 1, .type = type}
  SHAPE_MANY: >
    &(gpurtcFftShape){rank, n, sizeof *n, batch, type, {inembed, istride, idist, 0}, {onembed, ostride, odist, 0},
    false, 0}
  SHAPE_TYPED: >
    &(gpurtcFftShape){rank, n, sizeof *n, batch, 0, {inembed, istride, idist, input_type},
    {onembed, ostride, odist, output_type}, true, execution_type}

functions:
  cufftCreate(cufftHandle* plan): FftCreate(plan, sizeof *plan, RULES, NULL)
  cufftDestroy(cufftHandle plan): FftDestroy(plan, false)

  cufftPlan1d(cufftHandle* plan, int nx, cufftType type, int batch): FftCreate(plan, sizeof *plan, RULES, SHAPE_1D)
  cufftPlan2d(cufftHandle* plan, int nx, int ny, cufftType type): FftCreate(plan, sizeof *plan, RULES, SHAPE_2D)
  cufftPlan3d(cufftHandle* plan, int nx, int ny, int nz, cufftType type):
    FftCreate(plan, sizeof *plan, RULES, SHAPE_3D)
  cufftPlanMany:
    takes: >
      cufftHandle* plan, int rank, int* n, int* inembed, int istride, int idist, int* onembed, int ostride,
      int odist, cufftType type, int batch
    calls: FftCreate(plan, sizeof *plan, RULES, SHAPE_MANY)

  cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch, size_t* work_size):
    FftMake(plan, RULES, SHAPE_1D, work_size)
  cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* work_size):
    FftMake(plan, RULES, SHAPE_2D, work_size)
  cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t* work_size):
    FftMake(plan, RULES, SHAPE_3D, work_size)
  cufftMakePlanMany:
    takes: &many >
      cufftHandle plan, int rank, int* n, int* inembed, int istride, int idist, int* onembed, int ostride,
      int odist, cufftType type, int batch, size_t* work_size
    calls: FftMake(plan, RULES, SHAPE_MANY, work_size)
  cufftMakePlanMany64:
    takes: &many64 >
      cufftHandle plan, int rank, long long* n, long long* inembed, long long istride, long long idist,
      long long* onembed, long long ostride, long long odist, cufftType type, long long batch, size_t* work_size
    calls: FftMake(plan, RULES, SHAPE_MANY, work_size)
  cufftXtMakePlanMany:
    takes: &typed >
      cufftHandle plan, int rank, long long* n, long long* inembed, long long istride, long long idist,
      cudaDataType input_type, long long* onembed, long long ostride, long long odist, cudaDataType output_type,
      long long batch, size_t* work_size, cudaDataType execution_type
    calls: FftMake(plan, RULES, SHAPE_TYPED, work_size)

  cufftEstimate1d(int nx, cufftType type, int batch, size_t* work_size): FftEstimate(RULES, SHAPE_1D, work_size)
  cufftEstimate2d(int nx, int ny, cufftType type, size_t* work_size): FftEstimate(RULES, SHAPE_2D, work_size)
  cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t* work_size): FftEstimate(RULES, SHAPE_3D, work_size)
  cufftEstimateMany:
    takes: >
      int rank, int* n, int* inembed, int istride, int idist, int* onembed, int ostride, int odist, cufftType type,
      int batch, size_t* work_size
    calls: FftEstimate(RULES, SHAPE_MANY, work_size)

  cufftGetSize(cufftHandle plan, size_t* work_size): FftGetWorkSize
  cufftGetSize1d(cufftHandle plan, int nx, cufftType type, int batch, size_t* work_size):
    FftEstimateFor(plan, RULES, SHAPE_1D, work_size)
  cufftGetSize2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* work_size):
    FftEstimateFor(plan, RULES, SHAPE_2D, work_size)
  cufftGetSize3d(cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t* work_size):
    FftEstimateFor(plan, RULES, SHAPE_3D, work_size)
  cufftGetSizeMany: {takes: *many, calls: "FftEstimateFor(plan, RULES, SHAPE_MANY, work_size)"}
  cufftGetSizeMany64: {takes: *many64, calls: "FftEstimateFor(plan, RULES, SHAPE_MANY, work_size)"}
  cufftXtGetSizeMany: {takes: *typed, calls: "FftEstimateFor(plan, RULES, SHAPE_TYPED, work_size)"}

  cufftSetWorkArea(cufftHandle plan, void* area): FftSetWorkArea(plan, &area)
  cufftSetAutoAllocation(cufftHandle plan, int allocates): FftSetAutoAllocation
  cufftSetStream(cufftHandle plan, cudaStream_t stream): FftSetStream
  cufftXtSetGPUs(cufftHandle plan, int count, int* devices): FftSetDevices
  cufftXtSetCallback(cufftHandle plan, void** functions, cufftXtCallbackType type, void** data): FftSetCallback
  cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type): FftSetCallback(plan, NULL, type, NULL)
  cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t size): FftSetCallbackSharedSize

  # The plan decides the types, whichever of these is called.
  cufftXtExec(cufftHandle plan, void* idata, void* odata, int direction): FftExecute
  cufftExecC2C(cufftHandle plan, cufftComplex* idata, cufftComplex* odata, int direction): FftExecute
  cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* idata, cufftDoubleComplex* odata, int direction): FftExecute
  cufftExecR2C(cufftHandle plan, cufftReal* idata, cufftComplex* odata):
    FftExecute(plan, idata, odata, GPURTC_FFT_FORWARD)
  cufftExecD2Z(cufftHandle plan, cufftDoubleReal* idata, cufftDoubleComplex* odata):
    FftExecute(plan, idata, odata, GPURTC_FFT_FORWARD)
  cufftExecC2R(cufftHandle plan, cufftComplex* idata, cufftReal* odata):
    FftExecute(plan, idata, odata, GPURTC_FFT_INVERSE)
  cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* idata, cufftDoubleReal* odata):
    FftExecute(plan, idata, odata, GPURTC_FFT_INVERSE)

# For plans on several devices.
unsupported:
  cufftXtMalloc: cufftHandle, cudaLibXtDesc**, cufftXtSubFormat
  cufftXtMemcpy: cufftHandle, void*, void*, cufftXtCopyType
  cufftXtFree: cudaLibXtDesc*
  cufftXtExecDescriptor: cufftHandle, cudaLibXtDesc*, cudaLibXtDesc*, int
  cufftXtExecDescriptorC2C: cufftHandle, cudaLibXtDesc*, cudaLibXtDesc*, int
  cufftXtExecDescriptorZ2Z: cufftHandle, cudaLibXtDesc*, cudaLibXtDesc*, int
  cufftXtExecDescriptorR2C: cufftHandle, cudaLibXtDesc*, cudaLibXtDesc*
  cufftXtExecDescriptorD2Z: cufftHandle, cudaLibXtDesc*, cudaLibXtDesc*
  cufftXtExecDescriptorC2R: cufftHandle, cudaLibXtDesc*, cudaLibXtDesc*
  cufftXtExecDescriptorZ2D: cufftHandle, cudaLibXtDesc*, cudaLibXtDesc*
