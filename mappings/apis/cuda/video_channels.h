// Appended to the header of CUDA's runtime. No array can have this format.

#ifdef __cplusplus
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
  return cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindNV12);
}
#endif
