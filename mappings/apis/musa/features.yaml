# What only some of Moore Threads' architectures have.
# docs/internals/schemas.md explains the keys.
--- !seen
format: 1
features:
  # The vendor's libraries call these only there.
  mma of 128 threads:
    architectures: [mp_22]
    builtins: [__musa_*mma_m32n32k*_mma]
