# The runtime's copies of boxes between devices, in CUDA's spelling.
--- !documented
format: 1

structs:
  cudaMemcpy3DPeerParms:
    fields:
      [cudaArray_t srcArray, cudaPos srcPos, cudaPitchedPtr srcPtr, int srcDevice, cudaArray_t dstArray, cudaPos dstPos,
       cudaPitchedPtr dstPtr, int dstDevice, cudaExtent extent]

views:
  peer_copy: >
    (gpurtcVolumeCopy){
    {p->srcArray, {p->srcPos.x, p->srcPos.y, p->srcPos.z}, {p->srcPtr.ptr, p->srcPtr.pitch, p->srcPtr.xsize,
    p->srcPtr.ysize}},
    {p->dstArray, {p->dstPos.x, p->dstPos.y, p->dstPos.z}, {p->dstPtr.ptr, p->dstPtr.pitch, p->dstPtr.xsize,
    p->dstPtr.ysize}},
    {p->extent.width, p->extent.height, p->extent.depth}, GPURTC_COPY_ANY}

functions:
  cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy): >
    CopyVolumeBetweenDevices(peer_copy(copy), copy ? copy->dstDevice : 0, copy ? copy->srcDevice : 0, NULL, GPURTC_WAIT)
  cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream = 0): >
    CopyVolumeBetweenDevices(peer_copy(copy), copy ? copy->dstDevice : 0, copy ? copy->srcDevice : 0, stream,
    GPURTC_QUEUE)
