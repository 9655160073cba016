# The driver of CUDA 13.0.
format: 1
extends: !documented [common/driver_cuda13.yaml, cuda/driver_extras.yaml]
