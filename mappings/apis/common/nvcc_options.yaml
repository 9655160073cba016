# The options that nvcc and hgcc share. docs/internals/schemas.md explains the keys.
--- !documented
format: 1

# What these compilers take and Clang would refuse or warn of.
clang_arguments: !seen
  [-Wno-c++11-narrowing, -Wno-return-mismatch, -Wno-register, -Wno-parentheses, -Wno-vla-cxx-extension,
   -Wno-writable-strings, -Wno-invalid-constexpr, -Wno-unknown-warning-option, -D__GPURTC_REGISTERS_FIRST]

# The host compiler's instruments and arithmetic leave device code alone.
host_only_arguments:
  [-fcf-protection*, -fsanitize*, -fstack-protector*, -fstack-clash-protection, -fprofile-*, -ftest-coverage,
   -fcoverage-mapping, --coverage, -pg, -finstrument-functions*, -ftime-trace*, -gsplit-dwarf, -ftrapv,
   -ffast-math, -Ofast, -funsafe-math-optimizations, -ffinite-math-only, -fassociative-math, -freciprocal-math,
   -fno-signed-zeros, -frounding-math, -ffp-*]
# These tune GCC, and Clang does not know them.
ignored_arguments:
  [-fno-gnu-unique, -fvar-tracking*, -fno-var-tracking*, -fipa-*, -fno-ipa-*, -ftree-loop-*, -fno-tree-loop-*,
   -floop-*, -fgraphite*, -fopt-info*, -fvect-cost-model=*, -fno-aggressive-loop-optimizations, -fno-lifetime-dse,
   -fno-canonical-system-headers, -fabi-version=*, -fconcepts*, -fdiagnostics-plain-output]

options:
  --version -V: {does: phase, as: [version]}
  --help -h: {does: phase, as: [help]}
  --preprocess -E: {does: phase, as: [preprocess]}
  --compile -c: {does: phase, as: [compile]}
  --fatbin -fatbin: {does: phase, as: [fat_binary]}
  --device-link -dlink: {does: phase, as: [device_link]}
  --lib -lib: {does: phase, as: [archive]}
  --link -link: no_effect
  --device-c -dc: {does: phase, as: [compile], also: {does: device, as: [relocatable=true]}}
  --device-w -dw: {does: phase, as: [compile], also: {does: device, as: [relocatable=false]}}
  --run -run: {does: switch, as: [run]}
  --run-args -run-args: {does: run_argument, takes: options}
  --output-file -o: {does: output, takes: value}
  --output-directory -odir: {does: output_folder, takes: value}
  --x -x: {does: language, takes: value}
  --options-file -optf: {does: options_file, takes: list}
  --verbose -v: {does: switch, as: [verbose]}
  --dryrun -dryrun: {does: switch, as: [dry_run]}
  ? --forward-unknown-to-host-compiler -forward-unknown-to-host-compiler --forward-unknown-to-host-linker
    -forward-unknown-to-host-linker --forward-unknown-opts -forward-unknown-opts
  : {does: switch, as: [forward_unknown]}
  --default-stream -default-stream: {does: switch, takes: [legacy, "null", per-thread], as: [stream=$]}

  --include-path -I*: {does: all, takes: list, as: [-I$]}
  --system-include -isystem: {does: all, takes: list, as: [-isystem$]}
  --pre-include -include: {does: all, takes: list, as: [--include=$]}
  --define-macro -D*: {does: all, takes: list, as: [-D$]}
  --undefine-macro -U*: {does: all, takes: list, as: [-U$]}
  --std -std: {does: all, takes: [c++11, c++14, c++17, c++20], as: [-std=$]}
  --ftemplate-depth -ftemplate-depth: {does: all, takes: value, as: [-ftemplate-depth=$]}
  --disable-warnings -w: {does: all, as: [-w]}
  --Wno-deprecated-declarations -Wno-deprecated-declarations: {does: all, as: [-Wno-deprecated-declarations]}
  --no-exceptions -noeh: {does: all, as: [-fno-exceptions]}
  --compiler-options -Xcompiler: {does: host_compiler, takes: options}
  --optimize -ON: {does: host, takes: ["0", "1", "2", "3", "4"], as: [-O$]}
  -Os: host
  --profile -pg: {does: host, as: [-pg]}
  --debug -g: {does: host, as: [-g]}

  --generate-dependencies -M: {does: dependencies, as: [all], also: {does: phase, as: [dependencies]}}
  --generate-nonsystem-dependencies -MM: {does: dependencies, as: [user], also: {does: phase, as: [dependencies]}}
  --generate-dependencies-with-compile -MD: {does: dependencies, as: [all]}
  --generate-nonsystem-dependencies-with-compile -MMD: {does: dependencies, as: [user]}
  --generate-dependency-targets -MP: {does: dependencies, as: [phony]}
  --dependency-output -dependency-output -MF: {does: dependencies, takes: value, as: [file=$]}
  --dependency-target-name -dependency-target-name -MT: {does: dependencies, takes: value, as: [target=$]}

  --library -l*: {does: link, takes: list, as: [-l$]}
  --library-path -L*: {does: link, takes: list, as: [-L$]}
  --linker-options -Xlinker: {does: link, takes: options, as: [-Xlinker, $]}
  --shared -shared: {does: host, as: [-shared]}

  --relocatable-device-code -rdc: {does: device, takes: ["true", "false"], as: [relocatable=$]}
  --ftz -ftz: {does: device, takes: ["true", "false"], as: [flush_denormals=$]}
  --fmad -fmad: {does: device, takes: ["true", "false"], as: [contract=$]}
  --prec-div -prec-div: {does: device, takes: ["true", "false"], as: [precise_division=$]}
  --prec-sqrt -prec-sqrt: {does: device, takes: ["true", "false"], as: [precise_sqrt=$]}
  --use_fast_math -use_fast_math:
    {does: device, as: [fast_math=true, flush_denormals=true, precise_division=false, precise_sqrt=false]}
  --generate-line-info -lineinfo: {does: device, as: [line_info=true]}
  --device-debug -G: {does: switch, as: [device_debug]}

  # Clang is the host compiler, and always has these extensions.
  --compiler-bindir -ccbin --ccbin -compiler-bindir: {does: no_effect, takes: value}
  --machine -mN: {does: no_effect, takes: ["64"]}
  ? --extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda --extended_lambda
    --expt-relaxed-constexpr -expt-relaxed-constexpr --allow-unsupported-compiler -allow-unsupported-compiler
  : no_effect
  # These tune or report on a vendor's own stages.
  ? --maxrregcount -maxrregcount --dopt -dopt --threads -tN --keep-dir -keep-dir --Werror -Werror --compress-mode
    -compress-mode --diag-suppress -diag-suppress --diag-warn -diag-warn --diag-error -diag-error --split-compile
    -split-compile --ftemplate-backtrace-limit -ftemplate-backtrace-limit --archive-options -Xarchive
    --optimization-info -opt-info --Ofast-compile -Ofc --split-compile-extended -split-compile-extended --time -time
    --fdevice-time-trace -fdevice-time-trace --brief-diagnostics -brief-diag --jump-table-density -jtd
    --device-stack-protector -device-stack-protector --frandom-seed -frandom-seed --archiver-binary -arbin
    --libdevice-directory -ldir --target-directory -target-dir --host-linker-script -hls
  : {does: no_effect, takes: value}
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
