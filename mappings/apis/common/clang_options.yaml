# The options of hipcc and mcc, which are Clang's. One that is not listed goes to
# Clang, which names it if it is unknown.
# docs/internals/schemas.md explains the keys.
--- !documented
format: 1
forwards_unknown_options: true
binary_suffix: .out
preprocesses_host_side: true

# Device code has none of these instruments.
host_only_arguments:
  [-fcf-protection*, -fsanitize*, -fstack-protector*, -fstack-clash-protection, -fprofile-*, -ftest-coverage,
   -fcoverage-mapping, --coverage, -pg, -finstrument-functions*, -gsplit-dwarf]
# These are about Clang's own steps, and do not change the result.
ignored_arguments: [-save-temps=*, --save-temps=*, -fno-integrated-as, -no-integrated-as, -ftime-trace*]

value_forms: [equals, next]
options:
  --version: {sets: phase, to: version}
  --help -h: {sets: phase, to: help}
  -E: {sets: phase, to: preprocess}
  -fsyntax-only: {sets: phase, to: syntax}
  -c: {sets: phase, to: compile}
  --genco --cuda-device-only --offload-device-only: {sets: phase, to: fat_binary}
  --emit-static-lib: {sets: phase, to: archive}
  -o: {sets: output, takes: .*, forms: &joined [equals, next, joined]}
  -x: {sets: language, takes: .*, forms: *joined}
  -v: {sets: host_flag, also: {verbose: true}}
  -g -ggdb: {sets: host_flag, also: {debug_info: true}}
  "-###": dry_run

  ? -I -D -U -include -isystem -iquote -idirafter -imacros -iprefix -iwithprefix -isysroot --sysroot -B
    -Xclang -Xpreprocessor --param
  : {sets: clang_flag, takes: .*, forms: *joined}
  -Xarch_host: {sets: host_flag, takes: .*, as: [$]}
  -shared -static-libstdc++ -rdynamic -fopenmp: host_flag
  -target --target -Xassembler -z -u -T -e -rpath: {sets: host_flag, takes: .*}
  -MJ: {sets: host_flag, takes: .*, forms: *joined}
  -l -L -Wl, -Xlinker: {sets: link_flag, takes: .*, forms: *joined}

  -M: {sets: dependencies, to: all, also: {phase: dependencies}}
  -MM: {sets: dependencies, to: user, also: {phase: dependencies}}
  -MD: {sets: dependencies, to: all}
  -MMD: {sets: dependencies, to: user}
  -MP: {sets: dependencies, to: phony}
  -MF: {sets: dependencies, takes: .*, forms: *joined, as: [file=$]}
  -MT: {sets: dependencies, takes: .*, forms: *joined, as: [target=$]}
  -MQ: {sets: dependencies, takes: .*, forms: *joined, as: [plain_target=$]}

  --offload-arch --cuda-gpu-arch: {sets: more_architectures, takes: .*, split: commas}
  -fgpu-rdc: relocatable
  -fno-gpu-rdc: {sets: relocatable, to: false}
  --gpu-max-threads-per-block: {sets: launch_bound, takes: "[0-9]+"}
  -fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero: flush_denormals
  -ffast-math: {sets: host_flag, also: {fast_math: true, precise_division: false, precise_sqrt: false}}
  -ffp-contract=off: {sets: host_flag, also: {contract: false}}

  # These tune a vendor's code generator.
  -mllvm -Xoffload-linker -Xarch_device: {sets: no_effect, takes: .*}
  --save-temps -save-temps: no_effect
  -emit-llvm: {sets: phase, to: bitcode}
  -S: unsupported
