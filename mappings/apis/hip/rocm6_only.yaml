# What HIP 6.3 has and HIP 7 has not.
--- !documented
format: 1

header:
  appendix:
    extended_host_alloc: hip/extended_host_alloc.h

macros:
  hipExtHostAllocNumaUser: 0x20000000
  hipExtHostAllocCoherent: 0x40000000
  hipExtHostAllocNonCoherent: 0x80000000

enums:
  hipLimit_t: {only_declared: {Range: 3}}
  hipJitOption: {only_declared: {NumOptions: 17}}
  hipGraphNodeType: {only_declared: {Count: 14}}

functions:
  hipExtHostAlloc(void** address, size_t size, unsigned flags):
    MemAllocPinnedWithGrain(address, size, flags & 0x1fffffff, flags >> 31)
