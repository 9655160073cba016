# HGRTC is the same for both versions of the runtime API.
format: 1
extends: hggc/compiler.yaml
