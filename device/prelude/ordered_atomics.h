// The atomics that follow GNU's built-in ones, with a scope added. Every scope
// runs as the system's. This file is included once for each vendor, with
// __ATOMIC(name) giving the vendor's name for a function, and __BLOCK_SCOPE its
// number for that scope.

#define __VALUE typename __gpurtc::same<T>::type
#define __IN_SCOPE const __gpurtc::in_scope narrowed(scope == __BLOCK_SCOPE)
#define __IF_CONSTANT                                               \
  __attribute__((diagnose_if(                                       \
      !__builtin_constant_p(order) || !__builtin_constant_p(scope), \
      "The memory order and the scope must be constants.", "error")))

#define __UPDATE(name, takes_floats)                                          \
  template <class T>                                                          \
  __GPURTC_DEVICE T __fetch_##name(volatile T* address, T value, int order) { \
    _Static_assert((sizeof(T) == 4 || sizeof(T) == 8) &&                      \
                       (takes_floats || __is_integral(T)),                    \
                   "There is no atomic " #name " of this type.");             \
    return __atomic_fetch_##name(address, value, order);                      \
  }                                                                           \
  template <class T>                                                          \
  __GPURTC_DEVICE T __ATOMIC(fetch_##name)(                                   \
      volatile T * address, __VALUE value, int order, int scope = 0)          \
      __IF_CONSTANT {                                                         \
    __IN_SCOPE;                                                               \
    return __fetch_##name(address, value, order);                             \
  }                                                                           \
  template <class T>                                                          \
  __GPURTC_DEVICE void __ATOMIC(name)(volatile T * address, __VALUE value,    \
                                      int order, int scope = 0)               \
      __IF_CONSTANT {                                                         \
    __IN_SCOPE;                                                               \
    __fetch_##name(address, value, order);                                    \
  }
__UPDATE(add, true)
__UPDATE(sub, true)
__UPDATE(and, false)
__UPDATE(or, false)
__UPDATE(xor, false)
__UPDATE(min, false)
__UPDATE(max, false)

template <class T>
__GPURTC_DEVICE void __ATOMIC(load)(const volatile T* address, T* result,
                                    int order, int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  __gpurtc::atomic_bits<T>::load(address, result, order);
}
template <class T>
__GPURTC_DEVICE T __ATOMIC(load_n)(const volatile T* address, int order,
                                   int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  T result;
  __gpurtc::atomic_bits<T>::load(address, &result, order);
  return result;
}

template <class T>
__GPURTC_DEVICE void __ATOMIC(store)(volatile T* address, const T* value,
                                     int order, int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  __gpurtc::atomic_bits<T>::store(address, value, order);
}
template <class T>
__GPURTC_DEVICE void __ATOMIC(store_n)(volatile T* address, __VALUE value,
                                       int order, int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  __gpurtc::atomic_bits<T>::store(address, &value, order);
}

template <class T>
__GPURTC_DEVICE void __ATOMIC(exchange)(volatile T* address, const T* value,
                                        T* old, int order,
                                        int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  __gpurtc::atomic_bits<T>::exchange(address, value, old, order);
}
template <class T>
__GPURTC_DEVICE T __ATOMIC(exchange_n)(volatile T* address, __VALUE value,
                                       int order, int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  __gpurtc::atomic_bits<T>::exchange(address, &value, &value, order);
  return value;
}

// These never fail spuriously, and have the strongest order.
template <class T>
__GPURTC_DEVICE bool __ATOMIC(compare_exchange)(volatile T* address,
                                                T* expected, const T* value,
                                                bool, int order, int,
                                                int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  return __gpurtc::atomic_bits<T>::compare_exchange(address, expected, value);
}
template <class T>
__GPURTC_DEVICE bool __ATOMIC(compare_exchange_n)(volatile T* address,
                                                  T* expected, __VALUE value,
                                                  bool, int order, int,
                                                  int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  return __gpurtc::atomic_bits<T>::compare_exchange(address, expected, &value);
}

__GPURTC_DEVICE void __ATOMIC(thread_fence)(int order,
                                            int scope = 0) __IF_CONSTANT {
  __IN_SCOPE;
  __atomic_thread_fence(order);
}

#undef __ATOMIC
#undef __BLOCK_SCOPE
#undef __IF_CONSTANT
#undef __IN_SCOPE
#undef __UPDATE
#undef __VALUE
