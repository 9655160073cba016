# The runtime's look-up of the driver's functions. A library that extends this file adds the conversions
# `driver_file` and `driver_lookup`: the driver's soname, and the symbol of its own look-up.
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
      GetDriverProcAddress(driver_file, driver_lookup, name, address, CUDART_VERSION, lookup_flags(flags), query)
  cudaGetDriverEntryPointByVersion:
    takes: >
      const char* name, void** address, unsigned version, unsigned long long flags, cudaDriverEntryPointQueryResult*
      query = 0
    calls: GetDriverProcAddress(driver_file, driver_lookup, name, address, version, lookup_flags(flags), query)
