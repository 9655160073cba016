# The machine's real NVIDIA cards. The compiler uses the limits of the cuda
# profile; a device replaces them with its card's own.
format: 1
extends: cuda
name: gpu
backend: gpu
