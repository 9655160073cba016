# What hipRAND and rocRAND share, in cuRAND's spelling.
--- !documented
format: 1
extends: [common/rand_amd.yaml]
api: hip
profile: dcu

header:
  name: curand/curand.h
  wrappers:
    curand/curand.hpp: {guards: [CURAND_HPP_], appendix: hip/rand_classes.h}
