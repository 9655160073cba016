# The runtime's calls that read back a texture's descriptors and a kernel node's attributes, in CUDA's spelling.
--- !documented
format: 1

functions:
  cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t texture):
    before: if (resource) __builtin_memset(resource, 0, sizeof *resource);
    calls: TextureGetResource
  cudaGetTextureObjectTextureDesc(cudaTextureDesc* how, cudaTextureObject_t texture):
    before: if (how) __builtin_memset(how, 0, sizeof *how);
    calls: TextureGetSampling
  cudaGraphKernelNodeGetAttribute:
    takes: cudaGraphNode_t node, cudaLaunchAttributeID attribute, cudaLaunchAttributeValue* value
    calls: NodeGetAttribute
  cudaGraphKernelNodeSetAttribute:
    takes: cudaGraphNode_t node, cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue* value
    calls: NodeSetAttribute
