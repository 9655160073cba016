// Defines an assembly instruction's meaning, for ir/ptx/instruction_set.h.
#ifndef GPURTC_DEVICE_PTX_DEFINITION_H_
#define GPURTC_DEVICE_PTX_DEFINITION_H_

// The section is where the reader finds what the instruction accepts. With
// everything inlined, folding the modifiers leaves only what is needed.
#define DEFINE(...) DEFINE_NUMBERED(__VA_ARGS__)
#define DEFINE_NUMBERED(number, symbol, accepts, ...)              \
  __device__ void Instruction##number(__VA_ARGS__) __asm__(symbol) \
      __attribute__((flatten, section(accepts)));                  \
  __device__ void Instruction##number(__VA_ARGS__)

#endif  // GPURTC_DEVICE_PTX_DEFINITION_H_
