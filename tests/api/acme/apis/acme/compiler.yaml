# The language of a made-up vendor: CUDA's, with its own macros and options.
--- !assumed
format: 1

architectures:
  anvil_7: {number: 7}
default_architecture: anvil_7
foreign_architecture: {name: anvil_7, major: 0, minor: 7}
default_standard: 17

value_forms: [equals]
options:
  --acme-define: {sets: define, takes: .*}

macros: [__ACME_ARCH__=$NUMBER]
prelude: cuda
prelude_tail: musa_tail.h
log_style: clang
default_program_name: acme_program
