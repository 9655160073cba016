// Asynchronous copies, which here finish at once: cuda_pipeline.h and its
// twins.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_PIPELINE_H_
#define GPURTC_RTC_HEADERS_LIBRARY_PIPELINE_H_

__GPURTC_DEVICE void __pipeline_memcpy_async(void* to, const void* from,
                                             size_t size, size_t zeros = 0) {
  memcpy(to, from, size - zeros);
  memset((char*)to + size - zeros, 0, zeros);
}
__GPURTC_DEVICE void __pipeline_commit() {}
__GPURTC_DEVICE void __pipeline_wait_prior(size_t) {}

#endif  // GPURTC_RTC_HEADERS_LIBRARY_PIPELINE_H_
