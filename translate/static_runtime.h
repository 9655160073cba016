// How the functions of a static library find those of its shared one.
#ifndef GPURTC_TRANSLATE_STATIC_RUNTIME_H_
#define GPURTC_TRANSLATE_STATIC_RUNTIME_H_

// Ends the process, as the dynamic loader would, if there is no such function.
// All of a program's archives use whichever copy the linker meets first.
__attribute__((visibility("hidden"))) void* gpurtcFindSharedIn(
    const char* soname, const char* name, void** cache);

#define GPURTC_SHARED(name)                                                \
  ({                                                                       \
    static void* cache;                                                    \
    (__typeof__(&(name)))gpurtcFindSharedIn(GPURTC_SONAME, #name, &cache); \
  })

#endif  // GPURTC_TRANSLATE_STATIC_RUNTIME_H_
