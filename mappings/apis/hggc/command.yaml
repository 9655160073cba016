# hgcc of SAIL SDK 2.1.1.
# docs/internals/schemas.md explains the keys.
--- !documented
format: 1
extends: common/nvcc_options.yaml
commands: {hgcc: [.hg]}
languages: [hg]
profile: ppu
binary_suffix: .hgbin

# Build systems search it for the last two lines.
version: !seen |
  hgcc: HGGC compiler driver, as gpurtc imitates it
  Release version 2.1.1
  Runtime API version v3

default_set: [ppu001, ppu0015]
architecture_names:
  ppu_10: [ppu001]
  ppu_15: [ppu0015]
  vm_10: [ppu001]
  vm_15: [ppu0015]
  all: [ppu001, ppu0015]
  all-ppu: [ppu001, ppu0015]
  all-vm: [ppu001, ppu0015]

prefix: hggc
runtime_header: hggc_runtime.h
default_runtime: shared
runtimes: !seen {shared: [-lhggcrt1, -lpthread]}
per_thread_macro: !assumed HGGC_API_PER_THREAD_DEFAULT_STREAM

macros: [__HGGC__, __HGGCCC__, __HGGCCC_VER_MAJOR__=2, __HGGCCC_VER_MINOR__=1, __HGGCCC_VER_BUILD__=1]
device_macros: [__HGGC_ARCH__=$NUMBER0]

value_forms: [equals, next]
options:
  --hgbin -hgbin: {sets: phase, to: binary}
  --gpu-architecture -arch: {sets: more_architectures, takes: .*, split: commas}
  --hgfatbinary-options -Xhgfatbin --hggcfrontend-options -Xhggcfe --hglink-options -Xhglink -Xllvm:
    {sets: no_effect, takes: .*}
  ? --extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda --extended_lambda
    --expt-relaxed-constexpr -expt-relaxed-constexpr
  : no_effect
  --hggc -hggc --bc -bc --opt-bc -opt-bc: unsupported
