// Clang's __hip_atomic_* builtins keep no scope for this target. In device code
// hip_tail.h puts these in their place, which tell the checker.
#ifndef GPURTC_DEVICE_PRELUDE_HIP_SCOPED_ATOMICS_H_
#define GPURTC_DEVICE_PRELUDE_HIP_SCOPED_ATOMICS_H_

#include "operations.h"

namespace __gpurtc {

// The operand of an addition to a pointer is a distance.
template <class T>
struct step_of : same<T> {};
template <class T>
struct step_of<T*> : same<ptrdiff_t> {};

template <class T>
struct atomic_types {
  typedef __typeof_unqual__(T) value;
  typedef typename step_of<value>::type step;
};

}  // namespace __gpurtc

#define __TYPE(name) typename __gpurtc::atomic_types<T>::name
#define __LIST(...) __VA_ARGS__
#define __FORWARD(Result, name, parameters, ...)                              \
  template <class T>                                                          \
  __GPURTC_ANYWHERE Result __gpurtc_atomic_##name(                            \
      T* address, __LIST parameters, int scope) {                             \
    const __gpurtc::in_scope narrowed(scope <= __HIP_MEMORY_SCOPE_WORKGROUP); \
    return __hip_atomic_##name(address, __VA_ARGS__,                          \
                               __HIP_MEMORY_SCOPE_SYSTEM);                    \
  }
#define __UPDATE(Result, name, Operand) \
  __FORWARD(Result, name, (Operand operand, int order), operand, order)
#define __COMPARE_EXCHANGE(name)                                         \
  __FORWARD(bool, name,                                                  \
            (__TYPE(value) * expected, __TYPE(value) value, int success, \
             int failure),                                               \
            expected, value, success, failure)

__FORWARD(__TYPE(value), load, (int order), order)
__UPDATE(void, store, __TYPE(value))
__UPDATE(__TYPE(value), exchange, __TYPE(value))
__COMPARE_EXCHANGE(compare_exchange_weak)
__COMPARE_EXCHANGE(compare_exchange_strong)
__UPDATE(__TYPE(value), fetch_add, __TYPE(step))
__UPDATE(__TYPE(value), fetch_sub, __TYPE(step))
__UPDATE(__TYPE(value), fetch_and, __TYPE(value))
__UPDATE(__TYPE(value), fetch_or, __TYPE(value))
__UPDATE(__TYPE(value), fetch_xor, __TYPE(value))
__UPDATE(__TYPE(value), fetch_min, __TYPE(value))
__UPDATE(__TYPE(value), fetch_max, __TYPE(value))

#undef __COMPARE_EXCHANGE
#undef __FORWARD
#undef __LIST
#undef __TYPE
#undef __UPDATE

#endif  // GPURTC_DEVICE_PRELUDE_HIP_SCOPED_ATOMICS_H_
