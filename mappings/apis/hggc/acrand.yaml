# acRAND of SAIL SDK 2.1.1. Its release notes list three generators, the legacy ordering, and no discrete
# distribution. Its numbers and sequences are assumed to be cuRAND's.
format: 1
extends: !assumed [common/rand.yaml]
rename: !seen {curand: acrand, CURAND: ACRAND, cuda: hggc}
name: acrand
api: hggc
profile: ppu
files: !seen [libacrand.so]

macros: !assumed {ACRAND_VERSION: 10000}

enums:
  acrandOrdering_t:
    values: !assumed {PSEUDO_DEFAULT: [101, GPURTC_RANDOM_ORDERING_LEGACY]}

conversions: !documented {first_ordering: GPURTC_RANDOM_ORDERING_LEGACY}
