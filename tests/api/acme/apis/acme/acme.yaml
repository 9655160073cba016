# The driver of a made-up vendor.
--- !assumed
format: 1
extends: [common/driver.yaml]
rename: {cuda: acme, CUDA: ACME, "^cu(?=[A-Z]|uint)": ac, ^CU: AC}
name: acme
api: acme
profile: acme
files: [libacme.so]
