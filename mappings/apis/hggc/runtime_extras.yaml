# What T-Head's manuals and code show of both runtime APIs, beyond the calls that CUDA's mirrors share.
--- !seen
format: 1
extends:
  - common/runtime_entry_points.yaml
  - common/runtime_libraries.yaml
  - common/runtime_parts.yaml
  - common/runtime_peer_boxes.yaml
  - common/annotations.yaml
rename: {nvtx: hgtx, NVTX: HGTX, nvTools: hgTools}

conversions: {driver_file: '"libhggc.so"', driver_lookup: '"hgGetProcAddress_v2"'}
