# The core's calls for the FFT libraries. A plan's handle is a number from 1 up, whatever its C type.
--- !documented
format: 1

private_enums:
  gpurtcFftRule:
    prefix: GPURTC_FFT_
    values:
      TAKES_CALLS_IN_ANY_ORDER: [1, A plan may be made twice. It has a work size before it is made or created]
      TAKES_ZERO_STRIDES: [2, A stride or a distance may be 0]
      TAKES_ANY_HALF_LENGTH: [4, A 16-bit transform's lengths need not be powers of 2]
      TAKES_NULL_SIZE: [8, The pointer for a work size may be null]
      ALIGNS_REALS_AS_COMPLEX: [16, A real array needs a complex one's alignment]
      CHECKS_REAL_DIRECTION: [32, A real transform refuses the other direction]
      NEEDS_WORK_AREA: [64, A long transform fails without a work area]
      HAS_BFLOAT16: [128, There are transforms of bfloat16]
      EXECUTES_IN_REALS: [256, The execution type may be a real one]
  gpurtcFftType:
    prefix: GPURTC_FFT_
    values: {C2C: 0x29, R2C: 0x2a, C2R: 0x2c, Z2Z: 0x69, D2Z: 0x6a, Z2D: 0x6c}
  gpurtcFftDirection:
    prefix: GPURTC_FFT_
    values: {FORWARD: -1, INVERSE: 1}
  # Every runtime's data types have these numbers.
  gpurtcFftElement:
    prefix: GPURTC_FFT_
    values:
      {REAL_FLOAT: 0, REAL_DOUBLE: 1, REAL_HALF: 2, COMPLEX_FLOAT: 4, COMPLEX_DOUBLE: 5, COMPLEX_HALF: 6,
       REAL_BFLOAT16: 14, COMPLEX_BFLOAT16: 15}
  # The bits mean double, real and store.
  gpurtcFftCallbackType:
    prefix: GPURTC_FFT_
    partial: true
    values: {LOAD_COMPLEX: 0, LOAD_COMPLEX_DOUBLE: 1, LOAD_REAL: 2, STORE_COMPLEX: 4, STORE_REAL_DOUBLE: 7}
  gpurtcFftProperty:
    prefix: GPURTC_FFT_
    values: {PATIENT_JIT: 1, MAX_NUM_HOST_THREADS: 2}
  gpurtcFftWorkAreaPolicy:
    prefix: GPURTC_FFT_WORKAREA_
    partial: true
    values: {MINIMAL: 0}

private_structs:
  gpurtcFftSide:
    fields: [const void* sizes, long long stride, long long distance, int type]
  # Either `type` counts, or the data types of both sides and of the execution. The arrays hold ints or long longs.
  gpurtcFftShape:
    fields:
      [int rank, const void* lengths, size_t number_size, long long batch, int type, gpurtcFftSide input,
       gpurtcFftSide output, bool has_data_types, int execution_type]

functions:
  FftCreate(void* handle, size_t handle_size, int rules, const gpurtcFftShape* shape):
    {needs: context, not_null: [handle]}
  FftDestroy(uintptr_t plan, bool is_null):
    {needs: nothing}
  FftMake(uintptr_t plan, int rules, const gpurtcFftShape* shape, size_t* work_size):
    {needs: context}
  FftEstimate(int rules, const gpurtcFftShape* shape, size_t* work_size):
    {needs: nothing}
  FftEstimateFor(uintptr_t plan, int rules, const gpurtcFftShape* shape, size_t* work_size):
    {needs: nothing}
  FftGetWorkSize(uintptr_t plan, size_t* work_size):
    {needs: nothing, not_null: [work_size]}
  FftSetWorkArea(uintptr_t plan, void* const* areas):
    {needs: nothing}
  FftSetWorkAreaPolicy(uintptr_t plan, int policy):
    {needs: nothing}
  FftSetAutoAllocation(uintptr_t plan, bool allocates):
    {needs: nothing}
  FftSetStream(uintptr_t plan, gpurtcStream stream):
    {needs: nothing}
  FftSetScale(uintptr_t plan, const double* scale):
    {needs: nothing}
  FftSetPlanProperty(uintptr_t plan, int property, long long value):
    {needs: nothing}
  FftGetPlanProperty(uintptr_t plan, int property, long long* value):
    {needs: nothing, not_null: [value]}
  FftSetDevices(uintptr_t plan, int count, const int* devices):
    {needs: driver, not_null: [devices]}
  FftSetCallback(uintptr_t plan, void* const* functions, int type, void* const* data):
    {needs: context}
  FftAddLinkedCallback(uintptr_t plan, const char* name, const void* code, size_t size, int type, void* const* data):
    {needs: nothing}
  FftSetCallbackSharedSize(uintptr_t plan, int type, size_t size):
    {needs: nothing}
  FftExecute(uintptr_t plan, void* input, void* output, int direction):
    {needs: nothing}
  FftGetVersion(int* output, int version):
    {needs: nothing}
  FftGetVersionPart(int part, int* value, int major, int minor, int patch):
    {needs: nothing, not_null: [value]}
