# The runtime's 3-D memory, arrays, textures and surfaces, in CUDA's spelling.
--- !documented
format: 1

header:
  appendix:
    array_helpers: common/array_helpers.h

macros:
  cudaArrayDefault: 0x00
  cudaArrayLayered: [0x01, GPURTC_ARRAY_LAYERED]
  cudaArraySurfaceLoadStore: [0x02, GPURTC_ARRAY_SURFACE]
  cudaArrayCubemap: [0x04, GPURTC_ARRAY_CUBEMAP]
  cudaArrayTextureGather: [0x08, GPURTC_ARRAY_GATHER]

enums:
  cudaChannelFormatKind:
    mirrors: gpurtcChannelKind
    prefix: cudaChannelFormatKind
    values: {Signed: 0, Unsigned: 1, Float: 2, None: 3}
  cudaResourceType:
    mirrors: gpurtcResourceType
    prefix: cudaResourceType
    values: {Array: 0, Linear: 2, Pitch2D: 3}
  cudaTextureAddressMode:
    mirrors: gpurtcAddressMode
    prefix: cudaAddressMode
    values: {Wrap: 0, Clamp: 1, Mirror: 2, Border: 3}
  cudaTextureFilterMode:
    mirrors: gpurtcFilterMode
    prefix: cudaFilterMode
    values: {Point: 0, Linear: 1}
  cudaTextureReadMode:
    prefix: cudaReadMode
    values: {ElementType: 0, NormalizedFloat: 1}
  cudaSurfaceBoundaryMode:
    prefix: cudaBoundaryMode
    values: {Zero: 0, Clamp: 1, Trap: 2}

types:
  cudaArray_t: struct cudaArray*
  cudaArray_const_t: const struct cudaArray*
  cudaTextureObject_t: unsigned long long
  cudaSurfaceObject_t: unsigned long long
  cudaResourceViewDesc: struct cudaResourceViewDesc

structs:
  cudaExtent:
    fields: [size_t width, size_t height, size_t depth]
  cudaPos:
    fields: [size_t x, size_t y, size_t z]
  cudaPitchedPtr:
    mirrors: {gpurtcPitched: {address: ptr, pitch: pitch, width: xsize, height: ysize}}
    fields: [void* ptr, size_t pitch, size_t xsize, size_t ysize]
  cudaMemcpy3DParms:
    mirrors:
      gpurtcVolumeCopy:
        {from.array: srcArray, from.position: srcPos, from.memory: srcPtr, to.array: dstArray, to.position: dstPos,
         to.memory: dstPtr, extent: extent, direction: kind}
    fields:
      [cudaArray_t srcArray, cudaPos srcPos, cudaPitchedPtr srcPtr, cudaArray_t dstArray, cudaPos dstPos,
       cudaPitchedPtr dstPtr, cudaExtent extent, cudaMemcpyKind kind]
  cudaChannelFormatDesc:
    mirrors: {gpurtcChannels: {"bits[0]": x, "bits[1]": y, "bits[2]": z, "bits[3]": w, kind: f}}
    fields: [int x, int y, int z, int w, cudaChannelFormatKind f]
  cudaResourceDesc:
    mirrors:
      gpurtcResource:
        {type: resType, data: [res.array.array, res.linear.devPtr, res.pitch2D.devPtr],
         channels: [res.linear.desc, res.pitch2D.desc], width: [res.linear.sizeInBytes, res.pitch2D.width],
         height: res.pitch2D.height, pitch: res.pitch2D.pitchInBytes}
    fields:
      - cudaResourceType resType
      - |-
        union {
            struct { cudaArray_t array; } array;
            struct { struct cudaMipmappedArray* mipmap; } mipmap;
            struct { void* devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
            struct { void* devPtr; cudaChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D;
          } res
  cudaTextureDesc:
    mirrors:
      gpurtcSampling:
        {addressing: addressMode, filter: filterMode, normalizes_integers: readMode, srgb: sRGB, border: borderColor,
         normalized_coordinates: normalizedCoords, max_anisotropy: maxAnisotropy, mipmap_filter: mipmapFilterMode,
         mipmap_bias: mipmapLevelBias, min_mipmap_level: minMipmapLevelClamp, max_mipmap_level: maxMipmapLevelClamp}
    fields:
      ["cudaTextureAddressMode addressMode[3]", cudaTextureFilterMode filterMode, cudaTextureReadMode readMode,
       int sRGB, "float borderColor[4]", int normalizedCoords, unsigned maxAnisotropy,
       cudaTextureFilterMode mipmapFilterMode, float mipmapLevelBias, float minMipmapLevelClamp,
       float maxMipmapLevelClamp]

functions:
  cudaMalloc3D(cudaPitchedPtr* box, cudaExtent extent):
    MemAllocBox(box, extent.width, extent.height, extent.depth)
  cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind):
    calls: ChannelsDescribe((gpurtcChannels*)&result, x, y, z, w, kind)
    returns: cudaChannelFormatDesc
  cudaMallocArray:
    takes: >
      cudaArray_t* array, const cudaChannelFormatDesc* channels, size_t width, size_t height = 0,
      unsigned flags = 0
    calls: ArrayCreate(array, channels, width, height, 0, flags)
  cudaMalloc3DArray:
    takes: >
      cudaArray_t* array, const cudaChannelFormatDesc* channels, cudaExtent extent, unsigned flags = 0
    calls: ArrayCreate(array, channels, extent.width, extent.height, extent.depth, flags)
  cudaFreeArray(cudaArray_t array): ArrayDestroy
  cudaArrayGetInfo:
    takes: cudaChannelFormatDesc* channels, cudaExtent* extent, unsigned* flags, cudaArray_t array
    calls: ArrayDescribe
  cudaGetChannelDesc(cudaChannelFormatDesc* channels, cudaArray_const_t array):
    ArrayDescribe(channels, NULL, NULL, array)
  cudaMemcpy3D(const cudaMemcpy3DParms* copy): CopyVolume(copy, NULL, GPURTC_WAIT)
  cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent):
    FillBox((const gpurtcPitched*)&to, value, &extent.width, NULL, GPURTC_WAIT)
  cudaMemcpy2DToArray:
    takes: >
      cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width, size_t height,
      cudaMemcpyKind kind
    calls: >
      CopyArrayRows(to, x, y, from, pitch, width, height, GPURTC_COPY_TO_DEVICE, kind, NULL,
      GPURTC_WAIT)
  cudaMemcpy2DFromArray:
    takes: >
      void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height,
      cudaMemcpyKind kind
    calls: >
      CopyArrayRows(from, x, y, to, pitch, width, height, GPURTC_COPY_TO_HOST, kind, NULL,
      GPURTC_WAIT)
  cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream = 0):
    CopyVolume(copy, stream, GPURTC_QUEUE)
  cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream = 0):
    FillBox((const gpurtcPitched*)&to, value, &extent.width, stream, GPURTC_QUEUE)
  cudaMemcpy2DToArrayAsync:
    takes: >
      cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width, size_t height,
      cudaMemcpyKind kind, cudaStream_t stream = 0
    calls: >
      CopyArrayRows(to, x, y, from, pitch, width, height, GPURTC_COPY_TO_DEVICE, kind, stream,
      GPURTC_QUEUE)
  cudaMemcpy2DFromArrayAsync:
    takes: >
      void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height,
      cudaMemcpyKind kind, cudaStream_t stream = 0
    calls: >
      CopyArrayRows(from, x, y, to, pitch, width, height, GPURTC_COPY_TO_HOST, kind, stream,
      GPURTC_QUEUE)
  cudaMemcpyToArray:
    takes: cudaArray_t to, size_t x, size_t y, const void* from, size_t size, cudaMemcpyKind kind
    calls: CopyArrayBytes(to, x, y, from, size, GPURTC_COPY_TO_DEVICE, kind, NULL, GPURTC_WAIT)
  cudaMemcpyFromArray:
    takes: void* to, cudaArray_const_t from, size_t x, size_t y, size_t size, cudaMemcpyKind kind
    calls: CopyArrayBytes(from, x, y, to, size, GPURTC_COPY_TO_HOST, kind, NULL, GPURTC_WAIT)

  cudaCreateTextureObject:
    takes: >
      cudaTextureObject_t* texture, const cudaResourceDesc* resource, const cudaTextureDesc* how,
      const cudaResourceViewDesc* view
    calls: TextureCreate
  cudaDestroyTextureObject(cudaTextureObject_t texture): TextureDestroy
  cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource):
    SurfaceCreate
  cudaDestroySurfaceObject(cudaSurfaceObject_t surface): TextureDestroy
