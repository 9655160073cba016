# acBLASLt of SAIL SDK 2.1.1. It has no algorithm attributes, and no complex types.
--- !documented
format: 1
extends: !assumed [common/lt_nvidia.yaml]
rename: !seen {cublas: acblas, CUBLAS: ACBLAS, cuda: hggc}
builds_on: hggc/acblas.yaml
name: acblasLt
api: hggc
profile: ppu
files: !seen [libacblasLt.so]

conversions: !assumed
  KERNEL_LIMITS: false
  FP8_ARCHITECTURES: '"ppu0015"'
  TYPE_LIST: >
    "hhhhhh hhhhss hhssss bbbbss bbssss ssssss dddddd qqiiii qqqqis qqssss "
    "eessss eehhss eehess eebbss eebess efssss efhhss efhess efhfss efbbss efbess efbfss "
    "fessss fehhss fehess fehfss febbss febess febfss"
