# hgcc of SAIL SDK 2.1.1, for the runtime API v2.
--- !seen
format: 1
extends: hggc/command.yaml

version: |
  hgcc: HGGC compiler driver, as gpurtc imitates it
  Release version 2.1.1
  Runtime API version v2
