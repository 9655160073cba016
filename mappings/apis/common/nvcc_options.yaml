# The options that nvcc and hgcc share. docs/single-source.md explains the keys.
--- !documented
format: 1

# What these compilers take and Clang would refuse or warn of.
clang_arguments: !seen
  [-Wno-c++11-narrowing, -Wno-return-mismatch, -Wno-register, -Wno-parentheses, -Wno-vla-cxx-extension,
   -Wno-writable-strings, -Wno-invalid-constexpr, -Wno-unknown-warning-option]

options:
  --version -V: {does: phase, as: [version]}
  --help -h: {does: phase, as: [help]}
  --preprocess -E: {does: phase, as: [preprocess]}
  --compile -c: {does: phase, as: [compile]}
  --fatbin -fatbin: {does: phase, as: [fat_binary]}
  --device-link -dlink: {does: phase, as: [device_link]}
  --lib -lib: {does: phase, as: [archive]}
  --link -link: no_effect
  --device-c -dc: {does: implies, as: [-c, -rdc=true]}
  --device-w -dw: {does: implies, as: [-c, -rdc=false]}
  --output-file -o: {does: output, takes: value}
  --x -x: {does: language, takes: value}
  --options-file -optf: {does: options_file, takes: list}
  --verbose -v: {does: switch, as: [verbose]}
  --dryrun -dryrun: {does: switch, as: [dry_run]}
  ? --forward-unknown-to-host-compiler -forward-unknown-to-host-compiler --forward-unknown-to-host-linker
    -forward-unknown-to-host-linker --forward-unknown-opts -forward-unknown-opts
  : {does: switch, as: [forward_unknown]}
  --default-stream -default-stream: {does: switch, takes: [legacy, "null", per-thread], as: [stream=$]}

  --include-path -I: {does: all, takes: list, as: [-I$]}
  --system-include -isystem: {does: all, takes: list, as: [-isystem$]}
  --pre-include -include: {does: all, takes: list, as: [--include=$]}
  --define-macro -D: {does: all, takes: list, as: [-D$]}
  --undefine-macro -U: {does: all, takes: list, as: [-U$]}
  --std -std: {does: all, takes: [c++11, c++14, c++17, c++20], as: [-std=$]}
  --ftemplate-depth -ftemplate-depth: {does: all, takes: value, as: [-ftemplate-depth=$]}
  --disable-warnings -w: {does: all, as: [-w]}
  # The host's options may define macros, which both passes must see.
  --compiler-options -Xcompiler: {does: all, takes: list, as: [$]}
  --optimize -O: {does: host, takes: ["0", "1", "2", "3", s], as: [-O$]}
  --debug -g: {does: host, as: [-g]}

  --generate-dependencies -M: {does: implies, as: [-E, -Xcompiler=-M]}
  --generate-nonsystem-dependencies -MM: {does: implies, as: [-E, -Xcompiler=-MM]}
  --generate-dependencies-with-compile -MD: {does: host, as: [-MD]}
  --generate-nonsystem-dependencies-with-compile -MMD: {does: host, as: [-MMD]}
  --generate-dependency-targets -MP: {does: host, as: [-MP]}
  --dependency-output -dependency-output -MF: {does: host, takes: value, as: [-MF$]}
  --dependency-target-name -dependency-target-name -MT: {does: host, takes: value, as: [-MT$]}

  --library -l: {does: link, takes: list, as: [-l$]}
  --library-path -L: {does: link, takes: list, as: [-L$]}
  --linker-options -Xlinker: {does: link, takes: list, as: [-Xlinker, $]}
  --shared -shared: {does: host, as: [-shared]}

  --gpu-architecture -arch: {does: architecture, takes: list}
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
  --machine -m: {does: no_effect, takes: ["64"]}
  ? --extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda --extended_lambda
    --expt-relaxed-constexpr -expt-relaxed-constexpr --allow-unsupported-compiler -allow-unsupported-compiler
  : no_effect
  # These tune or report on a vendor's own stages.
  ? --maxrregcount -maxrregcount --dopt -dopt --threads -t --keep-dir -keep-dir --Werror -Werror --compress-mode
    -compress-mode --diag-suppress -diag-suppress --diag-warn -diag-warn --diag-error -diag-error --split-compile
    -split-compile --ftemplate-backtrace-limit -ftemplate-backtrace-limit --archive-options -Xarchive
  : {does: no_effect, takes: value}
  ? --dlink-time-opt -dlto --keep -keep --save-temps -save-temps --restrict -restrict --resource-usage -res-usage
    --extra-device-vectorization -extra-device-vectorization --Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets
    --Wno-deprecated-declarations -Wno-deprecated-declarations --Wreorder -Wreorder --source-in-ptx -src-in-ptx
    --display-error-number -err-no --no-compress -no-compress --no-device-link -nodlink
  : no_effect
  --run -run: unsupported
