# The runtime's look-up of the driver's functions. The library that extends this file gives the `driver_file`.
--- !documented
format: 1

per_thread:
  also: [cudaGetDriverEntryPoint, cudaGetDriverEntryPointByVersion]

enums:
  cudaGetDriverEntryPointFlags:
    mirrors: gpurtcLookupFlags
    prefix: cudaEnable
    values: {Default: 0, LegacyStream: 1, PerThreadDefaultStream: 2}
  cudaDriverEntryPointQueryResult:
    mirrors: gpurtcLookupResult
    prefix: cudaDriverEntryPoint
    values: {Success: 0, SymbolNotFound: 1, VersionNotSufficent: [2, GPURTC_LOOKUP_VERSION_NOT_SUFFICIENT]}

conversions:
  lookup_flags(flags): >
    flags == cudaEnableDefault && site.per_thread_stream ? cudaEnablePerThreadDefaultStream : flags

functions:
  cudaGetDriverEntryPoint:
    takes: const char* name, void** address, unsigned long long flags, cudaDriverEntryPointQueryResult* query = 0
    calls: >
      GetDriverProcAddress(driver_file, "cuGetProcAddress_v2", name, address, CUDART_VERSION, lookup_flags(flags), query)
  cudaGetDriverEntryPointByVersion:
    takes: >
      const char* name, void** address, unsigned version, unsigned long long flags, cudaDriverEntryPointQueryResult*
      query = 0
    calls: GetDriverProcAddress(driver_file, "cuGetProcAddress_v2", name, address, version, lookup_flags(flags), query)
