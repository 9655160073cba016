// How the static runtime's functions find the shared runtime's.
#ifndef GPURTC_TRANSLATE_STATIC_RUNTIME_H_
#define GPURTC_TRANSLATE_STATIC_RUNTIME_H_

// Ends the process, as the dynamic loader would, if there is no such function.
__attribute__((visibility("hidden"))) void* gpurtcFindShared(const char* name,
                                                             void** cache);

#define GPURTC_SHARED(name)                               \
  ({                                                      \
    static void* cache;                                   \
    (__typeof__(&(name)))gpurtcFindShared(#name, &cache); \
  })

#endif  // GPURTC_TRANSLATE_STATIC_RUNTIME_H_
