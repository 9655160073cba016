# The driver's calls that read back the descriptors of arrays and textures, in CUDA's spelling.
--- !documented
format: 1

functions:
  cuArray3DGetDescriptor_v2(CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray array): ArrayDescribeCoded
  cuArrayGetDescriptor_v2(CUDA_ARRAY_DESCRIPTOR* shape, CUarray array):
    before: gpurtcCodedArray found;
    calls: "ArrayDescribeCoded(shape ? &found : NULL, array)"
    after: >
      if (code == 0) *shape = (CUDA_ARRAY_DESCRIPTOR){found.width, found.height, found.format, found.channel_count};
  cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUtexObject texture):
    before: if (resource) __builtin_memset(resource, 0, sizeof *resource);
    calls: TextureGetResourceCoded
  cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC* how, CUtexObject texture):
    before: gpurtcSampling s;
    calls: "TextureGetSampling(how ? &s : NULL, texture)"
    after: >
      if (code == 0) *how = (CUDA_TEXTURE_DESC){{s.addressing[0], s.addressing[1], s.addressing[2]}, s.filter,
      (s.normalizes_integers ? 0 : CU_TRSF_READ_AS_INTEGER) | (s.normalized_coordinates ? CU_TRSF_NORMALIZED_COORDINATES
      : 0),
      s.max_anisotropy, s.mipmap_filter, s.mipmap_bias, s.min_mipmap_level, s.max_mipmap_level,
      {s.border[0], s.border[1], s.border[2], s.border[3]}, {0}};
