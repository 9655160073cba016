# __nvcc_device_query, which makefiles ask for the architecture to build.
--- !seen
format: 1

options:
  -h --help: {sets: help}

reports:
  summary: {device: "${major}${minor}"}
