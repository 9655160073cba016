# The short form, which has no `format`. Never edit this file.
extends: musa:mp_22
device:
  hidden_shared_memory: 16
architectures:
  mp_22:
    multiprocessors: !seen 7
