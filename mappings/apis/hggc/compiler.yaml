# HGRTC 2.1. docs/internals/schemas.md explains the keys.
format: 1
extends: hggc/features.yaml

architectures:
  ppu001: !documented {number: !assumed 10}
  ppu0015: !documented {number: !assumed 15}
foreign_architecture: !assumed {name: ppu001, major: 8, minor: 0}
default_standard: !documented 17

value_forms: !documented [equals, next, spaced]
options: !documented
  --ppu-arch= --ppu-arch: {sets: architecture, takes: "[^:]+"}
  --std -std: {sets: standard, takes: 'c(\+\+)?(11|14|17)|c\+\+20'}
  --define-macro -D: {sets: define, takes: .*, forms: [equals, next, joined, spaced]}
  --undefine-macro -U: {sets: undefine, takes: .*, forms: [equals, next, joined, spaced]}
  --include-path -I: {sets: include_path, takes: .*, forms: [equals, next, joined, spaced]}
  --pre-include -include: {sets: pre_include, takes: .+}
  --no-source-include -no-source-include: {sets: search_program_folder, to: false}
  --device-as-default-execution-space -default-device: default_device
  --device-int128 -device-int128: int128
  --builtin-move-forward -builtin-move-forward: {sets: builtin_move_forward, takes: true|false}
  --builtin-initializer-list -builtin-initializer-list: {sets: builtin_initializer_list, takes: true|false}
  --ftz -ftz: {sets: flush_denormals, takes: true|false}
  --fmad -fmad: {sets: contract, takes: true|false}
  --prec-div -prec-div: {sets: precise_division, takes: true|false}
  --prec-sqrt -prec-sqrt: {sets: precise_sqrt, takes: true|false}
  --use_fast_math -use_fast_math: {sets: fast_math, implies: [--ftz=true, --prec-div=false, --prec-sqrt=false]}
  --relocatable-device-code -rdc: {sets: relocatable, takes: true|false}
  --device-c -dc: relocatable
  --device-w -dw: {sets: relocatable, to: false}
  --dlink-time-opt -dlto: {sets: link_time_ir, implies: [-dc]}
  --device-debug -G: debug_info
  --generate-line-info -lineinfo: line_info
  --no-cache -no-cache: {sets: cache, to: false}
  --disable-warnings -w: {sets: warnings, to: false}
  --diag-suppress -diag-suppress: !seen {sets: suppress_diagnostics, takes: "[0-9a-z_,]+"}
  --time -time: {sets: time_file, takes: .+}
  # The manuals also give -o, -O and a bare -dopt as short forms. One report says that HGRTC refuses -O3, so they are left out.
  --output-file -output-file: {sets: unsupported, takes: .+}
  --dopt -dopt: {sets: no_effect, takes: " ?on|true|false"}
  --opt-level: {sets: no_effect, takes: "[0-3]"}
  --maxrregcount -maxrregcount: {sets: no_effect, takes: "[0-9]+"}
  --ppu-tuning-options --ptxas-options: !seen {sets: no_effect, takes: .+}
  --math_custom_cfg -math_custom_cfg: {sets: no_effect, takes: .+}
  --pch -pch: automatic_pch
  --create-pch -create-pch: {sets: create_pch, takes: .+}
  --use-pch -use-pch: {sets: use_pch, takes: .+}
  --pch-dir -pch-dir: {sets: pch_folder, takes: .+}
  --pch-verbose -pch-verbose: {sets: pch_verbose, takes: true|false}
  --pch-messages -pch-messages: {sets: pch_messages, takes: true|false}
  --instantiate-templates-in-pch -instantiate-templates-in-pch: {sets: pch_instantiates_templates, takes: true|false}
conflicts: !assumed [[-pch, -create-pch], [-pch, -use-pch], [-create-pch, -use-pch]]

macros:
  [!documented __HGGCCC_RTC__, !documented __HGGC_ARCH__=$NUMBER0, !assumed __HGGC__, !assumed __HGGCCC__,
   !assumed __HGGCCC_VER_MAJOR__=2, !assumed __HGGCCC_VER_MINOR__=1, !assumed __HGGCCC_VER_BUILD__=1]
relocatable_macros: !documented [__HGGCCC_RDC__]

prelude: cuda
prelude_tail: hggc_tail.h
headers: !seen
  hggc_fp16.h: fp16.h
  hggc_bf16.h: bf16.h
  hggc_fp8.h: fp8.h
  hggc_pipeline.h: pipeline.h
  hggc_pipeline_primitives.h: pipeline.h
  hggc_awbarrier_primitives.h: pipeline.h
  hggc/barrier: barrier.h
  hggc/std/cstddef: standard.h
  hggc/std/cstdint: standard.h
  hggc/std/limits: standard.h
  hggc/std/type_traits: standard.h
  hggc/std/utility: standard.h
  acComplex.h: complex.h
  acrand_kernel.h: random/acrand.h
  hggc_mma.h: mma.h
  cooperative_groups.h: cooperative_groups.h
  cooperative_groups/memcpy_async.h: collectives.h
  cooperative_groups/reduce.h: collectives.h
  cooperative_groups/scan.h: collectives.h
assembly: !documented
  prefix: ppu.
  constraints: {C: X, b: c}
  modifiers:
    {rtte: rn, rtta: rna, rtz: rz, rtn: rm, rtp: rp, irtte: rni, irtz: rzi, irtn: rmi, irtp: rpi,
     cmp: set, cmpp: setp, awbar: mbarrier, blk: cta, "shared::blk": shared,
     co: cc, add.ci: addc, sub.ci: subc, mad.ci: !assumed madc, mad.lo.ci: !assumed madc.lo, mad.hi.ci: !assumed madc.hi,
     "%blkid": "%ctaid", "%nblkid": "%nctaid", "%cuid": "%smid", "%ncuid": "%nsmid",
     cr: "", rt: "", bl: "", ba: "", "LLC::128B": "", "LLC::256B": "", padz: "", 2d: "", 3d: "",
     tc01.mma: tix tc01.mma, tc01.ldmatrix: tix tc01.ldmatrix.shared, cp.async.aiu: tix aiu,
     tc02.mma: !seen tix tc02.mma, tc02.ldmatrix: !seen ldmatrix.shared,
     mma.sync.aligned.m16n16k8: !seen tc01.mma.m16n16k8|tc02.mma.m16n16k8,
     mma.sync.aligned.m16n16k16: !seen tc01.mma.m16n16k16|tc02.mma.m16n16k16,
     mma.sync.aligned.m16n16k32: !seen tc01.mma.m16n16k32|tc02.mma.m16n16k32,
     st.bulk: tix st.bulk, cvta.to.shared.u32: tix cvta.to.u32,
     awbar.test_wait: tix test_wait, "%nwarpid": tix %nwarpid}

log_style: !assumed clang
default_program_name: !documented default_program
warnings: !assumed [no-c++11-narrowing, no-invalid-source-encoding, no-error=parentheses]

pch: !documented
  stop_pragmas: [hg_hdrstop, nv_hdrstop]
  forbidding_pragmas: [hg_no_pch, nv_no_pch]
  disabling_variables: [HGRTC_DISABLE_PCH, NVRTC_DISABLE_PCH]
  heap_variable: NVRTC_PCH_HEAP_SIZE
  heap_size: 4096
  flags: [pragma_forbids_use]

# The manual excludes the host compilers' extensions from HGRTC. It names none, so GNU's are taken.
language:
  [!documented int128_needs_option, !documented refuses_thread_local, !assumed clamps_shifts, !assumed allows_unicode_identifiers]
includes: !documented [searches_working_folder, searches_program_folder]
program: [!assumed lowers_static_names, !assumed trims_options, !documented refuses_second_architecture]
