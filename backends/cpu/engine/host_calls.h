// The host functions that generated code calls in either engine.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_HOST_CALLS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_HOST_CALLS_H_

#include "backends/cpu/engine/jit.h"

namespace gpurtc::cpu {

void AddHostCalls(SymbolTable& symbols);

template <typename Function>
void* SymbolAddress(Function* function) {
  return reinterpret_cast<void*>(function);
}

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_HOST_CALLS_H_
