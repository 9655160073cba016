# rocm_agent_enumerator and amdgpu-arch, which build systems ask for the architectures to build.
--- !documented
format: 1

options:
  -h --help: {sets: help}
  -name: {shows: targets}
  -t: {takes: GPU}  # CMake passes it.

reports:
  summary: {device: "${architecture}\n"}
  targets: {device: "${target}\n"}
