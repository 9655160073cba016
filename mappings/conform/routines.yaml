# What the scenarios share. docs/internals/schemas.md explains the steps.
format: 1

source: 'extern "C" __global__ void k(int* p) { p[threadIdx.x] = 1; }'
options: $target
steps: [create, "try nvrtcCompileProgram(program, option_count, &options)"]

routines:
  create:
    - nvrtcCreateProgram(&program, &source, "k.cu", 0, null, null)
  compile:
    - nvrtcCompileProgram(program, option_count, &options)
  build: [create, compile]
  compile for the log:
    - create
    - ignore nvrtcCompileProgram(program, option_count, &options)
    - nvrtcGetProgramLog(program, &log)
  start:
    - cuInit(0)
    - cuCtxCreate_v2(&context, 0, 0)
  load:
    - build
    - nvrtcGetCUBIN(program, &image)
    - start
    - cuModuleLoadData(&module, &image)
    - cuModuleGetFunction(&kernel, module, "k")
    - cuMemAlloc_v2(&memory, 8192)
  run:
    - cuLaunchKernel(kernel, 1, 1, 1, 128, 1, 1, 0, null, [&memory], null)
    - cuMemcpyDtoH_v2(&result, memory, 8)
    - show number result
