# The options that nvcc and hgcc share.
# docs/internals/schemas.md explains the keys.
--- !documented
format: 1

# What these compilers take and Clang would refuse or warn of.
clang_arguments: !seen
  [-Wno-c++11-narrowing, -Wno-return-mismatch, -Wno-register, -Wno-parentheses, -Wno-vla-cxx-extension,
   -Wno-writable-strings, -Wno-invalid-constexpr, -Wno-unknown-warning-option, -D__GPURTC_REGISTERS_FIRST,
   -Wno-missing-template-arg-list-after-template-kw, -Wno-invalid-specialization,
   # Projects set -Werror for GCC, the vendor's host compiler, whose -Wall and -Wextra have none of these.
   -Wno-error=absolute-value, -Wno-error=bitwise-instead-of-logical, -Wno-error=braced-scalar-init,
   -Wno-error=deprecated-literal-operator, -Wno-error=gnu, -Wno-error=implicit-const-int-float-conversion,
   -Wno-error=inconsistent-missing-override, -Wno-error=instantiation-after-specialization,
   -Wno-error=literal-conversion, -Wno-error=mismatched-tags, -Wno-error=missing-braces,
   -Wno-error=missing-prototypes, -Wno-error=nested-anon-types, -Wno-error=overloaded-virtual,
   -Wno-error=pass-failed, -Wno-error=self-assign, -Wno-error=tautological-constant-out-of-range-compare,
   -Wno-error=undefined-var-template, -Wno-error=unnecessary-virtual-specifier,
   -Wno-error=unneeded-internal-declaration, -Wno-error=unreachable-code-aggressive,
   -Wno-error=unused-const-variable, -Wno-error=unused-lambda-capture, -Wno-error=unused-private-field]

# The host compiler's instruments and arithmetic leave device code alone.
host_only_arguments:
  [-fcf-protection*, -fsanitize*, -fstack-protector*, -fstack-clash-protection, -fprofile-*, -ftest-coverage,
   -fcoverage-mapping, --coverage, -pg, -finstrument-functions*, -gsplit-dwarf, -ftrapv,
   -ffast-math, -Ofast, -funsafe-math-optimizations, -ffinite-math-only, -fassociative-math, -freciprocal-math,
   -fno-signed-zeros, -frounding-math, -ffp-*]
# These tune GCC or are about its own steps, and do not change what a program means.
ignored_arguments:
  [-fno-gnu-unique, -fvar-tracking*, -fno-var-tracking*, -fipa-*, -fno-ipa-*, -ftree-loop-*, -fno-tree-loop-*,
   -floop-*, -fgraphite*, -fopt-info*, -fvect-cost-model=*, -fno-aggressive-loop-optimizations, -fno-lifetime-dse,
   -fno-canonical-system-headers, -fabi-version=*, -fconcepts*, -fdiagnostics-plain-output, -Wfatal-errors,
   -save-temps*, --save-temps*, -fno-integrated-as, -ftime-trace*]

value_forms: [equals, next]
options:
  --version -V: {sets: phase, to: version}
  --help -h: {sets: phase, to: help}
  --preprocess -E: {sets: phase, to: preprocess}
  --compile -c: {sets: phase, to: compile}
  --fatbin -fatbin: {sets: phase, to: fat_binary}
  --device-link -dlink: {sets: phase, to: device_link}
  --lib -lib: {sets: phase, to: archive}
  --link -link: no_effect
  --device-c -dc: {sets: phase, to: compile, also: {relocatable: true}}
  --device-w -dw: {sets: phase, to: compile, also: {relocatable: false}}
  --run -run: run
  --run-args -run-args: {sets: run_argument, takes: .*, split: options}
  --output-file -o: {sets: output, takes: .*}
  --output-directory -odir: {sets: output_folder, takes: .*}
  --x -x: {sets: language, takes: .*}
  --options-file -optf: {sets: options_file, takes: .*, split: commas}
  --verbose -v: verbose
  --dryrun -dryrun: dry_run
  ? --forward-unknown-to-host-compiler -forward-unknown-to-host-compiler --forward-unknown-to-host-linker
    -forward-unknown-to-host-linker --forward-unknown-opts -forward-unknown-opts
  : forward_unknown
  --default-stream -default-stream: {sets: default_stream, takes: legacy|null|per-thread}

  --include-path -I: {sets: clang_flag, takes: .*, forms: &joined [equals, next, joined], split: commas, as: [-I$]}
  --system-include -isystem: {sets: clang_flag, takes: .*, split: commas, as: [-isystem$]}
  --pre-include -include: {sets: clang_flag, takes: .*, split: commas, as: [--include=$]}
  --define-macro -D: {sets: clang_flag, takes: .*, forms: *joined, split: commas, as: [-D$]}
  --undefine-macro -U: {sets: clang_flag, takes: .*, forms: *joined, split: commas, as: [-U$]}
  --std -std: {sets: clang_flag, takes: 'c\+\+(03|11|14|17|20)', as: [-std=$]}
  --ftemplate-depth -ftemplate-depth: {sets: clang_flag, takes: .*, as: [-ftemplate-depth=$]}
  --disable-warnings -w: {sets: clang_flag, to: -w}
  --Wno-deprecated-declarations -Wno-deprecated-declarations: {sets: clang_flag, to: -Wno-deprecated-declarations}
  --no-exceptions -noeh: {sets: clang_flag, to: -fno-exceptions}
  --compiler-options -Xcompiler: {sets: host_compiler_flag, takes: .*, split: options}
  --optimize -O: {sets: host_flag, takes: "[0-4]", forms: &digits [equals, next, digits], as: [-O$]}
  -Os: host_flag
  --profile -pg: {sets: host_flag, to: -pg}
  --debug -g: {sets: host_flag, to: -g}

  --generate-dependencies -M: {sets: dependencies, to: all, also: {phase: dependencies}}
  --generate-nonsystem-dependencies -MM: {sets: dependencies, to: user, also: {phase: dependencies}}
  --generate-dependencies-with-compile -MD: {sets: dependencies, to: all}
  --generate-nonsystem-dependencies-with-compile -MMD: {sets: dependencies, to: user}
  --generate-dependency-targets -MP: {sets: dependencies, to: phony}
  --dependency-output -dependency-output -MF: {sets: dependencies, takes: .*, as: [file=$]}
  --dependency-target-name -dependency-target-name -MT: {sets: dependencies, takes: .*, as: [target=$]}

  --library -l: {sets: link_flag, takes: .*, forms: *joined, split: commas, as: [-l$]}
  --library-path -L: {sets: link_flag, takes: .*, forms: *joined, split: commas, as: [-L$]}
  --linker-options -Xlinker: {sets: link_flag, takes: .*, split: options, as: [-Xlinker, $]}
  --shared -shared: {sets: host_flag, to: -shared}

  --relocatable-device-code -rdc: {sets: relocatable, takes: true|false}
  --ftz -ftz: {sets: flush_denormals, takes: true|false}
  --fmad -fmad: {sets: contract, takes: true|false}
  --prec-div -prec-div: {sets: precise_division, takes: true|false}
  --prec-sqrt -prec-sqrt: {sets: precise_sqrt, takes: true|false}
  --use_fast_math -use_fast_math: {sets: fast_math, implies: [--ftz=true, --prec-div=false, --prec-sqrt=false]}
  --generate-line-info -lineinfo: line_info
  --device-debug -G: debug_info

  # Clang is the host compiler.
  --compiler-bindir -ccbin --ccbin -compiler-bindir: {sets: no_effect, takes: .*}
  --machine -m: {sets: no_effect, takes: "64", forms: *digits}
  --allow-unsupported-compiler -allow-unsupported-compiler: no_effect
  # These tune or report on a vendor's own stages.
  ? --maxrregcount -maxrregcount --dopt -dopt --keep-dir -keep-dir --Werror -Werror --compress-mode
    -compress-mode --diag-suppress -diag-suppress --diag-warn -diag-warn --diag-error -diag-error --split-compile
    -split-compile --ftemplate-backtrace-limit -ftemplate-backtrace-limit --archive-options -Xarchive
    --optimization-info -opt-info --Ofast-compile -Ofc --split-compile-extended -split-compile-extended --time -time
    --fdevice-time-trace -fdevice-time-trace --brief-diagnostics -brief-diag --jump-table-density -jtd
    --device-stack-protector -device-stack-protector --frandom-seed -frandom-seed --archiver-binary -arbin
    --libdevice-directory -ldir --target-directory -target-dir --host-linker-script -hls
  : {sets: no_effect, takes: .*}
  --threads -t: {sets: no_effect, takes: "[0-9]+", forms: *digits}
  ? --dlink-time-opt -dlto --keep -keep --save-temps -save-temps --restrict -restrict --resource-usage -res-usage
    --extra-device-vectorization -extra-device-vectorization --Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets
    --Wreorder -Wreorder --source-in-ptx -src-in-ptx
    --display-error-number -err-no --no-compress -no-compress --no-device-link -nodlink
    --no-display-error-number -no-err-no --lto -lto --gen-opt-lto -gen-opt-lto --objdir-as-tempdir -objtemp --m64
    --use-local-env -use-local-env --dont-use-profile -noprof --jobserver -jobserver
    --keep-device-functions -keep-device-functions --Wdefault-stream-launch -Wdefault-stream-launch
    --Wmissing-launch-bounds -Wmissing-launch-bounds --Wext-lambda-captures-this -Wext-lambda-captures-this
    --no-host-device-initializer-list -nohdinitlist --no-host-device-move-forward -nohdmoveforward
    --augment-host-linker-script -aug-hls
  : no_effect
  ? --relocatable-link -r --relocatable-ptx -reloc-ptx --extensible-whole-program -ewp --clean-targets -clean
    --fdevice-syntax-only -fdevice-syntax-only --sanitize -sanitize
  : unsupported
