# The driver's arrays, textures and surfaces, in CUDA's spelling.
--- !documented
format: 1

macros:
  CU_TRSF_READ_AS_INTEGER: 0x01
  CU_TRSF_NORMALIZED_COORDINATES: 0x02
  CU_TRSF_SRGB: 0x10
  CUDA_ARRAY3D_LAYERED: [0x01, GPURTC_ARRAY_LAYERED]
  CUDA_ARRAY3D_SURFACE_LDST: [0x02, GPURTC_ARRAY_SURFACE]
  CUDA_ARRAY3D_CUBEMAP: [0x04, GPURTC_ARRAY_CUBEMAP]

enums:
  CUarray_format:
    tag: CUarray_format_enum
    mirrors: gpurtcArrayFormat
    prefix: CU_AD_FORMAT_
    values:
      {UNSIGNED_INT8: 1, UNSIGNED_INT16: 2, UNSIGNED_INT32: 3, SIGNED_INT8: 8, SIGNED_INT16: 9,
       SIGNED_INT32: 10, HALF: 16, FLOAT: 32}
  CUaddress_mode:
    tag: CUaddress_mode_enum
    mirrors: gpurtcAddressMode
    prefix: CU_TR_ADDRESS_MODE_
    values: {WRAP: 0, CLAMP: 1, MIRROR: 2, BORDER: 3}
  CUfilter_mode:
    tag: CUfilter_mode_enum
    mirrors: gpurtcFilterMode
    prefix: CU_TR_FILTER_MODE_
    values: {POINT: 0, LINEAR: 1}
  CUresourcetype:
    tag: CUresourcetype_enum
    mirrors: gpurtcResourceType
    prefix: CU_RESOURCE_TYPE_
    values: {ARRAY: 0, LINEAR: 2, PITCH2D: 3}

types:
  CUtexObject: unsigned long long
  CUsurfObject: unsigned long long
  CUDA_RESOURCE_VIEW_DESC: struct CUDA_RESOURCE_VIEW_DESC_st

structs:
  CUDA_ARRAY_DESCRIPTOR:
    tag: CUDA_ARRAY_DESCRIPTOR_st
    fields: [size_t Width, size_t Height, CUarray_format Format, unsigned NumChannels]
  CUDA_ARRAY3D_DESCRIPTOR:
    tag: CUDA_ARRAY3D_DESCRIPTOR_st
    mirrors:
      gpurtcCodedArray:
        {width: Width, height: Height, depth: Depth, format: Format, channel_count: NumChannels, flags: Flags}
    fields: [size_t Width, size_t Height, size_t Depth, CUarray_format Format, unsigned NumChannels, unsigned Flags]
  CUDA_RESOURCE_DESC:
    tag: CUDA_RESOURCE_DESC_st
    mirrors:
      gpurtcCodedResource:
        {type: resType, data: [res.array.hArray, res.linear.devPtr, res.pitch2D.devPtr],
         format: [res.linear.format, res.pitch2D.format],
         channel_count: [res.linear.numChannels, res.pitch2D.numChannels],
         width: [res.linear.sizeInBytes, res.pitch2D.width], height: res.pitch2D.height,
         pitch: res.pitch2D.pitchInBytes}
    fields:
      - CUresourcetype resType
      - |-
        union {
            struct { CUarray hArray; } array;
            struct { struct CUmipmappedArray_st* hMipmappedArray; } mipmap;
            struct { CUdeviceptr devPtr; CUarray_format format; unsigned numChannels; size_t sizeInBytes; } linear;
            struct { CUdeviceptr devPtr; CUarray_format format; unsigned numChannels; size_t width, height, pitchInBytes; } pitch2D;
            struct { int reserved[32]; } reserved;
          } res
      - unsigned flags
  CUDA_TEXTURE_DESC:
    tag: CUDA_TEXTURE_DESC_st
    fields:
      ["CUaddress_mode addressMode[3]", CUfilter_mode filterMode, unsigned flags, unsigned maxAnisotropy,
       CUfilter_mode mipmapFilterMode, float mipmapLevelBias, float minMipmapLevelClamp,
       float maxMipmapLevelClamp, "float borderColor[4]", "int reserved[12]"]

views:
  flat_array: (gpurtcCodedArray){p->Width, p->Height, 0, p->Format, p->NumChannels, 0}
  surface_array: (gpurtcResource){.type = p->resType, .data = p->res.array.hArray}
  sampling: >
    (gpurtcSampling){{p->addressMode[0], p->addressMode[1], p->addressMode[2]}, p->filterMode,
    !(p->flags & CU_TRSF_READ_AS_INTEGER), p->flags & CU_TRSF_SRGB,
    {p->borderColor[0], p->borderColor[1], p->borderColor[2], p->borderColor[3]},
    p->flags & CU_TRSF_NORMALIZED_COORDINATES, p->maxAnisotropy, p->mipmapFilterMode, p->mipmapLevelBias,
    p->minMipmapLevelClamp, p->maxMipmapLevelClamp}

functions:
  cuArrayCreate_v2(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape):
    ArrayCreateCoded(array, flat_array(shape))
  cuArray3DCreate_v2(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape): ArrayCreateCoded
  cuArrayDestroy(CUarray array): ArrayDestroy
  cuMemcpyHtoA_v2(CUarray to, size_t offset, const void* from, size_t size):
    calls: >
      CopyArrayBytes(to, offset, 0, from, size, GPURTC_COPY_TO_DEVICE, GPURTC_COPY_ANY, NULL,
      GPURTC_WAIT)
  cuMemcpyAtoH_v2(void* to, CUarray from, size_t offset, size_t size):
    CopyArrayBytes(from, offset, 0, to, size, GPURTC_COPY_TO_HOST, GPURTC_COPY_ANY, NULL, GPURTC_WAIT)
  cuTexObjectCreate:
    takes: >
      CUtexObject* texture, const CUDA_RESOURCE_DESC* resource, const CUDA_TEXTURE_DESC* how, const
      CUDA_RESOURCE_VIEW_DESC* view
    calls: TextureCreateCoded(texture, resource, sampling(how), view)
  cuTexObjectDestroy(CUtexObject texture): TextureDestroy
  cuSurfObjectCreate(CUsurfObject* surface, const CUDA_RESOURCE_DESC* resource):
    SurfaceCreate(surface, surface_array(resource))
  cuSurfObjectDestroy(CUsurfObject surface): TextureDestroy
