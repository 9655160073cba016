# The runtime of MUSA SDK 5.2.0. Its device properties have CUDA 12's size, and its
# numbers and layouts are assumed to be CUDA 12's. SDK 4's libmusart.so.4 has CUDA 11's.
format: 1
extends: !assumed
  - common/runtime_cuda12.yaml
  - common/runtime_entry_points.yaml
  - common/runtime_peer_boxes.yaml
  - common/runtime_queries.yaml
  - common/runtime_parts.yaml
rename: !seen {Nvlink: Mtlink, cuda: musa, Cuda: Musa, CUDA: MUSA, ^CU: MU}
name: musart
api: musa
profile: musa
files: !seen [libmusart.so.5, libmusart.so]
archive: !seen libmusart_static.a

header:
  wrappers: !seen {library_types.h: [__MUSA_LIBRARY_TYPES_H__]}

conversions: !seen {driver_file: '"libmusa.so.1"', driver_lookup: '"muGetProcAddress_v2"'}

macros: !assumed {MUSART_VERSION: 50200}

# C99 would not let a program include both this and CUDA's.
types: !assumed {libraryPropertyType_t: ~}
