# The options of hipcc and mcc, which are Clang's. One that is not listed goes to
# Clang, which names it if it is unknown. docs/single-source.md explains the keys.
--- !documented
format: 1
forwards_unknown_options: true
binary_suffix: .out

options:
  --version: {does: phase, as: [version]}
  --help -h: {does: phase, as: [help]}
  -E: {does: phase, as: [preprocess]}
  -c: {does: phase, as: [compile]}
  --genco --cuda-device-only --offload-device-only: {does: phase, as: [fat_binary]}
  --emit-static-lib: {does: phase, as: [archive]}
  -o: {does: output, takes: value}
  -x: {does: language, takes: value}
  -v: {does: implies, as: [--gpurtc-verbose, -Xarch_host, -v]}
  --gpurtc-verbose: {does: switch, as: [verbose]}
  -g -ggdb: {does: implies, as: [--gpurtc-device-debug, -Xarch_host, -g]}
  --gpurtc-device-debug: {does: switch, as: [device_debug]}
  "-###": {does: switch, as: [dry_run]}

  -I -D -U -include -isystem -iquote -idirafter -imacros -Xclang --sysroot: {does: all, takes: value}
  -Xarch_host: {does: host, takes: value, as: [$]}
  -M: {does: implies, as: [-E, -Xarch_host, -M]}
  -MM: {does: implies, as: [-E, -Xarch_host, -MM]}
  -MD -MMD -MP -shared -static-libstdc++ -rdynamic -fopenmp: host
  -MF -MT -MQ: {does: host, takes: value}
  -l -L -Wl, -Xlinker: {does: link, takes: value}

  --offload-arch --cuda-gpu-arch: {does: architecture, takes: list}
  -fgpu-rdc: {does: device, as: [relocatable=true]}
  -fno-gpu-rdc: {does: device, as: [relocatable=false]}
  --gpu-max-threads-per-block: {does: device, takes: value, as: [launch_bound=$]}
  -fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero: {does: device, as: [flush_denormals=true]}
  -ffast-math: {does: device, as: [fast_math=true, precise_division=false, precise_sqrt=false]}
  -ffp-contract=off: {does: device, as: [contract=false]}

  # These tune a vendor's code generator.
  -mllvm -Xoffload-linker -Xarch_device: {does: no_effect, takes: value}
  --save-temps -save-temps: no_effect
  -S -emit-llvm: unsupported
