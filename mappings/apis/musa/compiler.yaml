# MTRTC 5.2.0. docs/internals/schemas.md explains the keys.
format: 1
extends: musa/features.yaml

architectures: !seen
  mp_10: {number: 10}
  mp_21: {number: 21}
  mp_22: {number: 22}
  mp_31: {number: 31}
  mp_32: {number: 32}
default_architecture: !documented mp_31
foreign_architecture: !assumed {name: mp_31, major: 3, minor: 1}
# The real compiler is Clang 14, so it may refuse newer language features that ours takes.
default_standard: !seen 17

value_forms: !assumed [equals, next]
options:
  --gpu-architecture -arch: !documented {sets: architecture, takes: "[^:]+"}
  # One report says that 5.1.0 refuses -D, -I and --std. Nothing is known of 5.2.0.
  --std -std: !assumed {sets: standard, takes: 'c\+\+(11|14|17|20)'}
  --define-macro -D: !assumed {sets: define, takes: .*, forms: [equals, next, joined, spaced]}
  --undefine-macro -U: !assumed {sets: undefine, takes: .*, forms: [equals, next, joined, spaced]}
  --include-path -I: !assumed {sets: include_path, takes: .*, forms: [equals, next, joined, spaced]}
  --ftz: !seen {sets: flush_denormals, takes: true|false}
  --use_fast_math: !seen {sets: fast_math, implies: [--ftz=true]}
  --disable-warnings -w: !seen {sets: warnings, to: false}

macros:
  [!seen __MUSA__, !seen __MUSACC__=, !seen __MUSA_ARCH__=$NUMBER0, !assumed __MUSACC_VER_MAJOR__=5,
   !assumed __MUSACC_VER_MINOR__=2, !assumed __MUSA_ARCH_LIST__=$NUMBER0]

# Comments in one project say that __stcg needs mp_32, and that atomicAdd_system and atomicCAS_system hang mcc.
prelude: cuda
prelude_tail: musa_tail.h
headers: !seen
  musa_fp16.h: fp16.h
  musa_bf16.h: bf16.h
  musa_fp8.h: fp8.h
  musa_pipeline.h: pipeline.h
  musa_pipeline_primitives.h: pipeline.h
  musa_awbarrier.h: pipeline.h
  musa_awbarrier_helpers.h: pipeline.h
  musa_awbarrier_primitives.h: pipeline.h
  muComplex.h: !assumed complex.h
  murand_kernel.h: random/murand.h
  mma.h: mma.h  # One report says that mp_21 has no matrix unit.
  cooperative_groups.h: cooperative_groups.h
  cooperative_groups/memcpy_async.h: collectives.h
  cooperative_groups/reduce.h: collectives.h
  cooperative_groups/scan.h: collectives.h

log_style: !assumed clang
default_program_name: !documented default_program
warnings: !assumed
  [no-c++11-narrowing, no-invalid-source-encoding, no-error=parentheses,
   no-missing-template-arg-list-after-template-kw]

language: !assumed [ignores_host_code, clamps_shifts, allows_unicode_identifiers]
includes: !assumed [searches_working_folder, searches_program_folder]
program: [!documented failure_clears_outputs, !assumed trims_options]
