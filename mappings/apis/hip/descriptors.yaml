# HIP's copies, arrays and textures that take a descriptor, as those of CUDA's driver do.
--- !documented
format: 1

macros:
  HIP_TRSF_READ_AS_INTEGER: 0x01
  HIP_TRSF_NORMALIZED_COORDINATES: 0x02
  HIP_TRSF_SRGB: 0x10

enums:
  hipArray_Format:
    mirrors: gpurtcArrayFormat
    prefix: HIP_AD_FORMAT_
    values:
      {UNSIGNED_INT8: 1, UNSIGNED_INT16: 2, UNSIGNED_INT32: 3, SIGNED_INT8: 8, SIGNED_INT16: 9, SIGNED_INT32: 10,
       HALF: 16, FLOAT: 32}
  HIPaddress_mode:
    tag: HIPaddress_mode_enum
    mirrors: gpurtcAddressMode
    prefix: HIP_TR_ADDRESS_MODE_
    values: {WRAP: 0, CLAMP: 1, MIRROR: 2, BORDER: 3}
  HIPfilter_mode:
    tag: HIPfilter_mode_enum
    mirrors: gpurtcFilterMode
    prefix: HIP_TR_FILTER_MODE_
    values: {POINT: 0, LINEAR: 1}
  HIPresourcetype:
    tag: HIPresourcetype_enum
    mirrors: gpurtcResourceType
    prefix: HIP_RESOURCE_TYPE_
    values: {ARRAY: 0, LINEAR: 2, PITCH2D: 3}

types:
  HIP_RESOURCE_VIEW_DESC: struct HIP_RESOURCE_VIEW_DESC_st

structs:
  hip_Memcpy2D:
    fields:
      [size_t srcXInBytes, size_t srcY, hipMemoryType srcMemoryType, const void* srcHost, hipDeviceptr_t srcDevice,
       hipArray_t srcArray, size_t srcPitch, size_t dstXInBytes, size_t dstY, hipMemoryType dstMemoryType,
       void* dstHost, hipDeviceptr_t dstDevice, hipArray_t dstArray, size_t dstPitch, size_t WidthInBytes,
       size_t Height]
  HIP_MEMCPY3D:
    fields:
      [size_t srcXInBytes, size_t srcY, size_t srcZ, size_t srcLOD, hipMemoryType srcMemoryType, const void* srcHost,
       hipDeviceptr_t srcDevice, hipArray_t srcArray, size_t srcPitch, size_t srcHeight, size_t dstXInBytes,
       size_t dstY, size_t dstZ, size_t dstLOD, hipMemoryType dstMemoryType, void* dstHost, hipDeviceptr_t dstDevice,
       hipArray_t dstArray, size_t dstPitch, size_t dstHeight, size_t WidthInBytes, size_t Height, size_t Depth]
  HIP_MEMSET_NODE_PARAMS:
    fields: [hipDeviceptr_t dst, size_t pitch, unsigned value, unsigned elementSize, size_t width, size_t height]
  HIP_ARRAY_DESCRIPTOR:
    fields: [size_t Width, size_t Height, hipArray_Format Format, unsigned NumChannels]
  HIP_ARRAY3D_DESCRIPTOR:
    mirrors:
      gpurtcCodedArray:
        {width: Width, height: Height, depth: Depth, format: Format, channel_count: NumChannels, flags: Flags}
    fields: [size_t Width, size_t Height, size_t Depth, hipArray_Format Format, unsigned NumChannels, unsigned Flags]
  HIP_RESOURCE_DESC:
    tag: HIP_RESOURCE_DESC_st
    mirrors:
      gpurtcCodedResource:
        {type: resType, data: [res.array.hArray, res.linear.devPtr, res.pitch2D.devPtr],
         format: [res.linear.format, res.pitch2D.format],
         channel_count: [res.linear.numChannels, res.pitch2D.numChannels],
         width: [res.linear.sizeInBytes, res.pitch2D.width], height: res.pitch2D.height,
         pitch: res.pitch2D.pitchInBytes}
    fields:
      - HIPresourcetype resType
      - |-
        union {
            struct { hipArray_t hArray; } array;
            struct { hipMipmappedArray_t hMipmappedArray; } mipmap;
            struct { void* devPtr; hipArray_Format format; unsigned numChannels; size_t sizeInBytes; } linear;
            struct { void* devPtr; hipArray_Format format; unsigned numChannels; size_t width, height, pitchInBytes; } pitch2D;
            struct { int reserved[32]; } reserved;
          } res
      - unsigned flags
  HIP_TEXTURE_DESC:
    tag: HIP_TEXTURE_DESC_st
    fields:
      ["HIPaddress_mode addressMode[3]", HIPfilter_mode filterMode, unsigned flags, unsigned maxAnisotropy,
       HIPfilter_mode mipmapFilterMode, float mipmapLevelBias, float minMipmapLevelClamp, float maxMipmapLevelClamp,
       "float borderColor[4]", "int reserved[12]"]

conversions:
  core_memory(type): >
    type == hipMemoryTypeArray ? GPURTC_MEMORY_ARRAY :
    type == hipMemoryTypeUnified || type == hipMemoryTypeManaged ? GPURTC_MEMORY_UNIFIED :
    type == hipMemoryTypeHost ? GPURTC_MEMORY_HOST : type == hipMemoryTypeDevice ? GPURTC_MEMORY_DEVICE : 0
  hip_memory(type): >
    type == GPURTC_MEMORY_ARRAY ? hipMemoryTypeArray : type == GPURTC_MEMORY_UNIFIED ? hipMemoryTypeUnified :
    type == GPURTC_MEMORY_HOST ? hipMemoryTypeHost : hipMemoryTypeDevice

views:
  rectangle: >
    (gpurtcRectangleCopy){
    {p->srcXInBytes, p->srcY, core_memory(p->srcMemoryType), (void*)p->srcHost, p->srcDevice, p->srcArray,
    p->srcPitch},
    {p->dstXInBytes, p->dstY, core_memory(p->dstMemoryType), p->dstHost, p->dstDevice, p->dstArray,
    p->dstPitch},
    p->WidthInBytes, p->Height}
  box: >
    (gpurtcBoxCopy){
    {p->srcXInBytes, p->srcY, p->srcZ, p->srcLOD, core_memory(p->srcMemoryType), (void*)p->srcHost,
    p->srcDevice, p->srcArray, NULL, p->srcPitch, p->srcHeight},
    {p->dstXInBytes, p->dstY, p->dstZ, p->dstLOD, core_memory(p->dstMemoryType), p->dstHost, p->dstDevice,
    p->dstArray, NULL, p->dstPitch, p->dstHeight},
    p->WidthInBytes, p->Height, p->Depth}
  flat_array: (gpurtcCodedArray){p->Width, p->Height, 0, p->Format, p->NumChannels, 0}
  sampling: >
    (gpurtcSampling){{p->addressMode[0], p->addressMode[1], p->addressMode[2]}, p->filterMode,
    !(p->flags & HIP_TRSF_READ_AS_INTEGER), p->flags & HIP_TRSF_SRGB,
    {p->borderColor[0], p->borderColor[1], p->borderColor[2], p->borderColor[3]},
    p->flags & HIP_TRSF_NORMALIZED_COORDINATES, p->maxAnisotropy, p->mipmapFilterMode, p->mipmapLevelBias,
    p->minMipmapLevelClamp, p->maxMipmapLevelClamp}

functions:
  hipMemcpyParam2D(const hip_Memcpy2D* copy): CopyRectangle(rectangle(copy), NULL, GPURTC_WAIT)
  hipMemcpyParam2DAsync(const hip_Memcpy2D* copy, hipStream_t stream = 0):
    CopyRectangle(rectangle(copy), stream, GPURTC_QUEUE)
  hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* copy): CopyRectangle(rectangle(copy), NULL, GPURTC_WAIT)
  hipDrvMemcpy3D(const HIP_MEMCPY3D* copy): CopyBox(box(copy), NULL, GPURTC_WAIT)
  hipDrvMemcpy3DAsync(const HIP_MEMCPY3D* copy, hipStream_t stream): CopyBox(box(copy), stream, GPURTC_QUEUE)

  hipArrayCreate(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* shape): ArrayCreateCoded(array, flat_array(shape))
  hipArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* shape): ArrayCreateCoded
  hipArrayDestroy(hipArray_t array): ArrayDestroy
  hipMemcpyHtoA(hipArray_t to, size_t offset, const void* from, size_t size):
    CopyArrayBytes(to, offset, 0, from, size, GPURTC_COPY_TO_DEVICE, GPURTC_COPY_ANY, NULL, GPURTC_WAIT)
  hipMemcpyAtoH(void* to, hipArray_t from, size_t offset, size_t size):
    CopyArrayBytes(from, offset, 0, to, size, GPURTC_COPY_TO_HOST, GPURTC_COPY_ANY, NULL, GPURTC_WAIT)
  hipMemcpyHtoAAsync(hipArray_t to, size_t offset, const void* from, size_t size, hipStream_t stream):
    CopyArrayBytes(to, offset, 0, from, size, GPURTC_COPY_TO_DEVICE, GPURTC_COPY_ANY, stream, GPURTC_QUEUE)
  hipMemcpyAtoHAsync(void* to, hipArray_t from, size_t offset, size_t size, hipStream_t stream):
    CopyArrayBytes(from, offset, 0, to, size, GPURTC_COPY_TO_HOST, GPURTC_COPY_ANY, stream, GPURTC_QUEUE)
  hipMemcpyDtoA(hipArray_t to, size_t offset, hipDeviceptr_t from, size_t size):
    CopyArrayBytes(to, offset, 0, from, size, GPURTC_COPY_TO_DEVICE, GPURTC_COPY_DEVICE_TO_DEVICE, NULL, GPURTC_WAIT)
  hipMemcpyAtoD(hipDeviceptr_t to, hipArray_t from, size_t offset, size_t size):
    CopyArrayBytes(from, offset, 0, to, size, GPURTC_COPY_TO_HOST, GPURTC_COPY_DEVICE_TO_DEVICE, NULL, GPURTC_WAIT)
  hipMemcpyAtoA(hipArray_t to, size_t to_offset, hipArray_t from, size_t from_offset, size_t size):
    CopyBetweenArrays(to, to_offset, 0, from, from_offset, 0, size, 1, GPURTC_COPY_ANY, NULL)
  hipMemcpy2DArrayToArray:
    takes: >
      hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t from_x, size_t from_y, size_t width, size_t
      height, hipMemcpyKind kind
    calls: CopyBetweenArrays(to, to_x, to_y, from, from_x, from_y, width, height, kind, NULL)
  hipTexObjectCreate:
    takes: >
      hipTextureObject_t* texture, const HIP_RESOURCE_DESC* resource, const HIP_TEXTURE_DESC* how, const
      HIP_RESOURCE_VIEW_DESC* view
    calls: TextureCreateCoded(texture, resource, sampling(how), view)
  hipTexObjectDestroy(hipTextureObject_t texture): TextureDestroy

  hipDrvGraphAddMemcpyNode:
    takes: >
      hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies, size_t count, const HIP_MEMCPY3D*
      copy, hipCtx_t context
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_COPY, box(copy))
  hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t node, const HIP_MEMCPY3D* copy):
    NodeSetParameters(node, GPURTC_NODE_COPY, box(copy))
  hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t node, HIP_MEMCPY3D* copy):
    requires: [copy != NULL]
    before: gpurtcBoxCopy b = {0};
    calls: NodeGetParameters(node, GPURTC_NODE_COPY, &b)
    after: >
      if (code == 0) *copy = (HIP_MEMCPY3D){
      b.from.x, b.from.y, b.from.z, b.from.level, hip_memory(b.from.memory_type), b.from.host, b.from.device,
      b.from.array, b.from.pitch, b.from.height,
      b.to.x, b.to.y, b.to.z, b.to.level, hip_memory(b.to.memory_type), b.to.host, b.to.device,
      b.to.array, b.to.pitch, b.to.height,
      b.width, b.height, b.depth};
  hipDrvGraphExecMemcpyNodeSetParams:
    takes: hipGraphExec_t executable, hipGraphNode_t node, const HIP_MEMCPY3D* copy, hipCtx_t context
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_COPY, box(copy))
  hipDrvGraphAddMemsetNode:
    takes: >
      hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies, size_t count, const
      HIP_MEMSET_NODE_PARAMS* fill, hipCtx_t context
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FILL, fill_node(fill))
  hipDrvGraphExecMemsetNodeSetParams:
    takes: hipGraphExec_t executable, hipGraphNode_t node, const HIP_MEMSET_NODE_PARAMS* fill, hipCtx_t context
    calls: ExecutableSetParameters(executable, node, GPURTC_NODE_FILL, fill_node(fill))
  hipDrvGraphAddMemFreeNode:
    takes: >
      hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies, size_t count, hipDeviceptr_t address
    calls: GraphAddNode(node, graph, dependencies, count, GPURTC_NODE_FREE, address)
