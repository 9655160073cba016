# hgcc of SAIL SDK 2.1.1, for the runtime API v2.
--- !seen
format: 1
extends: hggc/command.yaml
