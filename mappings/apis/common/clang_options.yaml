# The options of hipcc and mcc, which are Clang's. One that is not listed goes to
# Clang, which names it if it is unknown. docs/internals/schemas.md explains the keys.
--- !documented
format: 1
forwards_unknown_options: true
binary_suffix: .out
preprocesses_host_side: true

# Device code has none of these instruments.
host_only_arguments:
  [-fcf-protection*, -fsanitize*, -fstack-protector*, -fstack-clash-protection, -fprofile-*, -ftest-coverage,
   -fcoverage-mapping, --coverage, -pg, -finstrument-functions*, -ftime-trace*, -gsplit-dwarf]

options:
  --version: {does: phase, as: [version]}
  --help -h: {does: phase, as: [help]}
  -E: {does: phase, as: [preprocess]}
  -fsyntax-only: {does: phase, as: [syntax]}
  -c: {does: phase, as: [compile]}
  --genco --cuda-device-only --offload-device-only: {does: phase, as: [fat_binary]}
  --emit-static-lib: {does: phase, as: [archive]}
  -o*: {does: output, takes: value}
  -x*: {does: language, takes: value}
  -v: {does: switch, as: [verbose], also: host}
  -g -ggdb: {does: switch, as: [device_debug], also: host}
  "-###": {does: switch, as: [dry_run]}

  ? -I* -D* -U* -include -isystem -iquote -idirafter -imacros -iprefix -iwithprefix -isysroot --sysroot -B*
    -Xclang -Xpreprocessor --param
  : {does: all, takes: value}
  -Xarch_host: {does: host, takes: value, as: [$]}
  -shared -static-libstdc++ -rdynamic -fopenmp: host
  -target --target -Xassembler -MJ* -z -u -T -e -rpath: {does: host, takes: value}
  -l* -L* -Wl,* -Xlinker: {does: link, takes: value}

  -M: {does: dependencies, as: [all], also: {does: phase, as: [dependencies]}}
  -MM: {does: dependencies, as: [user], also: {does: phase, as: [dependencies]}}
  -MD: {does: dependencies, as: [all]}
  -MMD: {does: dependencies, as: [user]}
  -MP: {does: dependencies, as: [phony]}
  -MF*: {does: dependencies, takes: value, as: [file=$]}
  -MT*: {does: dependencies, takes: value, as: [target=$]}
  -MQ*: {does: dependencies, takes: value, as: [plain_target=$]}

  --offload-arch --cuda-gpu-arch: {does: architecture, takes: list}
  -fgpu-rdc: {does: device, as: [relocatable=true]}
  -fno-gpu-rdc: {does: device, as: [relocatable=false]}
  --gpu-max-threads-per-block: {does: device, takes: value, as: [launch_bound=$]}
  -fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero: {does: device, as: [flush_denormals=true]}
  -ffast-math: {does: device, as: [fast_math=true, precise_division=false, precise_sqrt=false], also: host}
  -ffp-contract=off: {does: device, as: [contract=false], also: host}

  # These tune a vendor's code generator.
  -mllvm -Xoffload-linker -Xarch_device: {does: no_effect, takes: value}
  --save-temps -save-temps: no_effect
  -S -emit-llvm: unsupported
